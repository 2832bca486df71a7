// Give it a few small ZIPs to start from: libzip is not instrumented, so it cannot find the format.
#include "archive_exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const encodings[] = {NULL, "GBK", NULL, "Shift-JIS", NULL, "CP437", "UTF-8"};
    exercise_archive(data, size, encodings[size % KW_COUNT(encodings)]);
    return 0;
}
