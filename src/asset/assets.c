// Finding, sharing and counting assets.
#include "asset/assets.h"

#include "base/hash.h"

#include <kowaza/vfs.h>

#include <stdio.h>
#include <string.h>

enum { FIRST_BUCKET_COUNT = 64 };

typedef struct scoped_hold {
    kw_assets *assets;
    kw_asset asset;
} scoped_hold;

kwi_asset_entry *kwi_asset_get(const kw_assets *assets, kw_asset asset) {
    return assets->entries ? kw_pool_get(assets->entries, (kw_handle){asset.bits}) : NULL;
}

void kwi_assets_report(const kw_assets *assets, const kw_error *problem) {
    if (assets->desc.report) {
        assets->desc.report(assets->desc.report_context, problem);
    } else {
        fprintf(stderr, "kowaza: %s\n", problem->message);
    }
}

static void drop_owner(kw_assets *assets) {
    if (--assets->owners == 0) {
        kw_free(assets->desc.allocator, assets);
    }
}

kw_assets *kw_assets_create(const kw_assets_desc *desc, kw_error *error) {
    KW_ASSERT(desc && desc->vfs, "kw_assets_create needs a vfs");
    kw_assets *assets = KW_NEW(desc->allocator, kw_assets, 1);
    kw_asset *buckets = KW_NEW(desc->allocator, kw_asset, FIRST_BUCKET_COUNT);
    kw_pool *entries = kw_pool_create(
        &(kw_pool_desc){.item_size = sizeof(kwi_asset_entry), .allocator = desc->allocator});
    if (!assets || !buckets || !entries) {
        kw_pool_destroy(entries);
        kw_free(desc->allocator, buckets);
        kw_free(desc->allocator, assets);
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *assets = (kw_assets){.desc = *desc,
                          .entries = entries,
                          .buckets = buckets,
                          .bucket_count = FIRST_BUCKET_COUNT,
                          .owners = 1};
    return assets;
}

static kw_asset *bucket_of(const kw_assets *assets, const char *canonical) {
    const uint64_t hash = kwi_hash(canonical, strlen(canonical), 0);
    return &assets->buckets[hash & (assets->bucket_count - 1)];
}

static void link_entry(kw_assets *assets, kw_asset asset) {
    kwi_asset_entry *entry = kwi_asset_get(assets, asset);
    kw_asset *bucket = bucket_of(assets, entry->key.canonical);
    entry->next_in_bucket = *bucket;
    *bucket = asset;
}

// With no memory for more buckets the chains only get longer.
static void grow_buckets(kw_assets *assets) {
    kw_asset *buckets = KW_NEW(assets->desc.allocator, kw_asset, assets->bucket_count * 2);
    if (!buckets) {
        return;
    }
    kw_free(assets->desc.allocator, assets->buckets);
    assets->buckets = buckets;
    assets->bucket_count *= 2;
    for (kw_asset each = {0}; (each = kw_assets_next(assets, each)).bits;) {
        link_entry(assets, each);
    }
}

static bool same_file_and_type(const kwi_asset_key *a, const kwi_asset_key *b) {
    return a->type == b->type && strcmp(a->canonical, b->canonical) == 0;
}

static bool same_options(const kwi_asset_key *stored, const uint8_t *options) {
    const uint8_t *bytes = stored->options;
    for (size_t i = 0; i < stored->type->options_size; i++) {
        if (bytes[i] != (options ? options[i] : 0)) {
            return false;
        }
    }
    return true;
}

static kw_asset find_entry(const kw_assets *assets, const kwi_asset_key *key) {
    kw_asset asset = *bucket_of(assets, key->canonical);
    while (asset.bits) {
        const kwi_asset_entry *entry = kwi_asset_get(assets, asset);
        if (same_file_and_type(&entry->key, key) && same_options(&entry->key, key->options)) {
            break;
        }
        asset = entry->next_in_bucket;
    }
    return asset;
}

// Adds an entry with no data and no holds. Null when out of memory.
static kw_asset add_entry(kw_assets *assets, const kwi_asset_key *key, const char *name) {
    if (kw_pool_count(assets->entries) >= assets->bucket_count) {
        grow_buckets(assets);
    }
    const size_t options_size = key->type->options_size;
    const size_t canonical_size = strlen(key->canonical) + 1;
    const size_t name_size = strlen(name) + 1;
    char *storage = KW_NEW(assets->desc.allocator, char, options_size + canonical_size + name_size);
    const kw_asset asset = {storage ? kw_pool_add(assets->entries).bits : 0};
    if (!asset.bits) {
        kw_free(assets->desc.allocator, storage);
        return asset;
    }
    if (key->options) {
        memcpy(storage, key->options, options_size);
    }
    kwi_asset_entry *entry = kwi_asset_get(assets, asset);
    entry->storage = storage;
    entry->key.type = key->type;
    entry->key.options = storage;
    entry->key.canonical = memcpy(storage + options_size, key->canonical, canonical_size);
    entry->name = memcpy(storage + options_size + canonical_size, name, name_size);
    link_entry(assets, asset);
    return asset;
}

static void remove_entry(kw_assets *assets, kw_asset asset) {
    const kwi_asset_entry entry = *kwi_asset_get(assets, asset);
    kw_asset *link = bucket_of(assets, entry.key.canonical);
    while (link->bits != asset.bits) {
        link = &kwi_asset_get(assets, *link)->next_in_bucket;
    }
    *link = entry.next_in_bucket;
    kw_pool_remove(assets->entries, (kw_handle){asset.bits});
    kw_free(assets->desc.allocator, entry.storage);
    // This comes last, because it may release other assets.
    if (entry.data) {
        assets->version++;
        entry.key.type->free(entry.data, assets->desc.allocator);
    }
}

size_t kw_assets_destroy(kw_assets *assets) {
    if (!assets) {
        return 0;
    }
    const size_t held = kw_pool_count(assets->entries);
    for (kw_asset each = {0}; (each = kw_assets_next(assets, each)).bits;) {
        const kwi_asset_entry *entry = kwi_asset_get(assets, each);
        kw_error problem;
        kw_error_set(&problem, KW_ERROR_BUSY, "%s: this %s was never released (%llu %s)",
                     entry->name, entry->key.type->name, (unsigned long long)entry->holds,
                     entry->holds == 1 ? "hold" : "holds");
        kwi_assets_report(assets, &problem);
    }
    for (kw_asset each = {0}; (each = kw_assets_next(assets, each)).bits;) {
        remove_entry(assets, each);
    }
    kw_pool_destroy(assets->entries);
    kw_free(assets->desc.allocator, assets->buckets);
    assets->entries = NULL;
    drop_owner(assets);
    return held;
}

uint64_t kw_assets_version(const kw_assets *assets) {
    return assets->version;
}

kw_asset kw_assets_next(const kw_assets *assets, kw_asset asset) {
    return (kw_asset){kw_pool_next(assets->entries, (kw_handle){asset.bits}).bits};
}

static void release_scoped_hold(void *bytes) {
    const scoped_hold *hold = bytes;
    kw_asset_release(hold->assets, hold->asset);
    drop_owner(hold->assets);
}

static bool give_to_scope(kw_assets *assets, kw_asset asset, kw_scope *scope) {
    scoped_hold *hold = kw_scope_alloc(scope, sizeof *hold, release_scoped_hold);
    if (hold) {
        *hold = (scoped_hold){assets, asset};
        assets->owners++;
    }
    return hold != NULL;
}

static kw_asset find_or_load(kw_assets *assets, const kwi_asset_key *key, const char *name,
                             kw_error *error) {
    kw_asset asset = find_entry(assets, key);
    if (asset.bits && kwi_asset_get(assets, asset)->loading) {
        kw_error_set(error, KW_ERROR_INVALID, "%s: depends on itself", name);
        return (kw_asset){0};
    }
    if (asset.bits) {
        return asset;
    }
    asset = add_entry(assets, key, name);
    if (!asset.bits) {
        kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", name);
    } else if (!kwi_asset_read(assets, kwi_asset_get(assets, asset), error)) {
        remove_entry(assets, asset);
        return (kw_asset){0};
    }
    return asset;
}

kw_asset kw_asset_load(kw_assets *assets, const kw_asset_type *type, const char *name,
                       const kw_asset_desc *desc, kw_error *error) {
    KW_ASSERT(type && type->name && type->load && type->free,
              "an asset type needs a name, load and free");
    KW_ASSERT(name, "an asset needs a name");
    char canonical[KW_NAME_SIZE];
    if (!kw_name_canonical(name, canonical, error)) {
        return (kw_asset){0};
    }
    const kwi_asset_key key = {type, canonical, desc ? desc->options : NULL};
    const kw_asset asset = find_or_load(assets, &key, name, error);
    if (kw_asset_retain(assets, asset) && desc && desc->scope &&
        !give_to_scope(assets, asset, desc->scope)) {
        kw_asset_release(assets, asset);
        kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", name);
        return (kw_asset){0};
    }
    return asset;
}

bool kw_asset_retain(kw_assets *assets, kw_asset asset) {
    kwi_asset_entry *entry = kwi_asset_get(assets, asset);
    if (entry) {
        entry->holds++;
    }
    return entry != NULL;
}

void kw_asset_release(kw_assets *assets, kw_asset asset) {
    kwi_asset_entry *entry = kwi_asset_get(assets, asset);
    if (entry && --entry->holds == 0) {
        remove_entry(assets, asset);
    }
}

void *kw_asset_data(const kw_assets *assets, kw_asset asset, const kw_asset_type *type) {
    const kwi_asset_entry *entry = kwi_asset_get(assets, asset);
    return entry && entry->key.type == type ? entry->data : NULL;
}

uint32_t kw_asset_version(const kw_assets *assets, kw_asset asset) {
    const kwi_asset_entry *entry = kwi_asset_get(assets, asset);
    return entry ? entry->version : 0;
}

const char *kw_asset_name(const kw_assets *assets, kw_asset asset) {
    const kwi_asset_entry *entry = kwi_asset_get(assets, asset);
    return entry ? entry->name : NULL;
}
