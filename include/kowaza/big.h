// Signed decimal integers of up to four billion digits. For a game's score, see <kowaza/score.h>.
//
//     kw_big *n = kw_big_create(NULL, &error);
//     kw_big_set(n, 2);
//     kw_big_power(n, n, 1000, &error);
//     kw_big_format(n, 0, &text, &error);
//
// The result comes first, and may be one of the operands. Its own allocator, threads and progress
// are the ones used. On failure it keeps its value: KW_ERROR_MEMORY when the allocator refuses, and
// KW_ERROR_LIMIT past KW_BIG_MAX_DIGITS. Threads may share a number that none of them changes.
#ifndef KOWAZA_BIG_H
#define KOWAZA_BIG_H

#include <kowaza/file.h>

KW_BEGIN_DECLS

#define KW_BIG_MAX_DIGITS UINT64_C(4000000000)

typedef struct kw_big kw_big;

typedef struct kw_big_desc {
    const kw_allocator *allocator;
    int32_t threads; // the most to use on long work; 0 means one for each processor
    // Called on the caller's thread during each long multiplication, with a fraction that rises
    // from 0 to 1. May be NULL.
    void (*progress)(void *context, double fraction_done);
    void *context;
} kw_big_desc;

// A new number, which is 0. A NULL `desc` is the zero value. NULL when out of memory.
KW_API kw_big *kw_big_create(const kw_big_desc *desc, kw_error *error);

// NULL is ignored.
KW_API void kw_big_destroy(kw_big *big);

KW_API void kw_big_set(kw_big *result, int64_t value);
KW_API bool kw_big_copy(kw_big *result, const kw_big *a, kw_error *error);

// False, with `value` left as it is, when the number does not fit.
KW_API bool kw_big_to_i64(const kw_big *big, int64_t *value);

// -1, 0 or 1.
KW_API int32_t kw_big_sign(const kw_big *big);

// How many decimal digits it has, without the sign. 0 has one.
KW_API uint64_t kw_big_digits(const kw_big *big);

// -1, 0 or 1 as `a` is below, equal to or above `b`.
KW_API int32_t kw_big_compare(const kw_big *a, const kw_big *b);

KW_API bool kw_big_add(kw_big *result, const kw_big *a, const kw_big *b, kw_error *error);
KW_API bool kw_big_subtract(kw_big *result, const kw_big *a, const kw_big *b, kw_error *error);
KW_API bool kw_big_multiply(kw_big *result, const kw_big *a, const kw_big *b, kw_error *error);
KW_API bool kw_big_square(kw_big *result, const kw_big *a, kw_error *error);

// 0 to the power 0 is 1.
KW_API bool kw_big_power(kw_big *result, const kw_big *base, uint64_t exponent, kw_error *error);

// As C's / and %: the quotient is rounded toward zero, and the remainder has the sign of `a`.
// `remainder` may be NULL. A divisor of 0 is KW_ERROR_INVALID.
KW_API bool kw_big_divide(kw_big *result, const kw_big *a, uint32_t divisor, int64_t *remainder,
                          kw_error *error);

// Text. `decimals` counts the digits after a decimal point: 1.25 is the integer 125 with 2
// decimals.

typedef struct kw_big_read_desc {
    const char *text; // `size` bytes, which need no NUL
    size_t size;
    const char *path;    // read when `text` is NULL; when both are NULL, standard input is
    uint64_t max_digits; // refuses more, not counting zeros in front; 0 means KW_BIG_MAX_DIGITS
    uint64_t *decimals;  // set on success; when NULL, a decimal point is an error
} kw_big_read_desc;

// Reads one number as people save or type it: with a sign, a byte-order mark, wrapped lines, digits
// in groups or full-width digits. docs/big-numbers.md has the rules. Anything else is
// KW_ERROR_INVALID, with the line, the column and the cause.
KW_API bool kw_big_read(kw_big *result, const kw_big_read_desc *desc, kw_error *error);

// kw_big_read for an integer in a string that ends with a NUL.
KW_API bool kw_big_parse(kw_big *result, const char *text, kw_error *error);

// Appends the number as "-123" or "0.375": no separators, no line end, and no zeros at the end of
// a fraction. On failure nothing is appended.
KW_API bool kw_big_format(const kw_big *big, uint64_t decimals, kw_buffer *out, kw_error *error);

// Writes the same text in pieces, without ever holding all of it.
KW_API bool kw_big_write(const kw_big *big, uint64_t decimals, kw_output *output, kw_error *error);

KW_END_DECLS

#endif
