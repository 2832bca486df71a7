# What each target's test starts with: a new game, and the hash of its replay on this machine.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
export XDG_DATA_HOME=$PWD/../user-data SDL_AUDIODRIVER=dummy

kowaza new comet >/dev/null
cmake -G Ninja -S comet -B comet/build >/dev/null
cmake --build comet/build >/dev/null
# shellcheck disable=SC2034 # for the caller
native_hash=$(comet/build/comet --headless --replay comet/tests/play.kwr --hash)

# expect_licences FILE: a new game carries SDL, and no font reader or MP3 decoder.
expect_licences() {
    grep -q '^======== libsdl2 ' "$1" || fail "$1 lacks SDL's licence"
    grep -q '^======== Kowaza' "$1" || fail "$1 lacks Kowaza's licence"
    ! grep -E '^======== (freetype|mpg123)' "$1" || fail "the game carries parts that it never uses"
}

# A drawn screen has many colours, and an empty one a single colour.
expect_picture() {
    (($(identify -format %k "$1") > 20)) || fail "nothing is drawn in $1"
}
