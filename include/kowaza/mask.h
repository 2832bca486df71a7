// Pixel masks, one bit a pixel: the exact outline of a sprite, or terrain that can be carved.
// Also the questions that a game asks about the colours of a background image.
//
// Pixel (x, y) is the square from (x, y) to (x + 1, y + 1), so a mask's origin is its top left
// corner. Everything outside a mask is clear. kw_mask_shape makes one a shape, at any position,
// whole or not. Only the functions that return a new mask allocate.
#ifndef KOWAZA_MASK_H
#define KOWAZA_MASK_H

#include <kowaza/allocator.h>
#include <kowaza/error.h>
#include <kowaza/shape.h>

KW_BEGIN_DECLS

enum {
    KW_MASK_MAX_SIDE = 65536, // pixels
    KW_PROBE_MAX = 32,        // points in one probe
};

// The colours whose four channels all lie between those of `low` and `high`, inclusive.
// One colour is {kw_rgb(0x000000), kw_rgb(0x000000)}.
typedef struct kw_color_range {
    kw_color low, high;
} kw_color_range;

// Which pixels of an image are solid.
typedef enum kw_mask_rule {
    KW_MASK_ALPHA,       // those with an alpha of at least `threshold`
    KW_MASK_COLOR_KEY,   // all but those with the red, green and blue of `key`, or an alpha of 0
    KW_MASK_COLOR_RANGE, // those in `range`
    KW_MASK_WHITE,       // those whose red, green and blue average at least `threshold`
} kw_mask_rule;

typedef struct kw_mask_desc {
    kw_pixels pixels; // read during the call only
    kw_recti area;    // the part to use, such as one frame of a sheet; all zeros means all of it
    kw_mask_rule rule;
    uint8_t threshold; // 0 means 128
    kw_color key;
    kw_color_range range;
    bool invert; // swaps solid and clear: with KW_MASK_WHITE, black is solid
    const kw_allocator *allocator;
} kw_mask_desc;

// The zero value makes a plain copy. The mask is flipped, scaled, then rotated about its centre.
typedef struct kw_mask_copy_desc {
    kw_flip flip;
    kw_vec2 scale; // positive; 0 means 1, on each axis
    float angle;
    const kw_allocator *allocator;
} kw_mask_copy_desc;

// These return a mask for kw_mask_destroy, or NULL: KW_ERROR_INVALID for a size below 1 or a bad
// option, KW_ERROR_LIMIT for a side past KW_MASK_MAX_SIDE, or KW_ERROR_MEMORY.
KW_API kw_mask *kw_mask_create(const kw_mask_desc *desc, kw_error *error);
KW_API kw_mask *kw_mask_create_blank(const kw_allocator *allocator, int32_t width, int32_t height,
                                     kw_error *error);
// The copy is large enough for the result, and has the same centre. `desc` may be NULL.
KW_API kw_mask *kw_mask_copy(const kw_mask *mask, const kw_mask_copy_desc *desc, kw_error *error);

// NULL is ignored.
KW_API void kw_mask_destroy(kw_mask *mask);

KW_API int32_t kw_mask_width(const kw_mask *mask);
KW_API int32_t kw_mask_height(const kw_mask *mask);
KW_API int64_t kw_mask_count(const kw_mask *mask); // of solid pixels

// Outside the mask, the first gives false and the second does nothing.
KW_API bool kw_mask_get(const kw_mask *mask, int32_t x, int32_t y);
KW_API void kw_mask_set(kw_mask *mask, int32_t x, int32_t y, bool solid);

KW_API void kw_mask_set_all(kw_mask *mask, bool solid);

// Clears, or sets, every pixel that `shape` overlaps, and returns how many changed. `pos` is
// measured from the mask's top left. The shape may be another mask, but not this one.
KW_API int64_t kw_mask_carve(kw_mask *mask, const kw_shape *shape, kw_vec2 pos);
KW_API int64_t kw_mask_fill(kw_mask *mask, const kw_shape *shape, kw_vec2 pos);

// Moves the contents right by `dx` and down by `dy`. What leaves is lost; what enters is clear.
KW_API void kw_mask_scroll(kw_mask *mask, int32_t dx, int32_t dy);

// Mask against mask, with the top left of `b` on pixel (x, y) of `a`.
KW_API bool kw_mask_overlaps(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y);

// How many pixels are solid in both.
KW_API int64_t kw_mask_overlap_area(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y);

// Finds the leftmost such pixel of the topmost row, in a's pixels. False if there is none.
KW_API bool kw_mask_first_hit(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y,
                              int32_t *hit_x, int32_t *hit_y);

// The direction out of the surface near `point`, averaged over `radius` pixels (1 to 64), for a
// bounce that ignores the steps of a slope. Of length 1, or zero where no side is more open.
KW_API kw_vec2 kw_mask_normal(const kw_mask *mask, kw_vec2 point, int32_t radius);

// Tests a few points of a small object, such as its feet and its nose. Bit i of the result is set
// when pos + points[i] is on a solid pixel. Asserts that `count` is at most KW_PROBE_MAX.
KW_API uint32_t kw_mask_probe(const kw_mask *mask, kw_vec2 pos, const kw_vec2 *points,
                              int32_t count);

// The pixels as bytes: rows from the top, each (width + 7) / 8 bytes, with the leftmost pixel in
// the lowest bit. Spare bits are written as 0 and ignored when read, so any bytes can be read.
// Both take kw_mask_bytes_size bytes.
KW_API size_t kw_mask_bytes_size(const kw_mask *mask);
KW_API void kw_mask_write_bytes(const kw_mask *mask, void *bytes);
KW_API void kw_mask_read_bytes(kw_mask *mask, const void *bytes);

// kw_mask_probe and kw_shape_overlaps, on the pixels of an image whose colour is in `range`.
// `pos` is measured from the image's top left, and nothing outside it matches.
KW_API uint32_t kw_pixels_probe(const kw_pixels *pixels, kw_color_range range, kw_vec2 pos,
                                const kw_vec2 *points, int32_t count);
KW_API bool kw_pixels_overlaps(const kw_pixels *pixels, kw_color_range range, const kw_shape *shape,
                               kw_vec2 pos);

KW_END_DECLS

#endif
