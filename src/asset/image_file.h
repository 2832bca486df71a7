// Image files as bytes.
#ifndef KOWAZA_ASSET_IMAGE_FILE_H
#define KOWAZA_ASSET_IMAGE_FILE_H

#include <kowaza/image.h>

typedef enum kwi_image_format { KWI_IMAGE_PNG, KWI_IMAGE_BMP, KWI_IMAGE_JPEG } kwi_image_format;

typedef struct kwi_image_facts {
    kwi_image_format format;
    kw_color deep_key; // the transparent colour of a 16-bit PNG, which SDL_image misreads; or zeros
} kwi_image_facts;

// Tells the format, and refuses what the decoder would get wrong without a word: an absurd size,
// a PNG or JPEG that is cut short, a CMYK JPEG.
bool kwi_image_probe(const uint8_t *bytes, size_t size, kwi_image_facts *facts, kw_error *error);

// Returns `width * height` pixels for the caller to free, or NULL.
kw_color *kwi_image_decode(const kw_asset_source *source, int32_t *width, int32_t *height,
                           kw_error *error);

#endif
