#!/usr/bin/env bash
# Builds libraries for a target into the cache, and prints the prefix that holds them. A finished
# library is never built again, so an interrupted run carries on where it stopped.
#
# usage: build.sh linux|windows|web LIBRARY...     (JOBS=N limits the cores used)
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=ship/targets.sh
source "$here/../targets.sh"
# shellcheck source=ship/libraries/recipes.sh
source "$here/recipes.sh"

(($# > 1)) || die "usage: build.sh linux|windows|web LIBRARY..."
choose_target "$1"
shift
for library in "$@"; do
    if [[ " ${library_chains[*]} " != *" $library "* ]]; then
        die "there is no recipe for '$library'; there are: ${library_chains[*]}"
    fi
done

mkdir -p "$target_cache/logs" "$prefix"/{licences,versions}
exec 9>"$target_cache/libraries.lock"
take_lock 9

missing_chains=() missing_count=0
for chain in "${library_chains[@]}"; do
    missing=()
    for library in $chain; do
        if [[ " $* " == *" $library "* && ! -s $prefix/versions/$library ]]; then
            missing+=("$library")
        fi
    done
    if ((${#missing[@]} > 0)); then
        missing_chains+=("${missing[*]}")
        missing_count=$((missing_count + ${#missing[@]}))
    fi
done

# Much of a library's time goes on its configuring, which uses one core. So chains run side by side.
if ((missing_count > 0)); then
    say "Building $missing_count libraries for $target. They are kept in $target_cache"
    printf '%s\n' "${missing_chains[@]}" | xargs -L 1 -P "$jobs" "$here/chain.sh" "$target" || exit 1
fi
echo "$prefix"
