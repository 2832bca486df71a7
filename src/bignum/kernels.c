#include "bignum/kernels.h"

#include "base/cpu.h"

const kwi_big_kernels *kwi_big_kernels_choose(void) {
#if KWI_HAS_AVX2
    if (kw_cpu_simd() == KW_SIMD_AVX2) {
        return kwi_cpu_has_avx512() ? &kwi_big_kernels_avx512 : &kwi_big_kernels_avx2;
    }
#elif KWI_HAS_NEON
    if (kw_cpu_simd() == KW_SIMD_NEON) {
        return &kwi_big_kernels_neon;
    }
#endif
    return &kwi_big_kernels_plain;
}
