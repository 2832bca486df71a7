// A ZIP's directory ends where its end records start. They also say where the directory would be
// if nothing came before the ZIP, and the difference is the size of what does.
#include "pack/zip/find.h"

#include "base/bits.h"

#include <string.h>

enum { MAGIC_SIZE = 4, WINDOW_SIZE = 1 << 12 };

// The sizes of the records, and the places of their fields.
enum { END_SIZE = 22, END_DIRECTORY_SIZE = 12, END_DIRECTORY_OFFSET = 16, END_COMMENT_SIZE = 20 };
enum { END64_SIZE = 56, END64_DIRECTORY_SIZE = 40, END64_DIRECTORY_OFFSET = 48, LOCATOR_SIZE = 20 };
enum { ENTRY_SIZE = 46, ENTRY_OFFSET = 42 };

typedef struct directory {
    uint64_t end; // in the source
    uint64_t size;
    uint64_t offset; // as the ZIP has it
} directory;

static bool is_end_record(const uint8_t *bytes, uint64_t bytes_after) {
    return memcmp(bytes, "PK\5\6", MAGIC_SIZE) == 0 &&
           kwi_load_u16(bytes + END_COMMENT_SIZE) == bytes_after;
}

// Only the ZIP's comment may follow the record. One with anything else after it could belong to a
// ZIP that is stored inside a truncated one.
static kwi_lookup read_end(const kwi_byte_source *source, directory *found, kw_error *error) {
    uint8_t window[WINDOW_SIZE + END_SIZE];
    uint64_t window_at = source->size;
    for (uint64_t comment = 0; comment <= UINT16_MAX && comment + END_SIZE <= source->size;
         comment++) {
        const uint64_t at = source->size - comment - END_SIZE;
        if (at < window_at) {
            window_at = at > WINDOW_SIZE ? at - WINDOW_SIZE : 0;
            const size_t size = (size_t)(at - window_at) + END_SIZE;
            if (!kwi_byte_source_read(source, window_at, window, size, error)) {
                return KWI_FAILED;
            }
        }
        const uint8_t *record = window + (at - window_at);
        if (is_end_record(record, comment)) {
            *found = (directory){.end = at,
                                 .size = kwi_load_u32(record + END_DIRECTORY_SIZE),
                                 .offset = kwi_load_u32(record + END_DIRECTORY_OFFSET)};
            return KWI_FOUND;
        }
    }
    return KWI_MISSING;
}

// A 64-bit ZIP has two more records before that one, whose numbers then hold.
static bool read_end64(const kwi_byte_source *source, directory *found, kw_error *error) {
    uint8_t records[END64_SIZE + LOCATOR_SIZE];
    if (found->end < sizeof records) {
        return true;
    }
    const uint64_t at = found->end - sizeof records;
    if (!kwi_byte_source_read(source, at, records, sizeof records, error)) {
        return false;
    }
    if (memcmp(records, "PK\6\6", MAGIC_SIZE) == 0 &&
        memcmp(records + END64_SIZE, "PK\6\7", MAGIC_SIZE) == 0) {
        *found = (directory){.end = at,
                             .size = kwi_load_u64(records + END64_DIRECTORY_SIZE),
                             .offset = kwi_load_u64(records + END64_DIRECTORY_OFFSET)};
    }
    return true;
}

static kwi_lookup place_by(const kwi_byte_source *source, const directory *found,
                           kwi_zip_place *place, kw_error *error) {
    uint8_t entry[ENTRY_SIZE];
    if (found->size < sizeof entry || found->size > found->end ||
        found->offset > found->end - found->size) {
        return KWI_MISSING;
    }
    const uint64_t start = found->end - found->size;
    if (!kwi_byte_source_read(source, start, entry, sizeof entry, error)) {
        return KWI_FAILED;
    }
    if (memcmp(entry, "PK\1\2", MAGIC_SIZE) != 0) {
        return KWI_MISSING;
    }
    place->directory = start;
    place->directory_size = found->size;
    place->origin = start - found->offset;
    place->first_entry = place->origin + kwi_load_u32(entry + ENTRY_OFFSET);
    return KWI_FOUND;
}

kwi_lookup kwi_zip_find(const kwi_byte_source *source, kwi_zip_place *place, kw_error *error) {
    directory found = {0};
    const kwi_lookup end = read_end(source, &found, error);
    if (end != KWI_FOUND) {
        return end;
    }
    return read_end64(source, &found, error) ? place_by(source, &found, place, error) : KWI_FAILED;
}
