#!/usr/bin/env bash
# Builds Gnomon. On Debian 12 it first installs the packages that are missing.
set -euo pipefail

usage() {
  cat <<'END'
Usage: ./build.sh [COMMAND]

  (none)                 Build the engine, the gnomon program and the examples, optimised
  run [ARGUMENTS]        Build and open the showcase; without a display, render it to a PNG
  test [CTEST OPTIONS]   Build and run every test; needs no display and no GPU
  check                  The tests again under sanitizers, and a soak; takes half an hour or more
  goldens                Renew the pictures in tests/goldens; look at them before you commit
  bench                  Build and run the benchmarks
  drivers                Run the examples on AMD's driver, Zink and a current Mesa, and check all shaders
  current                Build and test with conda-forge's newest Clang and libraries
  report [MODEL...]      Pack the GL tests and benchmarks for a machine with a GPU
  docs                   Make the API reference in build/reference/
  packages KIND          Only install what "build", "test", "docs", "ci" or "windows" needs

JOBS=N sets how many compilers or tests run at once.
END
}

say() { printf 'build.sh: %s\n' "$*" >&2; }

# Prints the lines of the package list that a kind of work needs. Tests need a build, and CI all.
packages_for() {
  local name need about
  while read -r name need about; do
    case "$1:$need" in
      build:build | test:build | test:test | docs:docs | drivers:drivers | windows:build | windows:windows | ci:build | ci:test | ci:docs | ci:ci | ci:scorers | scorers:scorers)
        [[ $name == '#'* ]] || echo "$name $about"
        ;;
    esac
  done <third_party/packages.txt
}

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

install_packages() {
  is_debian_12 || return 0
  local name missing=() as_root=()
  while read -r name _; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null | grep -cx installed) != 0 ]] ||
      missing+=("$name")
  done < <(packages_for "$1")
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "installing${as_root:+, through sudo}: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

list_packages() {
  local name about
  say "install your distribution's development packages for these (Debian's names in brackets):"
  packages_for "$1" | while read -r name about; do echo "  $about [$name]" >&2; done
}

# build build|test [TARGET [PRESET]]
build() {
  local tests=OFF preset=${3:-release}
  [[ $1 == build ]] || tests=ON
  install_packages "$1"
  if ! cmake --preset "$preset" --log-level=WARNING -DGNOMON_BUILD_TESTS=$tests >/dev/null; then
    is_debian_12 || list_packages "$1"
    exit 1
  fi
  cmake --build --preset "$preset" --parallel "$jobs" --target "${2:-all}"
}

caller_folder=$PWD
cd "$(dirname "$0")"
jobs=${JOBS:-$(nproc)}
command=${1:-}
shift || true

case $command in
  '')
    build build
    say "the programs are in $PWD/build/bin"
    ;;
  run)
    root=$PWD
    if [[ -x build/bin/showcase ]]; then
      showcase=$root/build/bin/showcase
      build build showcase
    else
      showcase=$root/build-quick/bin/showcase
      build build showcase quick
      say "this build is lightly optimised, to be done sooner; ./build.sh makes the fast one"
    fi
    cd "$caller_folder"
    if [[ -n ${DISPLAY:-} || " $* " == *' --screenshot'* ]]; then
      exec "$showcase" "$@"
    fi
    mkdir -p "$root/build"
    "$showcase" --screenshot "$root/build/showcase.png" "$@"
    say "there is no display, so the showcase is in $root/build/showcase.png"
    ;;
  test)
    build test
    ctest --preset release --parallel "$jobs" --no-tests=error "$@"
    ;;
  check)
    build test gnomon_soak
    build/tests/gnomon_soak
    .ci/sanitize address
    .ci/sanitize threads
    ;;
  goldens)
    build test
    GNOMON_RENEW_GOLDENS=1 ctest --preset release --parallel "$jobs" --no-tests=error -R Golden
    ;;
  drivers)
    build test
    install_packages drivers
    tests/drivers/run "$@"
    ;;
  current)
    install_packages test
    tests/current/run "$@"
    ;;
  report)
    build test
    root=$PWD
    cd "$caller_folder"
    "$root/tests/drivers/pack" "$@"
    ;;
  bench)
    install_packages scorers
    build test bench
    ;;
  docs)
    install_packages docs
    GNOMON_INCLUDE_FOLDERS=$(echo engine/*/include) doxygen docs/Doxyfile
    say "the reference starts at $PWD/build/reference/index.html"
    ;;
  packages)
    [[ $# == 1 && $1 =~ ^(build|test|docs|ci|windows)$ ]] || { usage >&2 && exit 2; }
    if is_debian_12; then install_packages "$1"; else list_packages "$1"; fi
    ;;
  -h | --help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
