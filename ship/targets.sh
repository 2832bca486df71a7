# shellcheck shell=bash
# What the scripts in this folder share: where things are kept, and each target's tools.
# shellcheck disable=SC2034 # the scripts that source this one use the variables

ship_folder=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
kowaza_source=$(dirname "$ship_folder")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/kowaza
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# Raise this when a recipe changes, so that the libraries that the old one built are left behind.
recipe_number=2

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "kowaza ship: $*"
    exit 1
}

# Sets the variables that describe linux, windows or web.
choose_target() {
    target=$1
    target_cache=$cache/$target-$recipe_number
    prefix=$target_cache/prefix
    toolchain=$kowaza_source/cmake/toolchain-$target.cmake
    # The toolchain files read this.
    export KOWAZA_LIBRARIES=$prefix
    # A section for each function lets the linker drop those that a game never reaches.
    optimise='-O2 -DNDEBUG -ffunction-sections -fdata-sections'
    case $target in
    linux) host=$(uname -m)-linux-gnu cc=cc ar=ar ranlib=ranlib ;;
    windows)
        host=x86_64-w64-mingw32
        cc=$host-gcc ar=$host-ar ranlib=$host-ranlib
        ;;
    web)
        host=wasm32-unknown-emscripten cc=emcc ar=emar ranlib=emranlib
        optimise='-Os -DNDEBUG'
        # Debian's Emscripten belongs with Debian's Python, and needs Debian's Node.js modules.
        export EMSDK_PYTHON=/usr/bin/python3
        export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
        ;;
    *) die "there is no target '$target'; there are linux, windows and web" ;;
    esac
    # What is meant for this machine's own compiler and libraries must not reach another's.
    unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS DESTDIR PKG_CONFIG_PATH CMAKE_TOOLCHAIN_FILE
}

# The Debian packages that it takes to ship for a target.
debian_packages_for() {
    echo cmake ninja-build pkg-config make dpkg-dev autoconf automake libtool libltdl-dev file \
        libxxhash-dev
    case $1 in
    # SDL is built against these libraries' headers, and loads them where a player has them.
    linux)
        echo gcc g++ libc6-dev libx11-dev libxext-dev libxcursor-dev libxi-dev libxfixes-dev \
            libxrandr-dev libxss-dev libwayland-dev libxkbcommon-dev libdecor-0-dev libegl-dev \
            libgl-dev libgles-dev libasound2-dev libpulse-dev libudev-dev libdbus-1-dev
        ;;
    windows) echo gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 imagemagick ;;
    web) echo emscripten zip ;;
    esac
}

is_installed() {
    grep -qx installed < <(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null)
}

# Waits until no other process holds the lock file, and holds it on the descriptor until the end.
take_lock() {
    if ! flock --nonblock "$1"; then
        say "Waiting for another build that uses $cache"
        flock "$1"
    fi
}

# logged LOG COMMAND...: keeps the command's output in LOG, and shows its end if the command fails.
logged() {
    local log=$1 status
    shift
    # Bash ignores `set -e` within a command whose status is tested, so the status is read after it.
    set +e
    (
        set -e
        "$@"
    ) 3>&2 >"$log" 2>&1 </dev/null
    status=$?
    set -e
    if ((status != 0)); then
        tail -n 30 "$log" >&2
        die "that failed; all of its output is in $log"
    fi
}
