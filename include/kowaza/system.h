// The processor, the clock and the process.
#ifndef KOWAZA_SYSTEM_H
#define KOWAZA_SYSTEM_H

#include <kowaza/file.h>

KW_BEGIN_DECLS

// Which kernels run. All of them give the same bits.
typedef enum kw_simd {
    KW_SIMD_OFF,  // plain C
    KW_SIMD_AVX2, // with FMA, BMI1, BMI2 and POPCNT; swarms and big numbers also use AVX-512 where
                  // it pays
    KW_SIMD_NEON,
    KW_SIMD_WASM, // WebAssembly's 128-bit vectors, for swarms
} kw_simd;

// The best kernels for this processor, or KW_SIMD_OFF when the environment has KOWAZA_SIMD=off.
// Objects ask once, when they are created.
KW_API kw_simd kw_cpu_simd(void);

// How many threads this process can run at once; at least 1.
KW_API int32_t kw_cpu_count(void);

// Seconds since an arbitrary moment. It never goes back.
KW_API double kw_time_now(void);

KW_API void kw_time_sleep(double seconds);

// The path of the running program.
KW_API bool kw_process_path(char out[KW_PATH_SIZE], kw_error *error);

// Whether standard error is a terminal, and so a place for progress.
KW_API bool kw_process_has_terminal(void);

// Call first in main. On Windows it replaces the arguments with UTF-8 ones that live as long as the
// process, and makes the standard streams binary and the console UTF-8. Elsewhere it does nothing.
KW_API void kw_process_use_utf8(int *argc, char ***argv);

KW_END_DECLS

#endif
