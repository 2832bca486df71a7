// Packs a column into a snapshot, and takes the checksum in the same loop.
//
// Packing waits on memory and hashing on arithmetic, so together they take little longer than
// either, but only if they alternate vector by vector. xxHash has no public calls that small. This
// uses the inner steps of its XXH3, and so only with the versions whose steps are known.
#include "world/pack_avx512.h"
#include "world/snapshot.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#if XXH_VERSION_NUMBER >= 800 && XXH_VERSION_NUMBER <= 803

// XXH3 takes a round of stripes, each under its own part of the secret, and then scrambles.
enum {
    STRIPES = (XXH_SECRET_DEFAULT_SIZE - XXH_STRIPE_LEN) / XXH_SECRET_CONSUME_RATE,
    ROUND = STRIPES * XXH_STRIPE_LEN,
    SCRAMBLE_SECRET = XXH_SECRET_DEFAULT_SIZE - XXH_STRIPE_LEN,
    LAST_STRIPE_SECRET = SCRAMBLE_SECRET - XXH_SECRET_LASTACC_START,
};

// How far packing is ahead when a round starts. Further bytes would leave the nearest cache.
enum { LEAST_LEAD = ROUND, MOST_LEAD = 3 * ROUND };

typedef struct packer {
    uint8_t *next;
    const uint32_t *column;
    const uint64_t *alive;
    size_t group, group_count;
} packer;

KWI_INLINE void pack_one(packer *rows) {
    rows->next = kwi_pack_group(rows->next, rows->column, rows->alive, rows->group++);
}

KWI_INLINE void pack_up_to(packer *rows, size_t groups) {
    const size_t left = rows->group_count - rows->group;
    for (size_t i = left < groups ? left : groups; i > 0; i--) {
        pack_one(rows);
    }
}

// Left alone, gcc loads each stripe twice and puts off the sums until they spill.
KWI_INLINE __m512i in_register(__m512i value) {
#ifdef __GNUC__
    __asm__("" : "+v"(value));
#endif
    return value;
}

// XXH3's sums over a round. Each lane adds the product of its keyed halves, and its neighbour's
// bytes, which are swapped over once at the end.
KWI_INLINE void take_stripes(uint64_t *sums, const uint8_t *bytes, const uint8_t *secret,
                             size_t last_secret, packer *alongside) {
    __m512i products = _mm512_load_si512(sums);
    __m512i unkeyed = _mm512_setzero_si512();
    KWI_UNROLL
    for (size_t i = 0; i < STRIPES; i++) {
        if (alongside) {
            pack_one(alongside);
        }
        const size_t at = i + 1 < STRIPES ? i * XXH_SECRET_CONSUME_RATE : last_secret;
        const __m512i stripe = in_register(_mm512_loadu_si512(bytes + i * XXH_STRIPE_LEN));
        const __m512i keyed = _mm512_xor_si512(stripe, _mm512_loadu_si512(secret + at));
        const __m512i product = _mm512_mul_epu32(keyed, _mm512_srli_epi64(keyed, 32));
        products = in_register(_mm512_add_epi64(products, product));
        unkeyed = in_register(_mm512_add_epi64(unkeyed, stripe));
    }
    const __m512i swapped = _mm512_shuffle_epi32(unkeyed, _MM_PERM_BADC);
    _mm512_store_si512(sums, _mm512_add_epi64(products, swapped));
}

KWI_INLINE void take_round(uint64_t *sums, const uint8_t *bytes, const uint8_t *secret,
                           bool is_last, packer *rows) {
    const size_t last_secret =
        is_last ? LAST_STRIPE_SECRET : (STRIPES - 1) * XXH_SECRET_CONSUME_RATE;
    while (rows->next - bytes < LEAST_LEAD && rows->group < rows->group_count) {
        pack_up_to(rows, STRIPES);
    }
    if (rows->next - bytes < MOST_LEAD && rows->group + STRIPES <= rows->group_count) {
        take_stripes(sums, bytes, secret, last_secret, rows);
    } else {
        take_stripes(sums, bytes, secret, last_secret, NULL);
    }
    if (!is_last) {
        XXH3_scrambleAcc(sums, secret + SCRAMBLE_SECRET);
    }
}

// XXH3_64bits_withSeed of a block, which packing completes on the way.
KWI_INLINE uint64_t hash_block(const uint8_t *block, uint64_t seed, packer *rows) {
    _Alignas(__m512i) uint8_t secret[XXH_SECRET_DEFAULT_SIZE];
    _Alignas(__m512i) uint64_t sums[XXH_ACC_NB] = XXH3_INIT_ACC;
    XXH3_initCustomSecret(secret, seed);
    for (size_t at = 0; at < KWI_HASH_BLOCK; at += ROUND) {
        take_round(sums, block + at, secret, at + ROUND == KWI_HASH_BLOCK, rows);
    }
    return XXH3_mergeAccs(sums, secret + XXH_SECRET_MERGEACCS_START,
                          KWI_HASH_BLOCK * XXH_PRIME64_1);
}

static uint64_t pack_hashing(const kwi_hashed_pack *job) {
    packer rows = {.next = job->out,
                   .column = job->column,
                   .alive = job->alive,
                   .group_count = (size_t)job->words * KWI_WORD_BITS / KWI_PACK_LANES};
    uint64_t hash = job->hash;
    for (size_t i = 0; i < job->block_count; i++) {
        hash = hash_block(job->first_block + i * KWI_HASH_BLOCK, hash, &rows);
    }
    pack_up_to(&rows, SIZE_MAX);
    return hash;
}

void kwi_swarm_kernels_use_pack_hashing(kwi_swarm_kernels *kernels) {
    kernels->pack_hashing = pack_hashing;
}
#else
void kwi_swarm_kernels_use_pack_hashing(kwi_swarm_kernels *kernels) {
    (void)kernels;
}
#endif
