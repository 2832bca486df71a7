# --record and --replay, with whole, damaged and crashed files.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

hash=$(app_probe --headless --frames 500 --seed 3 --shots 9 --record run.kwr --hash)
expect_output "$hash" app_probe --headless --replay run.kwr --hash
expect_output "$hash" app_probe --headless --replay run.kwr --hash --check-sync --frames 900
expect_output "$(app_probe --headless --frames 77 --seed 3 --shots 9 --hash)" \
    app_probe --headless --replay run.kwr --frames 77 --hash
[[ $(app_probe --headless --replay run.kwr --report) == *"frame=500 shots=59 signals=0"* ]] ||
    fail "a replay must bring its start data, and send no signals"

expect_output "$(app_probe --headless --frames 0 --record empty.kwr --hash)" \
    app_probe --headless --replay empty.kwr --hash

expect_failure 1 "frame" app_probe --headless --replay run.kwr --cheat
expect_failure 1 "ship" app_probe --headless --replay run.kwr --cheat --check-sync
expect_failure 1 "run.kwr: " app_probe --headless --replay run.kwr --mask dot.png
expect_failure 1 "absent.kwr" app_probe --headless --replay absent.kwr
echo "a shopping list, and certainly not a replay of any game" >list.txt
expect_failure 1 "list.txt: " app_probe --headless --replay list.txt

# The longer run's file is compacted several times on the way.
for frame in 200 30000; do
    expect_failure 3 "" app_probe --headless --seed 3 --frames 40000 --record crash.kwr --crash-at $frame
    last=$((frame - 1))
    expect_failure 0 "was cut short, and plays up to frame $last" app_probe --headless --replay crash.kwr
    expect_output "$(app_probe --headless --frames $last --seed 3 --hash)" \
        app_probe --headless --replay crash.kwr --hash
done
(($(wc -c <crash.kwr) < 200000)) || fail "the recording of a crashed run is large"

# A run that cannot start leaves an earlier recording alone.
cp run.kwr kept.kwr
expect_failure 1 "absent.png" app_probe --headless --record kept.kwr --mask absent.png
cmp run.kwr kept.kwr

# No output replaces a key, or an input of another sort.
mkdir own
echo "a level" >own/level.txt
printf '0123456789abcdef%.0s' 1 2 3 4 >game.key
before=$(cksum run.kwr game.key own/level.txt)
expect_failure 1 "is an input" app_probe --headless --replay run.kwr --screenshot ./run.kwr
for flag in --screenshot --record; do
    expect_failure 1 "holds a key" app_probe --headless $flag game.key
    expect_failure 1 "is an input" app_probe --headless --assets own $flag own/level.txt
    expect_failure 1 "is an input" app_probe --headless --meddle own/level.txt $flag own/level.txt
done
expect_failure 1 "given to both" app_probe --headless --record both --screenshot ./both
expect_output "$before" cksum run.kwr game.key own/level.txt
for _ in first again; do
    app_probe --headless --frames 1 --assets own --record own/run.kwr --screenshot own/shot.png
done

cp crash.kwr $'\e[2J.kwr'
expect_failure 0 "warning: ?[2J.kwr was cut short" app_probe --headless --replay $'\e[2J.kwr' --frames 1
expect_failure 2 "unknown flag '--?'" app_probe $'--\e'
