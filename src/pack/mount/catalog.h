// A list of named files that can be sorted and searched by key.
#ifndef KOWAZA_PACK_MOUNT_CATALOG_H
#define KOWAZA_PACK_MOUNT_CATALOG_H

#include <kowaza/vfs.h>

typedef struct kwi_item {
    char *key; // one block holds all three strings
    const char *name;
    const char *path;  // on the disk; "" when it has none
    uint64_t order;    // how many items were added before it
    uint64_t number;   // its owner's, such as the index in a ZIP
    const char *fault; // why the file cannot be read although it is listed, or NULL
    kw_vfs_info info;
} kwi_item;

// The zero value, with an allocator, is empty.
typedef struct kwi_catalog {
    const kw_allocator *allocator;
    kwi_item *items;
    size_t count;
    size_t capacity;
} kwi_catalog;

// Copies the strings. The item is valid until the next is added; NULL when out of memory.
kwi_item *kwi_catalog_add(kwi_catalog *catalog, const char *key, const char *name, const char *path,
                          kw_error *error);

// By key. Of items with one key, the last added comes first.
void kwi_catalog_sort(kwi_catalog *catalog);

// The first item with that key in a sorted catalog, or NULL.
kwi_item *kwi_catalog_find(const kwi_catalog *catalog, const char *key);

// Whether the item after `item` has the same key.
bool kwi_catalog_has_twin(const kwi_catalog *catalog, const kwi_item *item);

// Whether a sorted catalog has an item below the folder `key`.
bool kwi_catalog_has_folder(const kwi_catalog *catalog, const char *key);

// Keeps only the first item of each key in a sorted catalog.
void kwi_catalog_drop_twins(kwi_catalog *catalog);

// Leaves it empty.
void kwi_catalog_free(kwi_catalog *catalog);

static inline bool kwi_out_of_memory(kw_error *error) {
    kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    return false;
}

#endif
