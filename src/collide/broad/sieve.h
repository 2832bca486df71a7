// A sieve finds which of a few bodies lie near each of many circles.
//
// Each axis is cut into strips. For each strip, one set has the bodies that start in or before it
// and another those that end in or after it. What a box may touch is the intersection of four sets.
#ifndef KOWAZA_BROAD_SIEVE_H
#define KOWAZA_BROAD_SIEVE_H

#include "columns.h"

enum {
    KWI_SIEVE_WORDS = 4,
    KWI_BLOCK_BODIES = 64 * KWI_SIEVE_WORDS,
    KWI_SIEVE_BLOCKS = 4,
    KWI_SIEVE_BODIES = KWI_SIEVE_BLOCKS * KWI_BLOCK_BODIES,
    KWI_SIEVE_STRIPS = 128,
    KWI_SIEVE_BATCH = 256, // circles at a time, shared among the blocks
};

typedef struct kwi_body_set {
    uint64_t words[KWI_SIEVE_WORDS];
} kwi_body_set;

typedef struct kwi_strips {
    float origin, scale; // both finite, and the scale is above 0
} kwi_strips;

typedef struct kwi_sieve_axis {
    kwi_body_set started[KWI_SIEVE_STRIPS];
    kwi_body_set unfinished[KWI_SIEVE_STRIPS];
} kwi_sieve_axis;

typedef struct kwi_sieve_block {
    kwi_sieve_axis x, y;
} kwi_sieve_block;

typedef struct kwi_sieve {
    kwi_sieve_block *blocks; // 2^block_bits of them, each for KWI_BLOCK_BODIES bodies
    uint32_t block_bits;
    kwi_strips x_strips, y_strips;
} kwi_sieve;

// What passed the sieve in one batch.
typedef struct kwi_sifted {
    kwi_body_set sets[KWI_SIEVE_BATCH]; // for each circle, one for each block
    // The words of those sets that are not empty, as set * KWI_SIEVE_WORDS + word.
    uint32_t words[KWI_SIEVE_BATCH * KWI_SIEVE_WORDS + KWI_PADDING];
} kwi_sifted;

// The outer strips reach to infinity.
static inline int32_t kwi_strip_of(kwi_strips strips, float place) {
    return (int32_t)kw_clamp((place - strips.origin) * strips.scale, 0, KWI_SIEVE_STRIPS - 1);
}

#endif
