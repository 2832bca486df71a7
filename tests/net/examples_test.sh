# The examples for two players play online as they are.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/tests/net/match.sh"

# play GAME FLAG...: both peers end alike, and both recordings play to that end.
play() {
    local game=$1 name
    shift
    host "$game" --headless --hash --check-sync --record host.kwr "$@"
    join guest "$game" --headless --hash --check-sync --record guest.kwr "$@"
    finish 0 host guest
    expect_agreement guest
    for name in host guest; do
        expect_output "$(grep hash host.out)" "$game" --headless --hash --replay "$name.kwr"
    done
}

play online --frames 200
expect_output "$(<host.out)" online --headless --hash --frames 200
