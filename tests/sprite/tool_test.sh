# kowaza sprite draw and kowaza sprite info. The sample is the one that game_test.c writes.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
cp "$KOWAZA_SOURCE_DIR/tests/sprite/samples/hero.aseprite" .

kowaza sprite draw hero.aseprite -o first.png
kowaza sprite draw hero.aseprite -o second.png --frame 1
expect_output "8x8 FF0000FF" identify -format '%wx%h %[hex:p{1,2}]' first.png
expect_output "8x8 00FF00FF" identify -format '%wx%h %[hex:p{1,2}]' second.png
expect_output "1 frame of 8 by 8 pixels" kowaza sprite info first.png
expect_output "2 frames of 8 by 8 pixels
clip 'stand': frames 0 to 0, forward, loops every 3 steps
clip 'swing': frames 0 to 1, forward, stops after 6 steps
clip 'all': frames 0 to 1, forward, loops every 6 steps
slice 'sword'
  from frame 1: 3 by 2 at (5, 1), pivot (6.5, 2)
slice 'body', which gives the pivot
  from frame 0: 4 by 6 at (0, 2), pivot (2, 8)
  from frame 1: 4 by 4 at (1, 4), pivot (2, 8)" kowaza sprite info hero.aseprite

expect_failure 1 "no frame 2, only 0 to 1" kowaza sprite draw hero.aseprite -o x.png --frame 2
expect_failure 2 "--frame" kowaza sprite draw hero.aseprite -o x.png --frame -1
expect_failure 1 "gone.aseprite" kowaza sprite draw gone.aseprite -o x.png
expect_failure 1 "hero.aseprite" kowaza sprite draw hero.aseprite -o ./hero.aseprite
cmp hero.aseprite "$KOWAZA_SOURCE_DIR/tests/sprite/samples/hero.aseprite"
[[ ! -e x.png ]] || fail "a failure left an output"
