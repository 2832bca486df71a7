// XXH3, 64 bits, on the best kernels that the processor has. It detects damage, not tampering.
#ifndef KOWAZA_BASE_HASH_H
#define KOWAZA_BASE_HASH_H

#include <kowaza/system.h>

// `simd` is a result of kw_cpu_simd(). It changes the speed, never the value.
KW_API uint64_t kwi_hash(kw_simd simd, const void *bytes, size_t size, uint64_t seed);

typedef uint64_t kwi_hash_function(const void *bytes, size_t size, uint64_t seed);

// The fastest of those below, for a caller that hashes much.
KW_API kwi_hash_function *kwi_hash_choose(void);

kwi_hash_function kwi_hash_plain, kwi_hash_avx2, kwi_hash_avx512;

#endif
