#include "world/core/sparse_set.h"

bool kwi_set_create(kwi_sparse_set *set, const kw_allocator *allocator, uint32_t capacity) {
    const uint32_t count = kwi_bitset_words(capacity);
    uint64_t *words = KW_NEW(allocator, uint64_t, count + kwi_bitset_words(count));
    *set = (kwi_sparse_set){words, words ? words + count : NULL, count, 0};
    return words != NULL;
}

void kwi_set_destroy(kwi_sparse_set *set, const kw_allocator *allocator) {
    kw_free(allocator, set->words);
}

void kwi_set_empty(kwi_sparse_set *set) {
    for (uint32_t i = 0; set->count > 0 && i < kwi_bitset_words(set->word_count); i++) {
        for (uint64_t rest = set->used_words[i]; rest != 0; rest &= rest - 1) {
            set->words[i * KWI_WORD_BITS + kwi_lowest_bit(rest)] = 0;
        }
        set->used_words[i] = 0;
    }
    set->count = 0;
}
