# --skip-to and --take-over on the command line.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

hash_of() {
    app_probe --headless --hash "$@"
}

at_500=$(hash_of --seed 7 --shots 3 --frames 500 --record run.kwr)
at_800=$(hash_of --seed 7 --shots 3 --frames 800)
expect_output "$at_800" hash_of --seed 7 --shots 3 --skip-to 300 --frames 800
expect_output "$at_500" hash_of --seed 7 --shots 3 --skip-to 900 --frames 500
expect_output "$at_500" hash_of --replay run.kwr --skip-to 300
expect_output "$at_500" hash_of --replay run.kwr --skip-to 900
expect_output "$(hash_of --frames 4000 --record long.kwr)" hash_of --skip-to 4000
expect_output "$(hash_of --frames 4000)" hash_of --take-over long.kwr

# The seed and the start data are the replay's, and the demo plays on from its end.
expect_output "$at_500" hash_of --take-over run.kwr --frames 500
expect_output "$at_800" hash_of --take-over run.kwr --frames 800 --check-sync --record run.kwr
expect_output "$at_800" hash_of --replay run.kwr

# A game that has changed refuses the replay, but takes its inputs.
expect_failure 1 "changed" hash_of --replay run.kwr --mask dot.png
expect_output "$(hash_of --seed 7 --shots 3 --frames 800 --mask dot.png)" \
    hash_of --take-over run.kwr --frames 800 --mask dot.png

samples=$KOWAZA_SOURCE_DIR/tests/time/samples # of another game
expect_failure 1 "starts from a snapshot" hash_of --take-over "$samples/v1-from-snapshot.kwr"

echo nonsense >bad.kwr
expect_failure 1 "bad.kwr" hash_of --take-over bad.kwr
expect_failure 1 "gone.kwr" hash_of --take-over gone.kwr
expect_failure 1 "run.kwr" hash_of --take-over run.kwr --screenshot run.kwr
expect_failure 2 "cannot go with --replay or --seed" hash_of --take-over run.kwr --seed 2
expect_failure 2 "--skip-to takes a whole number" hash_of --skip-to -1
