# `kowaza mul`, as a user runs it.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"

# repeat CHARACTER COUNT
repeat() {
    head -c "$2" /dev/zero | tr '\0' "$1"
}

expect_output 0.375 kowaza mul 1.5 0.25
expect_output -36 kowaza mul -12 3
expect_output 0 kowaza mul -0.5 0
expect_output 10 kowaza mul 2.50 4
expect_output 0.01 kowaza mul -.1 -.1
expect_output 2468000 kowaza mul 1,234,000 ２

printf '\xef\xbb\xbf1 000\r\n' >thousand.txt
expect_output 1000000 kowaza mul thousand.txt thousand.txt
expect_output 7000 kowaza mul - thousand.txt <<<7
expect_output 42 kowaza mul <(echo 6) <(echo 7)

echo 5 >./12
expect_output 24 kowaza mul 12 2
expect_output 10 kowaza mul ./12 2

: >empty.txt
echo '14159 26535 : 10' >listing.txt
expect_failure 1 "'1,5' is neither a file nor a number: line 1, column 2: commas" kowaza mul 1,5 2
expect_failure 1 "empty.txt: there is no number" kowaza mul empty.txt 2
expect_failure 1 "listing.txt: line 1, column 13: ':'" kowaza mul 2 listing.txt
expect_failure 1 "standard input: line 1, column 1: 'x'" kowaza mul - 2 <<<x
expect_failure 1 "missing.txt" kowaza mul missing.txt 2
expect_failure 1 "folder" kowaza mul . 2
expect_failure 2 "only one of A and B" kowaza mul - -
expect_failure 2 "--threads" kowaza mul 1 2 --threads 0

dd if=/dev/null of=huge.txt bs=1 seek=20000000000 2>/dev/null
expect_failure 1 "limit of 2000000000 digits" kowaza mul huge.txt 2
rm huge.txt

repeat 9 2000000 >nines.txt
{ repeat 9 1999999 && printf 8 && repeat 0 1999999 && echo 1; } >square.txt
fold -w 70 nines.txt | kowaza mul nines.txt - --threads 2 -o product.txt
cmp square.txt product.txt || fail "wrong square"

# A limit on file size stands in for a full disk.
mkdir out
echo old >out/product.txt
(ulimit -f 100 && expect_failure 1 out/product.txt kowaza mul nines.txt 2 -o out/product.txt)
expect_output product.txt ls -A out
expect_output old cat out/product.txt
