# The .x files decide the play, and a mistake in one is named.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
original=$KOWAZA_SOURCE_DIR/games/saucer/assets
cp -r "$original" assets
run=(saucer --headless --assets assets --frames 600 --log)

# refuses FILE SED_SCRIPT MESSAGE
refuses() {
    sed -E "$2" "$original/$1" >"assets/$1"
    expect_failure 1 "$1: $3" "${run[@]}"
    cp "$original/$1" assets
}

refuses enemies.x 's/"jet"; +3/"jet"; many/' "line 7"
refuses enemies.x 's/"jet"; +3/"jet"; 0/' "jet: hp is 0; it must be from 1"
refuses enemies.x 's/"jet"/"bat"/' "bat has two rows"
refuses enemies.x 's/"jet"/"cow"/' "cow is not an enemy"
refuses enemies.x '/"jet"/d' "jet has no row"
refuses stages.x '/"crab"/s/3280/10/' "wave 47 (crab): frame is 10; it must be from 3000"
refuses stages.x '/"airship"/d' "wave 23 (crystal): stage is 2, not 1"
refuses stages.x '/"warden"/d' "stage 3 has no boss"
refuses stages.x 's/"crab"/"claw"/' "wave 47 (claw): a limb comes only with its boss"

sed 's/"jelly"/"jam"/' "$original/stages.x" >assets/stages.x
expect_failure 1 jam "${run[@]}"
rm assets/stages.x
expect_failure 1 stages.x "${run[@]}"

usual=$(saucer --headless --frames 600 --log)
sed 's/$/\r/' "$original/stages.x" >assets/stages.x
expect_output "$usual" "${run[@]}"
sed -E 's/("drone"; +2; +)100/\1900/' "$original/enemies.x" >assets/enemies.x
[[ $("${run[@]}") != "$usual" ]] || fail "the enemy table changed nothing"

# More enemies than the world has room for must not crowd out the next stage.
{
    echo 'xof 0303txt 0032'
    for _ in {1..30}; do
        echo 'Wave { 1; 0; "cow"; 200; 0; 290; 0; }'
    done
    grep -E '"(airship|crab|warden)"' "$original/stages.x"
} >assets/stages.x
[[ $(saucer --headless --assets assets --stage-frames 10 --frames 15 --log) == *" stage=2 "* ]] ||
    fail "a crowd stopped the game"
