# FetchContent from a git URL. The same build, shared and unoptimised, then serves the tests of
# shared libraries and of building core alone.
source "$KOWAZA_SOURCE_DIR/tests/install/outside.sh"
command -v git >/dev/null || skip "FetchContent needs git"

# A repository of the files as they are now, committed or not.
mkdir repository
cp -r "$KOWAZA_SOURCE_DIR"/{CMakeLists.txt,LICENSE,cmake,docs,include,ship,src,tools} repository
(
    unset "${!GIT_@}"
    export GIT_CONFIG_GLOBAL=/dev/null
    cd repository
    git init -q -b main
    git add .
    git -c user.name=test -c user.email=test@example.invalid commit -qm Test
)

# The new game, with the manual's lines for FetchContent in place of find_package.
quietly kowaza new comet
sed -n '/^include(FetchContent)/,/^FetchContent_MakeAvailable/p' "$KOWAZA_SOURCE_DIR/docs/installing.md" |
    sed -e "s|GIT_REPOSITORY [^ ]*|GIT_REPOSITORY file://$outside/repository|" \
        -e 's|GIT_TAG [^ )]*|GIT_TAG main|' >fetch.cmake
sed -i -e "s|^find_package(kowaza.*|include($outside/fetch.cmake)|" \
    -e 's|ASSETS assets|& INSTALL|' comet/CMakeLists.txt
build comet -DBUILD_SHARED_LIBS=ON -DKOWAZA_INSTALL=ON -DCMAKE_C_FLAGS_DEBUG=-O0
plays comet/build/comet
grep comet/main.c comet/build/compile_commands.json | grep -qe -ffp-contract=off ||
    fail "the game may fuse its maths"
quietly cmake --build comet/build --target ship
mv comet/build/ship/comet shipped-from-fetch
prefix=$outside/prefix
quietly cmake --install comet/build --prefix "$prefix"

# Core alone builds where there is no pkg-config, and so no SDL.
cp "$here/users/core.c" comet
sed -i '/^kowaza_add_game/,$d' comet/CMakeLists.txt
printf '%s\n' 'add_executable(core core.c)' 'target_link_libraries(core PRIVATE kowaza::core)' \
    >>comet/CMakeLists.txt
build comet -DKOWAZA_PARTS=core -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
expect_output "x = 30" comet/build/core
rm -r comet

plays shipped-from-fetch/comet
plays "$prefix/bin/comet"
new_game_from "$prefix" meteor
links_by_pkg_config "$prefix" meteor
finds_components "$prefix"

# Exported: each function of the headers, and the private names that another library uses.
mapfile -t libraries < <(find "$prefix" -name 'libkowaza*.so')
((${#libraries[@]} == 3)) || fail "the libraries are: ${libraries[*]}"
symbols() {
    nm --dynamic "$1" "${libraries[@]}" | awk 'NF > 1 { print $NF }'
}
{
    "$CC" -E -P -DKW_BUILDING_SHARED -I"$prefix/include" "$prefix/include/kowaza/kowaza.h" |
        tr '\n' ' ' | grep -oP 'visibility\("default"\)\)\)[^(;]*?\K\bkw_\w+(?=[(;[])'
    symbols --undefined-only | grep '^kwi_'
} | sort -u >expected
symbols --defined-only | sort | diff expected - || fail "see src/exports.map"

quietly cmake --build meteor/build --target ship
mv meteor/build/ship/meteor shipped-from-prefix
rm -r meteor "$prefix"
plays shipped-from-prefix/meteor
if grep -rlF "$prefix" shipped-from-prefix; then
    fail "a shipped file refers to the installation"
fi
