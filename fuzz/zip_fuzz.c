// Give it a few small ZIPs to start from: libzip is not instrumented, so it cannot find the format.
#include "archive_exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    exercise_archive(data, size);
    return 0;
}
