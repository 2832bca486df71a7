#!/usr/bin/env bash
# Makes the site: a gallery, and a page for each game and example that shows it beside its source.
#
# usage: site/build.sh KOWAZA_COMMAND OUTDIR [--quick]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
tool=$1 out=$2

print_head() {
    cat <<EOF
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$1</title>
<link rel="icon" href="play/examples/icon.png">
<link rel="stylesheet" href="site.css">
EOF
}

# A lone file is shown open. So is main.c among several.
print_sources() {
    local folder=$1 file files state
    mapfile -t files < <(cd "$folder" && find . -name '*.[ch]' -not -path './art/*' -printf '%d %P\n' |
        sort | cut -d ' ' -f 2-)
    for file in "${files[@]}"; do
        state=""
        if ((${#files[@]} == 1)) || [[ $file == @(main|"${folder##*/}").c ]]; then
            state=" open"
        fi
        printf '<details%s><summary>%s</summary><pre>' "$state" "$file"
        sed 's/&/\&amp;/g; s/</\&lt;/g' "$folder/$file"
        echo '</pre></details>'
    done
}

# add_page NAME FOLDER ADDRESS PICTURE: writes the page, and prints its entry in the gallery.
add_page() {
    local name=$1 folder=$2 address=$3 picture=$4 page
    page=$(basename "$(dirname "$folder")")-$name
    {
        print_head "$name - Kowaza"
        echo "<h1><a href=\"index.html\">Kowaza</a> / $name</h1><main class=\"beside\">"
        echo "<iframe title=\"$name\" src=\"$address\" allow=\"fullscreen; gamepad\"></iframe>"
        echo "<section>$(print_sources "$folder")</section></main>"
    } >"$out/$page.html"
    echo "<a href=\"$page.html\">"
    if [[ -f $picture ]]; then
        cp "$picture" "$out/$page.png"
        echo "<img src=\"$page.png\" alt=\"\" loading=\"lazy\">"
    fi
    echo "$name</a>"
}

print_gallery() {
    local folder name
    print_head Kowaza
    echo '<h1>Kowaza</h1><p>A C library for 2D action and bullet-hell games.</p>'
    echo '<h2>Games</h2><nav>'
    for folder in "$root"/games/*; do
        name=${folder##*/}
        add_page "$name" "$folder" "play/$name/index.html" "$root/docs/images/$name.png"
    done
    echo '</nav><h2>Examples</h2><nav>'
    while read -r name _; do
        add_page "$name" "$root/examples/$name" "play/examples/index.html?example=$name" \
            "$root/docs/images/examples/$name.png"
    done < <(grep '^[a-z]' "$root/examples/gallery.txt")
    echo '</nav>'
}

"$tool" ship "$root/site" --for web -o "$out/play" "${@:3}" >/dev/null
rm "$out"/play/*/*.zip
cp "$root/site/site.css" "$out"
print_gallery >"$out/index.html"
echo "Made the site. To see it: python3 -m http.server --bind 127.0.0.1 --directory $out"
