#include "xfile/map.h"

#include <string.h>

enum { FIRST_CAPACITY = 128 };

typedef struct kwi_x_entry {
    kwi_x_span key;
    void *value; // NULL in a free entry
} entry;

static uint8_t lower(char byte) {
    return (uint8_t)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static bool same_letters(const char *a, const char *b, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (lower(a[i]) != lower(b[i])) {
            return false;
        }
    }
    return true;
}

kwi_x_span kwi_x_span_of(const char *text) {
    return (kwi_x_span){text, strlen(text)};
}

bool kwi_x_same_word(kwi_x_span word, const char *text) {
    return strlen(text) == word.size && same_letters(word.bytes, text, word.size);
}

// Seeded by the table's address, so that a file cannot be made of names that collide.
static size_t hash_key(const kwi_x_map *map, kwi_x_span key) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    uint64_t hash = (uintptr_t)map->entries;
    for (size_t i = 0; i < key.size; i++) {
        const uint8_t byte = map->ignores_case ? lower(key.bytes[i]) : (uint8_t)key.bytes[i];
        hash = (hash ^ byte) * golden_ratio;
        hash ^= hash >> 32;
    }
    return (size_t)hash;
}

static bool same_key(const kwi_x_map *map, kwi_x_span a, kwi_x_span b) {
    if (a.size != b.size) {
        return false;
    }
    return map->ignores_case ? same_letters(a.bytes, b.bytes, a.size)
                             : memcmp(a.bytes, b.bytes, a.size) == 0;
}

// The key's entry, or the free one where it belongs.
static entry *locate(const kwi_x_map *map, kwi_x_span key) {
    const size_t mask = map->capacity - 1;
    size_t index = hash_key(map, key) & mask;
    while (map->entries[index].value && !same_key(map, map->entries[index].key, key)) {
        index = (index + 1) & mask;
    }
    return &map->entries[index];
}

void *kwi_x_map_get(const kwi_x_map *map, kwi_x_span key) {
    return map->entries ? locate(map, key)->value : NULL;
}

bool kwi_x_map_reserve(kwi_x_map *map) {
    if (map->count < map->capacity / 2) {
        return true;
    }
    kwi_x_map grown = *map;
    grown.capacity = map->capacity > 0 ? map->capacity * 2 : FIRST_CAPACITY;
    grown.entries = KW_NEW(map->allocator, entry, grown.capacity);
    if (!grown.entries) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].value) {
            *locate(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    kwi_x_map_free(map);
    *map = grown;
    return true;
}

void kwi_x_map_set(kwi_x_map *map, kwi_x_span key, void *value) {
    entry *place = locate(map, key);
    if (!place->value) {
        map->count++;
    }
    *place = (entry){key, value};
}

void kwi_x_map_free(kwi_x_map *map) {
    kw_free(map->allocator, map->entries);
}
