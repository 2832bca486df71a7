// XXH3, 64 bits. It detects damage, not tampering.
#ifndef KOWAZA_BASE_HASH_H
#define KOWAZA_BASE_HASH_H

#include <kowaza/system.h>

KW_API uint64_t kwi_hash(const void *bytes, size_t size, uint64_t seed);

typedef uint64_t kwi_hash_function(const void *bytes, size_t size, uint64_t seed);

// The same hash, with AVX2 where the processor has it, for a caller that hashes much.
KW_API kwi_hash_function *kwi_hash_choose(void);

kwi_hash_function kwi_hash_avx2;

#endif
