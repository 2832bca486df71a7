# Without a Japanese font the game says so and stays in English. With one, it speaks Japanese.
source "$KOWAZA_SOURCE_DIR/tests/saucer/player.sh"
font=$(find /usr/share/fonts -name MTLc3m.ttf -print -quit 2>/dev/null || true)
export HOME=$PWD/home XDG_DATA_DIRS=$PWD/empty:$PWD/share

# fontconfig, where there is one, sees only the folders that the game would search without it.
export FONTCONFIG_FILE=$PWD/fonts.conf
cat >fonts.conf <<EOF
<fontconfig>
    <dir>$PWD/share/fonts</dir> <dir prefix="xdg">fonts</dir> <dir>~/.fonts</dir>
    <cachedir>$PWD/font-cache</cachedir>
</fontconfig>
EOF

# shoot LANGUAGE: the title screen, once any notice has gone, as LANGUAGE.png.
shoot() {
    saucer --headless --screen title --frames 400 --language "$1" --screenshot "$1.png" 2>errors
}

shoot en
[[ ! -s errors ]] || fail "English needs no font, but: $(cat errors)"
shoot ja
[[ $(wc -l <errors) == 1 && $(<errors) == *"staying in English: no Japanese font"* ]] ||
    fail "not one line about the font: $(cat errors)"
cmp en.png ja.png || fail "the title is not in English"

# The options do not switch to a language that cannot be shown.
open_game --screen options
press Down cursor=1
press Down cursor=2
press Return notice=1
press Escape screen=title
quit_from_title
kowaza x json "$XDG_DATA_HOME/saucer/profile.save" >saved.json
grep -q '"english"' saved.json || fail "the language changed: $(cat saved.json)"

[[ $font ]] || skip "the rest needs fonts-motoya-l-cedar"
for folder in share/fonts "$XDG_DATA_HOME/fonts" home/.fonts; do
    mkdir -p "$folder"
    cp "$font" "$folder"
    shoot ja
    [[ ! -s errors ]] || fail "the font in $folder was not found: $(cat errors)"
    ! cmp -s en.png ja.png || fail "the title is still in English"
    rm -r "$folder"
done
