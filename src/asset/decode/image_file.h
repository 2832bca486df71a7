// Turns the bytes of a PNG, JPEG, BMP or Aseprite file into pixels.
#ifndef KOWAZA_ASSET_DECODE_IMAGE_FILE_H
#define KOWAZA_ASSET_DECODE_IMAGE_FILE_H

#include <kowaza/arena.h>
#include <kowaza/image.h>

// What a file says besides its pixels. It stays zeroed for a plain picture.
typedef struct kwi_image_notes {
    kw_arena arena; // holds what `sheet` points at
    kw_sheet_info sheet;
} kwi_image_notes;

typedef struct kwi_image_file {
    const uint8_t *bytes;
    size_t size;
    const kw_allocator *allocator; // for the pixels
    kwi_image_notes *notes;        // filled in; the caller frees its arena, even after a failure
} kwi_image_file;

// Decoded pixels, with the top row first and no gap between rows.
typedef struct kwi_bitmap {
    kw_color *pixels;
    int32_t width, height;
} kwi_bitmap;

// Tells the format by the contents, and decodes the file into `bitmap`, which must be zeroed.
// The caller frees `bitmap->pixels`, even after a failure.
bool kwi_image_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error);

// The same, for one format each.
bool kwi_png_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error);
bool kwi_jpeg_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error);
bool kwi_bmp_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error);
bool kwi_aseprite_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error);

// --- For the decoders ---

// Refuses a picture with no pixels, or with a side that is over the limit.
bool kwi_bitmap_check_sides(int64_t width, int64_t height, kw_error *error);

// Allocates pixels, and does not clear them. It first checks the sides, and that the picture is not
// out of all proportion to its file.
bool kwi_bitmap_allocate(const kwi_image_file *file, int64_t width, int64_t height,
                         kwi_bitmap *bitmap, kw_error *error);

// Both always return false.
bool kwi_image_cut_short(const char *format, kw_error *error);
bool kwi_image_damaged(const char *format, const char *cause, kw_error *error);

// Turns or mirrors the picture as its EXIF data says. `exif` starts at the TIFF header. Data that
// cannot be read leaves the picture as it is, so this fails only when memory runs out.
bool kwi_exif_orient(const uint8_t *exif, size_t size, const kw_allocator *allocator,
                     kwi_bitmap *bitmap, kw_error *error);

#endif
