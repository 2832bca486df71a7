# What people are told when a match cannot be played.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/tests/net/match.sh"
probe=(net_probe --headless --hash --frames 300)

expect_failure 2 "only one of --host and --join" net_probe --host 127.0.0.1:0 --join 127.0.0.1:1
expect_failure 2 "is not HOST:PORT" net_probe --join 127.0.0.1
expect_failure 2 "is not [ADDRESS:]PORT" net_probe --host 127.0.0.1:70000
expect_failure 2 "from 0 to 30" net_probe --host 127.0.0.1:0 --input-delay 31
expect_failure 2 "needs --host or --join" net_probe --input-delay 3
expect_failure 2 "--spectate needs --join" net_probe --host 127.0.0.1:0 --spectate
expect_failure 2 "more than this game has" net_probe --host 127.0.0.1:0 --players 3
for flag in --replay=a.kwr --take-over=a.kwr --skip-to=5; do
    expect_failure 2 "cannot go with" net_probe --host 127.0.0.1:0 $flag
    expect_failure 2 "cannot go with" net_probe --join 127.0.0.1:1 $flag
done
expect_failure 2 "one player" env PROBE_PLAYERS=1 net_probe --host 127.0.0.1:0

# A refusal is told to both sides, spares an earlier recording, and the host goes on waiting.
"${probe[@]}" --record earlier.kwr >/dev/null
cp earlier.kwr kept.kwr
host "${probe[@]}" --password "open sesame"
expect_failure 1 "cannot listen on 127.0.0.1" "${probe[@]}" --host "$address"
expect_refusal() {
    local cause=$1
    shift
    join guest "$@" --record kept.kwr
    finish 1 guest
    await guest "$cause"
    await host "$cause"
    [[ ! -s guest.out ]] || fail "a guest that was refused gave a hash"
    cmp earlier.kwr kept.kwr
}
expect_refusal "version 1, and the guest has version 2" env PROBE_VERSION=2 "${probe[@]}"
expect_refusal "definitions differ" "${probe[@]}" --radius 9
expect_refusal "password is wrong" "${probe[@]}" --password "open barley"
join guest "${probe[@]}" --password "open sesame"
finish 0 host guest
expect_agreement guest

# Both name the frame at which they differ, even if it is the last, and keep a replay.
for frame in 123 300; do
    host "${probe[@]}"
    join guest "${probe[@]}" --stray-at $frame
    finish 1 host guest
    await host "at frame $frame the hash of player 2 differs"
    await guest "its replay is desync-frame$frame-player2-1.kwr"
    net_probe --headless --replay desync-frame$frame-player1-1.kwr
    expect_failure 1 "$frame" net_probe --headless --replay desync-frame$frame-player2-1.kwr
done
