# Keys are shown as the player's keyboard has them, but never by a letter that the font lacks.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
source "$KOWAZA_SOURCE_DIR/tests/support/xvfb.sh"

for layout in us fr ru; do
    setxkbmap "$layout" || skip "needs setxkbmap and its layouts"
    for screen in title controls; do
        saucer --scale 1 --frames 1 --screen "$screen" --screenshot "$layout-$screen.png"
    done
done

for screen in title controls; do
    ! cmp -s "us-$screen.png" "fr-$screen.png" || fail "the $screen screen shows Z to the French"
    cmp "us-$screen.png" "ru-$screen.png" || fail "the $screen screen has letters it cannot draw"
done
