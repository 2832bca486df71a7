#include "bignum/plain_file.h"

#include "base/os.h"
#include "bignum/digits.h"
#include "bignum/parallel.h"

enum {
    MIN_FILE_SIZE = 1 << 20,
    PIECE_LIMBS = 1 << 14,
    PIECE_SIZE = PIECE_LIMBS * KWI_LIMB_DIGITS,
    TASK_LIMBS = 1 << 20,
};

typedef struct plain_file {
    kwi_file file;
    uint64_t start; // of the digits
    uint64_t end;
    bool negative;
    uint32_t *limbs;
    size_t count;
    char *pieces; // one for each worker
} plain_file;

static bool read_exactly(const plain_file *plain, uint64_t offset, char *bytes, size_t size) {
    size_t got = 0;
    return kwi_file_read_at(plain->file, offset, bytes, size, &got, NULL) && got == size;
}

static bool find_digits(plain_file *plain, uint64_t size) {
    char first = 0;
    char last[2];
    if (!read_exactly(plain, 0, &first, 1) ||
        !read_exactly(plain, size - sizeof last, last, sizeof last)) {
        return false;
    }
    plain->negative = first == '-';
    plain->start = plain->negative;
    plain->end = size - (last[1] != '\n' ? 0 : last[0] == '\r' ? 2 : 1);
    return true;
}

static bool read_piece(const plain_file *plain, size_t first_limb, size_t count, char *piece) {
    const uint64_t end = plain->end - (uint64_t)first_limb * KWI_LIMB_DIGITS;
    const size_t size = count * KWI_LIMB_DIGITS;
    const size_t zeros = end - plain->start < size ? size - (size_t)(end - plain->start) : 0;
    memset(piece, '0', zeros);
    if (!read_exactly(plain, end - (size - zeros), piece + zeros, size - zeros) ||
        kwi_digits_span(piece, size) != size) {
        return false;
    }
    kwi_digits_pack(plain->limbs + first_limb, piece, count);
    return true;
}

// Works down from the highest limb, which reads the file forwards.
static bool read_task(void *context, size_t task, size_t worker) {
    const plain_file *plain = context;
    size_t top = plain->count - task * TASK_LIMBS;
    const size_t bottom = top - kwi_min_size(top, TASK_LIMBS);
    while (top > bottom) {
        const size_t count = kwi_min_size(PIECE_LIMBS, top - bottom);
        top -= count;
        if (!read_piece(plain, top, count, plain->pieces + worker * PIECE_SIZE)) {
            return false;
        }
    }
    return true;
}

static bool read_digits(kw_big *result, plain_file *plain) {
    const kw_allocator *allocator = result->desc.allocator;
    plain->count = (size_t)((plain->end - plain->start + KWI_LIMB_DIGITS - 1) / KWI_LIMB_DIGITS);
    const kwi_parallel_work tasks = {
        .run = read_task,
        .context = plain,
        .count = kwi_divide_up(plain->count, TASK_LIMBS),
        .workers = kwi_workers_for(result->desc.threads, plain->count, TASK_LIMBS),
    };
    plain->limbs = kwi_big_allocate(result, plain->count, NULL);
    plain->pieces = KW_ALLOC(allocator, tasks.workers * PIECE_SIZE);
    const bool ok = plain->limbs && plain->pieces && kwi_parallel_run(&tasks);
    kw_free(allocator, plain->pieces);
    if (!ok) {
        kw_free(allocator, plain->limbs);
        return false;
    }
    return kwi_big_adopt(result, plain->limbs, plain->count, plain->negative, NULL);
}

// The file is opened again, since reading at an offset moves the caller's position on Windows.
bool kwi_read_plain_file(kw_big *result, const char *path, uint64_t size, uint64_t max_digits) {
    plain_file plain = {0};
    if (size < MIN_FILE_SIZE || !kwi_file_open(path, KWI_OPEN_READ, &plain.file, NULL)) {
        return false;
    }
    const bool ok = find_digits(&plain, size) && plain.end - plain.start <= max_digits &&
                    read_digits(result, &plain);
    kwi_file_close(plain.file, NULL);
    return ok;
}
