#!/usr/bin/env bash
# Makes the bundle of a program that is built, moves it elsewhere, and checks it there.
# Usage: check_bundle.sh BUILD_FOLDER PROGRAM [MOST_LIBRARIES MOST_MEGABYTES]
# With the limits, the program must also do without the libraries for artwork and model files.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
name=$2
moved="$work/für Zoë"
# Its script, since tests run side by side, and two builds in one folder cannot.
cmake -P "$(find "$1" -name "${name}_bundle*.cmake")"
mv "$1/bundles/$name" "$moved"

linked=$(ldd "$moved/$name" | sed 's|/[.]/|/|') # conda-forge's libraries search "$ORIGIN/.".
for library in "$moved"/lib/*; do
  [[ $linked == *"=> $library "* ]] || fail "${library##*/} is not loaded from the bundle"
done
if compgen -G "$moved/lib/lib[cG][.L]*"; then fail "these must be the machine's own"; fi
[[ -z $(find "$moved" -type l -o -name '*.assets') ]] || fail "the bundle leads back to this machine"
[[ -s $moved/licenses/NOTICES.md ]] || fail "the summary of the licences is missing"
if [[ -z ${CMAKE_PREFIX_PATH:-} ]]; then # The libraries are the system's.
  grep -rq 'Camilla' "$moved"/licenses/*glfw* || fail "GLFW's notice is missing"
fi

if (($# > 2)); then
  if grep -E 'pango|cairo|harfbuzz|fontconfig|freetype|hwy|lcms|xml2|assimp|draco|zip' <<<"$linked"; then
    fail "$name has no use for these"
  fi
  (($(wc -l <<<"$linked") <= $3)) || fail "$name links over $3 libraries: $linked"
  (($(du -sb "$moved" | cut -f1) < $4 * 1000000)) || fail "the bundle has over $4 MB"
fi

# With no configuration for Fontconfig, as on a machine that has no fonts.
cd /
output=$(env -u DISPLAY FONTCONFIG_FILE="$work/none.conf" \
  "$moved/$name" --size 320x180 --screenshot "$work/bundle.png" 2>&1) || fail "$output"
if grep -iE "font|^$name:" <<<"$output"; then fail "$name complains"; fi
expect_picture "$work/bundle.png"

if [[ -d $moved/assets ]]; then
  rm -r "$moved/assets"
  if output=$("$moved/$name" --size 32x18 --frames 1 2>&1); then fail "it reads other assets"; fi
  [[ $output == *"$moved/assets/"* ]] || fail "$output"
fi
