// How a mask lies in memory.
//
// It is cut into upright strips, 64 pixels wide. Each is one array with a word a row, leftmost
// pixel lowest, so that two masks are compared by running down arrays with one shift throughout.
// Clear rows surround each strip, and let a kernel work in whole blocks with no last odd rows.
//
// A mask of a sprite's size also keeps summaries that fit a few vectors and settle most tests:
// thumbnails of 32 x 32 bits, and for each row the runs just inside and just outside its pixels.
#ifndef KOWAZA_COLLIDE_MASK_MASK_H
#define KOWAZA_COLLIDE_MASK_MASK_H

#include "base/cpu.h"

#include <kowaza/mask.h>

enum { KWI_STRIP = 64, KWI_STRIP_PADDING = 64, KWI_THUMBNAIL = 32, KWI_THUMBNAIL_CELL = 8 };

// By the longer side. A pair of masks takes the kernel of the larger.
typedef enum kwi_mask_size {
    KWI_MASK_TINY,   // up to KWI_THUMBNAIL
    KWI_MASK_SMALL,  // up to KWI_STRIP
    KWI_MASK_MEDIUM, // up to KWI_THUMBNAIL cells
    KWI_MASK_LARGE,
    KWI_MASK_SIZES,
} kwi_mask_size;

// Where each thumbnail starts. Clear ones lie between them.
enum {
    KWI_THUMBNAIL_EXACT = KWI_THUMBNAIL,    // the pixels themselves, of a tiny mask
    KWI_THUMBNAIL_ANY = 3 * KWI_THUMBNAIL,  // the cells that hold a solid pixel
    KWI_THUMBNAIL_FULL = 5 * KWI_THUMBNAIL, // the cells that hold nothing else
    KWI_THUMBNAIL_ROWS = 7 * KWI_THUMBNAIL,
};

// One run in each row, as the distance of its right end from the strip's left side and of its left
// end from the strip's right side. Zeros mean none, and pad the rows as in a strip.
enum {
    KWI_RUN_RIGHT = KWI_STRIP_PADDING,
    KWI_RUN_LEFT = KWI_RUN_RIGHT + KWI_STRIP + KWI_STRIP_PADDING,
    KWI_RUN_BYTES = KWI_RUN_LEFT + KWI_STRIP + KWI_STRIP_PADDING,
};

typedef bool (*kwi_mask_kernel)(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y);

extern const kwi_mask_kernel kwi_mask_kernels_plain[KWI_MASK_SIZES];
extern const kwi_mask_kernel kwi_mask_kernels_avx2[KWI_MASK_SIZES];

struct kw_mask {
    int32_t width, height;
    int32_t strips;
    int32_t pitch; // words from one strip to the next
    kwi_mask_size size;
    const kwi_mask_kernel *kernels;
    const kw_allocator *allocator;
    void *block; // what was allocated, before alignment
    _Alignas(KWI_CACHE_LINE) uint32_t thumbnails[KWI_THUMBNAIL_ROWS];
    uint8_t outer_runs[KWI_RUN_BYTES]; // from the first solid pixel to the last
    uint8_t inner_runs[KWI_RUN_BYTES]; // the longest that is all solid
    uint64_t words[];                  // bits beyond the width are 0
};

// `count` is 0 or more.
static inline uint64_t kwi_low_bits(int32_t count) {
    return (uint32_t)count >= KWI_STRIP ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

// `y` may be in the padding.
static inline size_t kwi_mask_index(const kw_mask *mask, int32_t strip, int32_t y) {
    return (size_t)strip * (size_t)mask->pitch + (size_t)(KWI_STRIP_PADDING + y);
}

// The bits of a strip that are within the width.
static inline uint64_t kwi_strip_bits(const kw_mask *mask, int32_t strip) {
    return kwi_low_bits(mask->width - strip * KWI_STRIP);
}

// The 64 pixels from (x, y) rightwards. Any place may be asked for.
static inline uint64_t kwi_mask_read(const kw_mask *mask, int64_t x, int64_t y) {
    if (y < 0 || y >= mask->height || x <= -KWI_STRIP || x >= mask->width) {
        return 0;
    }
    if (x < 0) {
        return mask->words[kwi_mask_index(mask, 0, (int32_t)y)] << -x;
    }
    const int32_t strip = (int32_t)x / KWI_STRIP;
    const int32_t shift = (int32_t)x % KWI_STRIP;
    const uint64_t *word = &mask->words[kwi_mask_index(mask, strip, (int32_t)y)];
    const bool spills = shift > 0 && strip + 1 < mask->strips;
    return *word >> shift | (spills ? word[mask->pitch] << (KWI_STRIP - shift) : 0);
}

// Whether any pixel of a box is solid. The box includes its ends, and lies within the mask.
KWI_INLINE bool kwi_mask_has_solid(const kw_mask *mask, int32_t left, int32_t top, int32_t right,
                                   int32_t bottom) {
    const uint32_t last_strip = (uint32_t)right / KWI_STRIP;
    uint64_t columns = UINT64_MAX << (uint32_t)left % KWI_STRIP;
    for (uint32_t strip = (uint32_t)left / KWI_STRIP; strip <= last_strip; strip++) {
        const uint64_t *words = &mask->words[kwi_mask_index(mask, (int32_t)strip, 0)];
        uint64_t solid = 0;
        for (int32_t y = top; y <= bottom; y++) {
            solid |= words[y];
        }
        if (strip == last_strip) {
            columns &= UINT64_MAX >> (KWI_STRIP - 1 - (uint32_t)right % KWI_STRIP);
        }
        if ((solid & columns) != 0) {
            return true;
        }
        columns = UINT64_MAX;
    }
    return false;
}

// Makes a pixel of a blank mask solid if `solid` is. Call kwi_mask_refresh after the last.
static inline void kwi_mask_plot(kw_mask *mask, int32_t x, int32_t y, bool solid) {
    mask->words[kwi_mask_index(mask, x / KWI_STRIP, y)] |= (uint64_t)solid << x % KWI_STRIP;
}

// Brings the summaries up to date with rows `top` to `bottom`, inclusive. Every change needs it.
void kwi_mask_refresh(kw_mask *mask, int32_t top, int32_t bottom);

#endif
