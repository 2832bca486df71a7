# What a script test sources after support.sh, to run a match on the loopback address.
# A peer NAME leaves NAME.out and NAME.err. Any that is still running is stopped at the end.
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
declare -A pids

start() {
    local name=$1
    shift
    rm -f "$name.err"
    timeout 200 "$@" >"$name.out" 2>"$name.err" &
    pids[$name]=$!
}

# await NAME TEXT: waits until the peer has said that on standard error.
await() {
    for _ in {1..2400}; do
        grep -qsF -- "$2" "$1.err" && return
        sleep 0.05
    done
    fail "$1 never said '$2': $(cat "$1.err")"
}

# host COMMAND...: hosts on a free port, and sets `address`.
host() {
    start host "$@" --host 127.0.0.1:0
    await host "waiting for players on port"
    address=127.0.0.1:$(grep -oP 'on port \K[0-9]+' host.err)
}

# join NAME COMMAND...
join() {
    start "$@" --join "$address"
}

# finish STATUS NAME...: each of them exits with that status.
finish() {
    local expected=$1 name status
    shift
    for name in "$@"; do
        status=0
        wait "${pids[$name]}" || status=$?
        ((status == expected)) || fail "$name: exit status $status, not $expected: $(cat "$name.err")"
    done
}

# expect_agreement NAME...: each of them printed what the host did, a hash among it.
expect_agreement() {
    local name
    grep -q '^hash: ' host.out || fail "the host printed no hash"
    for name in "$@"; do
        cmp -s host.out "$name.out" || fail "$name differs from the host: $(diff host.out "$name.out")"
    done
}
