#!/usr/bin/env bash
# Runs a bundle, with and without a window, in a new Debian root that has only Mesa's drivers.
# It needs root and mmdebstrap, and downloads 100 MB, so `./build.sh test` leaves it out.
# Usage: bare_root.sh BUNDLE_FOLDER PICTURE_FOLDER [DEBIAN_RELEASE]
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
name=$(basename "$1")
release=${3:-bookworm}
root=$work/root

mmdebstrap --quiet --variant=essential --include=libgl1,libegl1,libgl1-mesa-dri "$release" "$root"
cp -r "$1" "$root/bundle"
mkdir -p "$2"
in_root=(unshare --mount-proc="$root/proc" chroot "$root" "/bundle/$name")

env -u DISPLAY "${in_root[@]}" --screenshot /headless.png
cp "$root/headless.png" "$2/$release-headless.png"
expect_picture "$2/$release-headless.png"

# Fails unless the program has a window after ten seconds. The X server has no access control, since
# the root has no copy of its key.
xvfb-run -a -s '-ac -screen 0 1280x720x24' bash -es "${in_root[@]}" <<'END'
"$@" &
trap 'kill $!' EXIT
sleep 10
xdotool search --onlyvisible --all --pid $! --name . getwindowname
END
