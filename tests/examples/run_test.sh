# Runs every example, and checks what happened in those that come to an end.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
command -v identify >/dev/null || skip "needs ImageMagick"
examples=$KOWAZA_SOURCE_DIR/examples

# run NAME ARGUMENT...: it succeeds, with nothing on standard error. Its output goes to NAME.out.
run() {
    "$@" >"$1.out" 2>"$1.err" </dev/null || fail "exit status $? from: $* ($(cat "$1.err"))"
    [[ $1 != materials ]] || sed -i '/materials are off/d' "$1.err"
    [[ ! -s $1.err ]] || fail "$* printed: $(cat "$1.err")"
}

# printed NAME PATTERN: a line of its last output matches.
printed() {
    grep -Eq -- "$2" "$1.out" || fail "no '$2' from $1: $(cat "$1.out")"
}

while read -r name frames world own_flags; do
    read -ra flags <<<"$own_flags"
    flags+=(--headless --frames "$frames" --screenshot "$name.png")
    if [[ $world == world ]]; then
        flags+=(--check-sync)
    fi
    run "$name" "${flags[@]}"
    colors=$(identify -format %k "$name.png")
    ((colors >= 4)) || fail "$name.png is blank: it has $colors colours"
    [[ -f $KOWAZA_SOURCE_DIR/docs/images/examples/$name.png ]] || fail "$name has no picture"
done < <(grep -v '^#' "$examples/gallery.txt")

# The demos win, and so do their replays.
for game in breakout platformer; do
    run "$game" --headless --frames 10000 --check-sync --record "$game.kwr" --hash
    printed "$game" '^won on frame [0-9]+ with (3 lives|[1-9] coins and 0 falls)$'
    expect_output "$(grep '^hash' "$game.out")" "$game" --headless --replay "$game.kwr" --hash
done

# Both machines guess wrong, lose packets and get them out of order, and still agree.
for link in "" "--delay 30 --loss 60 --seed 2"; do
    read -ra flags <<<"$link"
    run rollback --headless --frames 10000 "${flags[@]}"
    for machine in 1 2; do
        printed rollback "^machine $machine: .* [1-9][0-9]* corrections, [1-9][0-9]* lost, [1-9]"
    done
    [[ $(grep -Eo 'hash [0-9a-f]{16}' rollback.out | uniq | wc -l) == 1 ]] || fail "two hashes"
    printed rollback 'hashes are equal'
done
expect_failure 1 "hashes differ" rollback --headless --wrong-seed

run controls --headless --frames 1 --file keys.txt
sed -i 's/^dash = .*/dash = Q/' keys.txt
run controls --headless --frames 1 --file keys.txt
grep -qx 'dash = Q' keys.txt || fail "an edited binding was lost: $(cat keys.txt)"
expect_failure 1 "missing/keys.txt" controls --headless --frames 1 --file missing/keys.txt

run packs "$examples/assets" assets.kwp
printed packs "^$(find "$examples/assets" -type f | wc -l) files, all intact$"

run saves count.save
expect_output "This is run 2." saves count.save
sed -i 's/^2 runs/99 runs/' count.save
[[ $(saves count.save 2>/dev/null) == "This is run 2." ]] || fail "an edited save was believed"

run x-binding
printed x-binding '^drone: 5 hp, fires a fan, speed 1.5$'

run big-numbers
printed big-numbers '^  1,551,121,004,333,098,598,400,000,000$' # 100 * 25!
printed big-numbers '^2\^10000 has 3011 digits: 19950631168807583848\.\.\.81774304792596709376$'

# The assets are what their generator makes.
run example-assets made
for picture in "$examples"/assets/*.png; do
    compare -metric AE "$picture" "made/${picture##*/}" null: 2>/dev/null || fail "$picture is stale"
done
for sound in "$examples"/assets/*.wav; do
    cmp "$sound" "made/${sound##*/}" || fail "$sound is stale"
done

for list in "$examples"/*/CMakeLists.txt; do
    name=$(basename "$(dirname "$list")")
    [[ $name == generator || -f $name.out ]] || fail "$name is not run by this test"
    grep -q "examples/$name/" "$KOWAZA_SOURCE_DIR/docs/examples.md" || fail "$name is not in the gallery"
done
