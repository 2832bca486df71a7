#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

#if KWI_HAS_AVX2
#include <xmmintrin.h>
#else
#include <fenv.h>
#endif

#if KWI_HAS_AVX2 && defined(_MSC_VER)
#include <intrin.h>

static bool has_avx2(void) {
    enum { FMA = 1 << 12, POPCNT = 1 << 23, OSXSAVE = 1 << 27 };
    enum { BMI1 = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8, SAVES_YMM = 6 };
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (~basic[2] & (FMA | POPCNT | OSXSAVE)) == 0 &&
           (~extended[1] & (BMI1 | AVX2 | BMI2)) == 0 && (~_xgetbv(0) & SAVES_YMM) == 0;
}
#elif KWI_HAS_AVX2
static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt");
}
#endif

static bool setting_is(const char *value) {
    const char *setting = getenv("KOWAZA_SIMD");
    return setting && strcmp(setting, value) == 0;
}

bool kwi_cpu_has_avx512(void) {
#if KWI_HAS_AVX2 && defined(__GNUC__)
    // The processors from before VBMI2 slow their clock for these instructions.
    return kw_cpu_simd() == KW_SIMD_AVX2 && !setting_is("avx2") &&
           __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vbmi2");
#else
    return false;
#endif
}

kw_simd kw_cpu_simd(void) {
    if (setting_is("off")) {
        return KW_SIMD_OFF;
    }
#if KWI_HAS_AVX2
    return has_avx2() ? KW_SIMD_AVX2 : KW_SIMD_OFF;
#elif KWI_HAS_WASM
    return KW_SIMD_WASM;
#else
    return KWI_HAS_NEON ? KW_SIMD_NEON : KW_SIMD_OFF;
#endif
}

#if KWI_HAS_AVX2
enum { MXCSR_DEFAULT = 0x1F80, MXCSR_STATUS = 0x3F };

static bool is_default_mode(uint64_t mxcsr) {
    return (mxcsr & ~(uint64_t)MXCSR_STATUS) == MXCSR_DEFAULT;
}

// Writing the register stalls the processor, so the usual case only reads it.
kwi_float_mode kwi_float_mode_enter(void) {
    const kwi_float_mode mode = {_mm_getcsr()};
    if (!is_default_mode(mode.saved)) {
        _mm_setcsr(MXCSR_DEFAULT);
    }
    return mode;
}

void kwi_float_mode_leave(kwi_float_mode mode) {
    if (!is_default_mode(mode.saved) || !is_default_mode(_mm_getcsr())) {
        _mm_setcsr((unsigned)mode.saved);
    }
}
#elif KWI_HAS_NEON && defined(__GNUC__)
static void set_fpcr(uint64_t value) {
    __asm__ volatile("msr fpcr, %0" : : "r"(value) : "memory");
}

kwi_float_mode kwi_float_mode_enter(void) {
    kwi_float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode.saved));
    set_fpcr(0);
    return mode;
}

void kwi_float_mode_leave(kwi_float_mode mode) {
    set_fpcr(mode.saved);
}
#else
kwi_float_mode kwi_float_mode_enter(void) {
    const kwi_float_mode mode = {(uint64_t)fegetround()};
    fesetround(FE_TONEAREST);
    return mode;
}

void kwi_float_mode_leave(kwi_float_mode mode) {
    fesetround((int)mode.saved);
}
#endif
