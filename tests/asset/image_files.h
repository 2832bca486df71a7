// Small image files, put together byte by byte so that they owe nothing to the decoder.
#ifndef KOWAZA_TESTS_ASSET_IMAGE_FILES_H
#define KOWAZA_TESTS_ASSET_IMAGE_FILES_H

#include <kowaza/buffer.h>

typedef enum png_colors {
    PNG_GREY = 0,
    PNG_RGB = 2,
    PNG_PALETTE = 3,
    PNG_GREY_ALPHA = 4,
    PNG_RGBA = 6,
} png_colors;

typedef struct byte_run {
    const char *data;
    size_t size;
} byte_run;

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

// One row.
typedef struct png_desc {
    uint32_t width;
    uint8_t depth;
    png_colors colors;
    byte_run row, palette, transparency, exif;
    uint32_t claimed_height; // 0 means the one row that there is
} png_desc;

kw_buffer make_png(const png_desc *desc);

// `rows` holds its own padding. A negative height puts the top row first.
kw_buffer make_bmp(int32_t width, int32_t height, uint16_t depth, byte_run palette, byte_run rows);

typedef struct bmp_desc {
    uint32_t info_size; // 16 or more; 0 means the plain header's 40
    int32_t width, height;
    uint16_t depth;
    uint32_t compression;
    byte_run masks; // these follow the header's first 40 bytes
    byte_run palette, data;
} bmp_desc;

kw_buffer make_any_bmp(const bmp_desc *desc);

// A picture of three squares by two, as 0xRRGGBB.
enum { SQUARE_SIDE = 16, SQUARE_COUNT = 6 };
extern const uint32_t square_colors[SQUARE_COUNT];

#endif
