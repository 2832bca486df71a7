// Numbers to test with, and the sizes at which multiplication changes its ways.
#ifndef KOWAZA_TESTS_BIGNUM_NUMBERS_H
#define KOWAZA_TESTS_BIGNUM_NUMBERS_H

#include "support/support.h"

#include <kowaza/big.h>
#include <kowaza/random.h>

typedef enum pattern {
    RANDOM,
    NINES,
    POWER_OF_TEN,
    POWER_PLUS_ONE,
    SPARSE,
    PERIODIC,
    RUNS, // long runs of nines and of zeros, through which carries travel
    PATTERN_COUNT,
} pattern;

// Each path is a set of kernels. On a processor that lacks one, another runs twice.
enum { PATH_COUNT = 3 };

// Applies to numbers that are created afterwards. Path 0 is the default.
void use_path(size_t path);

// Exactly `count` digits. The caller frees them.
char *make_digits(pattern kind, size_t count, kw_random *random);

kw_big *make_big(const char *text, int32_t threads);

// The caller frees the buffer.
kw_buffer text_of(const kw_big *big);

void assert_big_is(const kw_big *big, const char *expected);

// Asserts that a b is `expected` on every path.
void assert_product(const char *a, const char *b, int32_t threads, const char *expected);

// Calls `check` with two factors, for each pair of sizes at which some path changes its method,
// the length of its transform or the way that it shares out work, and for their neighbours.
void for_each_edge(void (*check)(const char *a, const char *b, int32_t threads));

#endif
