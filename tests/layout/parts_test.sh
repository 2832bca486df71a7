#!/usr/bin/env bash
# Checks that modules, and the parts of `world`, include only what lies below them.
set -euo pipefail
cd "$KOWAZA_SOURCE_DIR/src"
failures=0

# check_rows PREFIX ROW...: each ROW lists folders, lowest row first. A folder may include itself,
# and the folders of earlier rows.
check_rows() {
    local prefix=$1 lower="" row folder included
    shift
    for row in "$@"; do
        for folder in $row; do
            [[ -d $prefix$folder ]] || continue
            for included in $(grep -rhoP "#include \"$prefix\K\w+(?=/)" "$prefix$folder" | sort -u); do
                if [[ " $lower $folder " != *" $included "* ]]; then
                    echo "$prefix$folder includes $prefix$included, which is not below it" >&2
                    failures=$((failures + 1))
                fi
            done
        done
        lower+=" $row"
    done
}

check_rows "" base "collide pack xfile bignum import" "world asset save" "draw audio net bulletml" app
check_rows world/ core kind task script swarm query timeline contact crowd motion bulletml level step snapshot history
check_rows net/ "wire play udp" match

# A private type's name has one meaning in the whole library.
while read -r name; do
    echo "$name is defined more than once" >&2
    failures=$((failures + 1))
done < <(grep -rhoP '^(typedef )?(struct|enum|union) \Kkwi_\w+(?= \{)' . | sort | uniq -d)

# The manual lists every difference between the rules.
while read -r name; do
    if ! grep -qw "$name" ../docs/rules.md; then
        echo "docs/rules.md does not list $name" >&2
        failures=$((failures + 1))
    fi
done < <(grep -oP '^static inline bool \Kkwi_\w+' world/core/rules.h)
exit $((failures > 0))
