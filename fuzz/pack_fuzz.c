// Each input is tried as it is, and again with its checksums made right, to get past them.
#include "archive_exercise.h"
#include "pack/forge.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    exercise_archive(data, size, NULL);
    kw_buffer forged = {0};
    kw_buffer_append(&forged, data, size);
    forge_checksums((span){forged.data, forged.size});
    exercise_archive(forged.data, forged.size, NULL);
    kw_buffer_free(&forged);
    return 0;
}
