#!/usr/bin/env bash
# Records the sample replays and snapshots of the newest rules, and makes the tests play them. Run it
# just before the first release that plays by those rules. It never replaces a sample.
set -euo pipefail
cd "$(dirname "$0")/.."

rules=$(sed -n 's/.*KW_NEWEST_RULES = \([0-9]*\).*/\1/p' include/kowaza/world.h)
folder=tests/rules/samples/rules$rules
if [[ -e $folder ]]; then
    echo "$folder exists: the samples of rules $rules are already recorded." >&2
    exit 1
fi

cmake --preset test >/dev/null
cmake --build build --target rules_record bulletml_record map_record
mkdir "$folder"
build/test-bin/rules_record "$folder" "tests/time/samples/v$rules"
build/test-bin/bulletml_record "$folder"
build/test-bin/map_record "$folder"
sed -i.old "s/\(NEWEST_RECORDED_RULES = \)[0-9]*/\1$rules/" tests/rules/recorded.h
rm tests/rules/recorded.h.old
cmake --build build --target {rules,bulletml,map}_samples_test time_old_files_test
ctest --test-dir build --output-on-failure -R '^((rules|bulletml|map).samples|time.old_files)$'
