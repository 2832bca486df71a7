# Installs this build, moves the installation, and uses it in every way.
source "$KOWAZA_SOURCE_DIR/tests/install/outside.sh"

# Naming the component keeps the manifest of a real installation from being replaced.
quietly cmake --install "$KOWAZA_BUILD_DIR" --component Unspecified --prefix "$outside/first"
prefix="$outside/moved here"
mv first "$prefix"
if grep -rlF -e "$KOWAZA_SOURCE_DIR" -e "$KOWAZA_BUILD_DIR" --include='*.cmake' --include='*.pc' "$prefix"; then
    fail "the installation refers to the checkout"
fi

runs_saucer "$prefix"
new_game_from "$prefix" comet
links_by_pkg_config "$prefix" comet
finds_components "$prefix"

# C++, which also finds the installation through a link, as /lib leads to /usr/lib.
cp -r "$here/cpp" rings
mkdir root
ln -s "$prefix"/lib* root
build rings -DCMAKE_PREFIX_PATH="$outside/root"
grep -qe -ffp-contract=off rings/build/compile_commands.json || fail "C++ may fuse its maths"
expect_output "24 orbs at frame 45" rings/build/rings --headless --frames 60

if [[ -n $(find "$prefix" -name libkowaza.a) ]]; then
    rm -r rings/build
    without_packages expect_failure 1 "pkg-config does not find" \
        cmake -S rings -B rings/build -DCMAKE_PREFIX_PATH="$prefix"
fi

# Shipping takes other files along, can encrypt, and leaves nothing of the last time.
kowaza keygen -o comet/game.key
sed -i 's/^kowaza_ship_game(game/& KEY_FILE game.key FILES README.md/' comet/CMakeLists.txt
shipped=comet/build/ship/comet
mkdir -p $shipped
touch $shipped/stale
quietly cmake --build comet/build --target ship
[[ -f $shipped/README.md && ! -e $shipped/stale ]] || fail "shipped: $(ls $shipped)"
expect_failure 1 key kowaza verify $shipped/assets.kwp
quietly kowaza verify $shipped/assets.kwp --key-file comet/game.key
