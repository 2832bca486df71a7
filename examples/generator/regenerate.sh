#!/usr/bin/env bash
# Makes examples/assets afresh. Usage: regenerate.sh [BIN_DIR]. Needs oggenc (vorbis-tools).
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
bin=${1:-$here/../../build/bin}
assets=$here/../assets

loop_start=$("$bin/example-assets" "$assets")
oggenc --quiet --quality 0 --serial 1 --comment "LOOPSTART=$loop_start" "$assets/tune.wav"
rm "$assets/tune.wav"
