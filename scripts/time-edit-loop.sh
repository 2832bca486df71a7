#!/usr/bin/env bash
# Times `kowaza watch` on a new game, three minutes into a run: from saving main.c until the edit's
# pixels are on the display. Usage: time-edit-loop.sh [BIN_DIR]. Needs Xvfb and xdotool.
set -euo pipefail
bin=$(realpath "${1:-$(dirname "$0")/../build/bin}")
width=800 height=600 three_minutes=10800 edits=5
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT
cd "$work"

# The edit is the colour of a square in the middle of the picture. The game also prints its frame.
"$bin/kowaza" new game >/dev/null
sed -i -e '1i #include <stdio.h>' -e '1i #define COLOUR 0x00ff00' \
    -e '/^static void draw_panel/a kw_draw_rect(draw, (kw_rect){150, 110, 20, 20}, kw_rgb(COLOUR));' \
    -e '/^static void draw_panel/a fprintf(stderr, "frame %u\\n", kw_frame(kw_app_world(app)));' \
    game/main.c

Xvfb -displayfd 3 -screen 0 "${width}x${height}x24" -fbdir . -nolisten tcp -noreset 3>display 2>/dev/null &
until [[ -s display ]]; do sleep 0.05; done
DISPLAY=":$(<display)"
export DISPLAY
middle=$(($(stat -c %s Xvfb_screen0) - 4 * (width * height / 2 - width / 2)))

wait_for_colour() {
    local deadline=$((SECONDS + 60))
    until [[ $(od -An -tx4 -j "$middle" -N 4 Xvfb_screen0) == *"$1" ]]; do
        ((SECONDS < deadline)) || { tail log && exit 1; }
        sleep 0.01
    done
}

last_frame() {
    grep '^frame' log | tail -n 1
}

"$bin/kowaza" watch game -- --mute --debug --skip-to "$three_minutes" 2>log &
wait_for_colour 00ff00
xdotool windowfocus --sync "$(xdotool search --onlyvisible --name '^game$')" key F2 sleep 0.5
echo "paused at $(last_frame)"

for ((edit = 1; edit <= edits; edit++)); do
    saved_at=$(date +%s%N)
    sed -i "s/^#define COLOUR .*/#define COLOUR 0x00ff0$edit/" game/main.c
    wait_for_colour "00ff0$edit"
    echo "$((($(date +%s%N) - saved_at) / 1000000)) ms, at $(last_frame)"
    sleep 0.5
done
grep 'built in' log | tail -n 1
