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
    byte_run row, palette, transparency;
} png_desc;

kw_buffer make_png(const png_desc *desc);

// `rows` holds its own padding. A negative height puts the top row first.
kw_buffer make_bmp(int32_t width, int32_t height, uint16_t depth, byte_run palette, byte_run rows);

#endif
