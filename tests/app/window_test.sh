# Real key presses and clicks in a real window, recorded, and replayed headless to the same hash.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/tests/support/xvfb.sh"

app_probe --scale 2 --record keys.kwr --hash --report >log &
game=$!
wait_for log shots=0
window=$(xdotool search --sync --onlyvisible --name '^Probe$')
[[ $(xdotool getwindowgeometry "$window") == *320x240* ]] || fail "--scale 2 is not 320x240"
xdotool windowfocus --sync "$window"
wait_for log focused=1

xdotool keydown Left
wait_for log moved=left
xdotool keyup Left
for shots in 1 2 3; do
    xdotool key --delay 0 z # down and up within one frame
    wait_for log "shots=$shots"
done

xdotool mousemove --window "$window" 100 60 click 3
wait_for log pointer=50,30
# Three times the size, between bars that are 60 and 20 wide.
xdotool windowsize --sync "$window" 600 400 windowmove --sync "$window" 0 0
xdotool sleep 0.2 mousemove --window "$window" 90 80 click 3
wait_for log pointer=10,20

xdotool key Escape
wait_for log hash:
wait "$game"
grep -q "signals=3 unattended=0" log || fail "not three live signals: $(cat log)"
expect_output "$(grep hash: log)" app_probe --headless --replay keys.kwr --hash

# A machine too slow to draw every frame plays the same game.
app_probe --demo --seed 5 --frames 40 --slow-draw 40 --hash --report >slow
grep -q "frame=40 .*skipped=some" slow || fail "no draw was skipped: $(cat slow)"
expect_output "$(grep hash: slow)" app_probe --headless --seed 5 --frames 40 --hash
