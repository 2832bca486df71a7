# kowaza x info, json and convert.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
command -v jq >/dev/null || skip "jq is not installed"
cases=$KOWAZA_SOURCE_DIR/tests/xfile/cases
route=$KOWAZA_SOURCE_DIR/tests/xfile/samples/route_txt.x

# query FILTER FILE [OPTION...]
query() {
    kowaza x json "${@:2}" | jq -c "$1"
}

expect_output 'encoding: txt, 32-bit floats
templates: 0

Material plank: faceColor, power = 8.0, specularColor, emissiveColor
Mesh deck_0: nVertices = 4, vertices[4], nFaces = 2, faces[2]
  MeshMaterialList: nMaterials = 1, nFaceIndexes = 2, faceIndexes[2]
    -> plank

objects: 3
       1 Material
       1 Mesh
       1 MeshMaterialList' kowaza x info "$cases/named_objects_tight_braces.x"

expect_output '["txt",32,["Stop","Route"]]' query '[.encoding, .float_bits, [.templates[].name]]' "$route"
expect_output '{"id":-9,"at":{"u":2.5,"v":3.5}}' query '.objects[1].members.stops[1]' "$route"
expect_output '["maps\\表.png",0.1,2.718281828459045]' \
    query '.objects[1].members | [.label, .speeds[3], .fare]' "$route"
expect_output '["pier","gone"]' query '[.objects[1].children[].ref | values]' "$route"

# JSON stays valid whatever the strings and numbers are.
printf 'xof 0303txt 0032\nUrl { 3; "caf\xe9", "\x01\t\n", "\xed\xa0\x80\xff"; } Coords2d { 1.#QNAN0; -inf; }' >odd.x
kowaza x json odd.x | iconv -f UTF-8 -t UTF-16 >/dev/null || fail "the JSON is not UTF-8"
expect_output '["café","\u0001\t\n"]' query '.objects[0].members.urls[:2]' odd.x
expect_output '{"template":"Coords2d","name":null,"members":{"u":null,"v":null},"children":[]}' \
    query '.objects[1]' odd.x

printf 'xof 0303txt 0032\nLamp { -2; 0.5; "on"; }' >lamp.x
echo 'template Lamp { SWORD id; FLOAT glow; STRING mode; }' >lamp.txt
expect_output '[-2,0.5,"on"]' query '.objects[0].values' lamp.x
expect_failure 0 'warning: lamp.x: line 2, column 1: Lamp has no template' kowaza x info lamp.x
kowaza x convert lamp.x -o lamp.x --to bzip --floats 64 --templates lamp.txt
expect_output '["bzip",64,{"id":-2,"glow":0.5,"mode":"on"}]' \
    query '[.encoding, .float_bits, .objects[0].members]' lamp.x

for encoding in txt bin tzip bzip; do
    kowaza x convert "$route" -o out.x --to $encoding
    expect_output "\"$encoding\"" query .encoding out.x
    expect_output "$(query '[.templates, .objects]' "$route")" query '[.templates, .objects]' out.x
done

echo 'template Lamp { WORD }' >bad.txt
expect_failure 1 "bad.txt: line 1, column 22: template 'Lamp'" kowaza x info lamp.x --templates bad.txt
expect_failure 1 'absent.x' kowaza x json absent.x
expect_failure 1 'lamp.txt: not a .x file' kowaza x json lamp.txt
expect_failure 1 'byte 218' kowaza x convert "$cases/missing_last_block.x" -o none.x --to txt
expect_failure 2 '--to must be' kowaza x convert "$route" -o none.x --to zip
expect_failure 2 '--floats must be' kowaza x convert "$route" -o none.x --to bin --floats 48
[[ ! -e none.x ]] || fail "a failed conversion left a file"
printf 'xof 0303txt 0032\n/* Frame {}' >open.x
expect_failure 1 'a comment with no closing */' kowaza x info open.x

# "-" is standard input, or standard output.
expect_output "$(query .objects "$route")" query .objects - < <(kowaza x convert "$route" -o - --to bzip)
expect_failure 1 'standard input: not a .x file' kowaza x info - </dev/null
