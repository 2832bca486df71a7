# `kowaza watch` on a game from `kowaza new`, with a real compiler and a real window.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
unset CMAKE_PREFIX_PATH CMAKE_GENERATOR MAKEFLAGS

expect_failure 1 "has no CMakeLists.txt" kowaza watch
expect_failure 1 "gone" kowaza watch gone
mkdir empty
printf 'cmake_minimum_required(VERSION 3.21)\nproject(empty NONE)\n' >empty/CMakeLists.txt
expect_failure 1 "never calls kowaza_add_game" kowaza watch empty

game="Bob's game"
kowaza new "$game" >/dev/null
# The game says which edit it is and where it stands, whenever it draws.
sed -i -e '1i #include <stdio.h>' -e '1i #define EDIT 1' \
    -e '/^static void draw_sky/a printf("edit %d frame %u\\n", EDIT, kw_frame(kw_app_world(app)));' \
    -e '/^static void draw_sky/a fflush(stdout);' "$game/main.c"
cmake -S "$game" -B "$game/build" -DCMAKE_BUILD_TYPE=Debug >/dev/null
expect_failure 2 "the game refused its flags" kowaza watch "$game" -- --nonsense
expect_failure 1 "give --game one of these targets: game" kowaza watch "$game" --game other

source "$KOWAZA_SOURCE_DIR/tests/support/xvfb.sh"

edit() {
    sed -i "s/^#define EDIT .*/#define EDIT $1/" "$game/main.c"
}

first_frame_of() {
    wait_for log "^edit $1 frame"
    grep -m 1 "^edit $1 frame" log | cut -d ' ' -f 4
}

last_frame_of() {
    grep "^edit $1 frame" log | tail -n 1 | cut -d ' ' -f 4
}

press() {
    xdotool windowfocus --sync "$(xdotool search --sync --onlyvisible --name "^$game\$")" key "$@"
}

# A picture is drawn after its step, and a slow machine leaves up to five out.
expect_near() {
    (($1 >= $2 && $1 <= $2 + 12)) || fail "frame $1 is not just after frame $2: $3"
}

LC_ALL=C.UTF-8 kowaza watch "$game" -- --scale 1 --mute --skip-to 600 >log 2>errors &
watcher=$!
expect_near "$(first_frame_of 1)" 600 "the first build obeys --skip-to"
wait_for log "^edit 1 frame 6[3-9]"

edit 2
expect_near "$(first_frame_of 2)" "$(last_frame_of 1)" "an edit returns to the frame"

edit oops
wait_for errors "the old game goes on"
grep -q "^main.c:.*error.*'oops'" "$game/build/kowaza-watch/notice" || fail "the game is shown no error"
grep -q oops errors || fail "the terminal is shown no error"
before=$(last_frame_of 2)
wait_for log "^edit 2 frame $((before / 10 + 3)).$"

cp "$game/CMakeLists.txt" good.txt
echo "nonsense()" >>"$game/CMakeLists.txt"
wait_for "$game/build/kowaza-watch/notice" "CMake Error"
cp good.txt "$game/CMakeLists.txt"
edit '(fflush(stdout), *(volatile int *)0)'
wait_for errors "the game ended with status"

edit 3
expect_near "$(first_frame_of 3)" "$(last_frame_of 2)" "a crash loses nothing"
[[ ! -e $game/build/kowaza-watch/notice ]] || fail "the error is still shown"

press F6
for _ in {1..600}; do
    [[ -e $game/build/kowaza-watch/mark.kwr ]] || sleep 0.05
done
marked=$(last_frame_of 3)
wait_for log "^edit 3 frame $((marked / 10 + 6)).$"
edit 4
mark=$(first_frame_of 4)
((mark <= marked + 12)) || fail "frame $mark is past the mark, which was set by frame $marked"

press Escape
wait "$watcher" || fail "closing the game gave status $?"
