# The README's game is the example that is built and run, to the letter.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

awk '/^```/ { inside = $0 == "```c"; next } inside' "$KOWAZA_SOURCE_DIR/README.md" >quoted.c
diff quoted.c "$KOWAZA_SOURCE_DIR/examples/fairy/fairy.c" || fail "the README's game is out of date"
