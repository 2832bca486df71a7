// The headers of BMP files, from OS/2 1.0 to Windows' version 5. SDL's reader is not used, because
// it knows only a few bit fields and headers, and allocates before it checks the file's size.
//
// A file holds a file header, an info header whose size tells its version, perhaps bit masks and a
// palette, and then the pixels.
#include "asset/decode/bmp.h"

#include "base/bits.h"

#include <stdlib.h>

enum { DATA_OFFSET_AT = 10, FILE_HEADER_SIZE = 14 };

// The sizes of info headers. OS/2 2.0 lets its header end at any field, from 16 to 64 bytes.
enum { CORE_INFO_SIZE = 12, OS2_SHORTEST_INFO_SIZE = 16, OS2_INFO_SIZE = 64 };
enum { PLAIN_INFO_SIZE = 40, RGB_MASKS_INFO_SIZE = 52, RGBA_MASKS_INFO_SIZE = 56 };

// Places in the info header. The oldest one, the core header, has 16-bit sides.
enum { CORE_HEIGHT_AT = 6, CORE_DEPTH_AT = 10 };
enum { WIDTH_AT = 4, HEIGHT_AT = 8, DEPTH_AT = 14, COMPRESSION_AT = 16, COLOR_COUNT_AT = 32 };

enum { CORE_PALETTE_ENTRY_SIZE = 3, PALETTE_ENTRY_SIZE = 4 };

typedef enum bmp_compression {
    UNCOMPRESSED,
    RUNS_OF_8_BITS,
    RUNS_OF_4_BITS,
    BIT_FIELDS,
    HOLDS_JPEG, // at a depth of 24, this is OS/2's number for runs of 24 bits
    HOLDS_PNG,
    BIT_FIELDS_WITH_ALPHA,
} bmp_compression;

typedef struct bmp_header {
    uint32_t info_size;
    uint32_t compression;
    uint32_t color_count; // 0 means as many as the depth allows
    uint64_t palette_at;
} bmp_header;

static bool is_os2_header(uint32_t info_size) {
    return info_size <= OS2_INFO_SIZE && info_size != PLAIN_INFO_SIZE &&
           info_size != RGB_MASKS_INFO_SIZE && info_size != RGBA_MASKS_INFO_SIZE;
}

static bool read_info(const kwi_image_file *file, bmp_header *header, kwi_bmp *bmp,
                      kw_error *error) {
    if (file->size < FILE_HEADER_SIZE + CORE_INFO_SIZE) {
        return kwi_image_cut_short("BMP", error);
    }
    const uint32_t size = kwi_load_u32(file->bytes + FILE_HEADER_SIZE);
    if (size != CORE_INFO_SIZE && size < OS2_SHORTEST_INFO_SIZE) {
        return kwi_image_damaged("BMP", "its header is too short", error);
    }
    if (size > file->size - FILE_HEADER_SIZE) {
        return kwi_image_cut_short("BMP", error);
    }
    uint8_t info[PLAIN_INFO_SIZE] = {0}; // the fields that a short header lacks are 0
    memcpy(info, file->bytes + FILE_HEADER_SIZE, size < sizeof info ? size : sizeof info);
    *header = (bmp_header){.info_size = size,
                           .compression = kwi_load_u32(info + COMPRESSION_AT),
                           .color_count = kwi_load_u32(info + COLOR_COUNT_AT),
                           .palette_at = (uint64_t)FILE_HEADER_SIZE + size};
    if (size == CORE_INFO_SIZE) {
        bmp->width = kwi_load_u16(info + WIDTH_AT);
        bmp->height = kwi_load_u16(info + CORE_HEIGHT_AT);
        bmp->depth = kwi_load_u16(info + CORE_DEPTH_AT);
    } else {
        const int32_t signed_height = (int32_t)kwi_load_u32(info + HEIGHT_AT);
        bmp->width = (int32_t)kwi_load_u32(info + WIDTH_AT);
        bmp->height = llabs(signed_height);
        bmp->top_row_first = signed_height < 0;
        bmp->depth = kwi_load_u16(info + DEPTH_AT);
    }
    return kwi_bitmap_check_sides(bmp->width, bmp->height, error);
}

static void use_default_masks(kwi_bmp *bmp) {
    static const uint32_t five_bits_each[KWI_BMP_CHANNELS] = {0x7C00, 0x03E0, 0x001F, 0};
    static const uint32_t a_byte_each[KWI_BMP_CHANNELS] = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    memcpy(bmp->masks, bmp->depth <= 16 ? five_bits_each : a_byte_each, sizeof bmp->masks);
    bmp->alpha_may_be_padding = bmp->depth > 16;
}

// The masks always start 40 bytes into the info header: inside a long one, or after a plain one.
static bool read_masks(const kwi_image_file *file, bmp_header *header, kwi_bmp *bmp,
                       kw_error *error) {
    if (header->compression == BIT_FIELDS || header->compression == BIT_FIELDS_WITH_ALPHA) {
        const bool has_alpha = header->compression == BIT_FIELDS_WITH_ALPHA ||
                               header->info_size >= RGBA_MASKS_INFO_SIZE;
        const size_t at = FILE_HEADER_SIZE + PLAIN_INFO_SIZE;
        const size_t size = sizeof bmp->masks - (has_alpha ? 0 : sizeof bmp->masks[0]);
        if (at + size > file->size) {
            return kwi_image_cut_short("BMP", error);
        }
        memcpy(bmp->masks, file->bytes + at, size);
        header->palette_at = at + size > header->palette_at ? at + size : header->palette_at;
    }
    if (!bmp->masks[0] && !bmp->masks[1] && !bmp->masks[2] && !bmp->masks[3]) {
        use_default_masks(bmp);
    }
    return true;
}

// Some old tools leave the offset of the pixels at 0, and others write fewer colours than they
// count. Colours that the palette lacks are black.
static bool read_palette_and_find_data(const kwi_image_file *file, const bmp_header *header,
                                       kwi_bmp *bmp, kw_error *error) {
    const size_t entry_size =
        header->info_size == CORE_INFO_SIZE ? CORE_PALETTE_ENTRY_SIZE : PALETTE_ENTRY_SIZE;
    const uint64_t most_colors = bmp->depth >= 1 && bmp->depth <= 8 ? 1U << bmp->depth : 0;
    const uint64_t count = header->color_count ? header->color_count : most_colors;
    uint64_t data_at = kwi_load_u32(file->bytes + DATA_OFFSET_AT);
    if (data_at < header->palette_at + (most_colors > 0 ? entry_size : 0)) {
        data_at = header->palette_at + (most_colors > 0 ? count * entry_size : 0);
    }
    if (data_at > file->size) {
        return kwi_image_cut_short("BMP", error);
    }
    for (size_t i = 0; i < KWI_BMP_PALETTE_SIZE; i++) {
        const uint64_t at = header->palette_at + i * entry_size;
        bmp->palette[i] = (kw_color){0, 0, 0, UINT8_MAX};
        if (i < count && at + entry_size <= data_at) {
            const uint8_t *entry = file->bytes + at;
            bmp->palette[i] = (kw_color){entry[2], entry[1], entry[0], UINT8_MAX};
        }
    }
    bmp->data = file->bytes + data_at;
    bmp->data_size = file->size - (size_t)data_at;
    return true;
}

static bool has_plain_rows(const bmp_header *header, uint32_t depth) {
    const bool has_masks = depth == 15 || depth == 16 || depth == 24 || depth == 32;
    if (header->compression == UNCOMPRESSED) {
        return has_masks || depth == 1 || depth == 2 || depth == 4 || depth == 8;
    }
    return has_masks &&
           (header->compression == BIT_FIELDS || header->compression == BIT_FIELDS_WITH_ALPHA);
}

static bool has_runs(const bmp_header *header, uint32_t depth) {
    return (header->compression == RUNS_OF_4_BITS && depth == 4) ||
           (header->compression == RUNS_OF_8_BITS && depth == 8) ||
           (header->compression == HOLDS_JPEG && depth == 24 && is_os2_header(header->info_size));
}

bool kwi_bmp_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error) {
    bmp_header header = {0};
    kwi_bmp bmp = {0};
    if (!read_info(file, &header, &bmp, error) || !read_masks(file, &header, &bmp, error) ||
        !read_palette_and_find_data(file, &header, &bmp, error)) {
        return false;
    }
    if (has_plain_rows(&header, bmp.depth)) {
        return kwi_bmp_decode_rows(file, &bmp, bitmap, error);
    }
    if (has_runs(&header, bmp.depth)) {
        return kwi_bmp_decode_runs(file, &bmp, bitmap, error);
    }
    const kwi_image_file inner = {bmp.data, bmp.data_size, file->allocator, file->notes};
    if (header.compression == HOLDS_JPEG) {
        return kwi_jpeg_decode(&inner, bitmap, error);
    }
    if (header.compression == HOLDS_PNG) {
        return kwi_png_decode(&inner, bitmap, error);
    }
    return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                        "a BMP file of %u bits a pixel with compression %u is not supported; "
                        "save it as PNG",
                        (unsigned)bmp.depth, (unsigned)header.compression);
}
