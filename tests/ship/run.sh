#!/usr/bin/env bash
# Installs the Kowaza that is built in build/, ships games with it, and plays them.
# Each target's test runs in build/ship-test/TARGET, and leaves its screenshots there.
#
# usage: tests/ship/run.sh linux|windows|web...
set -euo pipefail
cd "$(dirname "$0")/../.."
build=${KOWAZA_BUILD_DIR:-$PWD/build}
out=$build/ship-test

cmake --install "$build" --prefix "$out/installed" >/dev/null
export KOWAZA_SOURCE_DIR=$PWD KOWAZA_BIN_DIR=$out/installed/bin
for target in "$@"; do
    mkdir -p "$out/$target"
    (cd "$out/$target" && bash "$KOWAZA_SOURCE_DIR/tests/ship/$target.sh")
    echo "What was shipped for $target works."
done
