// The tests of mask against mask. Each processor's file compiles them around its own inner loops,
// in which b is moved right by `shift` and compared with a:
//
//   rows_meet(a, b, shift, rows)                 rows of a strip
//   rows_meet_across(a, a_next, b, shift, rows)  and also what is moved out, with the next strip
//   thumbnails_meet(a, b, shift)                 by any shift, a negative one too
//   thumbnails_come_near(a, b, shift)            with b grown one cell right and down
//   runs_meet(a, b, shift, down)                 runs, by any shift, and moved down as well
//
// A game's offsets are as good as random, so a branch on them costs more than a block of rows.
#ifndef KOWAZA_COLLIDE_MASK_KERNEL_H
#define KOWAZA_COLLIDE_MASK_KERNEL_H

#include "collide/mask/mask.h"

enum { BLOCK = 32 }; // rows between two chances to stop

// Two masks, turned round if need be so that `across` is not negative.
typedef struct ordered {
    const kw_mask *left, *right;
    int32_t across, down;
} ordered;

KWI_INLINE ordered order_masks(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    const kw_mask *const masks[] = {a, b};
    const int32_t swap = x < 0;
    const int32_t sign = 1 - 2 * swap;
    return (ordered){masks[swap], masks[1 - swap], x * sign, y * sign};
}

KWI_INLINE bool is_within(int32_t offset, int32_t before, int32_t after) {
    return (uint32_t)offset + (uint32_t)before - 1 < (uint32_t)(before + after - 1);
}

KWI_INLINE bool boxes_meet(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    return is_within(x, b->width, a->width) && is_within(y, b->height, a->height);
}

static bool tiny_masks_meet(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    return is_within(y, KWI_THUMBNAIL, KWI_THUMBNAIL) &&
           is_within(x, KWI_THUMBNAIL, KWI_THUMBNAIL) &&
           thumbnails_meet(&a->thumbnails[KWI_THUMBNAIL_EXACT],
                           &b->thumbnails[KWI_THUMBNAIL_EXACT - y], x);
}

static bool large_masks_meet(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    if (!boxes_meet(a, b, x, y)) {
        return false;
    }
    const ordered pair = order_masks(a, b, x, y);
    const kw_mask *left = pair.left;
    const kw_mask *right = pair.right;
    const int32_t top = pair.down > 0 ? pair.down : 0;
    const int32_t right_end = pair.down + right->height;
    const int32_t rows = (right_end < left->height ? right_end : left->height) - top;
    const int32_t shift = pair.across % KWI_STRIP;
    const int32_t first = pair.across / KWI_STRIP;
    for (int32_t strip = 0; strip < right->strips && first + strip < left->strips; strip++) {
        const uint64_t *of_left = &left->words[kwi_mask_index(left, first + strip, top)];
        const uint64_t *of_right = &right->words[kwi_mask_index(right, strip, top - pair.down)];
        const bool across = first + strip + 1 < left->strips;
        for (int32_t row = 0; row < rows; row += BLOCK) {
            if (across ? rows_meet_across(of_left + row, of_left + left->pitch + row,
                                          of_right + row, shift, BLOCK)
                       : rows_meet(of_left + row, of_right + row, shift, BLOCK)) {
                return true;
            }
        }
    }
    return false;
}

// Inner runs that meet are a hit, and outer runs that do not are a miss. That leaves only masks
// that reach into each other's hollows to be compared by the pixel.
static bool small_masks_meet(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    if (!is_within(x, KWI_STRIP, KWI_STRIP) || !is_within(y, KWI_STRIP, KWI_STRIP)) {
        return false;
    }
    const bool surely = runs_meet(a->inner_runs, b->inner_runs, x, y);
    const bool maybe = runs_meet(a->outer_runs, b->outer_runs, x, y);
    return surely == maybe ? surely : large_masks_meet(a, b, x, y);
}

// Full cells that meet are a hit, and cells that do not come near are a miss. That leaves only
// masks that graze each other to be compared by the pixel.
static bool medium_masks_meet(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    if (!boxes_meet(a, b, x, y)) {
        return false;
    }
    const ordered pair = order_masks(a, b, x, y);
    const int32_t columns = pair.across / KWI_THUMBNAIL_CELL;
    const int32_t rows = // rounded down
        (pair.down + KWI_THUMBNAIL * KWI_THUMBNAIL_CELL) / KWI_THUMBNAIL_CELL - KWI_THUMBNAIL;
    const uint32_t *left = pair.left->thumbnails;
    const uint32_t *right = pair.right->thumbnails;
    const bool surely =
        thumbnails_meet(&left[KWI_THUMBNAIL_FULL], &right[KWI_THUMBNAIL_FULL - rows], columns);
    const bool maybe =
        thumbnails_come_near(&left[KWI_THUMBNAIL_ANY], &right[KWI_THUMBNAIL_ANY - rows], columns);
    return surely == maybe ? surely : large_masks_meet(a, b, x, y);
}

#endif
