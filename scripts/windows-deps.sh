#!/usr/bin/env bash
# Builds the libraries that Kowaza and its tests link on Windows: static, with MinGW, from the
# distribution's source packages. Prints the prefix that holds them. A finished library is never
# built again, so an interrupted run carries on where it stopped.
#
# usage: scripts/windows-deps.sh [SOURCE_PACKAGE...]     (JOBS=N limits the cores used)
# shellcheck disable=SC2016 # ${prefix} in single quotes is pkg-config's
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Raise the number when a recipe changes, so that old builds are left behind.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/kowaza/windows-1
prefix=$cache/prefix
jobs=${JOBS:-$(nproc)}
host=x86_64-w64-mingw32
optimise='-O2 -DNDEBUG'
export KOWAZA_WINDOWS_PREFIX=$prefix

# Each comes after those that it needs.
all_packages=(cmocka zlib libzstd utf8proc libzip libsodium libsdl2 libsdl2-image freetype
    libsdl2-ttf libogg libvorbis)

# Sources

apt_options=(-o "Dir::Etc::SourceList=$cache/apt/sources.list"
    -o "Dir::Etc::SourceParts=$cache/apt/sources.list.d"
    -o "Dir::State::Lists=$cache/apt/lists" -o "Dir::Cache=$cache/apt/cache"
    -c "$cache/apt/apt.conf")

# Copies the machine's sources, in both of apt's formats, with each deb entry turned to deb-src.
derive_source_lists() {
    local list parts file
    eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
    : >"$cache/apt/sources.list"
    for file in "$list" "$parts"/*.list; do
        if [[ -r $file ]]; then
            sed -nE 's/^[[:space:]]*deb[[:space:]]+(.*)/deb-src \1\n/p' "$file" \
                >>"$cache/apt/sources.list"
        fi
    done
    for file in "$parts"/*.sources; do
        if [[ -r $file ]]; then
            sed -E 's/^Types:.*/Types: deb-src/I' "$file" \
                >"$cache/apt/sources.list.d/$(basename "$file")"
        fi
    done
}

update_source_index() {
    rm -rf "$cache/apt/sources.list.d"
    mkdir -p "$cache"/apt/{sources.list.d,lists/partial,cache}
    # The machine's hooks would refresh its own catalogues.
    printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success \
        >"$cache/apt/apt.conf"
    derive_source_lists
    # A third party's repository often has no sources. That matters only if a package is missing.
    apt-get "${apt_options[@]}" update >"$cache/logs/apt.log" 2>&1 || true
}

# Unpacks a package into ./source and prints its version: the newest that the mirror really holds.
fetch() {
    local package=$1 version
    for version in $(apt-cache "${apt_options[@]}" showsrc --only-source "$package" |
        sed -n 's/^Version: //p' | sort -urV); do
        if apt-get "${apt_options[@]}" source --download-only --only-source \
            "$package=$version" >&2; then
            dpkg-source -x ./*_"${version#*:}".dsc source >&2 || return 1
            echo "$version"
            return
        fi
        echo "warning: $package $version could not be fetched; looking for an older version" >&3
    done
    echo "apt found no source for $package; see $cache/logs/apt.log" >&2
    return 1
}

# Recipes. Each runs in its package's unpacked source.

# cmake_install FOLDER [OPTION...]
cmake_install() {
    cmake -G Ninja -B ../build -S "$@" -Wno-dev --toolchain "$root/cmake/toolchain-windows.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="$optimise" -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_TESTING=OFF
    cmake --build ../build -j "$jobs"
    cmake --install ../build
}

# describe PKG_CONFIG_NAME CFLAGS LIBS [REQUIRES]: how to link the static library. The packages'
# own files assume a DLL or a fixed place, and SDL's would take over main.
describe() {
    local version=${package_version#*:}
    cat >"$prefix/lib/pkgconfig/$1.pc" <<EOF
prefix=\${pcfiledir}/../..
Name: $1
Description: $1, static, for MinGW
Version: ${version%%[-+]*}
Requires: ${4:-}
Cflags: -I\${prefix}/include $2
Libs: -L\${prefix}/lib $3
EOF
}

# compile_library NAME FILE_OR_FLAG...: for a library that needs no configuring.
compile_library() {
    local name=$1
    shift
    # shellcheck disable=SC2086 # several flags
    "$host-gcc" $optimise -I"$prefix/include" -c "$@"
    "$host-ar" rcs "$prefix/lib/lib$name.a" ./*.o
}

build_cmocka() {
    cmake_install . -DWITH_STATIC_LIB=ON -D{WITH_EXAMPLES,UNIT_TESTING,PICKY_DEVELOPER}=OFF
    describe cmocka '' -lcmocka-static
}

build_zlib() {
    compile_library z adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c
    cp zlib.h zconf.h "$prefix/include"
    describe zlib '' -lz
}

build_libzstd() {
    compile_library zstd lib/{common,compress,decompress}/*.c lib/decompress/*.S
    cp lib/zstd.h lib/zstd_errors.h "$prefix/include"
    describe libzstd '' -lzstd
}

build_utf8proc() {
    compile_library utf8proc -DUTF8PROC_STATIC utf8proc.c
    cp utf8proc.h "$prefix/include"
    describe libutf8proc -DUTF8PROC_STATIC -lutf8proc
}

build_libzip() {
    cmake_install . -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF \
        -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF
    describe libzip -DZIP_STATIC '-lzip -ladvapi32' zlib
}

build_libsodium() {
    autoreconf --install
    ./configure --host="$host" --prefix="$prefix" --disable-{shared,dependency-tracking,ssp} \
        CFLAGS="$optimise"
    make -C src -j "$jobs" install
    describe libsodium -DSODIUM_STATIC '-lsodium -ladvapi32'
}

build_libsdl2() {
    cmake_install . -DSDL_{SHARED,TEST,SENSOR,POWER,LOCALE,OPENGLES,VULKAN,DISKAUDIO}=OFF \
        -DSDL_{STATIC,LIBC}=ON -DSDL2_DISABLE_SDL2MAIN=ON
    describe sdl2 '-I${prefix}/include/SDL2' "-lSDL2 $(printf -- '-l%s ' user32 gdi32 winmm imm32 \
        ole32 oleaut32 version uuid advapi32 setupapi shell32 dinput8)"
}

# PNG and JPEG go through the stb_image that it carries, as in SDL's own builds for Windows.
build_libsdl2-image() {
    cmake_install . -DSDL2IMAGE_{SAMPLES,VENDORED,DEPS_SHARED}=OFF -DSDL2IMAGE_BACKEND_STB=ON \
        -DSDL2IMAGE_{AVIF,GIF,JXL,LBM,PCX,PNM,QOI,SVG,TGA,TIF,WEBP,XCF,XPM,XV}=OFF
    describe SDL2_image '' -lSDL2_image sdl2
}

build_freetype() {
    cmake_install . -DFT_DISABLE_{BZIP2,PNG,HARFBUZZ,BROTLI}=ON -DFT_REQUIRE_ZLIB=ON
    describe freetype2 '-I${prefix}/include/freetype2' -lfreetype zlib
}

build_libsdl2-ttf() {
    cmake_install . -DSDL2TTF_{SAMPLES,VENDORED,HARFBUZZ}=OFF
    describe SDL2_ttf '' -lSDL2_ttf 'sdl2 freetype2'
}

build_libogg() {
    cmake_install . -DINSTALL_DOCS=OFF
    describe ogg '' -logg
}

build_libvorbis() {
    cmake_install .
    describe vorbis '' -lvorbis ogg
    describe vorbisfile '' -lvorbisfile vorbis
    describe vorbisenc '' -lvorbisenc vorbis
}

# Builds one package, and keeps its licence. The version file, written last, marks it as done.
build() (
    package=$1
    rm -rf "$cache/work"
    mkdir "$cache/work"
    cd "$cache/work"
    package_version=$(fetch "$package")
    cd source
    "build_$package"
    cp debian/copyright "$prefix/licences/$package.txt"
    echo "$package_version" >"$prefix/versions/$package"
    cd "$cache"
    rm -rf work
)

mkdir -p "$cache/logs" "$prefix"/{include,lib/pkgconfig,licences,versions}
# Checkouts share the cache, so they take turns.
exec 9>"$cache/lock"
flock 9

(($# > 0)) || set -- "${all_packages[@]}"
index_is_fresh=false
for package in "$@"; do
    if [[ " ${all_packages[*]} " != *" $package "* ]]; then
        echo "windows-deps.sh: no recipe for '$package'; there are: ${all_packages[*]}" >&2
        exit 2
    fi
    [[ -f $prefix/versions/$package ]] && continue
    $index_is_fresh || update_source_index
    index_is_fresh=true
    echo "Building $package for Windows" >&2
    log=$cache/logs/$package.log
    trap 'tail -n 20 "$log" >&2; echo "windows-deps.sh: $package failed; see $log" >&2' EXIT
    build "$package" 3>&2 >"$log" 2>&1 &
    wait $!
    trap - EXIT
done
echo "$prefix"
