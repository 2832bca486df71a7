#include "base/hash.h"

#include "base/cpu.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t kwi_hash(kw_simd simd, const void *bytes, size_t size, uint64_t seed) {
#if KWI_HAS_AVX2
    if (simd == KW_SIMD_AVX2) {
        return kwi_hash_avx2(bytes, size, seed);
    }
#endif
    (void)simd;
    return XXH3_64bits_withSeed(bytes, size, seed);
}
