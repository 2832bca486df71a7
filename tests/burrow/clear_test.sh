# The committed replay clears the game.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

burrow --headless --replay "$KOWAZA_SOURCE_DIR/games/burrow/clear.kwr" --once >log 2>errors ||
    fail "$(cat errors); if play was meant to change, run games/burrow/record-clear.sh"
grep -q '^home on frame' log || fail "it did not clear the game"
[[ ! -s errors ]] || fail "an asset is missing, or a pool was full: $(cat errors)"

lines=$(find "$KOWAZA_SOURCE_DIR/games/burrow" -name '*.[ch]' -exec cat {} + | wc -l)
((lines < 1500)) || fail "the manual says that Burrow has under 1,500 lines, and it has $lines"
