#include "base/hash.h"

#include "base/cpu.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t kwi_hash(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

kwi_hash_function *kwi_hash_choose(void) {
#if KWI_HAS_AVX2
    if (kw_cpu_simd() == KW_SIMD_AVX2) {
        return kwi_hash_avx2;
    }
#endif
    return kwi_hash;
}
