# Follows docs/platformer.md, and then plays its game to the last coin.
source "$KOWAZA_SOURCE_DIR/tests/install/outside.sh"
export CFLAGS="${strict[*]}" CMAKE_PREFIX_PATH=$KOWAZA_BUILD_DIR

# block LANGUAGE: prints the page's code in that language.
block() {
    awk -v start='```'"$1" '$0 == "```" {on = 0} on {print} $0 == start {on = 1}' \
        "$KOWAZA_SOURCE_DIR/docs/platformer.md"
}

mkdir assets
block xml >assets/level.tmx
block c >main.c
block cmake >CMakeLists.txt
(($(cat main.c CMakeLists.txt assets/level.tmx | wc -l) < 100)) || fail "it has 100 lines or more"
quietly eval "$(block sh | head -n 1)"
expect_output "" bash -c "$(block sh | tail -n 1) --headless --frames 60 --screenshot start.png 2>&1"

mv main.c tutorial.c
sed 's/kw_run(/run_with_player(/' tutorial.c | cat "$here/users/platformer_player.c" - >main.c
quietly cmake --build build
expect_output "both coins, and 0 frames in the air before the jump" \
    build/hop --headless --frames 600 --check-sync
