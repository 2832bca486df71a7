// Pictures from PNG, BMP, JPEG and Aseprite files, as pixels in memory. Nothing here needs a
// window. The frames of an Aseprite file lie side by side, and are its grid unless you give
// another.
#ifndef KOWAZA_IMAGE_H
#define KOWAZA_IMAGE_H

#include <kowaza/asset.h>
#include <kowaza/clip.h>
#include <kowaza/picture.h>

KW_BEGIN_DECLS

enum { KW_IMAGE_MAX_SIDE = 16384 }; // pixels; a larger file is refused before it is decoded

// Release it with `kw_asset_release(assets, image.asset)`, or load it into a scope.
typedef struct kw_image {
    kw_asset asset;
} kw_image;

// How a sheet is cut into frames, which count from 0 along each row, top row first. For each axis
// give a count, a size in pixels, or both. With neither, one frame spans that axis. A count alone
// must divide the sheet evenly; with a size, pixels left over at the end are not used.
typedef struct kw_grid {
    int32_t columns, rows;
    int32_t frame_width, frame_height;
    int32_t margin;  // pixels around the whole grid
    int32_t spacing; // pixels between frames
} kw_grid;

typedef struct kw_image_desc {
    kw_grid grid;
    kw_color color_key; // pixels of this colour become clear: kw_rgb(0xFF00FF). All zeros is none
    kw_scope *scope;    // releases this hold when it closes
} kw_image_desc;

// Takes a hold on an image, as kw_asset_load does. The format is told by the contents, not by the
// name. `desc` may be NULL. Null on failure.
KW_API kw_image kw_image_load(kw_assets *assets, const char *name, const kw_image_desc *desc,
                              kw_error *error);

// The whole picture, valid until the image is reloaded or freed. All zeros for a stale handle.
KW_API kw_pixels kw_image_pixels(const kw_assets *assets, kw_image image);

// The grid with every field filled in: it has `columns * rows` frames. Zeros for a stale handle.
KW_API kw_grid kw_image_grid(const kw_assets *assets, kw_image image);

// An Aseprite file's frames, tags and slices, valid as the pixels are. All zeros for other images.
KW_API kw_sheet_info kw_image_sheet_info(const kw_assets *assets, kw_image image);

// One frame, as a view into the whole picture. All zeros when there is no such frame.
KW_API kw_pixels kw_image_frame(const kw_assets *assets, kw_image image, int32_t frame);

// Writes a PNG file to the real file system. It appears whole or not at all. A NULL `path` is
// standard output.
KW_API bool kw_pixels_write_png(const kw_pixels *pixels, const char *path, kw_error *error);

KW_END_DECLS

#endif
