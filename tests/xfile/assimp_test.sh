# Wherever assimp loads a file, it finds the same scene in each of our conversions of it.
# That covers cases/, and the folder that KOWAZA_XFILE_SAMPLES names.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
command -v assimp >/dev/null || skip "assimp is not installed"

# The counts of a scene, loaded with no post-processing.
scene() {
    assimp info "$1" --raw 2>&1 | grep -aE '^(Nodes|Meshes|Animations|Materials|Vertices|Faces|Bones): +[0-9]'
}

checked=0
for folder in "$KOWAZA_SOURCE_DIR/tests/xfile/cases" ${KOWAZA_XFILE_SAMPLES:+"$KOWAZA_XFILE_SAMPLES"}; do
    while IFS=$'\t' read -r name _ meshes _ _ _ loads; do
        [[ $loads == yes && $meshes != error ]] || continue
        expected=$(scene "$folder/$name") || fail "assimp does not load $name"
        for encoding in txt bin tzip bzip; do
            kowaza x convert "$folder/$name" -o "${encoding}_$name" --to $encoding
            expect_output "$expected" scene "${encoding}_$name"
        done
        checked=$((checked + 1))
    done <"$folder/expected.tsv"
done
((checked > 0)) || fail "no file was checked"
echo "$checked files"
