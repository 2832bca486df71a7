# `kowaza new` from the build folder, with names that could trip CMake, make, Ninja or a shell.
source "$KOWAZA_SOURCE_DIR/tests/install/outside.sh"

# check GENERATOR FOLDER PROGRAM
check() {
    local -x CMAKE_GENERATOR=$1
    local name=${3##*/}
    quietly kowaza new -- "$2"
    pushd -- "./$2" >/dev/null
    quietly cmake -B build -DCMAKE_BUILD_TYPE=Debug
    quietly cmake --build build
    plays "$3"
    quietly cmake --build build --target test
    quietly cmake --build build --target ship
    popd >/dev/null
    mv -- "$2/build/ship/$name" shipped
    rm -r -- "$2"
    plays "shipped/$name"
    rm -r shipped
}

check "Unix Makefiles" "Bob's 弾幕 (v1.2) & co!" "build/Bob's 弾幕 (v1.2) & co!"
check Ninja "小さな ゲーム/" "build/小さな ゲーム"
check "Unix Makefiles" test build/bin/test
check Ninja ship build/bin/ship
check "Unix Makefiles" kowaza build/kowaza
check Ninja game build/game
check Ninja assets build/assets
