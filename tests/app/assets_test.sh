# A game finds its assets wherever it is put and wherever it is started.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

# reads TEXT PROGRAM...: the program finds an asset that says so.
reads() {
    local text=$1
    shift
    expect_output "$text" "$@" --headless --frames 1 --read where.txt
}

make_assets() {
    mkdir -p "$1"
    echo "$2" >"$1/where.txt"
}

place_game() {
    mkdir -p "$1"
    cp "$KOWAZA_BIN_DIR/app_probe" "$1/"
}

reads "from the source folder" app_probe
make_assets mod modded
reads modded app_probe --assets mod
expect_failure 1 "absent" app_probe --headless --assets absent

place_game "my ゲーム"
expect_failure 1 "where.txt" "my ゲーム/app_probe" --headless --read where.txt
make_assets assets "in the working folder"
reads "in the working folder" "my ゲーム/app_probe"
make_assets "my ゲーム/assets" beside
reads beside "my ゲーム/app_probe"
ln -s "my ゲーム/app_probe" link
reads beside ./link

place_game prefix/bin
make_assets prefix/share/app_probe/assets installed
reads installed prefix/bin/app_probe

[[ -x $KOWAZA_BIN_DIR/kowaza ]] || skip "packs need the kowaza tool"
make_assets loose packed
place_game shipped
kowaza keygen -o key
kowaza pack loose -o shipped/assets.kwp --key-file key
reads packed env PROBE_KEY="$(<key)" shipped/app_probe
expect_failure 1 "key" shipped/app_probe --headless

place_game single
kowaza pack loose -o plain.kwp
cat plain.kwp >>single/app_probe
reads packed single/app_probe
