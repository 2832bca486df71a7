// A hash table from numbers to numbers, in which a face remembers what it has looked up.
#ifndef KOWAZA_DRAW_MEMO_H
#define KOWAZA_DRAW_MEMO_H

#include <kowaza/allocator.h>

typedef struct kwi_memo {
    uint64_t key; // 0 in an unused entry
    int32_t first, second;
} kwi_memo;

// The zero value is empty. It is kept at most half full.
typedef struct kwi_memo_table {
    kwi_memo *entries;
    uint32_t count, capacity;
} kwi_memo_table;

// The entry that has `key`, or else the unused one where it belongs. The table must have entries.
static inline kwi_memo *kwi_memo_probe(const kwi_memo_table *table, uint64_t key) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    uint32_t index = (uint32_t)((key * golden_ratio >> 32) * table->capacity >> 32);
    while (table->entries[index].key != key && table->entries[index].key != 0) {
        index = (index + 1) & (table->capacity - 1);
    }
    return &table->entries[index];
}

// NULL when the key is not there. The result is valid until the table next changes.
static inline const kwi_memo *kwi_memo_find(const kwi_memo_table *table, uint64_t key) {
    const kwi_memo *entry = table->count ? kwi_memo_probe(table, key) : NULL;
    return entry && entry->key ? entry : NULL;
}

// Adds an entry whose key is not 0 and not there yet. False when out of memory.
bool kwi_memo_add(kwi_memo_table *table, const kw_allocator *allocator, kwi_memo memo);

// Frees the memory, and leaves the table empty.
void kwi_memo_clear(kwi_memo_table *table, const kw_allocator *allocator);

#endif
