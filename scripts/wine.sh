# shellcheck shell=bash
# Sourced by the scripts that run Windows programs. Wine gets a prefix of the build's own, and the
# user's is left alone.

# Starts Wine with its prefix in the given folder. Call stop_wine when the script ends.
start_wine() {
    export WINEPREFIX=$1 WINEDEBUG=-all
    # No offer to download Mono or Gecko, no entries in the user's menus, and no dialog on a crash.
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
    # Wine reads file names and arguments in the locale's encoding.
    export LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    # Were a test to start Wine's services, they would hold its output open after it had ended.
    if ! { wineserver --persistent && wine wineboot; } </dev/null >"$WINEPREFIX.log" 2>&1; then
        echo "Wine did not start; see $WINEPREFIX.log" >&2
        return 1
    fi
}

# Ends only what runs in our prefix.
stop_wine() {
    wineserver --kill || true
    wineserver --wait
}

# Wine needs a display for its whole life, even where no window opens. Kill $display_server when the
# script ends.
start_display() {
    local number
    exec 3< <(exec Xvfb -displayfd 1 -screen 0 1400x1050x24 -nolisten tcp -noreset 2>/dev/null)
    # shellcheck disable=SC2034 # for the caller
    display_server=$!
    read -r -u 3 number
    export DISPLAY=:$number
    unset WAYLAND_DISPLAY
}
