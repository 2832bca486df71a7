// The test of mask against mask, which each kernel compiles around its own two inner loops:
//
//   rows_meet(a, b, shift, rows)                 b, moved right by 0 to 63 pixels, against a
//   rows_meet_across(a, a_next, b, shift, rows)  and what is moved out of it, against a_next
//
// A game's offsets are as good as random, so a branch on them costs more than a block of rows.
#ifndef KOWAZA_COLLIDE_MASK_KERNEL_H
#define KOWAZA_COLLIDE_MASK_KERNEL_H

#include "base/cpu.h"
#include "collide/mask.h"

enum { SMALL_BLOCK = 32, BLOCK = KWI_STRIP_PADDING };

// Here x is not negative, and the two rectangles overlap.
static bool large_masks_meet(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    const int32_t top = y > 0 ? y : 0;
    const int32_t bottom = y + b->height < a->height ? y + b->height : a->height;
    const int32_t shift = x % KWI_STRIP;
    const int32_t first = x / KWI_STRIP;
    const int32_t strips = a->strips - first < b->strips ? a->strips - first : b->strips;
    for (int32_t strip = 0; strip < strips; strip++) {
        const uint64_t *rows_a = &a->words[kwi_mask_index(a, first + strip, top)];
        const uint64_t *rows_b = &b->words[kwi_mask_index(b, strip, top - y)];
        const bool across = first + strip + 1 < a->strips;
        for (int32_t row = 0; row < bottom - top; row += SMALL_BLOCK) {
            if (across ? rows_meet_across(rows_a + row, rows_a + a->pitch + row, rows_b + row,
                                          shift, SMALL_BLOCK)
                       : rows_meet(rows_a + row, rows_b + row, shift, SMALL_BLOCK)) {
                return true;
            }
        }
    }
    return false;
}

KWI_INLINE bool masks_meet(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    if ((uint32_t)x + (uint32_t)b->width - 1 >= (uint32_t)(a->width + b->width - 1) ||
        (uint32_t)y + (uint32_t)b->height - 1 >= (uint32_t)(a->height + b->height - 1)) {
        return false;
    }
    // From here on, `left` is the mask that starts further left.
    const kw_mask *const masks[] = {a, b};
    const int32_t swap = x < 0;
    const kw_mask *left = masks[swap];
    const kw_mask *right = masks[1 - swap];
    const int32_t across = (x ^ -swap) + swap;
    const int32_t down = (y ^ -swap) + swap;
    const int32_t heights = (a->height - 1) | (b->height - 1);
    if ((heights | (a->width - 1) | (b->width - 1)) >= BLOCK) {
        return large_masks_meet(left, right, across, down);
    }
    const int32_t top = down > 0 ? down : 0;
    const uint64_t *rows_left = left->words + top;
    const uint64_t *rows_right = right->words + (top - down);
    return heights < SMALL_BLOCK ? rows_meet(rows_left, rows_right, across, SMALL_BLOCK)
                                 : rows_meet(rows_left, rows_right, across, BLOCK);
}

#endif
