// One read-only file system over folders, packs and ZIPs. A later mount overrides an earlier one.
//
// Names are UTF-8, relative to the root, and resolve alike in every kind of mount on every system:
// case and Unicode composition do not matter, '\' is '/', and "." parts are dropped. A name that
// would leave the root is KW_ERROR_INVALID.
//
// Any number of threads may use a kw_vfs at once, and mount meanwhile. A stream belongs to one
// thread at a time.
#ifndef KOWAZA_VFS_H
#define KOWAZA_VFS_H

#include <kowaza/buffer.h>
#include <kowaza/error.h>
#include <kowaza/key.h>

KW_BEGIN_DECLS

enum { KW_NAME_SIZE = 1024 }; // bytes in the longest name, with its NUL

typedef struct kw_vfs kw_vfs;
typedef struct kw_stream kw_stream;

typedef struct kw_vfs_desc {
    // The most bytes that kw_vfs_read allocates for one file. 0 means 2 GiB, and for a file in a
    // ZIP no more than 128 MiB or 256 times its stored size, whichever is more.
    uint64_t read_limit;
    const kw_allocator *allocator;
} kw_vfs_desc;

// Bytes that the game fetches itself, as from a phone's application bundle.
typedef struct kw_reader {
    // Fills all `size` bytes from `offset`, or fails. Several threads may call it at once.
    bool (*read)(void *context, uint64_t offset, void *bytes, size_t size, kw_error *error);
    void *context; // must outlive the kw_vfs
} kw_reader;

// Give one of `path`, `data`, `reader` and `executable`. What it holds is found from its contents.
typedef struct kw_mount_desc {
    const char *path;  // a folder, a pack, a ZIP, or any file with a pack appended
    const void *data;  // a pack or ZIP in memory; not copied, so it must outlive the kw_vfs
    kw_reader reader;  // a pack or ZIP behind a function
    uint64_t size;     // bytes in `data` or behind `reader`
    bool executable;   // the pack appended to this program; KW_ERROR_NOT_FOUND if there is none
    const kw_key *key; // for a protected pack; copied, and ignored by anything else
    bool require_key;  // refuse all but a pack made with `key`, so that none can stand in for it
    // The encoding of a ZIP's names where it does not state one, such as "GBK", "Big5" or "CP866".
    // NULL guesses between UTF-8, Shift-JIS and code page 437. Ignored by anything but a ZIP.
    const char *name_encoding;
} kw_mount_desc;

typedef enum kw_vfs_source { KW_VFS_FOLDER, KW_VFS_PACK, KW_VFS_ZIP } kw_vfs_source;

typedef enum kw_vfs_method {
    KW_VFS_STORED,
    KW_VFS_ZSTD,
    KW_VFS_DEFLATE,
    KW_VFS_OTHER, // one of ZIP's rarer methods
} kw_vfs_method;

typedef struct kw_vfs_info {
    uint64_t size;        // bytes
    uint64_t stored_size; // bytes that it takes in its pack or ZIP
    uint64_t checksum;    // of the contents: XXH3 in a pack, CRC-32 in a ZIP, 0 in a folder
    uint64_t stamp;       // never 0; changes when the file is written, replaced or overridden
    kw_vfs_source source; // only files of a folder can change
    kw_vfs_method method;
} kw_vfs_info;

// An empty file system; `desc` may be NULL. NULL when out of memory.
KW_API kw_vfs *kw_vfs_create(const kw_vfs_desc *desc, kw_error *error);

// Close its streams first. NULL is ignored.
KW_API void kw_vfs_destroy(kw_vfs *vfs);

// Lays a source over those mounted so far. A folder is live: files that appear or change in it
// later are seen. On failure nothing is mounted.
KW_API bool kw_vfs_mount(kw_vfs *vfs, const kw_mount_desc *desc, kw_error *error);

// Describes a file. Cheap enough to poll. A missing one is KW_ERROR_NOT_FOUND, here and below.
KW_API bool kw_vfs_get_info(kw_vfs *vfs, const char *name, kw_vfs_info *info, kw_error *error);

// Appends a whole file to `out`, which the caller frees. On failure nothing is appended.
KW_API bool kw_vfs_read(kw_vfs *vfs, const char *name, kw_buffer *out, kw_error *error);

// Reads a whole file into the caller's memory, and gives its size. A file of more than `capacity`
// bytes is KW_ERROR_LIMIT.
KW_API bool kw_vfs_read_into(kw_vfs *vfs, const char *name, void *bytes, size_t capacity,
                             size_t *size, kw_error *error);

// Calls `visit` once for each file in `folder` or below it (NULL or "" for all), in the byte order
// of their canonical names. `name` is the whole name as it is stored, valid during the call.
// `visit` may use the kw_vfs. When it returns false, so does this, and `error` is left to `visit`.
KW_API bool kw_vfs_list(kw_vfs *vfs, const char *folder,
                        bool (*visit)(void *context, const char *name, const kw_vfs_info *info),
                        void *context, kw_error *error);

// Finds the stored name that is most like a missing one, for a "did you mean". False when none is
// close. It lists every file, so keep it for messages.
KW_API bool kw_vfs_suggest(kw_vfs *vfs, const char *name, char out[KW_NAME_SIZE]);

// Writes the form that all spellings of a name share: "./Art\A.png" gives "art/a.png".
KW_API bool kw_name_canonical(const char *name, char out[KW_NAME_SIZE], kw_error *error);

// Opens a file for reading in pieces. NULL on failure. End it with kw_stream_close.
KW_API kw_stream *kw_vfs_open(kw_vfs *vfs, const char *name, kw_error *error);

// NULL is ignored.
KW_API void kw_stream_close(kw_stream *stream);

// Reads `size` bytes, or fewer at the end of the file, and says how many in `got`. On failure `got`
// is 0 and the position stays.
KW_API bool kw_stream_read(kw_stream *stream, void *bytes, size_t size, size_t *got,
                           kw_error *error);

// Moves to a byte counted from the start. Past the end, reads give nothing.
KW_API void kw_stream_seek(kw_stream *stream, uint64_t position);

// Both in bytes.
KW_API uint64_t kw_stream_position(const kw_stream *stream);
KW_API uint64_t kw_stream_size(const kw_stream *stream);

KW_END_DECLS

#endif
