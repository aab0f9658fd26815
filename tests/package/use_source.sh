#!/usr/bin/env bash
# Takes Gnomon's source into another project.
# Usage: use_source.sh                      through add_subdirectory; compiles hello alone
#        use_source.sh GIT_URL [-D...]      through FetchContent; builds the engine, and runs hello
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

if (($# > 0)); then
  configure -DGNOMON_GIT="$1" "${@:2}"
  build_and_run_hello
else
  configure -DGNOMON_SOURCE="$source_tree"
  cmake --build "$work/build" --target CMakeFiles/hello.dir/hello.cpp.o
fi
if grep -E '^build [^:]*(_tests|showcase|gnomon_cli): ' "$work/build/build.ninja"; then
  fail "the other project would build these"
fi
