# Ships a new game and the site for the web. web/play.js then plays them in Chromium.
source "$KOWAZA_SOURCE_DIR/tests/ship/game.sh"

expect_output "$PWD/served/comet/index.html" kowaza ship comet --for web -o served/comet
expect_licences served/comet/licences-web.txt

# What is played is what itch.io would unpack.
unzip -q served/comet/comet-web.zip -d served/unpacked
size=0
for file in served/unpacked/*; do
    size=$((size + $(gzip -c "$file" | wc -c)))
done
echo "A new game's page takes $size bytes gzipped."
((size < 1500000)) || fail "that is over 1.5 MB"

"$KOWAZA_SOURCE_DIR/site/build.sh" kowaza served/site --quick >/dev/null

cp comet/tests/play.kwr served/unpacked
for game in saucer burrow; do
    cp "$KOWAZA_SOURCE_DIR/games/$game/clear.kwr" served/site/play/$game
done
node "$KOWAZA_SOURCE_DIR/tests/ship/web/play.js"
