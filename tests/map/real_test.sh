# Public maps, which are not ours to ship, against reference pictures. KOWAZA_MAP_SAMPLES names a
# folder with expected/NAME.png, and a cases.tsv whose columns are the name, the file, the level and
# how many pixels may differ.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
[[ -n ${KOWAZA_MAP_SAMPLES:-} ]] || skip "KOWAZA_MAP_SAMPLES is not set"

cases=0
failures=0
# `read` would take two tabs for one.
while IFS='|' read -r name file level spare _; do
    cases=$((cases + 1))
    differing="no picture"
    kowaza map draw "$KOWAZA_MAP_SAMPLES/$file" -o drawn.png ${level:+--level "$level"} &&
        differing=$("$KOWAZA_BIN_DIR/../test-bin/map_compare" ./drawn.png \
            "$KOWAZA_MAP_SAMPLES/expected/$name.png") &&
        ((differing <= spare)) || failures=$((failures + 1))
    echo "$name: $differing of $spare"
done < <(tail -n +2 "$KOWAZA_MAP_SAMPLES/cases.tsv" | tr '\t' '|')

((cases > 0)) || fail "no cases"
((failures == 0)) || fail "$failures of $cases maps differ"
