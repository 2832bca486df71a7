# What every script test sources. It starts the test in an empty folder, with the programs on PATH.
set -euo pipefail
PATH="$KOWAZA_BIN_DIR:$PATH"
rm -rf work user-data
mkdir work
cd work

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "SKIPPED: $*"
    exit 77
}

# expect_output EXPECTED COMMAND...: the command succeeds and prints exactly that.
expect_output() {
    local expected=$1 actual
    shift
    actual=$("$@") || fail "exit status $? from: $*"
    [[ $actual == "$expected" ]] || fail "expected '$expected', got '$actual' from: $*"
}

# expect_failure STATUS TEXT COMMAND...: it exits with STATUS, and standard error holds TEXT.
expect_failure() {
    local expected=$1 text=$2 status=0 message
    shift 2
    message=$("$@" 2>&1 >/dev/null) || status=$?
    ((status == expected)) || fail "exit status $status, not $expected, from: $* ($message)"
    [[ $message == *"$text"* ]] || fail "no '$text' in '$message' from: $*"
}
