# shellcheck shell=bash
# How each library is built, for every target: static, by its makers' own build system, with their
# switches for what a game has no use for. build_PACKAGE runs in an empty folder, and $source is
# the unpacked source package.
# shellcheck disable=SC2154,SC2191 # chain.sh sets the variables; options have = in their words

# By the names of their source packages. A library needs only those before it in its own chain. The
# slowest chains come first.
# shellcheck disable=SC2034
library_chains=(libsdl2 'zlib libzip libpng1.6 freetype harfbuzz' libsodium
    'libogg libvorbis flac opus opusfile' libzstd libjpeg-turbo jansson mpg123 expat enet utf8proc
    cmocka)

# Runs once for all targets, in the unpacked source, which may lack its configure script.
prepare_source() {
    case $1 in
    libsodium | opus | opusfile | mpg123 | enet) autoreconf --force --install ;;
    expat) (cd expat && ./buildconf.sh --force) ;;
    esac
}

# with_cmake FOLDER [OPTION...]. Without its type, libjpeg-turbo would take `lib` for a folder in the
# one that it is built in.
with_cmake() {
    # A library for Linux is an ordinary build, which may look at this machine's headers.
    local platform=(--toolchain "$toolchain")
    if [[ $target == linux ]]; then
        platform=(-DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_POSITION_INDEPENDENT_CODE=ON)
    fi
    cmake -G Ninja -B . -S "$@" -Wno-dev "${platform[@]}" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="$optimise" -DBUILD_{SHARED_LIBS,TESTING}=OFF \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib
    cmake --build . -j "$jobs"
    cmake --install .
}

# with_configure [OPTION...]. Linking at -O0 keeps Emscripten from optimising each test program.
with_configure() {
    PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig "$source/configure" --host="$host" --prefix="$prefix" \
        --libdir="$prefix/lib" --enable-static --disable-{shared,dependency-tracking} \
        CC="$cc" AR="$ar" RANLIB="$ranlib" CFLAGS="$optimise" LDFLAGS=-O0 "$@"
}

# edit_pc NAME SED_SCRIPT: mends a pkg-config file that was written with a DLL in mind.
edit_pc() {
    sed -i "$2" "$prefix/lib/pkgconfig/$1.pc"
}

# mark_static NAME MACRO: without the macro, the library's header asks Windows for a DLL.
mark_static() {
    edit_pc "$1" "s/^Cflags:.*/& -D$2/"
}

build_zlib() {
    CC=$cc AR=$ar RANLIB=$ranlib CFLAGS=$optimise "$source/configure" --static --prefix="$prefix"
    make -j "$jobs" install
}

build_libzstd() {
    with_cmake "$source/build/cmake" -DZSTD_BUILD_{PROGRAMS,TESTS,SHARED}=OFF \
        -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
}

build_utf8proc() {
    with_cmake "$source"
    mark_static libutf8proc UTF8PROC_STATIC
}

# arc4random would raise the oldest C library that a game runs on from glibc 2.34 to 2.36.
build_libzip() {
    with_cmake "$source" -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF -DHAVE_ARC4RANDOM=OFF \
        -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF
}

build_libsodium() {
    local options=(--disable-ssp)
    if [[ $target == web ]]; then
        options+=(--disable-{asm,pie} --without-pthreads)
    fi
    with_configure "${options[@]}"
    make -C src -j "$jobs" install
    make install-pkgconfigDATA
    mark_static libsodium SODIUM_STATIC
}

build_libpng1.6() {
    with_cmake "$source" -DPNG_{SHARED,EXECUTABLES,TESTS}=OFF
}

build_libsdl2() {
    local options=(-DSDL_{SHARED,TEST,POWER,VULKAN,DISKAUDIO}=OFF -DSDL_STATIC=ON
        -DSDL2_DISABLE_SDL2MAIN=ON)
    case $target in
    linux)
        options+=(-DSDL_{KMSDRM,LIBSAMPLERATE,JACK,PIPEWIRE,ESD,ARTS,NAS,SNDIO,OSS,RPATH}=OFF)
        ;;
    windows) options+=(-DSDL_LIBC=ON -DSDL_{SENSOR,OPENGLES}=OFF) ;;
    web) options+=(-DSDL_{SENSOR,HAPTIC,HIDAPI,VIRTUAL_JOYSTICK,OFFSCREEN}=OFF) ;;
    esac
    with_cmake "$source" "${options[@]}"
    # Whether a program opens a console is for the program to say.
    edit_pc sdl2 's/-mwindows//g'
}

# The vector code would need an assembler, and gives the same pixels.
build_libjpeg-turbo() {
    with_cmake "$source" -D{ENABLE_SHARED,WITH_SIMD,WITH_TURBOJPEG}=OFF
}

# Colour emoji fonts keep their glyphs as PNG files.
build_freetype() {
    with_cmake "$source" -DFT_DISABLE_{BZIP2,HARFBUZZ,BROTLI}=ON -DFT_REQUIRE_{ZLIB,PNG}=ON
}

build_harfbuzz() {
    local options=(-DHB_HAVE_FREETYPE=ON -DHB_BUILD_SUBSET=OFF)
    if [[ $target == web ]]; then # threads there would need special headers from the server
        options+=(-DCMAKE_DISABLE_FIND_PACKAGE_Threads=ON -DCMAKE_CXX_FLAGS=-DHB_NO_MT)
    fi
    with_cmake "$source" "${options[@]}"
}

build_libogg() {
    with_cmake "$source" -DINSTALL_DOCS=OFF
}

build_libvorbis() {
    with_cmake "$source"
}

build_flac() {
    with_cmake "$source" -DBUILD_{CXXLIBS,PROGRAMS,EXAMPLES,DOCS}=OFF \
        -D{INSTALL_MANPAGES,WITH_FORTIFY_SOURCE,WITH_STACK_PROTECTOR}=OFF
    mark_static flac FLAC__NO_DLL
}

build_opus() {
    with_configure --disable-{doc,extra-programs,stack-protector,intrinsics,rtcd} \
        CPPFLAGS=-D_FORTIFY_SOURCE=0
    make -j "$jobs" install
}

build_opusfile() {
    with_configure --disable-{http,examples,doc}
    make -j "$jobs" install
}

build_mpg123() {
    with_configure --disable-components --enable-libmpg123 --with-cpu=generic_fpu
    make -j "$jobs" install
}

# Debian's security patches do not compile under expat's CMake files.
build_expat() {
    source=$source/expat with_configure --without-{xmlwf,examples,tests,docbook}
    make -j "$jobs" install
    mark_static expat XML_STATIC
}

build_jansson() {
    with_cmake "$source" -DJANSSON_{EXAMPLES,BUILD_DOCS}=OFF -DJANSSON_WITHOUT_TESTS=ON
}

build_enet() {
    with_configure
    make -j "$jobs" install
    if [[ $target == windows ]]; then
        edit_pc libenet 's/^Libs:.*/& -lws2_32 -lwinmm/'
    fi
}

# Only Kowaza's own tests link this.
build_cmocka() {
    with_cmake "$source" -DWITH_STATIC_LIB=ON -D{WITH_EXAMPLES,UNIT_TESTING,PICKY_DEVELOPER}=OFF
    edit_pc cmocka 's/-lcmocka/&-static/'
}
