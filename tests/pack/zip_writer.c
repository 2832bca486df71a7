#include "zip_writer.h"

#include "fixture.h"

enum { VERSION = 20, FROM_UNIX = 3 << 8, DEFLATE = 8 };

static uint32_t crc_of(const char *bytes, size_t size) {
    const uint32_t polynomial = 0xEDB88320;
    uint32_t table[UINT8_MAX + 1];
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++) {
            table[byte] = (table[byte] >> 1) ^ ((table[byte] & 1) * polynomial);
        }
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc = (crc >> 8) ^ table[(uint8_t)(crc ^ (uint8_t)bytes[i])];
    }
    return ~crc;
}

static void deflate_plainly(kw_buffer *out, const char *bytes, size_t size) {
    do {
        const uint16_t length = size < UINT16_MAX ? (uint16_t)size : UINT16_MAX;
        kw_buffer_u8(out, length == size); // whether it is the last block
        kw_buffer_u16(out, length);
        kw_buffer_u16(out, (uint16_t)~length);
        kw_buffer_append(out, bytes, length);
        bytes += length;
        size -= length;
    } while (size > 0);
}

// The fields that an entry's two records share.
static kw_buffer describe(const zip_entry *entry, uint32_t crc, size_t size, size_t stored_size) {
    kw_buffer fields = {0};
    kw_buffer_u16(&fields, VERSION);
    kw_buffer_u16(&fields, entry->flags);
    kw_buffer_u16(&fields, entry->deflate ? DEFLATE : entry->method);
    kw_buffer_u32(&fields, 0); // time and date
    kw_buffer_u32(&fields, crc);
    kw_buffer_u32(&fields, (uint32_t)stored_size);
    kw_buffer_u32(&fields, entry->claimed_size > 0 ? entry->claimed_size : (uint32_t)size);
    kw_buffer_u16(&fields, (uint16_t)strlen(entry->name));
    return fields;
}

static void add_entry(kw_buffer *zip, kw_buffer *directory, const zip_entry *entry) {
    const char *text = entry->text ? entry->text : "";
    const size_t size = entry->size > 0 ? entry->size : strlen(text);
    const char *extra = entry->extra ? entry->extra : "";
    kw_buffer stored = {0};
    if (entry->deflate) {
        deflate_plainly(&stored, text, size);
    } else {
        kw_buffer_append(&stored, text, size);
    }
    kw_buffer fields = describe(entry, crc_of(text, size), size, stored.size);

    kw_buffer_text(directory, "PK\1\2");
    kw_buffer_u16(directory, entry->unix_mode ? FROM_UNIX | VERSION : VERSION);
    kw_buffer_append(directory, fields.data, fields.size);
    kw_buffer_u16(directory, (uint16_t)strlen(extra));
    kw_buffer_u16(directory, 0); // comment
    kw_buffer_u32(directory, 0); // disk, and internal attributes
    kw_buffer_u32(directory, entry->unix_mode << 16 | entry->dos_attributes);
    kw_buffer_u32(directory, (uint32_t)zip->size);
    kw_buffer_text(directory, entry->name);
    kw_buffer_text(directory, extra);

    kw_buffer_text(zip, "PK\3\4");
    kw_buffer_append(zip, fields.data, fields.size);
    kw_buffer_u16(zip, 0); // extra fields
    kw_buffer_text(zip, entry->name);
    kw_buffer_append(zip, stored.data, stored.size);
    kw_buffer_free(&fields);
    kw_buffer_free(&stored);
}

static void add_end64(kw_buffer *zip, size_t count, size_t directory_offset) {
    enum { REST_OF_RECORD = 44, VERSION_64 = 45 };
    const size_t start = zip->size;
    kw_buffer_text(zip, "PK\6\6");
    kw_buffer_u64(zip, REST_OF_RECORD);
    kw_buffer_u16(zip, VERSION_64); // made by
    kw_buffer_u16(zip, VERSION_64); // needed
    kw_buffer_u64(zip, 0);          // disks
    kw_buffer_u64(zip, count);
    kw_buffer_u64(zip, count);
    kw_buffer_u64(zip, start - directory_offset);
    kw_buffer_u64(zip, directory_offset);

    kw_buffer_text(zip, "PK\6\7");
    kw_buffer_u32(zip, 0); // this disk
    kw_buffer_u64(zip, start);
    kw_buffer_u32(zip, 1); // disks
}

kw_buffer make_zip_ending(const zip_entry *entries, size_t count, zip_ending ending) {
    kw_buffer zip = {0};
    kw_buffer directory = {0};
    for (size_t i = 0; i < count; i++) {
        add_entry(&zip, &directory, &entries[i]);
    }
    const size_t directory_offset = zip.size;
    kw_buffer_append(&zip, directory.data, directory.size);
    if (ending.is_64_bit) {
        add_end64(&zip, count, directory_offset);
    }
    kw_buffer_text(&zip, "PK\5\6");
    kw_buffer_u32(&zip, 0); // disks
    kw_buffer_u16(&zip, (uint16_t)count);
    kw_buffer_u16(&zip, (uint16_t)count);
    kw_buffer_u32(&zip, (uint32_t)directory.size);
    kw_buffer_u32(&zip, ending.is_64_bit ? UINT32_MAX : (uint32_t)directory_offset);
    kw_buffer_u16(&zip, ending.comment_size);
    for (size_t i = 0; i < ending.comment_size; i++) {
        kw_buffer_u8(&zip, ';');
    }
    kw_buffer_free(&directory);
    return zip;
}

kw_buffer make_zip(const zip_entry *entries, size_t count) {
    return make_zip_ending(entries, count, (zip_ending){0});
}

const kw_mount_desc the_zip = {.path = "test.zip"};

void write_zip(const zip_entry *entries, size_t count) {
    kw_buffer zip = make_zip(entries, count);
    put_bytes(the_zip.path, zip.data, zip.size);
    kw_buffer_free(&zip);
}
