#!/usr/bin/env bash
# Installs a build, moves the result elsewhere, and uses it there.
# Usage: install_and_move.sh BUILD_FOLDER
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/moved here"
"$(dirname "$0")/use_installed.sh" "$scratch/moved here" "$1"
