# A person at a window joins: the first player's keys play the second seat.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/tests/support/xvfb.sh"
source "$KOWAZA_SOURCE_DIR/tests/net/match.sh"

host net_probe --headless --frames 100000 --report
join guest net_probe --scale 1 --mute --debug --report --record guest.kwr --hash
wait_for guest.out "player 1 fired"
window=$(xdotool search --name '^Ships$')
xdotool windowfocus --sync "$window"
! grep -q "player 2 fired" host.out || fail "the guest fired before its key was pressed"
xdotool key F2 F5 z # the overlay's pause and rewind must do nothing
wait_for host.out "player 2 fired"

kill "${pids[guest]}" # which a game takes as closing its window
finish 0 guest
await host "player 2 left at frame"
kill "${pids[host]}" 2>/dev/null || true
expect_output "$(grep hash guest.out)" net_probe --headless --replay guest.kwr --hash
