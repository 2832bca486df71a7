# The committed replay clears the game.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

saucer --headless --replay "$KOWAZA_SOURCE_DIR/games/saucer/clear.kwr" --log >log 2>errors ||
    fail "$(cat errors); if play was meant to change, run games/saucer/record-clear.sh"
grep -q 'mode=all-clear stage=3 stages=3 ' log || fail "it did not clear the game: $(cat log)"
[[ ! -s errors ]] || fail "an asset is missing, or a pool was full: $(cat errors)"
