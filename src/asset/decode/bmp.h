// What the headers of a BMP file say of its pixels. bmp.c reads them, and bmp_pixels.c decodes.
#ifndef KOWAZA_ASSET_DECODE_BMP_H
#define KOWAZA_ASSET_DECODE_BMP_H

#include "asset/decode/image_file.h"

enum { KWI_BMP_PALETTE_SIZE = 256, KWI_BMP_CHANNELS = 4 };

typedef struct kwi_bmp {
    int64_t width, height;
    bool top_row_first;
    uint32_t depth;                   // bits in a pixel; up to 8, they index the palette
    uint32_t masks[KWI_BMP_CHANNELS]; // the bits of red, green, blue and alpha, above 8 bits
    bool alpha_may_be_padding;        // the file does not say whether its fourth byte is alpha
    kw_color palette[KWI_BMP_PALETTE_SIZE];
    const uint8_t *data; // from the first pixel to the end of the file
    size_t data_size;
} kwi_bmp;

// Each checks that the data is all there before it allocates the pixels.
bool kwi_bmp_decode_rows(const kwi_image_file *file, const kwi_bmp *bmp, kwi_bitmap *bitmap,
                         kw_error *error);
bool kwi_bmp_decode_runs(const kwi_image_file *file, const kwi_bmp *bmp, kwi_bitmap *bitmap,
                         kw_error *error);

#endif
