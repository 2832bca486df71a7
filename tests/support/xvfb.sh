# What a script test sources after support.sh, for a display of its own. Its background jobs are
# stopped when it ends.
command -v Xvfb >/dev/null && command -v xdotool >/dev/null || skip "needs Xvfb and xdotool"

# wait_for FILE PATTERN: waits until a line of the file matches.
wait_for() {
    local file=$1 pattern=$2
    for _ in {1..600}; do
        grep -qs -- "$pattern" "$file" && return
        sleep 0.05
    done
    fail "no '$pattern' in $file: $(tail -n 20 "$file")"
}

Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset 3>display 2>/dev/null &
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
wait_for display '[0-9]'
DISPLAY=":$(<display)"
export DISPLAY SDL_VIDEODRIVER=x11
export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
# SDL opens D-Bus for a window, and that library keeps a block of its own.
echo leak:libdbus-1 >known-leaks
export LSAN_OPTIONS="suppressions=$PWD/known-leaks:print_suppressions=0"
