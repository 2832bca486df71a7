# shellcheck shell=bash
# Puts a built game, its pack and its licences together, and delivers them.
# shellcheck disable=SC2154 # ship.sh sets the variables

# Every page that was shipped has this, by which a later run knows that it may replace it.
page_mark='<meta name="generator" content="Kowaza">'

is_within() {
    [[ $1/ == "$(realpath -- "$2")"/* ]]
}

check_destination() {
    local destination=$1
    if [[ -e $destination && ! -d $destination ]]; then
        die "$destination is a file, and -o names a folder"
    elif [[ $destination == "$project" ]]; then
        die "$destination holds the game's source; give -o a folder of its own, such as dist"
    elif [[ -n ${game[assets]} ]] && is_within "$destination" "${game[assets]}"; then
        die "$destination is among the game's assets; give -o a folder of its own, such as dist"
    elif [[ $target == web && -e $destination/index.html ]] &&
        ! grep -qF "$page_mark" "$destination/index.html"; then
        die "$destination/index.html is a page of your own, and would be replaced"
    fi
}

# A slip in these names would otherwise show only after minutes of building.
check_named_files() {
    local file
    for file in "${game[key]}" "${game[icon]}" "${game_files[@]}"; do
        [[ -z $file || -f $file ]] || die "kowaza_ship_game names $file, and there is no such file"
    done
    [[ $(file --brief --dereference --mime-type "$(icon_of_game)") == image/png ]] ||
        die "$(icon_of_game) cannot be the icon: it must be a PNG file"
}

icon_of_game() {
    echo "${game[icon]:-$ship_folder/icon.png}"
}

# Small pictures are enlarged without smoothing, as they are nearly always pixel art.
make_windows_icon() {
    local folder=$work/icons/${game[target]} side=256
    mkdir -p "$folder"
    convert "png:$(icon_of_game)" -strip -background none -filter point -resize "${side}x$side<" \
        +filter -resize "${side}x$side>" -gravity center -extent "${side}x$side" \
        -define "icon:auto-resize=$side,48,32,16" "ico:$folder/new"
    cmp -s "$folder/new" "$folder/icon.ico" || mv "$folder/new" "$folder/icon.ico"
}

# print_terms TITLE FILE
print_terms() {
    printf '\n\n======== %s\n\n' "$1"
    cat "$2"
}

print_licences() {
    local library
    echo "${game[name]} is built with the software below. Each notice covers a whole source"
    echo "package, so it may also name files, and their terms, that are not in this game."
    if [[ " ${parts[*]} " == *" fonts "* ]]; then
        echo "Portions of this software are copyright The FreeType Project. All rights reserved."
    fi
    if [[ " ${parts[*]} " == *" jpeg "* ]]; then
        echo "This software is based in part on the work of the Independent JPEG Group."
    fi
    print_terms Kowaza "$kowaza_source/LICENSE"
    print_terms xxHash /usr/share/doc/libxxhash-dev/copyright
    for library in $(printf '%s\n' "${libraries[@]}" | sort -u); do
        print_terms "$library $(<"$prefix/versions/$library")" "$prefix/licences/$library.txt"
    done
    if [[ " ${parts[*]} " == *" mp3 "* ]]; then
        print_terms "The licence of mpg123" /usr/share/common-licenses/LGPL-2.1
    fi
    case $target in
    windows) print_terms MinGW-w64 /usr/share/doc/mingw-w64-common/copyright ;;
    web) print_terms Emscripten /usr/share/doc/emscripten/copyright ;;
    esac
}

# Leaves an empty file for a game that has no assets.
make_pack() {
    local key=()
    if [[ -n ${game[key]} ]]; then
        key=(--key-file "${game[key]}")
    fi
    rm -f "$1"
    if [[ -z ${game[assets]} ]]; then
        : >"$1"
    else
        "$tool" pack "${game[assets]}" -o "$1" "${key[@]}" >/dev/null
    fi
}

# A game finds a pack that is appended to its program.
stage_program() {
    result=${game[name]}
    if [[ $target == windows ]]; then
        result+=.exe
    fi
    make_pack "$work/assets.kwp"
    cat "${game[program]}" "$work/assets.kwp" >"$stage/$result"
    chmod +x "$stage/$result"
}

escape_html() {
    sed 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g; s/"/\&quot;/g; s/@/\&#64;/g' <<<"$1"
}

# The page adds the build's digest to each address, so no browser mixes two builds from its cache.
print_page() {
    local page bytes build
    bytes=$(cat "$stage"/{game.wasm,assets.kwp} | wc -c)
    build=$(cat "$stage"/{game.js,game.wasm,assets.kwp,page.js,page.css} | sha256sum | cut -c 1-12)
    page=$(<"$ship_folder/page/index.html")
    page=${page//@BYTES@/$bytes}
    page=${page//@BUILD@/$build}
    printf '%s\n' "${page//@NAME@/"$(escape_html "${game[name]}")"}"
}

stage_page() {
    result=index.html
    make_pack "$stage/assets.kwp"
    cp "${game[program]}" "$stage/game.js"
    cp "${game[program]%.js}.wasm" "$stage/game.wasm"
    cp "$(icon_of_game)" "$stage/icon.png"
    cp "$ship_folder/page/page.css" "$stage"
    cat "$ship_folder"/page/{storage,touch,session,page}.js >"$stage/page.js"
    print_page >"$stage/index.html"
}

stage_other_files() {
    local file
    for file in "${game_files[@]}"; do
        if [[ -e $stage/${file##*/} ]]; then
            die "kowaza_ship_game: FILES has ${file##*/}, and the shipped game needs that name"
        fi
        cp -- "$file" "$stage"
    done
}

# Each file appears whole or not at all, and nothing else in the folder is touched.
deliver() {
    local destination=$1 file
    local unfinished=$destination/.kowaza-ship.tmp
    for file in "$stage"/*; do
        file=$destination/${file##*/}
        if [[ -d $file ]]; then
            die "$file is a folder, and the shipped game needs that name"
        elif [[ $file -ef ${game[key]} ]]; then
            die "$file is the game's key, and would be replaced"
        fi
    done
    mkdir -p "$destination"
    for file in "$stage"/*; do
        rm -f "$unfinished"
        cp "$file" "$unfinished"
        mv "$unfinished" "$destination/${file##*/}"
    done
}

assemble() {
    local destination=$1 stage=$work/stage result
    shopt -s dotglob
    rm -rf "$stage"
    mkdir "$stage"
    print_licences >"$stage/licences-$target.txt"
    if [[ $target == web ]]; then
        stage_page
    else
        stage_program
    fi
    stage_other_files
    if [[ $target == web ]]; then
        (cd "$stage" && zip -qrX9 "./${game[name]}-web.zip" .)
    fi
    deliver "$destination"
    echo "$destination/$result"
}
