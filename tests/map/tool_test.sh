# kowaza map draw and kowaza map info, from a folder and from a pack.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
compare=$KOWAZA_BIN_DIR/../test-bin/map_compare

cp -r "$KOWAZA_SOURCE_DIR/tests/map/samples" assets
kowaza map draw assets/cave.tmx -o loose.png
[[ $(kowaza map info assets/cave.tmx) == *"object 1 named 'Café' of class 'thing'"* ]] ||
    fail "map info lacks an object"

# The same map one folder down, as saved on Windows.
mkdir assets/levels
sed 's/$/\r/; s/tiles\.png/..\\TILES.png/; 1s/^/\xEF\xBB\xBF/' assets/cave.tmx >assets/levels/cave.tmx
kowaza map draw assets/levels/cave.tmx -o windows.png
expect_output 0 "$compare" ./loose.png ./windows.png

kowaza pack assets -o game.kwp >/dev/null
kowaza map draw levels/cave.tmx --assets game.kwp -o - >packed.png
expect_output 0 "$compare" ./loose.png ./packed.png

sed 's/0,0,4,/4,0,0,/' assets/cave.tmx >assets/changed.tmx
kowaza map draw assets/changed.tmx -o changed.png
(($("$compare" ./loose.png ./changed.png) > 0)) || fail "a moved tile made no difference"

kowaza map draw assets/project.ldtk --level Cave -o cave.png
kowaza map draw assets/project.ldtk -o first.png
expect_failure 1 "16 by 16, against 24 by 16" "$compare" ./cave.png ./first.png
expect_failure 1 "no level is named 'Moon'" kowaza map draw assets/project.ldtk --level Moon -o x.png
expect_failure 1 "gone.tmx" kowaza map draw gone.tmx -o x.png
expect_failure 1 "assets/cave.tmx" kowaza map draw assets/cave.tmx -o assets/cave.tmx
expect_failure 1 "tiles.png" kowaza map draw assets/cave.tmx -o assets/tiles.png
cmp assets/tiles.png "$KOWAZA_SOURCE_DIR/tests/map/samples/tiles.png"
rm assets/tiles.png
expect_failure 1 "layer 'sky': tiles.png" kowaza map draw assets/cave.tmx -o x.png
[[ ! -e x.png ]] || fail "a failure left a picture"
