// The table of loaded assets.
#ifndef KOWAZA_ASSET_ASSETS_H
#define KOWAZA_ASSET_ASSETS_H

#include <kowaza/asset.h>
#include <kowaza/pool.h>
#include <kowaza/system.h>
#include <kowaza/vfs.h>

enum { KWI_LOOKS_PER_POLL = 4 };

// What makes two loads the same asset.
typedef struct kwi_asset_key {
    const kw_asset_type *type;
    const char *canonical;
    const void *options;
} kwi_asset_key;

typedef struct kwi_asset_entry {
    kwi_asset_key key; // its options, its canonical name and `name` lie in `storage`
    const char *name;
    void *storage;
    void *data; // NULL until the first load has ended
    kw_asset next_in_bucket;
    uint64_t holds;
    uint64_t stamp;      // of the file when it was last read, whether it loaded or not
    uint64_t seen_stamp; // of the file at the last look
    uint32_t version;
    bool loading;
} kwi_asset_entry;

struct kw_assets {
    kw_assets_desc desc;
    kw_pool *entries; // NULL once destroyed
    kw_asset *buckets;
    size_t bucket_count; // a power of two
    uint64_t version;
    size_t owners; // the creator and each hold in a scope: the last of them frees this struct
    kw_asset poll_cursor;
    kw_asset changing[KWI_LOOKS_PER_POLL]; // what the last poll saw change
};

// NULL for a null or stale handle.
kwi_asset_entry *kwi_asset_get(const kw_assets *assets, kw_asset asset);

void kwi_assets_report(const kw_assets *assets, const kw_error *problem);

// Reads an entry's file and replaces its data. On failure the data stays.
bool kwi_asset_read(kw_assets *assets, kwi_asset_entry *entry, kw_error *error);

// Describes a file. The message for a missing one names the nearest match.
bool kwi_asset_find_file(kw_vfs *vfs, const char *name, kw_vfs_info *info, kw_error *error);

// The stamp of a file, or 0 when it is missing.
uint64_t kwi_asset_stamp(const kw_assets *assets, const char *name);

#endif
