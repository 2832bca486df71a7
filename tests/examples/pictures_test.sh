# In a real window, each example looks the same on OpenGL 3.3 and ES 3.0 as in software.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
command -v compare >/dev/null || skip "needs ImageMagick"
source "$KOWAZA_SOURCE_DIR/tests/support/xvfb.sh"

# The tolerance, which docs/drawing.md states: so many pixels in 1,000 may differ by more than that.
most_per_thousand=2
fuzz=3%

# Only a world can be skipped ahead, and a window shows 60 frames a second.
most_paced_frames=30

# shoot NAME RENDERER FLAG...: takes NAME-RENDERER.png.
shoot() {
    local name=$1 renderer=$2
    shift 2
    "$name" --renderer "$renderer" --scale 1 --mute --seed 1 --screenshot "$name-$renderer.png" \
        "$@" >/dev/null 2>errors </dev/null || fail "$name on $renderer: $(cat errors)"
    ! grep -v 'materials are off' errors || fail "$name on $renderer had a problem"
}

# expect_alike NAME RENDERER RENDERER
expect_alike() {
    local differing pixels
    differing=$(compare -metric AE -fuzz $fuzz "$1-$2.png" "$1-$3.png" null: 2>&1 || true)
    pixels=$(identify -format '%[fx:w*h]' "$1-$2.png")
    echo "$1: $differing of $pixels pixels differ between $2 and $3"
    ((1000 * differing <= most_per_thousand * pixels)) || fail "$1 differs between $2 and $3"
}

while read -r name frames world own_flags; do
    read -ra flags <<<"$own_flags"
    if [[ $world == world ]]; then
        flags+=(--skip-to "$frames" --frames "$frames")
    else
        flags+=(--frames $((frames < most_paced_frames ? frames : most_paced_frames)))
    fi
    for renderer in software opengl opengles; do
        shoot "$name" $renderer "${flags[@]}"
    done
    (($(identify -format %k "$name-opengl.png") >= 3)) || fail "$name is blank"
    if [[ $name == materials ]]; then # which software leaves out
        expect_alike "$name" opengl opengles
    else
        expect_alike "$name" software opengl
        expect_alike "$name" software opengles
    fi
done < <(grep -v '^#' "$KOWAZA_SOURCE_DIR/examples/gallery.txt")

# With a driver that is too old, it says so in one line, and runs all the same.
unset SDL_RENDER_DRIVER
MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=2.0 \
    shapes --scale 1 --mute --frames 1 --screenshot shapes-old.png 2>errors
[[ $(wc -l <errors) == 1 && $(<errors) == *'drawing in software, since OpenGL 3.3'* ]] ||
    fail "an old driver gave: $(cat errors)"
expect_alike shapes software old
