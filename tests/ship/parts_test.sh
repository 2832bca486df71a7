# What `kowaza ship` does before it builds: it finds the parts that a game uses, and refuses early.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/ship/targets.sh"
source "$KOWAZA_SOURCE_DIR/ship/parts.sh"
source "$KOWAZA_SOURCE_DIR/ship/assemble.sh"
sounds=$KOWAZA_SOURCE_DIR/tests/audio/samples
project=$PWD/game target=linux game_files=()
declare -A game=([folder]=$project [assets]=$project/assets [parts]="" [icon]="" [key]="")

list_parts() (
    choose_parts
    echo "${parts[*]}"
)

start_afresh() {
    rm -rf game
    mkdir -p 'game/assets/a folder'
}

# needs PARTS FILE: the name says nothing, so it is what the file holds that must tell.
needs() {
    start_afresh
    cp "$2" 'game/assets/a folder/-素材: font.bin'
    expect_output "$1" list_parts
}

needs "" "$sounds/quirks/clean.wav"
needs "" "$KOWAZA_SOURCE_DIR/tests/asset/samples/clean.png"
needs jpeg "$KOWAZA_SOURCE_DIR/tests/asset/samples/clean.jpg"
needs fonts "$KOWAZA_SOURCE_DIR/tests/draw/samples/blocks.ttf"
needs vorbis "$sounds/quirks/clean.ogg"
needs vorbis "$sounds/quirks/id3_first.ogg"
needs opus "$sounds/quirks/tone.opus"
needs flac "$sounds/quirks/tone.flac"
needs flac "$sounds/encodings/flac.oga"
cat "$sounds/quirks/clean.ogg" "$sounds/quirks/tone.opus" >joined
needs "vorbis opus" joined
needs bulletml "$KOWAZA_SOURCE_DIR/examples/assets/flower.xml"
iconv -t UTF-16 "$KOWAZA_SOURCE_DIR/examples/assets/flower.xml" >wide
needs bulletml wide
printf '<map width="1" tilewidth="8"/>\r\n' >map
needs tiled map
echo '{"levels": [{"layerInstances": []}]}' >map
needs ldtk map
printf '\200\0\0\0\340\245\1\0' >sprite
needs aseprite sprite

# MP3 is never taken without the author's word.
for sound in quirks/tone.mp3 encodings/mp3.wav; do
    game[parts]=mp3
    needs mp3 "$sounds/$sound"
    game[parts]=""
    expect_failure 1 LGPL list_parts
done
game[parts]=mp4
expect_failure 1 "no part 'mp4'" list_parts
game[parts]=""

start_afresh
echo 'const kw_app_desc game = {.players = 1};' >game/main.c
expect_output "" list_parts
echo 'const kw_app_desc game = {.players = PLAYERS}; kw_font_load(draw, NULL, NULL);' >game/main.c
expect_output "fonts online" list_parts
target=web
expect_output "" list_parts

in_subshell() (
    "$@"
)
mkdir mine
echo '<p>My own page' >mine/index.html
expect_failure 1 "a page of your own" in_subshell check_destination "$PWD/mine"
expect_failure 1 "is a file" in_subshell check_destination "$PWD/mine/index.html"
expect_failure 1 "the game's source" in_subshell check_destination "$project"
expect_failure 1 "among the game's assets" in_subshell check_destination "$project/assets/out"
game[icon]=$PWD/map
expect_failure 1 "must be a PNG" in_subshell check_named_files
expect_output '&lt;b&gt;&quot;&amp;' escape_html '<b>"&'

expect_failure 2 "linux, windows or web, not 'mac'" kowaza ship --for mac -o dist
expect_failure 1 "has no CMakeLists.txt" kowaza ship mine --for web -o dist
expect_failure 1 "has no CMakeLists.txt" kowaza ship no/such/folder --for web -o dist
[[ ! -e dist ]] || fail "a refused command made its folder"
