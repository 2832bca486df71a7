# Matches between real programs, over UDP on the loopback address.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/tests/net/match.sh"
probe=(net_probe --headless --hash)

# The demo depends on the frame alone, so with no delay a match is the local run, signals and all.
for players in 2 4; do
    export PROBE_PLAYERS=$players
    play=("${probe[@]}" --frames 1500 --report)
    host "${play[@]}" --seed 5 --level 9 --record host.kwr
    join spectator "${play[@]}" --spectate --record spectator.kwr
    await spectator "joined as a spectator"
    guests=(spectator)
    for ((i = 1; i < players; i++)); do
        join guest$i "${play[@]}" --seed 6 --record guest$i.kwr
        guests+=("guest$i")
    done
    finish 0 host "${guests[@]}"
    expect_agreement "${guests[@]}"
    expect_output "$(<host.out)" "${play[@]}" --seed 5 --level 9
    for name in host "${guests[@]}"; do
        expect_output "$(grep hash host.out)" "${probe[@]}" --replay "$name.kwr"
    done
done
export PROBE_PLAYERS=3

# Each has a delay of its own, and a seat stays empty.
host "${probe[@]}" --frames 600 --input-delay 5 --players 2 --check-sync
join guest "${probe[@]}" --frames 600 --input-delay 2 --record delayed.kwr
finish 0 host guest
expect_agreement guest
expect_output "$(<host.out)" "${probe[@]}" --replay delayed.kwr

# One leaves, and the others play on.
host "${probe[@]}" --frames 900
join early "${probe[@]}" --frames 300
await early "joined as player 2"
join guest "${probe[@]}" --frames 900
finish 0 host early guest
expect_agreement guest
await host "player 2 left at frame 300"
await guest "player 2 left at frame 300"

# One crashes. Its recording holds what was confirmed.
host "${probe[@]}" --frames 900 --record host.kwr
join crash "${probe[@]}" --frames 900 --crash-at 400 --record crash.kwr
join guest "${probe[@]}" --frames 900
finish 3 crash
finish 0 host guest
expect_agreement guest
await guest "$(grep -oP 'player . fell silent, and left at frame \d+' host.err)"
expect_output "$("${probe[@]}" --replay host.kwr --frames 350)" \
    "${probe[@]}" --replay crash.kwr --frames 350
export PROBE_PLAYERS=2

# The host leaves before the frame that its guest was asked for.
host "${probe[@]}" --frames 200
join guest "${probe[@]}" --frames 900
finish 0 host
finish 1 guest
await guest "the host left at frame 200"
[[ ! -s guest.out ]] || fail "the guest gave a hash for a frame that it never reached"

# A game that quits or restarts on a signal needs no change.
host "${probe[@]}" --quit-from 250
join guest "${probe[@]}" --quit-from 250
finish 0 host guest
expect_agreement guest
expect_output "$(<host.out)" "${probe[@]}" --quit-from 250

host "${probe[@]}" --frames 1000 --restart-from 200 --report
join guest "${probe[@]}" --frames 1000 --restart-from 200 --report --record last.kwr
finish 0 host guest
expect_agreement guest
(($(grep -oP '^frame \K\d+' host.out) < 800)) || fail "the match did not restart"
expect_output "$(grep hash host.out)" "${probe[@]}" --replay last.kwr

host "${probe[@]}" --frames 0
join guest "${probe[@]}" --frames 0
finish 0 host guest
expect_agreement guest
