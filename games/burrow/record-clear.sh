#!/usr/bin/env bash
# record-clear.sh [BURROW]: records clear.kwr afresh, from the first seed with which the demo's two
# rabbits get home. Any change to play or to the maps outdates it.
set -euo pipefail
here=$(dirname "$0")
burrow=${1:-$here/../../build/bin/burrow}
attempt=$(mktemp)
trap 'rm -f "$attempt"' EXIT

for seed in {1..20}; do
    result=$("$burrow" --headless --seed "$seed" --frames 20000 --once --record "$attempt")
    if [[ $result == home* ]]; then
        cat "$attempt" >"$here/clear.kwr"
        echo "seed $seed: $result"
        exit 0
    fi
done
echo "record-clear.sh: the pilot got home with no seed; clear.kwr is unchanged" >&2
exit 1
