#!/usr/bin/env bash
# Usage: setup.sh GROUP...
# Installs the system packages of those groups that are missing, on Debian and Ubuntu. Elsewhere it
# installs nothing, and prints the package manager's line if the build would fail without it.
set -euo pipefail
# shellcheck source=ship/targets.sh
source "$(dirname "$0")/../ship/targets.sh"

# BulletML's reference library, and the games whose patterns Kowaza is compared with it on.
bulletml_packages=(libbulletml-dev mu-cade-data noiz2sa-data parsec47-data rrootage-data
    torus-trooper-data tumiki-fighters-data val-and-rick-data)

debian_packages() {
    case $1 in
    build)
        echo gcc libc6-dev cmake ninja-build pkg-config libxxhash-dev
        echo libzstd-dev libsodium-dev libutf8proc-dev libzip-dev zlib1g-dev libexpat1-dev
        echo libjansson-dev
        echo libsdl2-dev libpng-dev libjpeg-dev libfreetype-dev libharfbuzz-dev
        echo libogg-dev libvorbis-dev libflac-dev libopusfile-dev libmpg123-dev libenet-dev
        echo libgl1-mesa-dri libfontconfig1 fonts-motoya-l-cedar fonts-misaki
        ;;
    test)
        echo g++ git file dpkg-dev libcmocka-dev libgmp-dev xvfb xauth xdotool libegl1 libgl1 zip \
            jq locales assimp-utils imagemagick libsdl2-ttf-dev "${bulletml_packages[@]}"
        ;;
    bench)
        echo g++ libgmp-dev libchipmunk-dev libphysfs-dev libassimp-dev python3 python3-dev \
            python3-pygame zip neverball-data pingus-data "${bulletml_packages[@]}"
        ;;
    clang) echo clang lld llvm libclang-rt-dev ;;
    lint) echo clang clang-format clang-tidy eslint shellcheck ;;
    cross)
        echo gcc libc6-dev clang cmake ninja-build libxxhash-dev gcc-aarch64-linux-gnu \
            libc6-dev-arm64-cross qemu-user gcc-mingw-w64-x86-64-win32 wine wine64 emscripten
        ;;
    ship-*) debian_packages_for "${1#ship-}" ;;
    wine) echo wine wine64 zip unzip xvfb xauth xdotool imagemagick ;;
    browser) echo chromium imagemagick unzip ;;
    *)
        echo "setup.sh: unknown group '$1'" >&2
        return 2
        ;;
    esac
}

install_on_debian() {
    local wanted="" missing=() group package
    for group in "$@"; do
        wanted+=" $(debian_packages "$group")"
    done
    for package in $(echo "$wanted" | tr ' ' '\n' | sort -u); do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Some packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    echo "Installing the missing packages: ${missing[*]}"
    # One source that is out of reach fails the update, and need not stop the install.
    "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists as they are." >&2
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

can_build() {
    local modules=(libxxhash libzstd libsodium libutf8proc libzip zlib expat jansson libenet)
    modules+=(sdl2 libpng libjpeg freetype2 harfbuzz ogg vorbisfile flac opusfile libmpg123)
    if [[ " $* " == *" test "* ]]; then
        modules+=(cmocka gmp SDL2_ttf)
    fi
    command -v cmake >/dev/null && command -v ninja >/dev/null && command -v cc >/dev/null &&
        pkg-config --exists "${modules[@]}" 2>/dev/null
}

explain_elsewhere() {
    echo "Some of what Kowaza needs is missing. Install it with the line for your system:"
    echo "  sudo dnf install gcc gcc-c++ cmake ninja-build pkgconf SDL2-devel libpng-devel" \
        "libjpeg-turbo-devel freetype-devel harfbuzz-devel flac-devel opusfile-devel mpg123-devel" \
        "SDL2_ttf-devel libvorbis-devel libzstd-devel libsodium-devel utf8proc-devel libzip-devel" \
        "zlib-devel expat-devel jansson-devel xxhash-devel enet-devel libcmocka-devel gmp-devel"
    echo "  sudo pacman -S --needed base-devel cmake ninja sdl2-compat libpng libjpeg-turbo" \
        "freetype2 harfbuzz flac opusfile mpg123 sdl2_ttf libvorbis" \
        "zstd libsodium libutf8proc libzip zlib expat jansson xxhash enet cmocka gmp"
    echo "  brew install cmake ninja pkgconf sdl2 libpng jpeg-turbo freetype harfbuzz" \
        "flac opusfile mpg123 sdl2_ttf libvorbis zstd libsodium" \
        "utf8proc libzip expat jansson xxhash enet cmocka gmp"
}

if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    install_on_debian "$@"
elif ! can_build "$@"; then
    explain_elsewhere >&2
    exit 1
fi
