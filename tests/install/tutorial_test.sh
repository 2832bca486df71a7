# Follows docs/tutorial.md: runs its `sh` blocks, and makes the edits of its `diff` blocks.
source "$KOWAZA_SOURCE_DIR/tests/install/outside.sh"
export CFLAGS="${strict[*]}"

# replace OLD NEW: in main.c, where OLD must stand exactly once.
replace() {
    local text
    text=$(<main.c)$'\n'
    [[ $text == *"$1"* ]] || fail "main.c lacks:"$'\n'"$1"
    [[ ${text#*"$1"} != *"$1"* ]] || fail "main.c has this twice:"$'\n'"$1"
    printf '%s' "${text%%"$1"*}$2${text#*"$1"}" >main.c
}

old="" new="" edits=0

# A hunk ends at an @@ line, or with its block.
diff_line() {
    case $1 in
    @@* | '```')
        if [[ -n $old ]]; then
            replace "$old" "$new"
            edits=$((edits + 1))
        fi
        old="" new=""
        ;;
    -*) old+=${1:1}$'\n' ;;
    +*) new+=${1:1}$'\n' ;;
    *) old+=${1:1}$'\n' new+=${1:1}$'\n' ;;
    esac
}

shell_line() {
    local command=${1%% #*} output
    case $1 in
    '```') ;;
    'cd '*) eval "$command" ;;
    *'# fails'*)
        output=$(eval "$command" 2>&1) && fail "this should have failed: $command"
        [[ $output == *play.kwr* ]] || fail "$command failed for another reason: $output"
        ;;
    build/*) # the demo plays in the reader's place
        output=$(eval "$command --headless --check-sync --screenshot last.png" 2>&1) ||
            fail "$command: $output"
        [[ -z $output ]] || fail "$command complains: $output"
        ;;
    *) quietly eval "$command" ;;
    esac
}

block=""
while IFS= read -r -u 3 line; do
    case $block in
    diff) diff_line "$line" ;;
    sh) shell_line "$line" ;;
    esac
    if [[ $line == '```'* ]]; then
        block=${line#'```'}
        [[ $block != c ]] || fail "C in the tutorial goes in diff blocks, which are compiled"
    fi
done 3<"$KOWAZA_SOURCE_DIR/docs/tutorial.md"

((edits > 0)) || fail "the tutorial changed nothing"
mv build/ship/comet "$outside/shipped"
mv tests/play.kwr "$outside"
cd "$outside"
rm -r comet
expect_output "" bash -c 'shipped/comet --headless --replay play.kwr --screenshot last.png 2>&1'
