#include "base/os.h"

enum { STREAM_PIECE = 1 << 16 };

static bool too_large(uint64_t limit, kw_error *error) {
    return kw_error_set(error, KW_ERROR_LIMIT, "larger than the limit of %llu bytes",
                        (unsigned long long)limit);
}

static bool read_to_end(kwi_file file, uint64_t limit, kw_buffer *out, kw_error *error) {
    uint64_t known_size = 0;
    if (!kwi_file_size(file, &known_size, error)) {
        return false;
    }
    if (known_size > limit) {
        return too_large(limit, error);
    }
    const size_t start = out->size;
    // One byte more than the known size finds the end without growing again.
    size_t piece = known_size > 0 ? (size_t)known_size + 1 : STREAM_PIECE;
    for (;;) {
        void *space = kw_buffer_extend(out, piece);
        size_t got = 0;
        if (!space) {
            return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        }
        if (!kwi_file_read(file, space, piece, &got, error)) {
            return false;
        }
        kw_buffer_truncate(out, out->size - (piece - got));
        if (out->size - start > limit) {
            return too_large(limit, error);
        }
        if (got < piece) {
            return true;
        }
        piece = STREAM_PIECE;
    }
}

bool kw_file_read(const char *path, uint64_t limit, kw_buffer *out, kw_error *error) {
    kwi_file file = kwi_file_standard_input();
    if (path && !kwi_file_open(path, KWI_OPEN_READ, &file, error)) {
        return false;
    }
    const size_t start = out->size;
    const uint64_t largest = limit > 0 && limit < PTRDIFF_MAX ? limit : PTRDIFF_MAX;
    const bool ok = read_to_end(file, largest, out, error);
    if (path) {
        kwi_file_close(file, NULL);
    }
    if (!ok) {
        kw_buffer_truncate(out, start);
        return kw_error_prefix(error, "%s", path ? path : "standard input");
    }
    return true;
}
