// Files of the real file system, with UTF-8 paths on every system. Errors name the path.
// A game reads its assets through <kowaza/vfs.h> instead.
#ifndef KOWAZA_FILE_H
#define KOWAZA_FILE_H

#include <kowaza/buffer.h>
#include <kowaza/error.h>

KW_BEGIN_DECLS

enum { KW_PATH_SIZE = 4096 }; // bytes in the longest path, with its NUL

typedef enum kw_path_type {
    KW_PATH_MISSING,
    KW_PATH_FILE,
    KW_PATH_FOLDER,
    KW_PATH_OTHER, // a device, a pipe or a socket
} kw_path_type;

typedef struct kw_path_info {
    kw_path_type type; // of what a link leads to; missing for a broken link
    bool is_link;
    uint64_t size;    // bytes
    int64_t modified; // nanoseconds since 1970
} kw_path_info;

// A missing path is an answer, not a failure.
KW_API bool kw_path_get_info(const char *path, kw_path_info *info, kw_error *error);

// Writes "folder/name" to `out`, which may be `folder`. False when it is too long.
KW_API bool kw_path_join(const char *folder, const char *name, char out[KW_PATH_SIZE],
                         kw_error *error);

// Writes the absolute path of something that exists to `out`, which may be `path`, with every link
// followed and '/' as separator.
KW_API bool kw_path_resolve(const char *path, char out[KW_PATH_SIZE], kw_error *error);

// Writes the folder that holds `path` to `out`, which may be `path`: "." for a bare name.
KW_API void kw_path_parent(const char *path, char out[KW_PATH_SIZE]);

// The part of `path` after its last separator.
KW_API const char *kw_path_name(const char *path);

// Whether Windows cannot give a file or folder this name: it is a device's, such as "aux" or
// "COM1.txt", ends with a dot or a space, or holds one of \ / : * ? " < > |. Every system gives the
// same answer.
KW_API bool kw_path_is_reserved(const char *name);

// Creates a folder and those above it. One that exists, or a link to one, is fine.
KW_API bool kw_folder_create(const char *path, kw_error *error);

// Calls `visit` with each name in a folder but "." and "..", in no set order. When `visit` returns
// false, so does this, and `error` is left to `visit`.
KW_API bool kw_folder_list(const char *path, bool (*visit)(void *context, const char *name),
                           void *context, kw_error *error);

// Removes a file, a link or an empty folder.
KW_API bool kw_path_remove(const char *path, kw_error *error);

// Appends a whole file to `out`, or all of standard input when `path` is NULL.
// More than `limit` bytes is KW_ERROR_LIMIT; 0 means no limit. On failure nothing is appended.
KW_API bool kw_file_read(const char *path, uint64_t limit, kw_buffer *out, kw_error *error);

// Writes a file that appears whole or not at all.
KW_API bool kw_file_write(const char *path, const void *bytes, size_t size, kw_error *error);

// A file written in pieces, that appears whole or not at all.
typedef struct kw_output kw_output;

typedef struct kw_output_desc {
    const char *path;   // NULL is standard output. That, a device or a pipe is written directly
    bool keep_existing; // fail with KW_ERROR_EXISTS rather than replace a file
    bool secret;        // readable by this user alone
    bool durable;       // on the disk before it takes its name, so that it survives a power cut
    const kw_allocator *allocator;
} kw_output_desc;

// NULL on failure. End it with kw_output_commit or kw_output_discard.
KW_API kw_output *kw_output_open(const kw_output_desc *desc, kw_error *error);

// Appends bytes, unbuffered. After a failure, a commit fails too.
KW_API bool kw_output_write(kw_output *output, const void *bytes, size_t size, kw_error *error);

// Gives the file its name. While another program holds the file, as a virus scanner on Windows may,
// it waits for up to two seconds. Frees `output`, whatever the result.
KW_API bool kw_output_commit(kw_output *output, kw_error *error);

// Leaves no file behind, and frees `output`. NULL is ignored.
KW_API void kw_output_discard(kw_output *output);

KW_END_DECLS

#endif
