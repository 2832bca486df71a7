// xxHash picks its kernels when it is compiled, so it is compiled again here.
#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t kwi_hash_avx512(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}
