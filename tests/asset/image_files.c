#include "image_files.h"

#include "base/bits.h"

#include <zlib.h>

enum { BMP_DATA_OFFSET_AT = 10 };
enum { BMP_FILE_HEADER_SIZE = 14, BMP_INFO_SIZE = 40, BMP_COLOR_SIZE = 4, DEFLATED_CAPACITY = 256 };

const uint32_t square_colors[] = {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0x000000, 0xFFFFFF};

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
    append_big_u32(&part, desc->claimed_height ? desc->claimed_height : 1);
    const uint8_t format[] = {desc->depth, (uint8_t)desc->colors, 0, 0, 0};
    kw_buffer_append(&part, format, sizeof format);
    append_chunk(&file, "IHDR", part.data, part.size);
    if (desc->palette.size) {
        append_chunk(&file, "PLTE", desc->palette.data, desc->palette.size);
    }
    if (desc->transparency.size) {
        append_chunk(&file, "tRNS", desc->transparency.data, desc->transparency.size);
    }
    if (desc->exif.size) {
        append_chunk(&file, "eXIf", desc->exif.data, desc->exif.size);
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

kw_buffer make_any_bmp(const bmp_desc *desc) {
    const uint32_t info_size = desc->info_size ? desc->info_size : BMP_INFO_SIZE;
    kw_buffer file = {0};
    kw_buffer_text(&file, "BMsize----from");
    kw_buffer_u32(&file, info_size);
    kw_buffer_i32(&file, desc->width);
    kw_buffer_i32(&file, desc->height);
    kw_buffer_u16(&file, 1); // planes
    kw_buffer_u16(&file, desc->depth);
    kw_buffer_u32(&file, desc->compression);
    kw_buffer_u32(&file, (uint32_t)desc->data.size);
    kw_buffer_u64(&file, 0); // no resolution
    kw_buffer_u32(&file, (uint32_t)desc->palette.size / BMP_COLOR_SIZE);
    kw_buffer_u32(&file, 0);
    kw_buffer_truncate(&file, BMP_FILE_HEADER_SIZE + info_size);
    kw_buffer_append(&file, desc->masks.data, desc->masks.size);
    while (file.size < BMP_FILE_HEADER_SIZE + info_size) {
        kw_buffer_u8(&file, 0);
    }
    kw_buffer_append(&file, desc->palette.data, desc->palette.size);
    kwi_store_u32(file.data + BMP_DATA_OFFSET_AT, (uint32_t)file.size);
    kw_buffer_append(&file, desc->data.data, desc->data.size);
    kwi_store_u32(file.data + strlen("BM"), (uint32_t)file.size);
    return file;
}

kw_buffer make_bmp(int32_t width, int32_t height, uint16_t depth, byte_run palette, byte_run rows) {
    return make_any_bmp(&(bmp_desc){
        .width = width, .height = height, .depth = depth, .palette = palette, .data = rows});
}
