# What every command promises of its output: it replaces no key and no input of another sort, puts
# no control character on the terminal, and waits for a slow pipe.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

# expect_spared FILE TEXT COMMAND...: the command fails with TEXT, and FILE stays as it was.
expect_spared() {
    cp "$1" before
    expect_failure 1 "${@:2}"
    cmp "$1" before || fail "$1 was changed by: ${*:3}"
}

mkdir assets
kowaza keygen -o game.key
kowaza keygen -o assets/game.key
ln -s game.key link
printf 'xof 0303txt 0032\ntemplate Wave { DWORD count; }\n' >types.x
printf 'xof 0303txt 0032\nWave first { 3; }\n' >stage.x
kowaza pack assets -o assets.kwp --key-file game.key

for key in game.key ./assets/../link; do
    expect_spared game.key "holds a key" kowaza mul 2 3 -o "$key"
    expect_spared game.key "holds a key" kowaza x convert stage.x -o "$key" --to bin
    expect_spared game.key "holds a key" kowaza pack assets -o "$key"
done
expect_spared game.key "holds a key" kowaza unpack assets.kwp -o . --key-file game.key
expect_spared types.x "is an input" kowaza x convert stage.x -o ./types.x --templates types.x --to bin
cp game.key scores.bak
expect_spared scores.bak "holds a key" kowaza save write scores --key-file scores.bak </dev/null

# An input of the output's own sort is replaced, and so is a product that looks like a key.
kowaza x convert stage.x -o stage.x --templates types.x --to bin
kowaza mul "1$(printf '0%.0s' {1..62})" 10 -o product
kowaza mul product 0 -o product
expect_output 0 cat product

# expect_clean COMMAND...: it prints something, but neither ESC, BEL nor U+009B.
expect_clean() {
    "$@" >printed 2>&1 || true
    [[ -s printed ]] || fail "nothing was printed by: $*"
    ! LC_ALL=C grep -q $'[\e\a\x9b]' printed || fail "a control character in: $(cat -v printed)"
}

evil=$'a\e[2J\a\xc2\x9b'
mkdir names
echo text >names/$'a\xc2\x9b2J'
printf 'xof 0303txt 0032\nUnknown%s %s { "%s"; }\n' "$evil" "$evil" "$evil" >"$evil.x"
expect_clean kowaza pack names -o "$evil.kwp"
expect_clean kowaza list "$evil.kwp"
expect_clean kowaza verify "$evil.kwp" --key-file game.key
expect_clean kowaza unpack "$evil.kwp" -o "$evil"
expect_clean kowaza cat "$evil.kwp" a2J
expect_clean kowaza verify "$evil.x"
expect_clean kowaza x info "$evil.x"
expect_clean kowaza x json "$evil.x"
expect_clean kowaza new "$evil/game"
expect_clean kowaza mul "$evil.x" "$evil"
expect_clean kowaza save read "$evil.x" --key-file game.key
expect_clean kowaza "$evil"
expect_clean kowaza x "$evil"
expect_clean kowaza list "--$evil"

# GNU dd leaves its standard output set not to block.
if dd oflag=nonblock count=0 status=none </dev/null 2>/dev/null | cat; then
    through_slow_pipe() {
        { dd oflag=nonblock count=0 status=none </dev/null && "$@"; } | { sleep 0.2 && cksum; }
    }
    { echo 'xof 0303txt 0032' && printf 'Frame {}\n%.0s' {1..20000}; } >names/many.x
    kowaza pack names -o names.kwp
    expect_output "$(cksum <names/many.x)" through_slow_pipe kowaza cat names.kwp many.x
    expect_output "$(kowaza x json names/many.x | cksum)" through_slow_pipe kowaza x json names/many.x
fi
