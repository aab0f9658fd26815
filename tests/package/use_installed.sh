#!/usr/bin/env bash
# Builds and runs programs against an installed Gnomon.
# Usage: use_installed.sh PREFIX BUILD_FOLDER
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
prefix=$1

if grep -rlF -e "$source_tree/" -e "$2/" "$prefix"; then fail "these name the source or the build"; fi
"$prefix/bin/gnomon" --version

configure -DCMAKE_PREFIX_PATH="$prefix"
build_and_run_hello
cmake --build "$work/build" --target hello_bundle
zipped=$(cmake -E tar tf "$work/build/bundles/hello.zip")
for file in hello licenses/{NOTICES.md,2-NOTICES.md,CMakeLists.txt} lib/libglfw.so.3; do
  grep -qx "hello/$file" <<<"$zipped" || fail "the zip lacks $file"
done
cmake --build "$work/build" --target embedding
has_imgui() { grep -qF 'ImGui::' <(nm --demangle "$work/build/$1"); }
if has_imgui hello; then fail "hello carries Dear ImGui"; fi
has_imgui embedding || fail "the search for Dear ImGui does not work"
cmake -S "$source_tree/examples/tutorial" -B "$work/orrery" -G Ninja --log-level=WARNING \
  -DCMAKE_PREFIX_PATH="$prefix"
cmake --build "$work/orrery"
env -u DISPLAY "$work/orrery/orrery" --size 320x180 --screenshot "$work/orrery.png"
expect_picture "$work/orrery.png"
"$(dirname "$0")/check_bundle.sh" "$work/orrery" orrery
echo "hello builds and renders against $prefix"
