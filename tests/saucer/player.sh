# Plays Saucer in a real window, and follows it through --log.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/tests/support/xvfb.sh"

# open_game FLAG...: starts the game, and gives it the keyboard.
open_game() {
    : >log
    saucer --scale 1 --log "$@" >>log 2>errors &
    game=$!
    wait_for log screen=
    xdotool windowfocus --sync "$(xdotool search --sync --onlyvisible --name '^Saucer$')"
}

# await PATTERN: waits until the latest line of the log matches.
await() {
    for _ in {1..1200}; do
        [[ $(tail -n 1 log) =~ $1 ]] && return
        sleep 0.025
    done
    fail "waited for '$1', but: $(tail -n 1 log) $(cat errors)"
}

# press KEY PATTERN: waits for its effect, or a slow frame would take it and the next key as one.
press() {
    xdotool key "$1"
    await "$2"
}

# hold KEY PATTERN: keeps the key down until then.
hold() {
    xdotool keydown "$1"
    await "$2"
    xdotool keyup "$1"
}

# The latest value of one item of the log.
logged() {
    grep -o " $1=[^ ]*" log | tail -n 1 | cut -d= -f2
}

quit_from_title() {
    press Escape 'screen=title cursor=4'
    xdotool key Return
    wait "$game"
}
