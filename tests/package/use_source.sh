#!/usr/bin/env bash
# Takes Gnomon's source into another project.
# Usage: use_source.sh            through add_subdirectory; compiles hello, but not the engine
#        use_source.sh GIT_URL    through FetchContent; builds all of it, and runs hello
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

if (($# > 0)); then
  configure -DGNOMON_GIT="$1"
  build_and_run_hello
else
  configure -DGNOMON_SOURCE="$source_tree"
  cmake --build "$work/build" --target CMakeFiles/hello.dir/hello.cpp.o
fi
if grep -E '^build [^:]*(_tests|showcase|gnomon_cli): ' "$work/build/build.ninja"; then
  fail "the other project would build these"
fi
