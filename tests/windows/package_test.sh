# The ZIP as a player gets it, unpacked into a Japanese folder and run under Wine.
# usage: package_test.sh ZIP, with Wine and a display started. Plain `saucer` and `kowaza` are Linux's.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
export XDG_DATA_HOME=$PWD/../user-data SDL_AUDIODRIVER=dummy

# In Shift-JIS the second byte of 表 and of ソ is a backslash, and 🛸 has no code at all.
home="$PWD/表の ソフト🛸"
unzip -q "$1"
mv kowaza-* "$home"

windows_saucer() {
    wine "$home/saucer.exe" "$@"
}

windows_kowaza() {
    wine "$home/bin/kowaza.exe" "$@"
}

check_program_headers() {
    local program headers foreign
    local system='kernel32|msvcrt|user32|gdi32|advapi32|shell32|ole32|oleaut32|imm32|winmm|version'
    system+='|setupapi|ws2_32'
    for program in bin/kowaza.exe saucer.exe; do
        headers=$(x86_64-w64-mingw32-objdump -p "$home/$program")
        foreign=$(grep 'DLL Name:' <<<"$headers" | grep -viE " ($system)\.dll" || true)
        [[ -z $foreign ]] || fail "$program needs more than Windows has: $foreign"
    done
    [[ $headers == *"(Windows GUI)"* ]] || fail "Saucer would open a console"
}

check_tool() {
    mkdir -p 素材/敵
    printf 'line\r\nend\n\032\0after' >素材/敵/表.bin # what a text stream would change or stop at
    windows_kowaza keygen -o 鍵
    windows_kowaza pack '素材\' -o 小技.kwp --key-file 鍵
    kowaza cat 小技.kwp 敵/表.bin --key-file 鍵 | cmp - 素材/敵/表.bin
    windows_kowaza cat 小技.kwp 敵/表.bin --key-file 鍵 | cmp - 素材/敵/表.bin
    expect_output "$(kowaza list 小技.kwp --key-file 鍵)" windows_kowaza list 小技.kwp --key-file 鍵
    windows_kowaza unpack 小技.kwp -o 展開 --key-file 鍵
    diff -r 素材 展開
    windows_kowaza save write 記録 --key-file 鍵 <素材/敵/表.bin
    kowaza save read 記録 --key-file 鍵 | cmp - 素材/敵/表.bin
    expect_failure 1 無い.kwp windows_kowaza list 無い.kwp
}

check_replays() {
    local stage hash
    for stage in 1 2 3; do
        hash=$(saucer --headless --stage $stage --seed 7 --frames 6000 --record 面.kwr --hash)
        expect_output "$hash" windows_saucer --headless --replay 面.kwr --hash
    done
    hash=$(windows_saucer --headless --bosses --frames 3000 --record 逆.kwr --hash)
    expect_output "$hash" saucer --headless --replay 逆.kwr --hash
    expect_failure 1 無い.kwr windows_saucer --headless --replay 無い.kwr
}

find_window() {
    timeout 120 xdotool search --sync --onlyvisible --name '^Saucer$' || fail "no window opened"
}

# A drawn screen has many colours, and an empty one a single colour.
photograph() {
    local window=$1 picture=$2
    for _ in {1..100}; do
        import -window "$window" "$picture"
        (($(identify -format %k "$picture") > 20)) && return
        sleep 0.2
    done
    fail "nothing was drawn in the window"
}

check_window() {
    local window
    wine "$home/saucer.exe" --language ja --scale 1 --record 窓.kwr --hash >log &
    window=$(find_window)
    photograph "$window" ../window.png
    xdotool windowfocus --sync "$window" keydown Left keydown z sleep 2 keyup z keyup Left
    photograph "$window" ../window.png
    wine taskkill /im saucer.exe >/dev/null # asks its window to close
    wait $! || fail "exit status $? on closing the window"
    expect_output "$(grep hash: log)" saucer --headless --replay 窓.kwr --hash
}

check_screenshot() {
    local renderer
    for renderer in opengl software; do
        windows_saucer --renderer $renderer --demo --frames 30 --scale 1 --screenshot 絵.png
        (($(identify -format %k 絵.png) > 20)) || fail "the screenshot from $renderer is empty"
        mv 絵.png "../$renderer.png"
    done
}

# With neither a console nor a redirection, as after a double click.
check_error_box() {
    local window
    wine start /unix "$home/saucer.exe" --assets 無い </dev/null
    window=$(find_window)
    photograph "$window" ../error.png
    xdotool windowfocus --sync "$window" key Return
}

check_game_from_the_libraries() {
    windows_kowaza new mine >/dev/null
    KOWAZA_LIBRARIES=$home cmake -G Ninja -S mine -B mine/build \
        --toolchain "$KOWAZA_SOURCE_DIR/cmake/toolchain-windows.cmake" >/dev/null
    cmake --build mine/build >/dev/null
    ctest --test-dir mine/build --output-on-failure --no-tests=error >/dev/null ||
        fail "the new game's own test fails"
}

for check in program_headers tool replays window screenshot error_box game_from_the_libraries; do
    echo "Checking the package: ${check//_/ }"
    "check_$check"
done
