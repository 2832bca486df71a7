#include "image_files.h"

#include <zlib.h>

enum { BMP_FILE_HEADER_SIZE = 14, BMP_INFO_SIZE = 40, BMP_COLOR_SIZE = 4, DEFLATED_CAPACITY = 256 };

static void append_big_u32(kw_buffer *out, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        kw_buffer_u8(out, (uint8_t)(value >> shift));
    }
}

static void append_chunk(kw_buffer *out, const char *type, const void *bytes, size_t size) {
    append_big_u32(out, (uint32_t)size);
    const size_t start = out->size;
    kw_buffer_text(out, type);
    kw_buffer_append(out, bytes, size);
    append_big_u32(out, (uint32_t)crc32(0, out->data + start, (uInt)(out->size - start)));
}

kw_buffer make_png(const png_desc *desc) {
    kw_buffer file = {0};
    kw_buffer part = {0};
    kw_buffer_text(&file, "\x89PNG\r\n\x1A\n");
    append_big_u32(&part, desc->width);
    append_big_u32(&part, 1);
    const uint8_t format[] = {desc->depth, (uint8_t)desc->colors, 0, 0, 0};
    kw_buffer_append(&part, format, sizeof format);
    append_chunk(&file, "IHDR", part.data, part.size);
    if (desc->palette.size) {
        append_chunk(&file, "PLTE", desc->palette.data, desc->palette.size);
    }
    if (desc->transparency.size) {
        append_chunk(&file, "tRNS", desc->transparency.data, desc->transparency.size);
    }
    kw_buffer_clear(&part);
    kw_buffer_u8(&part, 0); // the row is not filtered
    kw_buffer_append(&part, desc->row.data, desc->row.size);
    uint8_t deflated[DEFLATED_CAPACITY];
    uLongf size = sizeof deflated;
    compress(deflated, &size, part.data, (uLong)part.size);
    append_chunk(&file, "IDAT", deflated, size);
    append_chunk(&file, "IEND", "", 0);
    kw_buffer_free(&part);
    return file;
}

kw_buffer make_bmp(int32_t width, int32_t height, uint16_t depth, byte_run palette, byte_run rows) {
    const uint32_t rows_at = BMP_FILE_HEADER_SIZE + BMP_INFO_SIZE + (uint32_t)palette.size;
    kw_buffer file = {0};
    kw_buffer_text(&file, "BM");
    kw_buffer_u32(&file, rows_at + (uint32_t)rows.size);
    kw_buffer_u32(&file, 0);
    kw_buffer_u32(&file, rows_at);
    kw_buffer_u32(&file, BMP_INFO_SIZE);
    kw_buffer_i32(&file, width);
    kw_buffer_i32(&file, height);
    kw_buffer_u16(&file, 1); // planes
    kw_buffer_u16(&file, depth);
    kw_buffer_u32(&file, 0); // no compression
    kw_buffer_u32(&file, (uint32_t)rows.size);
    kw_buffer_u64(&file, 0); // no resolution
    kw_buffer_u32(&file, (uint32_t)palette.size / BMP_COLOR_SIZE);
    kw_buffer_u32(&file, 0);
    kw_buffer_append(&file, palette.data, palette.size);
    kw_buffer_append(&file, rows.data, rows.size);
    return file;
}
