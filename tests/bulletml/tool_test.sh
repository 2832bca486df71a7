# shellcheck shell=bash disable=SC2016 # $rank and $rand are BulletML's
# `kowaza bulletml trace` and `kowaza bulletml play`, as they are typed.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

write_pattern() {
    printf '<bulletml>\n<action label="top">\n%s\n</action>\n</bulletml>\n' "$1" >pattern.xml
}

write_pattern '<wait>2</wait><fire><direction type="absolute">-90</direction>
    <speed>$rank+$rand</speed><bullet/></fire>'
shot="2 240.0000 120.0000 270.0000 0.7500"
expect_output "$shot" kowaza bulletml trace pattern.xml --frames 3 --rank 0.25 --rand 0.5
expect_output "$shot" kowaza bulletml trace - --rand 0.25 <pattern.xml
expect_output "" kowaza bulletml trace pattern.xml --frames 2
expect_failure 2 "--rank takes a number" kowaza bulletml trace pattern.xml --rank 0,5
expect_failure 2 "--rand takes a number from 0 to 1" kowaza bulletml trace pattern.xml --rand nan
expect_failure 1 "gone.xml" kowaza bulletml trace gone.xml

write_pattern '<repeat><times>30000</times><action><fire><bullet/></fire></action></repeat>'
(($(kowaza bulletml trace pattern.xml | wc -l) == 20000)) || fail "a trace stops at 20,000 lines"
write_pattern '<fireRef label="gone"/>'
expect_failure 1 "pattern.xml:3: no <fire> has the label 'gone'" kowaza bulletml trace pattern.xml
write_pattern '<wait>$rank</wait><actionRef label="top"/>'
expect_failure 1 "pattern.xml:3: this ran more than" kowaza bulletml trace pattern.xml

[[ $(kowaza --help) == *"bulletml play"* ]] || exit 0 # only a full build has it

picture_of() {
    write_pattern "<fire><speed>$1</speed><bullet/></fire>"
    kowaza bulletml play pattern.xml --rank 1 --headless --frames 20 --screenshot shot.png
    cksum <shot.png
}
[[ $(picture_of 2) == "$(picture_of '2*$rank')" ]] || fail "equal patterns look different"
[[ $(picture_of 2) != "$(picture_of 3)" ]] || fail "the bullet is not in the picture"

source "$KOWAZA_SOURCE_DIR/tests/support/xvfb.sh"
kowaza bulletml play pattern.xml 2>log &
timeout 60 xdotool search --sync --name pattern.xml >/dev/null || fail "no window: $(<log)"
write_pattern '<fire>'
wait_for log "pattern.xml:4: malformed XML.*the last good pattern goes on"
write_pattern '<fire><speed>1/($rank-0.5)</speed><bullet/></fire>'
wait_for log "reloaded pattern.xml"
wait_for log "pattern.xml:3: a formula divided by zero"
