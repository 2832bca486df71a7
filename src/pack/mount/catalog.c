#include "pack/mount/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

static bool make_room(kwi_catalog *catalog) {
    if (catalog->count < catalog->capacity) {
        return true;
    }
    const size_t capacity = catalog->capacity > 0 ? 2 * catalog->capacity : FIRST_CAPACITY;
    kwi_item *items = KW_RESIZE(catalog->allocator, catalog->items, kwi_item, capacity);
    if (!items) {
        return false;
    }
    catalog->items = items;
    catalog->capacity = capacity;
    return true;
}

kwi_item *kwi_catalog_add(kwi_catalog *catalog, const char *key, const char *name, const char *path,
                          kw_error *error) {
    const size_t key_size = strlen(key) + 1;
    const size_t name_size = strlen(name) + 1;
    const size_t path_size = strlen(path) + 1;
    char *text =
        make_room(catalog) ? KW_ALLOC(catalog->allocator, key_size + name_size + path_size) : NULL;
    if (!text) {
        kwi_out_of_memory(error);
        return NULL;
    }
    kwi_item *item = &catalog->items[catalog->count];
    *item = (kwi_item){.key = memcpy(text, key, key_size),
                       .name = memcpy(text + key_size, name, name_size),
                       .path = memcpy(text + key_size + name_size, path, path_size),
                       .order = catalog->count};
    catalog->count++;
    return item;
}

static int compare_items(const void *left, const void *right) {
    const kwi_item *a = left;
    const kwi_item *b = right;
    const int by_key = strcmp(a->key, b->key);
    return by_key != 0 ? by_key : (a->order < b->order) - (a->order > b->order);
}

void kwi_catalog_sort(kwi_catalog *catalog) {
    if (catalog->count > 1) {
        qsort(catalog->items, catalog->count, sizeof *catalog->items, compare_items);
    }
}

// The index of the first item whose key is not before `key`.
static size_t find_place(const kwi_catalog *catalog, const char *key) {
    size_t low = 0;
    size_t high = catalog->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(catalog->items[middle].key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

kwi_item *kwi_catalog_find(const kwi_catalog *catalog, const char *key) {
    const size_t low = find_place(catalog, key);
    const bool found = low < catalog->count && strcmp(catalog->items[low].key, key) == 0;
    return found ? &catalog->items[low] : NULL;
}

bool kwi_catalog_has_twin(const kwi_catalog *catalog, const kwi_item *item) {
    return item + 1 < catalog->items + catalog->count && strcmp(item[0].key, item[1].key) == 0;
}

bool kwi_catalog_has_folder(const kwi_catalog *catalog, const char *key) {
    char start[KW_NAME_SIZE + 1];
    snprintf(start, sizeof start, "%s/", key);
    const size_t first = find_place(catalog, start);
    return first < catalog->count && strncmp(catalog->items[first].key, start, strlen(start)) == 0;
}

void kwi_catalog_drop_twins(kwi_catalog *catalog) {
    size_t kept = 0;
    for (size_t i = 0; i < catalog->count; i++) {
        if (kept > 0 && strcmp(catalog->items[kept - 1].key, catalog->items[i].key) == 0) {
            kw_free(catalog->allocator, catalog->items[i].key);
        } else {
            catalog->items[kept++] = catalog->items[i];
        }
    }
    catalog->count = kept;
}

void kwi_catalog_free(kwi_catalog *catalog) {
    for (size_t i = 0; i < catalog->count; i++) {
        kw_free(catalog->allocator, catalog->items[i].key);
    }
    kw_free(catalog->allocator, catalog->items);
    *catalog = (kwi_catalog){.allocator = catalog->allocator};
}
