# Files that Aseprite saved, held against the pictures that it exported. They are not ours to ship.
# KOWAZA_SPRITE_SAMPLES names a folder with cases.tsv (name, frames), NAME.aseprite, and
# expected/NAME-FRAME.png.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
samples=${KOWAZA_SPRITE_SAMPLES:-}
[[ $samples ]] || skip "KOWAZA_SPRITE_SAMPLES is not set"

# One line for each pixel, with its four bytes. ImageMagick decodes, so our own reader has no say.
pixels() {
    convert "$1" -depth 8 rgba:- | od -An -v -tu1 -w4
}

# The largest difference in any channel, after premultiplying, rounded down.
largest_difference() {
    paste <(pixels "$1") <(pixels "$2") | awk '
        function note(d) { if (d > most) most = d; if (-d > most) most = -d }
        { note($4 - $8); for (c = 1; c <= 3; c++) note(($c * $4 - $(c + 4) * $8) / 255) }
        END { print (NR > 0 ? int(most) : "no pixels") }'
}

checked=0
while IFS=$'\t' read -r name frames _; do
    for ((frame = 0; frame < frames; frame++)); do
        expected=$samples/expected/$name-$frame.png
        kowaza sprite draw "$samples/$name.aseprite" -o drawn.png --frame $frame
        expect_output "$(identify -format %wx%h "$expected")" identify -format %wx%h drawn.png
        difference=$(largest_difference drawn.png "$expected")
        [[ $difference == [01] ]] || fail "$name, frame $frame, differs by $difference"
        checked=$((checked + 1))
    done
done < <(tail -n +2 "$samples/cases.tsv")
((checked > 0)) || fail "no picture was checked"
echo "$checked pictures"
