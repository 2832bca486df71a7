#!/usr/bin/env bash
# record-clear.sh [SAUCER]: records clear.kwr afresh, from the first seed with which the demo's
# pilot clears the game. Any change to play, to the .x files or to an enemy's outline outdates it.
set -euo pipefail
here=$(dirname "$0")
saucer=${1:-$here/../../build/bin/saucer}
attempt=$(mktemp)
trap 'rm -f "$attempt"' EXIT

for seed in {1..50}; do
    result=$("$saucer" --headless --seed "$seed" --frames 100000 --once --log --record "$attempt")
    if [[ $result == *mode=all-clear* ]]; then
        cat "$attempt" >"$here/clear.kwr"
        echo "seed $seed: $result"
        exit 0
    fi
done
echo "record-clear.sh: the pilot lost with every seed; clear.kwr is unchanged" >&2
exit 1
