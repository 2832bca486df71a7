# Settings and hi-scores survive a restart, and a damaged save is reported and kept.
source "$KOWAZA_SOURCE_DIR/tests/saucer/player.sh"
save=$XDG_DATA_HOME/saucer/profile.save

expect_saved() {
    kowaza x json "$save" | tr -d ' \n' >saved.json
    grep -qF -- "$1" saved.json || fail "no $1 in $(cat saved.json)"
}

saucer --headless --frames 60
[[ ! -e $XDG_DATA_HOME/saucer ]] || fail "a headless run touched the player's files"

# Turn the music down, and move the bomb to B.
open_game --screen options --seed 1
press Left music=6
press Up cursor=5
press Up cursor=4
press Return screen=controls
for row in 10 9 8 7 6; do
    press Up "cursor=$row "
done
press Return rebinding=1
press b rebinding=0
press Escape screen=options
press Escape screen=title
quit_from_title
expect_saved '"music_volume":6'

# The new key works after a restart, and the game earns a hi-score.
open_game --seed 1
press Return screen=play
press b bombs=2
hold Up ' y=.?. '
hold z ' score=[1-9]'
press Escape screen=pause
score=$(logged score)
press Up cursor=2
press Return screen=name
press Up name=BAA
press Return cursor=1
press Escape screen=scores
press Escape screen=title
quit_from_title
expect_saved '"music_volume":6'
expect_saved "\"name\":\"BAA\",\"score\":{\"groups\":[$score,0,"

# After another, the hi-score leads to its replay.
open_game --screen scores
press Return screen=viewer
hold Right " score=$score$"
press Escape screen=title
quit_from_title
[[ ! -s errors ]] || fail "it complained: $(cat errors)"

sed -i s/BAA/ZZZ/ "$save"
rm "$save.bak"
cp "$save" edited
open_game --screen options
grep -q profile.save errors || fail "the damage was not reported: $(cat errors)"
press Escape screen=title
quit_from_title
cmp edited "$save.unreadable-1"
expect_saved '"records":[]'
