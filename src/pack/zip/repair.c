#include "pack/zip/repair.h"

#include "base/bits.h"
#include "pack/zip/find.h"

#include <kowaza/utf8.h>

#include <string.h>

// The size of a directory's record, and the places of its fields. The name, the extra fields and
// the comment follow it.
enum { RECORD_SIZE = 46, FLAGS = 8, NAME_SIZE = 28, EXTRA_SIZE = 30, COMMENT_SIZE = 32 };
enum { FLAG_UTF8 = 1 << 11, EXTRA_HEAD_SIZE = 4, MAGIC_SIZE = 4 };

// libzip takes neither invalid bytes nor control characters for UTF-8.
static bool passes_for_utf8(const uint8_t *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (text[i] < ' ') {
            return false;
        }
    }
    return kw_utf8_is_valid((const char *)text, size);
}

// Zeros are padding, so they replace a field that runs past the end of the extra fields.
static void mend_extra_fields(uint8_t *fields, size_t size) {
    while (size >= EXTRA_HEAD_SIZE) {
        const size_t field_size = EXTRA_HEAD_SIZE + kwi_load_u16(fields + sizeof(uint16_t));
        if (field_size > size) {
            break;
        }
        fields += field_size;
        size -= field_size;
    }
    memset(fields, 0, size);
}

static void mend_records(uint8_t *record, size_t left) {
    while (left >= RECORD_SIZE && memcmp(record, "PK\1\2", MAGIC_SIZE) == 0) {
        const size_t name_size = kwi_load_u16(record + NAME_SIZE);
        const size_t extra_size = kwi_load_u16(record + EXTRA_SIZE);
        const size_t comment_size = kwi_load_u16(record + COMMENT_SIZE);
        const size_t size = RECORD_SIZE + name_size + extra_size + comment_size;
        if (size > left) {
            return;
        }
        uint8_t *name = record + RECORD_SIZE;
        if (!passes_for_utf8(name, name_size)) {
            kwi_store_u16(record + FLAGS, (uint16_t)(kwi_load_u16(record + FLAGS) & ~FLAG_UTF8));
        }
        mend_extra_fields(name + name_size, extra_size);
        memset(name + name_size + extra_size, ' ', comment_size); // comments are never shown
        record += size;
        left -= size;
    }
}

bool kwi_zip_repair_make(kwi_zip_repair *repair, const kwi_byte_source *source, kw_error *error) {
    kwi_zip_place place;
    const kwi_lookup zip = kwi_zip_find(source, &place, error);
    if (zip != KWI_FOUND || place.directory_size > PTRDIFF_MAX) {
        return zip != KWI_FAILED;
    }
    const size_t size = (size_t)place.directory_size;
    uint8_t *directory = kw_buffer_extend(&repair->directory, size);
    if (!directory) {
        return kwi_out_of_memory(error);
    }
    if (!kwi_byte_source_read(source, place.directory, directory, size, error)) {
        return false;
    }
    repair->offset = place.directory;
    mend_records(directory, size);
    return true;
}

void kwi_zip_repair_apply(const kwi_zip_repair *repair, uint64_t offset, uint8_t *bytes,
                          size_t size) {
    const uint64_t repair_end = repair->offset + repair->directory.size;
    const uint64_t start = offset > repair->offset ? offset : repair->offset;
    const uint64_t end = offset + size < repair_end ? offset + size : repair_end;
    if (start < end) {
        memcpy(bytes + (start - offset), repair->directory.data + (start - repair->offset),
               (size_t)(end - start));
    }
}
