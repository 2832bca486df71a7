// Compiling for, and controlling, the processor.
//
// A file named *_avx2.c is compiled with AVX2, FMA, BMI and POPCNT, and only for x86-64. A file
// named *_neon.c is compiled only for ARM64. Call into them when kw_cpu_simd() says so, under
// `#if KWI_HAS_AVX2` or `#if KWI_HAS_NEON`. A file named *_avx512.c also has AVX-512F, and is for
// when kwi_cpu_has_avx512() says so. A file named *_wasm.c is compiled only for WebAssembly.
#ifndef KOWAZA_BASE_CPU_H
#define KOWAZA_BASE_CPU_H

#include <kowaza/system.h>

#if defined(__x86_64__) || defined(_M_X64)
#define KWI_HAS_AVX2 1
#else
#define KWI_HAS_AVX2 0
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#define KWI_HAS_NEON 1
#else
#define KWI_HAS_NEON 0
#endif

// WebAssembly cannot ask at run time, and every current browser has its vectors.
#if defined(__wasm__)
#define KWI_HAS_WASM 1
#else
#define KWI_HAS_WASM 0
#endif

#ifdef __GNUC__
#define KWI_INLINE static inline __attribute__((always_inline))
#define KWI_PREFETCH(address) __builtin_prefetch(address)
#define KWI_UNROLL _Pragma("GCC unroll 32")
#else
#define KWI_INLINE static __forceinline
#define KWI_PREFETCH(address) ((void)(address))
#define KWI_UNROLL
#endif

// Goes before a loop in which no round reads what another writes, so that it can be vectorised.
#if defined(__GNUC__) && !defined(__clang__)
#define KWI_INDEPENDENT _Pragma("GCC ivdep")
#else
#define KWI_INDEPENDENT
#endif

enum { KWI_CACHE_LINE = 64 };

// Whether the AVX2 kernels may give way to wider ones. KOWAZA_SIMD=avx2 says no.
KW_API bool kwi_cpu_has_avx512(void);

typedef struct kwi_float_mode {
    uint64_t saved;
} kwi_float_mode;

// Sets this thread to round to nearest, keep subnormals and trap nothing. Returns the old mode.
KW_API kwi_float_mode kwi_float_mode_enter(void);
KW_API void kwi_float_mode_leave(kwi_float_mode mode);

#endif
