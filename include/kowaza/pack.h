// Making packs, and checking or extracting them. A game reads one through <kowaza/vfs.h>.
#ifndef KOWAZA_PACK_H
#define KOWAZA_PACK_H

#include <kowaza/vfs.h>

KW_BEGIN_DECLS

enum { KW_PACK_DEFAULT_LEVEL = 6, KW_PACK_MAX_LEVEL = 22 };

// Hears how far long work has come, on the thread that asked for it. The zero value is silent.
// When `update` returns false the work stops and fails, and its `error` is left to `update`.
typedef struct kw_pack_progress {
    bool (*update)(void *context, uint64_t bytes_done, uint64_t bytes_in_all);
    void *context;
} kw_pack_progress;

typedef struct kw_pack_totals {
    uint64_t files;
    uint64_t size;        // bytes in the files
    uint64_t stored_size; // bytes that they take in the pack, without its index
} kw_pack_totals;

typedef struct kw_pack_desc {
    const char *folder;
    const char *output; // appears whole or not at all; NULL is standard output
    const kw_key *key;  // encrypts and authenticates everything; NULL for no protection
    bool disguise;      // with `key`: only scrambles each file's first 1 KiB. It is no encryption
    bool store;         // no compression
    int32_t level;      // zstd's, up to KW_PACK_MAX_LEVEL; 0 means KW_PACK_DEFAULT_LEVEL
    int32_t threads;    // 0 means one for each core; the bytes do not depend on it
    kw_pack_progress progress;
    const kw_allocator *allocator;
} kw_pack_desc;

// Packs every file below a folder. Names that differ only in case, and links that lead out of the
// folder, are KW_ERROR_INVALID. An older pack at `output` is left out if it is in the folder; any
// other file there, or a key anywhere, is KW_ERROR_EXISTS. Here and below, `totals` may be NULL,
// and is set on success.
KW_API bool kw_pack_write(const kw_pack_desc *desc, kw_pack_totals *totals, kw_error *error);

// Reads every file that `vfs` shows, and checks it against its checksum. Stops at the first
// failure. Here and below, `progress` may be NULL.
KW_API bool kw_pack_verify(kw_vfs *vfs, const kw_pack_progress *progress, kw_pack_totals *totals,
                           kw_error *error);

// Writes every file that `vfs` shows into `folder`, which is created if need be. Files that are
// there are replaced, each whole or not at all, but a key or a mounted archive never is. A link
// that leads out of `folder` is KW_ERROR_INVALID.
//
// A file that cannot be read or placed does not stop the others: the call fails at the end, and
// its error names those files. A damaged pack, or a failure of the disk or of memory, stops it at
// once, and the files written so far stay.
KW_API bool kw_pack_extract(kw_vfs *vfs, const char *folder, const kw_pack_progress *progress,
                            kw_pack_totals *totals, kw_error *error);

typedef struct kw_output_check_desc {
    const char *path;          // the output; NULL is standard output
    const char *const *inputs; // the files and folders that the work reads; NULLs are passed over
    size_t input_count;
    // Up to 16 bytes that files of the output's own sort start with, or NULL. An input of that
    // sort may be replaced, as when a file is converted in place.
    const char *signature;
    const char *input_role; // for the message "PATH: is ..."; NULL means "an input"
} kw_output_check_desc;

// Call it before writing to a path that a user typed. It fails with KW_ERROR_EXISTS when the file
// there holds a key, is one of the inputs, or lies in a folder that is one.
KW_API bool kw_output_check(const kw_output_check_desc *desc, kw_error *error);

KW_END_DECLS

#endif
