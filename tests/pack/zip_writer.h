// Writes ZIPs byte by byte, so that they can be as odd as those of real tools.
#ifndef KOWAZA_TESTS_PACK_ZIP_WRITER_H
#define KOWAZA_TESTS_PACK_ZIP_WRITER_H

#include <kowaza/vfs.h>

enum { ZIP_FLAG_PASSWORD = 1, ZIP_FLAG_UTF8 = 1 << 11 };

typedef struct zip_entry {
    const char *name; // raw bytes
    const char *text; // NULL for none
    size_t size;      // 0 means the length of `text`
    bool deflate;     // in blocks that are not compressed
    uint16_t flags;
    uint16_t method; // claimed in place of the true one, unless it is 0
    uint8_t dos_attributes;
    const char *extra;     // raw bytes of the extra fields in the directory; NULL for none
    uint32_t unix_mode;    // 0 for an entry from Windows
    uint32_t claimed_size; // 0 for the truth
} zip_entry;

typedef struct zip_ending {
    bool is_64_bit;
    uint16_t comment_size;
} zip_ending;

kw_buffer make_zip(const zip_entry *entries, size_t count);
kw_buffer make_zip_ending(const zip_entry *entries, size_t count, zip_ending ending);

// Writes the entries to the file that `the_zip` mounts.
#define WRITE_ZIP(...)                                                                             \
    do {                                                                                           \
        const zip_entry entries[] = {__VA_ARGS__};                                                 \
        write_zip(entries, KW_COUNT(entries));                                                     \
    } while (0)

extern const kw_mount_desc the_zip;
void write_zip(const zip_entry *entries, size_t count);

#endif
