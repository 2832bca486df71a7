# One rabbit gets home alone, and all of play survives a snapshot on every frame.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

burrow --headless --solo --seed 5 --frames 20000 --once --screenshot end.png >log 2>errors
grep -q '^home on frame' log || fail "the demo did not get home"
burrow --headless --seed 1 --frames 2200 --check-sync --screenshot cliffs.png 2>>errors
[[ ! -s errors ]] || fail "$(cat errors)"
[[ ! -e $XDG_DATA_HOME/burrow ]] || fail "a headless run touched the player's files"
