// XXH3, 64 bits, on the best kernels that the processor has. It detects damage, not tampering.
#ifndef KOWAZA_BASE_HASH_H
#define KOWAZA_BASE_HASH_H

#include <kowaza/system.h>

// `simd` is a result of kw_cpu_simd(). It changes the speed, never the value.
KW_API uint64_t kwi_hash(kw_simd simd, const void *bytes, size_t size, uint64_t seed);

uint64_t kwi_hash_avx2(const void *bytes, size_t size, uint64_t seed);

#endif
