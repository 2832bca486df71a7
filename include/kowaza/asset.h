// Files turned into things that a game uses, shared by name and counted.
//
// Images are in <kowaza/image.h> and sounds in <kowaza/audio.h>. Their handles wrap a kw_asset, so
// the functions here serve them too: `kw_asset_release(assets, image.asset)`.
// Use a kw_assets from one thread at a time.
#ifndef KOWAZA_ASSET_H
#define KOWAZA_ASSET_H

#include <kowaza/error.h>
#include <kowaza/scope.h>

KW_BEGIN_DECLS

typedef struct kw_vfs kw_vfs;
typedef struct kw_assets kw_assets;

// Zero is null. A handle is stale after its last release; null and stale handles are safe.
typedef struct kw_asset {
    uint64_t bits;
} kw_asset;

typedef struct kw_assets_desc {
    kw_vfs *vfs; // required; it must outlive the assets
    // Hears of trouble that has no caller to go to: a changed file that will not load, and what is
    // still held at the end. NULL prints a line to standard error.
    void (*report)(void *context, const kw_error *problem);
    void *report_context;
    const kw_allocator *allocator;
} kw_assets_desc;

// NULL when out of memory.
KW_API kw_assets *kw_assets_create(const kw_assets_desc *desc, kw_error *error);

// Reports by name each asset that is still held, and frees it. Returns how many there were.
// A scope that holds some of them may still be closed afterwards. NULL is ignored.
KW_API size_t kw_assets_destroy(kw_assets *assets);

// Reloads assets whose files have changed, and returns how many. A file that will not load is
// reported once, and its old contents stay. Call it every frame: it looks at only a few files each
// time, in turn, and reloads one once it has stopped changing between two looks.
KW_API int32_t kw_assets_poll(kw_assets *assets);

// Grows whenever any asset is reloaded or freed. While it stands still, what was made from assets
// (textures, say) is up to date, and no kw_asset_version needs a look.
KW_API uint64_t kw_assets_version(const kw_assets *assets);

// The live asset after `asset`, or the first for a null one. Null at the end.
KW_API kw_asset kw_assets_next(const kw_assets *assets, kw_asset asset);

// What a type's `load` is given. The pointers to bytes, name and options last only for that call.
typedef struct kw_asset_source {
    const char *name;
    const uint8_t *bytes; // the whole file, followed by a NUL; NULL for a streamed type
    size_t size;
    const void *options; // the type's `options_size` bytes
    kw_assets *assets;   // to load what this asset depends on
    kw_vfs *vfs;
    const kw_allocator *allocator;
    void *context; // the type's
} kw_asset_source;

// A type is known by its address, so make it `static const`.
typedef struct kw_asset_type {
    const char *name; // for messages: "level"
    // Returns the asset's data, or NULL after filling `error` with the cause. `error` is never NULL
    // here, and the file's name is put before its message.
    void *(*load)(const kw_asset_source *source, kw_error *error);
    void (*free)(void *data, const kw_allocator *allocator);
    size_t options_size; // bytes. Options are compared bytewise: leave no padding in them
    bool streamed;       // `load` reads the file itself, through the source's `vfs`
    void *context;
} kw_asset_type;

typedef struct kw_asset_desc {
    const void *options; // copied; NULL means all zeros
    kw_scope *scope;     // releases this hold when it closes; with NULL, call kw_asset_release
} kw_asset_desc;

// Takes a hold on an asset. Loads of one file with the same type and options share one copy and one
// handle, however its name is spelt. `desc` may be NULL. Null on failure; the message for a missing
// file names the nearest match.
KW_API kw_asset kw_asset_load(kw_assets *assets, const kw_asset_type *type, const char *name,
                              const kw_asset_desc *desc, kw_error *error);

// Takes one more hold. False for a null or stale handle.
KW_API bool kw_asset_retain(kw_assets *assets, kw_asset asset);

// Gives up one hold. The last one frees the asset.
KW_API void kw_asset_release(kw_assets *assets, kw_asset asset);

// Reads the file again. The handle stays valid; on failure so do the old contents.
KW_API bool kw_asset_reload(kw_assets *assets, kw_asset asset, kw_error *error);

// What `load` returned, valid until the asset is reloaded or freed. NULL for a null or stale
// handle, or one of another type.
KW_API void *kw_asset_data(const kw_assets *assets, kw_asset asset, const kw_asset_type *type);

// 1 when loaded, and one more after each reload. 0 for a null or stale handle.
KW_API uint32_t kw_asset_version(const kw_assets *assets, kw_asset asset);

// The name by which it was first loaded, valid until it is freed. NULL for a null or stale handle.
KW_API const char *kw_asset_name(const kw_assets *assets, kw_asset asset);

KW_END_DECLS

#endif
