# The standard flags, the game's own, and what is reported at exit.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

help=$(app_probe --help)
for flag in headless frames seed record replay screenshot hash scale fullscreen check-sync; do
    [[ $help == *"--$flag "* ]] || fail "--help leaves out --$flag"
done
[[ $help == *"--shots N "*"start with N shots"* ]] || fail "--help leaves out the game's flags"
[[ $(app_probe --version) == "Probe, version 0 (Kowaza "* ]] || fail "no version"

expect_failure 2 "unknown flag '--fames'" app_probe --fames 3
expect_failure 2 "unknown argument 'run.kwr'" app_probe run.kwr
expect_failure 2 "--frames needs a value: --frames N" app_probe --frames
expect_failure 2 "--record needs a value" app_probe --record --headless
expect_failure 2 "--hash takes no value" app_probe --hash=yes
for bad in -1 1.5 10x 99999999999999999999; do
    expect_failure 2 "not '$bad'" app_probe --frames "$bad"
    expect_failure 2 "not '$bad'" app_probe --seed "$bad"
done
expect_failure 2 "from 1 to 16, not '0'" app_probe --scale 0
expect_failure 2 "from -5 to 99, not '100'" app_probe --shots 100
expect_failure 2 "cannot go with" app_probe --replay a --record a
expect_failure 1 "missing/shot.png" app_probe --headless --screenshot missing/shot.png
expect_failure 1 "missing/run.kwr" app_probe --headless --record missing/run.kwr
expect_failure 7 "" app_probe --headless --quit-with 7
expect_failure 1 "use --headless" env SDL_VIDEODRIVER=x11 DISPLAY= app_probe

last_line() {
    "$@" | tail -n 1
}
expect_output "end: frame=3600 shots=357 signals=360 unattended=1 skipped=none" \
    last_line app_probe --headless --report --shots -3

hash=$(app_probe --headless --frames 200 --seed 18446744073709551615 --hash)
[[ $hash =~ ^hash:\ [0-9a-f]{16}$ ]] || fail "not a hash: $hash"
same=(app_probe --headless --frames=200 --seed=18446744073709551615 --hash)
expect_output "$hash" "${same[@]}"
expect_output "$hash" "${same[@]}" --check-sync
expect_output "$hash" "${same[@]}" --screenshot plain.png
expect_output "$hash" "${same[@]}" --screenshot 日本語.png --debug
expect_output "$hash" env KOWAZA_SIMD=off "${same[@]}"
[[ $("${same[@]}" --seed 2) != "$hash" ]] || fail "the seed changes nothing"
[[ -s 日本語.png ]] || fail "no screenshot"
! cmp -s plain.png 日本語.png || fail "--debug draws nothing"

expect_failure 1 "ship" app_probe --headless --cheat --check-sync
expect_failure 1 "frame 60, drawing changed" app_probe --headless --meddle draw --check-sync
for hook in update signal; do
    expect_failure 1 "\`$hook\` hook changed" app_probe --headless --meddle "$hook" --check-sync
done

stderr_of() {
    { "$@" >/dev/null; } 2>&1
}
expect_output "" stderr_of app_probe --headless --frames 50 --mask dot.png --screenshot mask.png
expect_failure 1 "absent.png" app_probe --headless --mask absent.png
expect_failure 0 "leaked 123 bytes" app_probe --headless --frames 1 --leak
expect_failure 0 "dot.png" app_probe --headless --frames 1 --leak
expect_failure 0 "rain: 6 found no room" app_probe --headless --frames 10 --rain 4
