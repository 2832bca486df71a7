# kowaza save write, and kowaza save read.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

kowaza keygen -o key
kowaza keygen -o other-key

# Binary data and nothing at all come back from a sealed save.
printf 'a\0\r\n\n\xff' >binary
: >empty
for payload in binary empty; do
    kowaza save write sealed --key-file key <$payload
    kowaza save read sealed --key-file key | cmp - $payload
done
expect_failure 1 "holds a key" kowaza save write key --key-file key <binary
expect_failure 2 "must be a file" kowaza save write - --key-file key <binary
expect_failure 1 "NUL" kowaza save write refused --key-file key --readable <binary
[[ ! -e refused ]] || fail "a refused payload left a file"

# A readable save of a text .x file is still that file, and shows an edit.
cat >scores.x <<'END'
xof 0303txt 0032
template Score { <6f1c2a90-5b7e-4c1d-9a33-0e8d7b6a5c41> DWORD points; }
Score best { 900; }
END
kowaza save write scores --key-file key --readable <scores.x
expect_output "$(kowaza x json scores.x)" kowaza x json scores
sed $'s/$/\r/' scores >from-windows
kowaza save read from-windows --key-file key | cmp - scores.x
sed 's/900/999/' scores >edited
expect_failure 1 "edited, damaged or wrong key" kowaza save read edited --key-file key

# The other outcomes of a read.
expect_failure 1 "there is no save" kowaza save read missing --key-file key
expect_failure 1 "wrong key" kowaza save read scores --key-file other-key
expect_failure 2 "--key-file" kowaza save read scores
expect_failure 1 "is a folder" kowaza save read . --key-file key
echo junk >sealed
kowaza save read sealed --key-file key 2>messages | cmp - binary
grep -q "restored from the backup" messages

# Writing with the wrong key loses nothing.
echo mistake | kowaza save write scores --key-file other-key 2>messages
grep -q "kept as scores.unreadable-1" messages
kowaza save read scores.unreadable-1 --key-file key | cmp - scores.x

# A huge file is refused without being read.
dd if=/dev/null of=huge bs=1 seek=5000000000 2>/dev/null
expect_failure 1 "larger than any save" kowaza save read huge --key-file key
rm huge

# Links stay links, and permissions stay as they were.
mkdir real
ln -s real folder-link
echo one | kowaza save write folder-link/s --key-file key
chmod 600 real/s
ln -s real/s file-link
echo two | kowaza save write file-link --key-file key
[[ -L folder-link && -L file-link ]] || fail "a link was replaced"
expect_output two kowaza save read real/s --key-file key
expect_output one kowaza save read real/s.bak --key-file key
[[ $(ls -l real/s) == -rw-------* ]] || fail "the permissions changed"

# Only what a crash left long ago is tidied away.
touch -t 200001010000 real/s.partial-0123456789abcdef real/s.partial-notes
touch real/s.partial-fedcba9876543210
echo three | kowaza save write real/s --key-file key
expect_output "real/s.partial-fedcba9876543210 real/s.partial-notes" echo real/s.partial-*

# Writers that race leave one of their saves, whole.
writers=()
for writer in 1 2 3 4; do
    echo "save $writer" | kowaza save write raced --key-file key &
    writers+=($!)
done
for pid in "${writers[@]}"; do
    wait "$pid"
done
[[ $(kowaza save read raced --key-file key 2>&1) == "save "[1-4] ]] || fail "racing writers"
