// Files from real exporters, which are not ours to ship. KOWAZA_XFILE_SAMPLES names a folder that
// holds them, with an expected.tsv like that of cases/.
#include "documents.h"

#include <stdio.h>
#include <stdlib.h>

enum { SKIPPED = 77 };

static void real_files_read_and_convert(void **state) {
    const size_t count = check_expected_counts(*state);
    print_message("%d files\n", (int)count);
    assert_true(count > 0);
}

int main(void) {
    char *folder = getenv("KOWAZA_XFILE_SAMPLES");
    if (!folder || !folder[0]) {
        puts("SKIPPED: KOWAZA_XFILE_SAMPLES is not set");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(real_files_read_and_convert, folder)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
