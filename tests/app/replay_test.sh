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

expect_failure 3 "" app_probe --headless --seed 3 --record crash.kwr --crash-at 200
expect_failure 0 "was cut short, and plays up to frame 180" app_probe --headless --replay crash.kwr
expect_output "$(app_probe --headless --frames 180 --seed 3 --hash)" \
    app_probe --headless --replay crash.kwr --hash

# A run that cannot start leaves an earlier recording alone.
cp run.kwr kept.kwr
expect_failure 1 "absent.png" app_probe --headless --record kept.kwr --mask absent.png
cmp run.kwr kept.kwr
