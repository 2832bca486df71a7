#!/usr/bin/env bash
# The work of `kowaza ship`. docs/shipping.md describes it.
#
# usage: ship.sh KOWAZA_COMMAND DIR linux|windows|web OUTDIR quick|full
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=ship/targets.sh
source "$here/targets.sh"
# shellcheck source=ship/parts.sh
source "$here/parts.sh"
# shellcheck source=ship/assemble.sh
source "$here/assemble.sh"

tool=$1 target=$3 effort=$5
project=$(realpath --canonicalize-missing -- "$2")
out=$(realpath --canonicalize-missing -- "$4")

# A short name for a path, to tell folders in the cache apart.
digest() {
    printf '%s' "$1" | sha256sum | cut -c 1-16
}

check_packages() {
    command -v apt-get >/dev/null ||
        die "this needs Debian or Ubuntu, whose source packages it builds the libraries from"
    local package missing=()
    for package in $(debian_packages_for "$target"); do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        die "some packages are missing. Install them with:
  sudo apt-get install ${missing[*]}"
    fi
}

# configure_project FOLDER OPTION...: each call of kowaza_ship_game leaves a manifest in FOLDER.
configure_project() {
    local folder=$1
    rm -rf "$folder/manifests"
    cmake -G Ninja -S "$project" -B "$folder" --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release \
        -DKOWAZA_SHIP_SCRIPT="$ship_folder/game.cmake" "${@:2}"
}

# Reads a manifest's lines of KEY=VALUE into `game`, and its files into `game_files`.
read_manifest() {
    local line
    declare -gA game=()
    game_files=()
    while IFS= read -r line; do
        if [[ $line == file=* ]]; then
            game_files+=("${line#*=}")
        else
            game[${line%%=*}]=${line#*=}
        fi
    done <"$1"
}

# build FOLDER [OPTION...]: a terminal gets Ninja's own line of progress.
build() {
    if [[ -t 2 ]]; then
        cmake --build "$@" -j "$jobs" >&2 || die "the build failed"
    else
        logged "$work/build.log" cmake --build "$@" -j "$jobs"
    fi
}

# A package manager gives new files old dates, and Ninja would take them for unchanged.
forget_build_if_reinstalled() {
    local started=$kowaza_build/started
    if [[ -f $started && -n $(find "$kowaza_source"/{src,include} -type f -cnewer "$started" \
        ! -newer "$started" -print -quit) ]]; then
        rm -rf "$kowaza_build"
    fi
    mkdir -p "$kowaza_build"
    touch "$started"
}

build_kowaza() {
    say "Building Kowaza for $target"
    forget_build_if_reinstalled
    logged "$work/kowaza.log" cmake -G Ninja -S "$kowaza_source" -B "$kowaza_build" \
        --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="$game_flags" \
        -DKOWAZA_{BUILD_TOOL,BUILD_GAMES,INSTALL}=OFF "${part_options[@]}"
    build "$kowaza_build"
}

build_game() {
    local folder=$work/$target-$effort flags=$game_flags
    if [[ $effort == quick ]]; then
        flags+=' -O1'
    fi
    say "Building ${game[name]} for $target"
    # The parts' options are for a project that builds Kowaza itself, as after FetchContent.
    logged "$work/configure.log" configure_project "$folder" --toolchain "$toolchain" \
        -Dkowaza_DIR="$kowaza_build/lib/cmake/kowaza" -DCMAKE_{C,CXX}_FLAGS_RELEASE="$flags" \
        -DKOWAZA_SHIP_FOR="$target" -DKOWAZA_SHIP_ICONS="$work/icons" -DKOWAZA_TOOL="$tool" \
        -DKOWAZA_BUILD_TOOL=OFF -DBUILD_SHARED_LIBS=OFF "${part_options[@]}"
    [[ -f $folder/manifests/${game[target]} ]] ||
        die "the project does not call kowaza_ship_game(${game[target]}) when built for $target"
    read_manifest "$folder/manifests/${game[target]}"
    build "$folder" --target "${game[target]}"
}

# ship_game MANIFEST DESTINATION
ship_game() {
    read_manifest "$1"
    check_destination "$2"
    check_named_files
    choose_parts
    say "Shipping ${game[name]} for $target; optional parts: ${parts[*]:-none}"
    "$ship_folder/libraries/build.sh" "$target" "${libraries[@]}" >/dev/null
    build_kowaza
    if [[ $target == windows ]]; then
        make_windows_icon
    fi
    build_game
    assemble "$2"
}

[[ -f $project/CMakeLists.txt ]] ||
    die "$project has no CMakeLists.txt; name a game's folder, or start one with 'kowaza new'"
check_packages

work=$cache/games/$(digest "$project$kowaza_source")
mkdir -p "$work"
exec 7>"$work/lock"
take_lock 7

# The project is first configured for this machine, only to learn what it ships.
logged "$work/configure.log" configure_project "$work/survey" \
    -DCMAKE_PREFIX_PATH="$(dirname "$(dirname "$tool")")"
manifests=("$work"/survey/manifests/*)
[[ -f ${manifests[0]} ]] ||
    die "$project/CMakeLists.txt names no game to ship: add kowaza_ship_game(TARGET) to it"

choose_target "$target"
game_flags='-O2 -DNDEBUG -ffunction-sections -fdata-sections'
kowaza_build=$target_cache/kowaza-$(digest "$kowaza_source")
mkdir -p "$target_cache"
exec 6>"$kowaza_build.lock"
take_lock 6

for manifest in "${manifests[@]}"; do
    if ((${#manifests[@]} == 1)); then
        ship_game "$manifest" "$out"
    else
        ship_game "$manifest" "$out/$(sed -n 's/^name=//p' "$manifest")"
    fi
done
