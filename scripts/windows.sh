#!/usr/bin/env bash
# Cross-builds the library, the tool and Saucer into build/windows/kowaza-VERSION-windows-x64.zip.
# With `test`, it then runs the unit tests and the unpacked ZIP under Wine.
#
# usage: scripts/windows.sh [test]
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/wine.sh
source scripts/wine.sh
# shellcheck source=ship/targets.sh
source ship/targets.sh

case "$*" in
"") with_tests=OFF ;;
test) with_tests=ON ;;
*)
    echo "usage: scripts/windows.sh [test]" >&2
    exit 2
    ;;
esac

version=$(sed -n 's/^#define KW_VERSION "\(.*\)"/\1/p' include/kowaza/api.h)
name=kowaza-$version-windows-x64
out=$PWD/build/windows
cross=$out/cross
stage=$out/$name

# All but mpg123, which is under the LGPL.
libraries=(zlib libzstd utf8proc libzip libsodium libpng1.6 libsdl2 libjpeg-turbo freetype harfbuzz
    libogg libvorbis flac opus opusfile expat jansson enet)

# This machine's tool packs the assets, and its Saucer records the replay that the test plays.
build_for_this_machine() {
    cmake --preset default
    cmake --build build --target kowaza_tool saucer
}

build_for_windows() {
    cmake -G Ninja -B "$cross" --toolchain "$PWD/cmake/toolchain-windows.cmake" \
        -DCMAKE_INSTALL_LIBDIR=lib -DKOWAZA_BUILD_TESTS="$with_tests" -DKOWAZA_WERROR="$with_tests"
    cmake --build "$cross" --target kowaza_tool saucer burrow
}

# A game links the same static libraries as Saucer, so they go beside Kowaza's own.
stage_libraries() {
    cp -rL "$prefix/include" "$stage"
    cp -rL "$prefix"/lib/{*.a,pkgconfig} "$stage/lib"
    find "$stage" \( -iname '*cmocka*' -o -name '*mpg123*' \) -delete
    # Paths count from each file's own folder, so that the ZIP works wherever it is unpacked.
    sed -i "s|$prefix|\${pcfiledir}/../..|g" "$stage"/lib/pkgconfig/*.pc
}

stage_saucer() {
    mv "$stage/bin/saucer.exe" "$stage"
    build/bin/kowaza pack "$stage/share/saucer/assets" -o "$stage/assets.kwp" \
        --key-file games/saucer/saucer.key
    rm -r "$stage"/{share/saucer,share/burrow,bin/burrow.exe} # the ZIP carries one game
}

stage_licences() {
    local library
    mkdir "$stage/licences"
    for library in "${libraries[@]}"; do
        cp "$prefix/licences/$library.txt" "$stage/licences"
    done
    cp LICENSE "$stage/licences/kowaza.txt"
    cp /usr/share/doc/libxxhash-dev/copyright "$stage/licences/xxhash.txt"
    cp /usr/share/doc/mingw-w64-common/copyright "$stage/licences/mingw-w64.txt"
}

print_readme() {
    cat <<EOF
Kowaza $version for 64-bit Windows

saucer.exe       The game. Keep assets.kwp beside it.
bin\\kowaza.exe   The command-line tool. Try: bin\\kowaza --help
include, lib     Static libraries for MinGW. See share\\doc\\kowaza\\docs\\windows.md.
licences         The terms of everything that the programs link.

Portions of this software are copyright The FreeType Project. All rights reserved.
This software is based in part on the work of the Independent JPEG Group.

Built with these source packages:
EOF
    (cd "$prefix/versions" && grep . "${libraries[@]}") | sed 's/^/  /; s/:/ /'
}

make_zip() {
    rm -rf "$stage" "$stage.zip"
    cmake --install "$cross" --prefix "$stage" --strip >/dev/null
    stage_libraries
    stage_saucer
    stage_licences
    print_readme | sed 's/$/\r/' >"$stage/README.txt"
    (cd "$out" && zip -qr "$name.zip" "$name")
    rm -r "$stage"
}

run_tests() {
    local root=$PWD
    cmake --build "$cross"
    start_display
    trap 'stop_wine; kill "$display_server"' EXIT
    start_wine "$PWD/build/wine"
    # Windows has Japanese fonts in this folder, and Wine has none.
    ln -sf /usr/share/fonts/truetype/{motoya-l-cedar,misaki}/*.ttf "$WINEPREFIX/drive_c/windows/Fonts"

    mkdir -p "$out/check"
    (cd "$out/check" && KOWAZA_SOURCE_DIR=$OLDPWD KOWAZA_BIN_DIR=$OLDPWD/build/bin \
        bash "$OLDPWD/tests/windows/package_test.sh" "$stage.zip")
    cmake --preset test
    cmake --build build --target net_probe
    (cd "$out/check" && mkdir -p match && cd match &&
        KOWAZA_SOURCE_DIR=$root KOWAZA_BIN_DIR=$root/build/bin \
            bash "$root/tests/windows/match_test.sh" "$cross/bin/net_probe.exe")
    ctest --test-dir "$cross" --output-on-failure --no-tests=error -j "$(nproc)"
    echo "All passed under Wine. Saucer's window is pictured in $out/check/window.png"
}

scripts/setup.sh build ship-windows wine
if [[ $with_tests == ON ]]; then
    scripts/setup.sh test
fi
build_for_this_machine
choose_target windows
ship/libraries/build.sh windows "${libraries[@]}" cmocka >/dev/null
build_for_windows
make_zip
if [[ $with_tests == ON ]]; then
    run_tests
fi
echo "Made $stage.zip"
