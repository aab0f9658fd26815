#!/usr/bin/env bash
# For the scripts beside it: copies the consumer project to $work, outside the checkout.
set -euo pipefail
source_tree=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export GNOMON_GL_DEBUG=1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$source_tree/tests/package/consumer/CMakeLists.txt" "$work"
cp "$source_tree/examples/hello/main.cpp" "$work/hello.cpp"
cp "$source_tree/examples/embedding/main.cpp" "$work/embedding.cpp"

fail() {
  echo "$*" >&2
  exit 1
}

configure() {
  cmake -S "$work" -B "$work/build" -G Ninja --log-level=WARNING "$@"
  local command
  command=$(ninja -C "$work/build" -t commands hello | grep -e '-c .*hello\.cpp')
  if grep -qE ' -(W|O|fno-)' <<<"$command"; then fail "Gnomon imposes its flags: $command"; fi
}

# Usage: expect_picture PNG. A blank picture of this size packs into far fewer bytes.
expect_picture() {
  (($(wc -c <"$1") > 3000)) || fail "$1 is blank"
}

build_and_run_hello() {
  cmake --build "$work/build" --parallel "${JOBS:-$(nproc)}" --target hello
  env -u DISPLAY "$work/build/hello" --size 320x180 --screenshot "$work/hello.png"
  expect_picture "$work/hello.png"
}
