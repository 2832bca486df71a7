# The demo depends on its seed, and on nothing else.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
game=$KOWAZA_SOURCE_DIR/games/saucer
demo=(saucer --headless --frames 3600 --hash)

hash=$("${demo[@]}" --seed 1 2>errors)
[[ $hash == hash:* && ! -s errors ]] || fail "no hash, or complaints: $hash $(cat errors)"
expect_output "$hash" "${demo[@]}" --seed 1
expect_output "$hash" env KOWAZA_SIMD=off "${demo[@]}" --seed 1
expect_output "$hash" "${demo[@]}" --seed 1 --language ja --screenshot last.png

# The seed is part of the hash, so compare the play itself.
[[ $(saucer --headless --seed 1 --log) != $(saucer --headless --seed 2 --log) ]] ||
    fail "two seeds played the same game"

kowaza pack "$game/assets" -o plain.kwp
kowaza pack "$game/assets" -o secret.kwp --key-file "$game/saucer.key"
expect_output "$hash" "${demo[@]}" --seed 1 --assets plain.kwp
expect_output "$hash" "${demo[@]}" --seed 1 --assets secret.kwp

# Each boss in turn, with every step made twice.
bosses=(saucer --headless --bosses --stage-frames 400 --frames 1200 --hash)
expect_output "$("${bosses[@]}")" "${bosses[@]}" --check-sync

# It starts over by itself, and any leak or full pool would be reported at the end.
saucer --headless --stage-frames 5 --frames 5000 --log >log 2>errors
grep -q ' stages=3[0-9] ' log && [[ ! -s errors ]] || fail "$(cat log errors)"

# Every menu draws with nothing missing.
for screen in title options controls scores; do
    saucer --headless --screen $screen --frames 1 --screenshot $screen.png 2>errors
    [[ ! -s errors ]] || fail "$(cat errors)"
done
expect_failure 1 "--screen is title" saucer --headless --screen tittle
expect_failure 1 "--language is en or ja" saucer --headless --language fr
expect_failure 1 "missing.kwr" saucer --headless --watch missing.kwr
