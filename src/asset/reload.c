// Reading an asset's file, at first and whenever it changes.
#include "asset/assets.h"

#include <kowaza/vfs.h>

uint64_t kwi_asset_stamp(const kw_assets *assets, const char *name) {
    kw_vfs_info info;
    return kw_vfs_get_info(assets->desc.vfs, name, &info, NULL) ? info.stamp : 0;
}

bool kwi_asset_find_file(kw_vfs *vfs, const char *name, kw_vfs_info *info, kw_error *error) {
    kw_error cause;
    if (kw_vfs_get_info(vfs, name, info, &cause)) {
        return true;
    }
    char nearest[KW_NAME_SIZE];
    if (cause.code == KW_ERROR_NOT_FOUND && kw_vfs_suggest(vfs, name, nearest)) {
        return kw_error_set(error, cause.code, "%s: no such asset; did you mean %s?", name,
                            nearest);
    }
    return kw_error_set(error, cause.code, "%s", cause.message);
}

static void *run_loader(kw_assets *assets, kwi_asset_entry *entry, const kw_buffer *file,
                        kw_error *error) {
    const kw_asset_type *type = entry->key.type;
    const uint8_t *bytes = file->data ? file->data : (const uint8_t *)"";
    const kw_asset_source source = {.name = entry->name,
                                    .bytes = type->streamed ? NULL : bytes,
                                    .size = file->size,
                                    .options = entry->key.options,
                                    .assets = assets,
                                    .vfs = assets->desc.vfs,
                                    .allocator = assets->desc.allocator,
                                    .context = type->context};
    kw_error cause;
    kw_error_set(&cause, KW_ERROR_FORMAT, "not a valid %s", type->name);
    entry->loading = true;
    void *data = type->load(&source, &cause);
    entry->loading = false;
    if (!data) {
        kw_error_set(error, cause.code, "%s: %s", entry->name, cause.message);
    }
    return data;
}

bool kwi_asset_read(kw_assets *assets, kwi_asset_entry *entry, kw_error *error) {
    // The stamp is taken first, so that a write during the read shows at the next look.
    kw_vfs_info info;
    const bool found = kwi_asset_find_file(assets->desc.vfs, entry->name, &info, error);
    entry->stamp = entry->seen_stamp = found ? info.stamp : 0;

    const kw_asset_type *type = entry->key.type;
    kw_buffer file = {.allocator = assets->desc.allocator};
    void *data = NULL;
    if (found && (type->streamed || kw_vfs_read(assets->desc.vfs, entry->name, &file, error))) {
        data = run_loader(assets, entry, &file, error);
    }
    kw_buffer_free(&file);
    if (!data) {
        return false;
    }
    void *old = entry->data;
    entry->data = data;
    entry->version++;
    if (old) {
        assets->version++;
        type->free(old, assets->desc.allocator);
    }
    return true;
}

bool kw_asset_reload(kw_assets *assets, kw_asset asset, kw_error *error) {
    kwi_asset_entry *entry = kwi_asset_get(assets, asset);
    if (!entry) {
        return kw_error_set(error, KW_ERROR_INVALID, "the asset's handle is null or stale");
    }
    KW_ASSERT(!entry->loading, "an asset cannot be reloaded by its own loader");
    return kwi_asset_read(assets, entry, error);
}

// Whether the file is not as it was at the last look.
static bool look_at(const kw_assets *assets, kwi_asset_entry *entry) {
    const uint64_t before = entry->seen_stamp;
    entry->seen_stamp = kwi_asset_stamp(assets, entry->name);
    return entry->seen_stamp != before;
}

static bool reload_or_report(kw_assets *assets, kwi_asset_entry *entry) {
    const uint64_t old_stamp = entry->stamp;
    kw_error problem;
    if (kwi_asset_read(assets, entry, &problem)) {
        return true;
    }
    if (problem.code == KW_ERROR_BUSY) {
        entry->stamp = old_stamp; // an editor still holds it: try again in its next turn
    } else {
        kw_error_prefix(&problem, "keeping the old %s", entry->key.type->name);
        kwi_assets_report(assets, &problem);
    }
    return false;
}

static int32_t reload_settled(kw_assets *assets) {
    int32_t reloaded = 0;
    for (size_t i = 0; i < KW_COUNT(assets->changing); i++) {
        kwi_asset_entry *entry = kwi_asset_get(assets, assets->changing[i]);
        assets->changing[i] = (kw_asset){0};
        if (entry && !look_at(assets, entry) && entry->seen_stamp != entry->stamp) {
            reloaded += reload_or_report(assets, entry);
        }
    }
    return reloaded;
}

static void look_at_next_few(kw_assets *assets) {
    const uint32_t count = kw_pool_count(assets->entries);
    for (uint32_t i = 0; i < KWI_LOOKS_PER_POLL && i < count; i++) {
        assets->poll_cursor = kw_assets_next(assets, assets->poll_cursor);
        if (!assets->poll_cursor.bits) {
            assets->poll_cursor = kw_assets_next(assets, assets->poll_cursor); // starts over
        }
        kwi_asset_entry *entry = kwi_asset_get(assets, assets->poll_cursor);
        look_at(assets, entry);
        if (entry->seen_stamp != entry->stamp) {
            assets->changing[i] = assets->poll_cursor;
        }
    }
}

int32_t kw_assets_poll(kw_assets *assets) {
    const int32_t reloaded = reload_settled(assets);
    look_at_next_few(assets);
    return reloaded;
}
