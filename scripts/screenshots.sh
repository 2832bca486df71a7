#!/usr/bin/env bash
# Takes the pictures of docs/examples.md and docs/patterns.md afresh.
# Usage: screenshots.sh [BIN_DIR]. Needs ImageMagick.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
bin=${1:-$root/build/bin}
out=$root/docs/images/examples
mkdir -p "$out"

while read -r name frames _ own_flags; do
    read -ra flags <<<"$own_flags"
    picture=$out/$name.png
    mode=--headless
    if [[ $name == music || $name == sounds || $name == materials ]]; then
        mode=--mute # a headless run has no materials, and in it the mixer's time stands still
    fi
    SDL_VIDEODRIVER=offscreen "$bin/$name" "$mode" "${flags[@]}" --frames "$frames" \
        --screenshot "$picture" >/dev/null
    convert "$picture" -alpha off -scale 320x240 -strip -quality 95 "$picture"
done < <(grep -v '^#' "$root/examples/gallery.txt")

mkdir -p "$root/docs/images/patterns"
while read -r name frames; do
    picture=$root/docs/images/patterns/$name.png
    "$bin/spellbook" --headless --frames "$frames" --screenshot "$picture"
    convert "$picture" -alpha off -strip -quality 95 "$picture"
done < <(grep -v '^#' "$root/examples/spellbook/pages.txt")
