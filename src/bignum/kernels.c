#include "bignum/kernels.h"

#include "base/cpu.h"

#include <stdlib.h>

#ifdef KWI_HAS_AVX512
static bool may_use_avx512(void) {
    const char *setting = getenv("KOWAZA_SIMD");
    return __builtin_cpu_supports("avx512f") && !(setting && strcmp(setting, "avx2") == 0);
}
#endif

const kwi_big_kernels *kwi_big_kernels_choose(void) {
    if (kw_cpu_simd() == KW_SIMD_OFF) {
        return &kwi_big_kernels_plain;
    }
#if defined(KWI_HAS_AVX512)
    return may_use_avx512() ? &kwi_big_kernels_avx512 : &kwi_big_kernels_avx2;
#elif KWI_HAS_AVX2
    return &kwi_big_kernels_avx2;
#elif KWI_HAS_NEON
    return &kwi_big_kernels_neon;
#else
    return &kwi_big_kernels_plain;
#endif
}
