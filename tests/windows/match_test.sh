# Usage: match_test.sh PROBE.exe
# A Windows build under Wine plays against this machine's own, as guest and as host.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/tests/net/match.sh"
flags=(--headless --hash --report --frames 1500)
linux=(net_probe "${flags[@]}")
windows=(wine "$1" "${flags[@]}")
settings=(--seed 5 --level 9)

# Each side's recording plays on the other.
check_recordings() {
    local hash
    hash=$(grep hash host.out)
    expect_output "$hash" net_probe --headless --hash --replay windows.kwr
    expect_output "$hash" wine "$1" --headless --hash --replay linux.kwr
}

export PROBE_PLAYERS=2
host "${linux[@]}" "${settings[@]}" --password "合言葉" --record linux.kwr
join guest "${windows[@]}" --password "合言葉" --record windows.kwr
finish 0 host guest
expect_agreement guest
expect_output "$(<host.out)" "${linux[@]}" "${settings[@]}"
check_recordings "$1"

export PROBE_PLAYERS=4
host "${windows[@]}" "${settings[@]}" --record windows.kwr
join second "${windows[@]}"
await host "player 2 joined"
join third "${linux[@]}" --record linux.kwr
join fourth "${linux[@]}"
finish 0 host second third fourth
expect_agreement second third fourth
expect_output "$(<host.out)" "${linux[@]}" "${settings[@]}"
check_recordings "$1"
echo "Linux and Windows agree: $(grep hash host.out)"
