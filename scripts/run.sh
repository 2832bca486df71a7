#!/usr/bin/env bash
# Starts Saucer with the given flags. With no display it plays the demo headless instead.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || $(uname) == Darwin ]]; then
    exec build/bin/saucer "$@"
fi
picture=build/saucer.png
echo "There is no display, so Saucer plays its demo headless."
if (($# == 0)); then
    set -- --frames 1500
fi
build/bin/saucer --headless --screenshot "$picture" "$@"
echo "Its last frame is in $picture."
