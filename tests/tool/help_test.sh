# The tool's help, its version, and its page in the manual.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

version=$(sed -n 's/^#define KW_VERSION "\(.*\)"$/\1/p' "$KOWAZA_SOURCE_DIR/include/kowaza/api.h")
expect_output "kowaza $version" kowaza --version

# The line after "Example:" in what a command prints.
example_of() {
    "$@" | sed -n '/^Example:$/{n;p}'
}

overview=$(kowaza --help)
expect_output "$overview" kowaza -h
expect_output "$overview" kowaza help
expect_output "$(kowaza x --help)" kowaza help x
expect_output "  kowaza new comet" example_of kowaza --help

mapfile -t commands < <(sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\( [a-z]\+\)\?\)  .*/\1/p' <<<"$overview")
drawing=""
[[ $overview != *"map draw"* ]] || drawing="map draw,map info,sprite draw,sprite info," # only a full build has them
play=""
[[ $overview != *"bulletml play"* ]] || play="bulletml play," # only a full build has it
expect_output "new,watch,ship,keygen,pack,list,verify,unpack,cat,save write,save read,${drawing}x info,x json,x convert,mul,bulletml trace,$play" \
    printf '%s,' "${commands[@]}"

for command in "${commands[@]}"; do
    read -ra words <<<"$command"
    help=$(kowaza "${words[@]}" --help)
    expect_output "$help" kowaza help "${words[@]}"
    [[ $help == "Usage: kowaza $command "* ]] || fail "no usage in the help of $command"
    [[ $(example_of kowaza "${words[0]}" --help) == "  kowaza ${words[0]} "* ]] ||
        fail "no example for ${words[0]}"

    # The example may miss its files, but it must be good usage.
    example=$(example_of kowaza "${words[@]}" --help)
    [[ $example == "  kowaza $command "* ]] || fail "no example for $command"
    read -ra example_words <<<"${example%%[<>]*}"
    status=0
    "${example_words[@]}" </dev/null >/dev/null 2>&1 || status=$?
    ((status <= 1)) || fail "exit status $status from the example: $example"

    [[ $command == watch ]] || expect_failure 2 "Usage: kowaza $command" kowaza "${words[@]}"
    expect_failure 2 "unknown option --nonsense" kowaza "${words[@]}" --nonsense
    grep -qF "| \`kowaza $command " "$KOWAZA_SOURCE_DIR/docs/tool.md" ||
        fail "docs/tool.md lacks $command"
done

expect_failure 2 "Commands:" kowaza
expect_failure 2 "unknown command 'nonsense'" kowaza nonsense
expect_failure 2 "unknown command 'nonsense'" kowaza help nonsense
expect_failure 2 "unknown command 'save nonsense'" kowaza save nonsense
