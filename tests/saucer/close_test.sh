# Closing the window in the middle of a game keeps its score and replay, unless it was practice.
source "$KOWAZA_SOURCE_DIR/tests/saucer/player.sh"
folder=$XDG_DATA_HOME/saucer

start_and_score() {
    rm -rf "$folder"
    open_game --seed 1 "$@"
    press Return screen=play
    hold Up ' y=.?. '
    hold z ' score=[1-9]'
}

# SDL tells a game of this signal just as it tells it that its window was closed.
close_window() {
    kill -TERM "$game"
    wait "$game"
    [[ ! -s errors ]] || fail "it complained: $(cat errors)"
}

expect_kept() {
    local score
    score=$(logged score)
    kowaza x json "$folder/profile.save" | tr -d ' \n' >saved.json
    grep -qF "\"score\":{\"groups\":[$score,0," saved.json || fail "no $score in $(cat saved.json)"
    saucer --headless --log --replay "$folder"/*-"$score".kwr >log
    [[ $(logged score) == "$score" ]] || fail "the replay ends at $(logged score), not $score"
}

start_and_score
close_window
expect_kept

start_and_score
press Escape screen=pause
press Down cursor=1
press Return screen=options
close_window
expect_kept

start_and_score --stage-frames 9000
close_window
[[ ! -e $folder/profile.save ]] || fail "practice set a hi-score"
