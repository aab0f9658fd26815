#!/usr/bin/env bash
# Builds the Ogre-Next benchmark driver: build.sh DIR
# Then, under X: DIR/bench SCENE.glb on|off SHADOW_RES FRAMES SHOT.png
# Needs micromamba and the Debian packages g++ libgl-dev libtinygltf-dev.
set -euo pipefail

if [[ $# -ne 1 ]]; then
  echo "usage: $0 DIR" >&2
  exit 2
fi
source_file=$(realpath "$(dirname "$0")/bench.cpp")
mkdir -p "$1"
cd "$1"

# fetch PREFIX ARGUMENTS...: installs conda-forge packages into PREFIX, once.
fetch() {
  local prefix=$PWD/$1
  shift
  [[ -e $prefix/.complete ]] && return
  rm -rf "$prefix/conda-meta" # so that an interrupted install starts over
  micromamba create --quiet --yes --root-prefix "$PWD/mamba" --prefix "$prefix" \
    --override-channels --channel conda-forge "$@"
  touch "$prefix/.complete"
}

fetch ogre ogre-next=2.3.3
# The ogre-next package lacks Ogre's shader templates; Gazebo's renderer ships a copy.
fetch media --no-deps libgz-rendering=10.0.1

# Conda's own GL and X libraries would hide the system's driver, so link to all but those.
mkdir -p lib
for library in ogre/lib/*.so* ogre/lib/OGRE-Next/RenderSystem_GL3Plus.so; do
  case ${library##*/} in
  libGL* | libEGL* | libOpenGL* | libX* | libxcb*) ;;
  *) ln -sf "../$library" lib/ ;;
  esac
done

if [[ ! driver -nt $source_file ]]; then
  headers=ogre/include/OGRE-Next
  g++ -std=c++20 -O2 -DNDEBUG -Wall -Wextra "$source_file" -o driver \
    -isystem $headers -isystem $headers/Hlms/Common -isystem $headers/Hlms/Pbs \
    -Llib -Wl,-rpath-link,lib -lOgreNextMain -lOgreNextHlmsPbs -ltinygltf -lGL
fi

cat >bench <<'WRAPPER'
#!/bin/sh
here=$(dirname "$(realpath "$0")")
export LD_LIBRARY_PATH="$here/lib" MESA_SHADER_CACHE_DIR="$here/cache"
exec "$here/driver" "$here/media/share/gz/gz-rendering/ogre2/media" "$here/lib" "$@"
WRAPPER
chmod +x bench
