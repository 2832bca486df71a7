# A game shipped for Windows is one program, with its icon, that plays under Wine.
source "$KOWAZA_SOURCE_DIR/tests/ship/game.sh"
source "$KOWAZA_SOURCE_DIR/scripts/wine.sh"

expect_output "$PWD/dist/comet.exe" kowaza ship comet --for windows -o dist
expect_licences dist/licences-windows.txt

headers=$(x86_64-w64-mingw32-objdump -p dist/comet.exe)
[[ $headers == *"(Windows GUI)"* ]] || fail "the game would open a console"
resources=$(x86_64-w64-mingw32-windres -i dist/comet.exe -O rc)
[[ $resources == *RT_ICON* ]] || fail "the game has no icon"

start_display
trap 'stop_wine; kill "$display_server"' EXIT
start_wine "$PWD/../wine"

# Alone in its folder, it would not start if it needed a DLL or a pack.
mkdir alone
cp dist/comet.exe alone
expect_output "$native_hash" wine alone/comet.exe --headless --replay comet/tests/play.kwr --hash
wine alone/comet.exe --demo --frames 200 --scale 2 --screenshot ../window.png
expect_picture ../window.png
