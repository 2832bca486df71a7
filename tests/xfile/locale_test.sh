# Few systems have a German locale installed, so this makes one for the test of numbers.
source "$KOWAZA_SOURCE_DIR/tests/support/support.sh"
localedef -i de_DE -f ISO-8859-1 ./de_DE 2>/dev/null || skip "localedef cannot make de_DE"

# The C library keeps what it allocates for LOCPATH.
report=$(LOCPATH=$PWD ASAN_OPTIONS=detect_leaks=0 "$KOWAZA_BIN_DIR/../test-bin/xfile_numbers_test" 2>&1) ||
    fail "$report"
[[ $report == *"OK ] the_locale_has_no_say"* ]] || fail "the locale was not used: $report"
