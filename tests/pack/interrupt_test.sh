# An interrupted command dies of its signal, and leaves the old output and no temporary file.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
set -m # without job control, a command in the background ignores SIGINT

# interrupt SIGNAL COMMAND...: sends it once the command is writing into out/.
interrupt() {
    local signal=$1 status=0
    shift
    "$@" &
    local pid=$!
    until compgen -G 'out/.kowaza-*' >/dev/null; do
        kill -0 $pid || fail "it ended too early: $*"
    done
    kill -s "$signal" $pid
    wait $pid || status=$?
    [[ $status -gt 128 && $(kill -l $status) == "$signal" ]] || fail "exit status $status from: $*"
    expect_output large ls -A out
    expect_output old cat out/large
}

mkdir assets out
echo old >out/large
truncate -s 512M assets/large
kowaza pack assets -o large.kwp --level 1
truncate -s 16G assets/large # sparse, and never read to its end

# Bash takes a child's death by SIGINT for its own Ctrl-C, unless it has a trap.
trap : INT
for signal in TERM HUP; do
    interrupt $signal kowaza pack assets -o out/large
    interrupt $signal kowaza unpack large.kwp -o out
done
interrupt INT kowaza pack assets -o out/large
rm assets/large
