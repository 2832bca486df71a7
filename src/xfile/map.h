// A hash table from bytes to pointers, which keeps look-ups linear in files with many names.
#ifndef KOWAZA_XFILE_MAP_H
#define KOWAZA_XFILE_MAP_H

#include <kowaza/allocator.h>

// Bytes that belong to someone else, and need not end in a NUL.
typedef struct kwi_x_span {
    const char *bytes;
    size_t size;
} kwi_x_span;

typedef struct kwi_x_map {
    const kw_allocator *allocator;
    bool ignores_case;
    struct kwi_x_entry *entries;
    size_t count;
    size_t capacity; // 0 or a power of two
} kwi_x_map;

kwi_x_span kwi_x_span_of(const char *text);

// Compares ASCII letters without their case, whatever the locale.
bool kwi_x_same_word(kwi_x_span word, const char *text);

// NULL when the key is absent.
void *kwi_x_map_get(const kwi_x_map *map, kwi_x_span key);

// Makes room for one more key. False when out of memory.
bool kwi_x_map_reserve(kwi_x_map *map);

// Sets or replaces a value, after kwi_x_map_reserve. The key's bytes must outlive the map.
void kwi_x_map_set(kwi_x_map *map, kwi_x_span key, void *value);

void kwi_x_map_free(kwi_x_map *map);

#endif
