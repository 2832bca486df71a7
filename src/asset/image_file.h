// Image files as bytes.
#ifndef KOWAZA_ASSET_IMAGE_FILE_H
#define KOWAZA_ASSET_IMAGE_FILE_H

#include <kowaza/image.h>

typedef enum kwi_image_format { KWI_IMAGE_PNG, KWI_IMAGE_BMP, KWI_IMAGE_JPEG } kwi_image_format;

// Tells the format, and refuses what the decoder would get wrong without a word: an absurd size,
// a JPEG that is cut short or is CMYK.
bool kwi_image_probe(const uint8_t *bytes, size_t size, kwi_image_format *format, kw_error *error);

// Returns `width * height` pixels for the caller to free, or NULL.
kw_color *kwi_image_decode(const kw_asset_source *source, int32_t *width, int32_t *height,
                           kw_error *error);

#endif
