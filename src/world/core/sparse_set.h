// A set of numbers below a capacity, which is quick to go through and to empty when it has few.
// It is a bitset with a second one over it, which has a bit for each word that is not 0.
#ifndef KOWAZA_WORLD_CORE_SPARSE_SET_H
#define KOWAZA_WORLD_CORE_SPARSE_SET_H

#include <kowaza/allocator.h>

#include "world/core/bitset.h"

typedef struct kwi_sparse_set {
    uint64_t *words;
    uint64_t *used_words;
    uint32_t word_count;
    uint32_t count;
} kwi_sparse_set;

#define KWI_SET_END UINT32_MAX

// False when out of memory.
bool kwi_set_create(kwi_sparse_set *set, const kw_allocator *allocator, uint32_t capacity);
void kwi_set_destroy(kwi_sparse_set *set, const kw_allocator *allocator);
void kwi_set_empty(kwi_sparse_set *set);

static inline void kwi_set_add(kwi_sparse_set *set, uint32_t number) {
    set->count += !kwi_bitset_has(set->words, number);
    kwi_bitset_add(set->words, number);
    kwi_bitset_add(set->used_words, number / KWI_WORD_BITS);
}

// The number must be in the set.
static inline void kwi_set_remove(kwi_sparse_set *set, uint32_t number) {
    set->count--;
    kwi_bitset_remove(set->words, number);
    if (set->words[number / KWI_WORD_BITS] == 0) {
        kwi_bitset_remove(set->used_words, number / KWI_WORD_BITS);
    }
}

// The lowest number in the set that is not below `from`, or KWI_SET_END.
static inline uint32_t kwi_set_next(const kwi_sparse_set *set, uint32_t from) {
    uint32_t word = from / KWI_WORD_BITS;
    if (word >= set->word_count) {
        return KWI_SET_END;
    }
    const uint64_t rest = set->words[word] >> (from % KWI_WORD_BITS);
    if (rest != 0) {
        return from + kwi_lowest_bit(rest);
    }
    word = kwi_bitset_find(set->used_words, word + 1, set->word_count, true);
    return word < set->word_count ? word * KWI_WORD_BITS + kwi_lowest_bit(set->words[word])
                                  : KWI_SET_END;
}

#define KWI_FOR_EACH_IN_SET(number, set)                                                           \
    for (uint32_t number = kwi_set_next(set, 0); (number) != KWI_SET_END;                          \
         (number) = kwi_set_next(set, (number) + 1))

#endif
