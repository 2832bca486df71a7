# A game played with real key presses: it flies, shoots, bombs and pauses, and its recording plays
# headless to the same hash. Then the viewer seeks in a replay.
source "$KOWAZA_SOURCE_DIR/tests/saucer/player.sh"

open_game --seed 1 --record keys.kwr --hash
await screen=title
press Return 'screen=play .* x=90 y=150 .* bombs=3 .* score=0$'
hold Right ' x=(1[5-9]|[2-6].). '
hold Up ' y=.?. '
press x bombs=2
hold z ' score=[1-9]'

press Escape screen=pause
frame=$(logged frame)
press Down 'screen=pause cursor=1'
press Down 'screen=pause cursor=2'
[[ $(logged frame) == "$frame" ]] || fail "the world went on during the pause"
press Return screen=name
press Escape screen=scores
press Escape screen=title
quit_from_title
[[ ! -s errors ]] || fail "it complained: $(cat errors)"

hash=$(grep hash: log)
expect_output "$hash" saucer --headless --replay keys.kwr --hash
expect_output "$hash" saucer --headless --replay "$XDG_DATA_HOME/saucer/last.kwr" --hash

saucer --headless --seed 2 --frames 1000 --record demo.kwr
open_game --watch demo.kwr --hash
press Right 'screen=viewer .* frame=[3-5].. '
press Right 'frame=[6-9].. '
hold Right 'frame=1000 '
at_end=$(tail -n 1 log)
press Left 'frame=[7-9].. '
hold Right 'frame=1000 '
[[ $(tail -n 1 log) == "$at_end" ]] || fail "seeking back and forth changed the game"
press Escape screen=title
quit_from_title
expect_output "$(grep hash: log)" saucer --headless --seed 2 --frames 1000 --hash
