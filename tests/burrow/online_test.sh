# Two programs play into the second level over the loopback address, and agree.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/tests/net/match.sh"
play=(burrow --headless --frames 2400 --hash)

host "${play[@]}" --seed 1
join guest "${play[@]}" --record guest.kwr
finish 0 host guest
expect_agreement guest
expect_output "$(<host.out)" burrow --headless --hash --replay guest.kwr
