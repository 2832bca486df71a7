# The commands for packs and keys, as a user types them.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

mkdir -p assets/Art
echo hello >assets/hello.txt
seq 40000 >assets/Art/Count.txt
: >assets/empty
totals="3 files, 228900 bytes"

keys_are_private_and_never_overwritten() {
    kowaza keygen -o game.key
    kowaza keygen -o other.key
    local key
    key=$(<game.key)
    [[ $key =~ ^[0-9a-f]{64}$ ]] || fail "not a key: $key"
    [[ $(ls -l game.key) == -rw-------* ]] || fail "others can read the key"
    expect_failure 1 "already exists" kowaza keygen -o game.key
    expect_failure 1 "holds a key" kowaza pack assets -o game.key --key-file game.key
    expect_failure 1 "holds a key" kowaza pack assets -o game.key
    expect_output "$key" cat game.key
}

# comes_back ARCHIVE [OPTION...]
comes_back() {
    rm -rf out
    expect_output "$1: ok, $totals" kowaza verify "$@"
    expect_output "out: $totals" kowaza unpack "$@" -o out
    diff -r assets out
    kowaza cat "$@" 'art\COUNT.txt' | cmp - assets/Art/Count.txt
    expect_output "" kowaza cat "$@" empty
}

every_kind_comes_back() {
    kowaza pack assets -o plain.kwp
    kowaza pack assets -o stored.kwp --level 0
    kowaza pack assets -o small.kwp --level 19
    kowaza pack assets -o encrypted.kwp --key-file game.key
    kowaza pack assets -o disguised.kwp --key-file game.key --disguise
    comes_back plain.kwp
    comes_back stored.kwp
    comes_back small.kwp
    comes_back encrypted.kwp --key-file game.key
    comes_back disguised.kwp --key-file game.key
    cat "$KOWAZA_BIN_DIR/kowaza" plain.kwp assets/hello.txt >signed
    comes_back signed
}

zips_of_a_real_tool_come_back() {
    command -v zip >/dev/null || return 0
    (cd assets && zip -qr ../plain.zip . && zip -qr -fz ../64.zip . && zip -qr - . | cat >../piped.zip)
    comes_back plain.zip
    comes_back 64.zip
    comes_back piped.zip
    [[ $(kowaza list plain.zip) == *" 363a3020  hello.txt" ]] || fail "no CRC-32 in the list"
}

the_list_has_sizes_method_and_checksum() {
    local list
    list=$(kowaza list plain.kwp | tr -s ' ')
    [[ $list =~ ^\ 228894\ [0-9]+\ zstd\ [0-9a-f]{16}\ Art/Count.txt ]] || fail "list: $list"
    [[ $list == *" 0 0 stored 2d06800538d394c2 empty"* ]] || fail "list: $list"
    [[ $(kowaza list stored.kwp) != *zstd* ]] || fail "level 0 compresses"
}

failures_name_their_cause() {
    expect_failure 1 "give it with --key-file" kowaza list encrypted.kwp
    expect_failure 1 "wrong key" kowaza list disguised.kwp --key-file other.key
    expect_failure 1 "hello.txt: not a key" kowaza list encrypted.kwp --key-file assets/hello.txt
    expect_failure 0 "is not protected" kowaza verify plain.kwp --key-file game.key
    expect_failure 1 "did you mean 'hello.txt'?" kowaza cat plain.kwp helo.txt
    expect_failure 1 "art: is a folder" kowaza cat plain.kwp art
    expect_failure 1 "where a folder is needed" kowaza unpack plain.kwp -o game.key
    expect_failure 1 "outside the root" kowaza cat plain.kwp ../game.key
    expect_failure 1 "neither a pack nor a ZIP" kowaza list assets/hello.txt
    expect_failure 1 "is a folder" kowaza list assets
    head -c 1000 plain.kwp >short.kwp
    expect_failure 1 "truncated" kowaza unpack short.kwp -o never
    expect_failure 1 "is not a folder" kowaza pack game.key -o never
    expect_failure 1 "absent" kowaza pack absent -o never
    expect_failure 2 "--disguise needs --key-file" kowaza pack assets -o never --disguise
    expect_failure 2 "--level" kowaza pack assets -o never --level 23
    [[ ! -e never ]] || fail "a failure left an output"
}

a_failed_write_keeps_the_old_pack() {
    mkdir full
    cp plain.kwp full/a.kwp
    expect_failure 1 "full/a.kwp" bash -c "ulimit -f 100; kowaza pack assets -o full/a.kwp --level 0"
    cmp plain.kwp full/a.kwp
    expect_output a.kwp ls -A full
}

a_pack_replaces_its_old_self_and_no_asset() {
    cp -r assets inside
    kowaza pack inside -o inside/self.kwp
    kowaza pack inside -o inside/self.kwp
    cmp plain.kwp inside/self.kwp
    expect_failure 1 "one of the files to be packed" kowaza pack inside -o inside/hello.txt
    expect_output hello cat inside/hello.txt
    cp plain.kwp inside/hello.txt
    expect_failure 1 "is being unpacked" kowaza unpack inside/hello.txt -o inside
    cmp plain.kwp inside/hello.txt
}

packs_go_through_pipes() {
    kowaza pack assets -o - | cmp - plain.kwp
    expect_output hello kowaza cat - hello.txt <plain.kwp
    expect_output hello kowaza cat <(cat encrypted.kwp) hello.txt --key-file game.key
    expect_failure 1 "empty" kowaza list - </dev/null
    echo first >added
    kowaza pack assets -o /dev/stdout >>added
    cmp added <(echo first && cat plain.kwp)
    expect_failure 2 "must be a folder" kowaza unpack plain.kwp -o -
    [[ $(kowaza keygen -o -) =~ ^[0-9a-f]{64}$ && ! -e - ]] || fail "no key on standard output"
}

the_help_is_frank() {
    local help
    help=$(kowaza pack --help)
    [[ $help == *"no encryption"* && $help == *"only deters"* ]] || fail "help: $help"
}

keys_are_private_and_never_overwritten
every_kind_comes_back
zips_of_a_real_tool_come_back
the_list_has_sizes_method_and_checksum
failures_name_their_cause
a_failed_write_keeps_the_old_pack
a_pack_replaces_its_old_self_and_no_asset
packs_go_through_pipes
the_help_is_frank
