# What the tests here source. It moves to a folder outside the checkout, which is removed at the end.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
here=$KOWAZA_SOURCE_DIR/tests/install
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"
unset CMAKE_PREFIX_PATH CMAKE_GENERATOR DESTDIR MAKEFLAGS
CXX=${CXX:-c++}
# shellcheck disable=SC2034 # for the caller
strict=(-Wall -Wextra -Wpedantic -Werror)

# Shows a command's output only when it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$*"$'\n'"$output"
}

# build FOLDER [CMAKE_FLAG...], unoptimised.
build() {
    quietly cmake -S "$1" -B "$1/build" -G Ninja -DCMAKE_BUILD_TYPE=Debug "${@:2}"
    quietly cmake --build "$1/build"
}

# Runs a command where pkg-config knows no SDL, nor any other package.
without_packages() {
    PKG_CONFIG_LIBDIR=/nonexistent "$@"
}

# plays PROGRAM: a game from `kowaza new` follows its replay, and finds all of its pictures,
# from a working folder that has none.
plays() {
    local program output
    program=$(realpath "$1")
    output=$(cd / && "$program" --headless --screenshot "$outside/last.png" \
        --replay "$KOWAZA_SOURCE_DIR/tools/kowaza/new/template/tests/play.kwr" 2>&1) ||
        fail "$1: $output"
    [[ -z $output ]] || fail "$1 complains: $output"
}

# runs_saucer PREFIX: it draws the same there as in the build folder.
runs_saucer() {
    ((KOWAZA_HAS_SAUCER)) || return 0
    local flags=(--headless --frames 300 --screenshot) output
    [[ -d $1/share/saucer/assets ]] || fail "Saucer's assets are not in $1"
    quietly "$KOWAZA_BIN_DIR/saucer" "${flags[@]}" "$outside/built.png"
    output=$(cd / && "$1/bin/saucer" "${flags[@]}" "$outside/installed.png" 2>&1) || fail "$output"
    cmp "$outside/built.png" "$outside/installed.png" || fail "Saucer in $1 differs: $output"
}

# new_game_from PREFIX FOLDER: the tool there makes a game that finds that Kowaza unaided.
new_game_from() {
    quietly "$1/bin/kowaza" new "$2"
    build "$2"
    grep -qF "kowaza_DIR:PATH=$1/" "$2/build/CMakeCache.txt" || fail "$2 found another Kowaza"
    grep -qe -ffp-contract=off "$2/build/compile_commands.json" || fail "$2 may fuse its maths"
    plays "$2/build/$2"
}

# links_by_pkg_config PREFIX GAME_FOLDER
links_by_pkg_config() {
    local folder package flags
    folder=$(dirname "$(find "$1" -name kowaza.pc)")
    local -x PKG_CONFIG_PATH=$folder LD_LIBRARY_PATH=$folder/..
    local -A sources=([kowaza-core]=$here/users/core.c [kowaza-data]=$here/users/data.c
        [kowaza]=$2/main.c)
    for package in "${!sources[@]}"; do
        flags=$(pkg-config --cflags --libs "$package")
        [[ $flags == *-ffp-contract=off* ]] || fail "$package may fuse its maths: $flags"
        eval "quietly \"\$CC\" \"\${sources[\$package]}\" -o \"\$2/\$package\" $flags"
    done
    expect_output "x = 30" "$2/kowaza-core"
    expect_output "1 file" "$2/kowaza-data" "$2/tests" "$outside/tests.kwp"
    plays "$2/kowaza"
    without_packages pkg-config --exists kowaza-core || fail "kowaza-core needs other packages"
}

# finds_components PREFIX
finds_components() {
    cp -r "$here/users" users
    without_packages build users -DCMAKE_PREFIX_PATH="$1" -DPART=core \
        -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
    expect_output "x = 30" users/build/core
    build users -DPART=data -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=OFF
    expect_output "1 file" users/build/data "$KOWAZA_SOURCE_DIR/tools/kowaza/new/template/tests" a.kwp
    expect_failure 1 "kowaza::nonsense cannot be used" cmake users/build -DPART=nonsense
    rm -r users
}
