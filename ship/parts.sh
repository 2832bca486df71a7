# shellcheck shell=bash
# Finds which of Kowaza's optional parts a game uses, and so which libraries it needs.
# shellcheck disable=SC2154 # ship.sh sets the variables

common_libraries=(zlib libzstd utf8proc libzip libsodium libpng1.6 libsdl2)

# A part, its CMake option, and the libraries that it adds.
part_table='
jpeg     KOWAZA_JPEG            libjpeg-turbo
fonts    KOWAZA_FONTS           freetype harfbuzz
vorbis   KOWAZA_VORBIS          libogg libvorbis
flac     KOWAZA_FLAC            libogg flac
opus     KOWAZA_OPUS            libogg opus opusfile
mp3      KOWAZA_MP3             mpg123
aseprite KOWAZA_IMPORT_ASEPRITE
tiled    KOWAZA_IMPORT_TILED    expat jansson
ldtk     KOWAZA_IMPORT_LDTK     jansson
bulletml KOWAZA_IMPORT_BULLETML expat
online   KOWAZA_ENET            enet'

all_parts() {
    awk 'NF { print $1 }' <<<"$part_table"
}

# Whether an asset holds the word. Dropping zero bytes lets it be found in UTF-16 too.
mentions() {
    LC_ALL=C grep -qaF "$2" < <(tr -d '\0' <"$1")
}

# parts_of_text PATH: XML and JSON are told apart by words that their formats cannot do without.
parts_of_text() {
    if mentions "$1" '<bulletml'; then echo bulletml; fi
    if mentions "$1" tilewidth; then echo tiled; fi
    if mentions "$1" layerInstances; then echo ldtk; fi
    if mentions "$1" spriteSourceSize; then echo aseprite; fi
}

# Ogg files can be joined end to end, and each may have another codec.
parts_of_ogg() {
    if mentions "$1" $'\1vorbis'; then echo vorbis; fi
    if mentions "$1" OpusHead; then echo opus; fi
    if mentions "$1" $'\177FLAC'; then echo flac; fi
}

# file(1) does not know this format, whose mark follows four bytes of size.
is_aseprite() {
    [[ $(od -An -tx1 -j 4 -N 2 "$1" 2>/dev/null) == " e0 a5" ]]
}

# parts_of_asset PATH DESCRIPTION. Kowaza goes by what a file holds and not by its name, so this
# goes by what file(1) makes of it. The name only adds to that.
parts_of_asset() {
    case $2 in
    PNG*) ;;
    JPEG*) echo jpeg ;;
    *Ogg\ data*) parts_of_ogg "$1" ;;
    *FLAC\ audio*) echo flac ;;
    *MPEG\ ADTS* | *MPEG\ Layer\ 3*) echo mp3 ;;
    *[Ff]ont*) echo fonts ;;
    *text* | *JSON* | XML*) parts_of_text "$1" ;;
    *) if is_aseprite "$1"; then echo aseprite; fi ;;
    esac
    case ${1,,} in
    *.ttf | *.otf | *.ttc | *.otb | *.bdf | *.pcf | *.fon | *.woff) echo fonts ;;
    *.ase | *.aseprite) echo aseprite ;;
    *.tmx | *.tmj) echo tiled ;;
    *.ldtk) echo ldtk ;;
    # What is inside an archive cannot be seen from here.
    *.zip | *.kwp) all_parts | grep -vxE 'mp3|online' ;;
    esac
}

parts_of_assets() {
    local path description part
    while IFS= read -r -d '' path && IFS= read -r -d '' description; do
        for part in $(parts_of_asset "$path" "$description"); do
            if [[ $part == mp3 && " ${game[parts]} " != *" mp3 "* ]]; then
                die "$path is an MP3 file. Its decoder is under the LGPL, which puts duties on a \
game that carries it. Convert the file to Ogg Vorbis, or accept them with PARTS mp3 in \
kowaza_ship_game"
            fi
            echo "$part"
        done
    done < <(find -L "${game[assets]}" -type f -exec file --dereference --raw -00 {} +)
}

code_matches() {
    grep -rqE "$1" --include='*.'{c,h,cc,cpp,cxx,hpp} --exclude-dir={_deps,CMakeFiles,.git} \
        "$project" "${game[folder]}"
}

# Two parts show in no asset. A page has neither the system's fonts nor UDP.
parts_of_code() {
    if [[ $target == web ]]; then
        return
    fi
    if code_matches '\bkw_font_load\b'; then echo fonts; fi
    if code_matches '[.>]players *= *([^1 ]|1[^ ,;}])|\bkw_(match|transport)'; then echo online; fi
}

# Sets `parts`, with the `libraries` and the CMake `part_options` that follow from them.
choose_parts() {
    local found part option needs
    for part in ${game[parts]}; do
        grep -qxF -- "$part" <<<"$(all_parts)" ||
            die "kowaza_ship_game: there is no part '$part'; there are: $(all_parts | xargs)"
    done
    found="${game[parts]} $(parts_of_code)"
    if [[ -n ${game[assets]} ]]; then
        found+=" $(parts_of_assets)" || exit
    fi
    if [[ $target == web ]]; then
        found=${found//online/}
    fi

    parts=() part_options=() libraries=("${common_libraries[@]}")
    while read -r part option needs; do
        if grep -qw "$part" <<<"$found"; then
            parts+=("$part")
            part_options+=("-D$option=ON")
            read -ra needs <<<"$needs"
            libraries+=("${needs[@]}")
        else
            part_options+=("-D$option=OFF")
        fi
    done < <(grep . <<<"$part_table")
}
