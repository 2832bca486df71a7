# What `kowaza new` writes and refuses. The tests in tests/install build and play the game.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
template=$KOWAZA_SOURCE_DIR/tools/kowaza/new/template

files_in() {
    (cd "$1" && find . -type f | sort)
}

# expect_name NAME FOLDER
expect_name() {
    grep -qF "OUTPUT_NAME \"$1\"" "$2/CMakeLists.txt" || fail "the game in $2 is not named $1"
    grep -qF ".title = \"$1\"" "$2/main.c" || fail "the title in $2 is not $1"
}

everything_here() {
    find . -printf '%p %y %l\n' -type f -exec cksum {} \; | sort
}

# expect_refusal TEXT COMMAND...: it fails, and changes nothing.
expect_refusal() {
    local before
    before=$(everything_here)
    expect_failure 1 "$@"
    expect_output "$before" everything_here
}

# The whole template arrives, with no placeholder left.
kowaza new comet | grep -qx '  build/comet' || fail "it does not say how to start the game"
expect_output "$(files_in "$template")" files_in comet
diff -r "$template/assets" comet/assets
cmp "$template/tests/play.kwr" comet/tests/play.kwr
if grep -rI '@[A-Z]*@' comet; then
    fail "a placeholder was left"
fi
expect_name comet comet

# However the folder is spelled, the game takes its name.
mkdir -p here above/below dotted
echo mine >here/notes.txt
(cd here && kowaza new .)
(cd above/below && kowaza new ..)
kowaza new dotted/./
kowaza new slashed//
kowaza new "$PWD/deep/er/still"
kowaza new @PREFIX@
for folder in here above dotted slashed deep/er/still @PREFIX@; do
    expect_name "${folder##*/}" "$folder"
done
expect_output mine cat here/notes.txt

# The steps that it prints can be pasted into a shell.
steps=$(kowaza new "Bob's game (2)")
(eval "$(grep '^  cd ' <<<"$steps")" && [[ -f main.c ]]) || fail "cannot follow: $steps"

mkdir refusals
cd refusals
for file in $(files_in "$template"); do
    mkdir -p "$(dirname "taken/$file")"
    echo mine >"taken/$file"
    expect_refusal "${file#./} already exists" kowaza new taken
    rm -r taken
done

mkdir linked blocked
ln -s nowhere linked/main.c
expect_refusal "main.c already exists" kowaza new linked
echo mine >blocked/tests # the last to be written, so that the rest has to be taken back
expect_refusal "blocked/tests" kowaza new blocked
echo mine >file
expect_refusal "file" kowaza new file
expect_refusal "file" kowaza new file/game

# A limit on the size of files stands in for a full disk.
expect_refusal "a/b/c/" bash -c 'ulimit -f 4 && exec kowaza new a/b/c'

expect_refusal "needs a name" kowaza new ""
expect_refusal "';' in its name" kowaza new "a;b"
expect_refusal "'\"' in its name" kowaza new 'say "hi"'
expect_refusal "'%' in its name" kowaza new "100%"
expect_refusal "control character" kowaza new $'two\nlines'
expect_refusal "not UTF-8" kowaza new $'\x83Q\x81\x5b'
expect_refusal "ends with a space" kowaza new "game "
for name in con AUX nul.txt Com1 lpt9 game.; do
    expect_refusal "Windows reserves" kowaza new "$name"
done
expect_refusal "control character" kowaza new $'a\xc2\x9bb'
expect_refusal "game's pack" kowaza new assets.kwp
expect_refusal "too long" kowaza new "$(printf 'long/%.0s' {1..1000})"
