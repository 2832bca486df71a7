// Sets of small numbers, as arrays of 64-bit words.
#ifndef KOWAZA_WORLD_CORE_BITSET_H
#define KOWAZA_WORLD_CORE_BITSET_H

#include "base/bits.h"

enum { KWI_WORD_BITS = 64 };

static inline uint32_t kwi_bitset_words(uint32_t bits) {
    return (bits + KWI_WORD_BITS - 1) / KWI_WORD_BITS;
}

static inline bool kwi_bitset_has(const uint64_t *set, uint32_t bit) {
    return (set[bit / KWI_WORD_BITS] >> (bit % KWI_WORD_BITS) & 1) != 0;
}

static inline void kwi_bitset_add(uint64_t *set, uint32_t bit) {
    set[bit / KWI_WORD_BITS] |= UINT64_C(1) << (bit % KWI_WORD_BITS);
}

static inline void kwi_bitset_remove(uint64_t *set, uint32_t bit) {
    set[bit / KWI_WORD_BITS] &= ~(UINT64_C(1) << (bit % KWI_WORD_BITS));
}

// The bits of the word that holds `begin`, from there up to `end`, which is above it.
static inline uint64_t kwi_bitset_span(uint32_t begin, uint32_t end) {
    const uint32_t word_start = begin - begin % KWI_WORD_BITS;
    const uint64_t from_begin = UINT64_MAX << (begin - word_start);
    if (end - word_start >= KWI_WORD_BITS) {
        return from_begin;
    }
    return from_begin & ~(UINT64_MAX << (end - word_start));
}

static inline uint32_t kwi_bitset_next_word(uint32_t bit) {
    return (bit / KWI_WORD_BITS + 1) * KWI_WORD_BITS;
}

// The first bit in [begin, end) whose value is `wanted`, or `end`.
static inline uint32_t kwi_bitset_find(const uint64_t *set, uint32_t begin, uint32_t end,
                                       bool wanted) {
    for (uint32_t bit = begin; bit < end; bit = kwi_bitset_next_word(bit)) {
        const uint64_t word = wanted ? set[bit / KWI_WORD_BITS] : ~set[bit / KWI_WORD_BITS];
        const uint64_t from_bit = word >> (bit % KWI_WORD_BITS);
        if (from_bit != 0) {
            const uint32_t found = bit + kwi_lowest_bit(from_bit);
            return found < end ? found : end;
        }
    }
    return end;
}

static inline uint32_t kwi_bitset_count(const uint64_t *set, uint32_t begin, uint32_t end) {
    if (begin >= end) {
        return 0;
    }
    const uint32_t last = end - 1;
    uint32_t count = 0;
    uint64_t wanted = UINT64_MAX << (begin % KWI_WORD_BITS);
    for (size_t word = begin / KWI_WORD_BITS; word < last / KWI_WORD_BITS; word++) {
        count += kwi_count_bits(set[word] & wanted);
        wanted = UINT64_MAX;
    }
    wanted &= UINT64_MAX >> (KWI_WORD_BITS - 1 - last % KWI_WORD_BITS);
    return count + kwi_count_bits(set[last / KWI_WORD_BITS] & wanted);
}

static inline void kwi_bitset_fill(uint64_t *set, uint32_t begin, uint32_t end, bool value) {
    for (uint32_t bit = begin; bit < end; bit = kwi_bitset_next_word(bit)) {
        uint64_t *word = &set[bit / KWI_WORD_BITS];
        *word = value ? *word | kwi_bitset_span(bit, end) : *word & ~kwi_bitset_span(bit, end);
    }
}

#endif
