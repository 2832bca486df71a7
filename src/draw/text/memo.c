#include "draw/text/memo.h"

enum { FIRST_CAPACITY = 256 };

static bool grow(kwi_memo_table *table, const kw_allocator *allocator) {
    const uint32_t capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY;
    const kwi_memo_table grown = {KW_NEW(allocator, kwi_memo, capacity), table->count, capacity};
    if (!grown.entries) {
        return false;
    }
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (table->entries[i].key) {
            *kwi_memo_probe(&grown, table->entries[i].key) = table->entries[i];
        }
    }
    kw_free(allocator, table->entries);
    *table = grown;
    return true;
}

bool kwi_memo_add(kwi_memo_table *table, const kw_allocator *allocator, kwi_memo memo) {
    if (table->count >= table->capacity / 2 && !grow(table, allocator)) {
        return false;
    }
    *kwi_memo_probe(table, memo.key) = memo;
    table->count++;
    return true;
}

void kwi_memo_clear(kwi_memo_table *table, const kw_allocator *allocator) {
    kw_free(allocator, table->entries);
    *table = (kwi_memo_table){0};
}
