#!/usr/bin/env bash
# Builds libraries one after another, for build.sh, which holds the lock.
#
# usage: chain.sh TARGET LIBRARY...
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=ship/targets.sh
source "$here/../targets.sh"
# shellcheck source=ship/libraries/sources.sh
source "$here/sources.sh"
# shellcheck source=ship/libraries/recipes.sh
source "$here/recipes.sh"

# Builds one library, and keeps its licence. The version, written last, marks it as done.
build_library() {
    local library=$1 work=$target_cache/work/$1
    [[ -d $sources/$library ]] || fetch "$library"
    source=$sources/$library/source
    rm -rf "$work"
    mkdir -p "$work"
    cd "$work"
    "build_$library"
    cp "$source/debian/copyright" "$prefix/licences/$library.txt"
    cp "$sources/$library/version" "$prefix/versions/$library"
    rm -rf "$work"
}

choose_target "$1"
for library in "${@:2}"; do
    say "  $library"
    logged "$target_cache/logs/$library.log" build_library "$library"
done
