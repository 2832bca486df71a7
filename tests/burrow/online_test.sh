# Two programs play over the loopback address while a third watches, and all agree.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/tests/net/match.sh"
play=(burrow --headless --frames 2400 --hash)

host "${play[@]}" --seed 1 --record host.kwr
join spectator "${play[@]}" --spectate --record spectator.kwr
await spectator "joined as a spectator"
join guest "${play[@]}" --input-delay 2 --record guest.kwr
finish 0 host guest spectator
expect_agreement guest spectator
for name in host guest spectator; do
    expect_output "$(<host.out)" burrow --headless --hash --replay "$name.kwr"
done
