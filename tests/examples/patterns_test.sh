# The code in docs/patterns.md is that of the spellbook, and draws the pictures beside it.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
command -v compare >/dev/null || skip "needs ImageMagick"
book=$KOWAZA_SOURCE_DIR/examples/spellbook

awk '/^```/ { inside = $0 == "```c"; blocks += inside; next } inside { print > ("block" blocks) }' \
    "$KOWAZA_SOURCE_DIR/docs/patterns.md"
[[ -f block10 ]] || fail "docs/patterns.md has fewer than ten patterns"
source_text=$(<"$book/patterns.c")
for block in block*; do
    # A block may join definitions that lie apart in the source.
    while IFS= read -r -d '' definition; do
        [[ $source_text == *"$definition"* ]] || fail "this is not in the spellbook: $definition"
    done < <(awk -v RS= '{ printf "%s%c", $0, 0 }' "$block")
done

spellbook --headless --check-sync --frames 3300 || fail "the spellbook is out of sync"

most_changed_pixels=200 # of 76,800; a pattern's bullets cover thousands
while read -r name frames; do
    spellbook --headless --frames "$frames" --screenshot "$name.png"
    changed=$(compare -metric AE -fuzz 10% "$name.png" \
        "$KOWAZA_SOURCE_DIR/docs/images/patterns/$name.png" null: 2>&1 || true)
    [[ $changed =~ ^[0-9]+$ ]] && ((changed <= most_changed_pixels)) ||
        fail "the picture of $name is out of date ($changed); run scripts/screenshots.sh"
done < <(grep -v '^#' "$book/pages.txt")
