# A game that was played with help sets no hi-score, and the next one without help does.
source "$KOWAZA_SOURCE_DIR/tests/saucer/player.sh"

score_a_little() {
    hold Up ' y=.?. '
    hold z ' score=[1-9]'
}

# give_up SCREEN: ends the game, which must lead to that screen.
give_up() {
    press Escape screen=pause
    press Up 'screen=pause cursor=2'
    press Return "screen=$1"
}

open_game --seed 1
press Return screen=play
xdotool key F1 F4
hold Left ' x=[0-7]?. ' # by now the game has been slow for some frames
xdotool key F1
score_a_little
give_up 'title .* notice=1'

press Return 'screen=play .* notice=0 .* score=0$'
score_a_little
give_up name
press Escape screen=scores
press Escape screen=title
quit_from_title

rm -r "$XDG_DATA_HOME/saucer"
open_game --seed 1 --demo --screen title
press Return screen=play
await ' score=[1-9]'
give_up title
quit_from_title
