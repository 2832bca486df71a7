// Two masks at any offset, whole or not.
//
// If a's pixels meet b's at a whole offset, they also do at every offset that is less than a pixel
// from it on both axes. So each question comes down to a few tests at whole offsets.
#ifndef KOWAZA_COLLIDE_SHAPE_MASK_PAIR_H
#define KOWAZA_COLLIDE_SHAPE_MASK_PAIR_H

#include "collide/shape/placed.h"

static inline bool kwi_are_masks(const kwi_placed *a, const kwi_placed *b) {
    return a->shape->type == KW_SHAPE_MASK && b->shape->type == KW_SHAPE_MASK;
}

bool kwi_masks_overlap(const kwi_placed *a, const kwi_placed *b);

// The way in which moving `a` shrinks the overlap fastest, of any length.
kwi_vec kwi_masks_slope(const kwi_placed *a, const kwi_placed *b);

// How far `a` must go to leave the pixels that it overlaps now, and the last of them. Negative if
// there are none.
double kwi_masks_step(const kwi_placed *a, const kwi_placed *b, kwi_vec direction, kwi_vec *point);

// About how long one kwi_masks_step takes, in the units of kwi_search's `work`.
int64_t kwi_masks_work(const kwi_placed *a, const kwi_placed *b);

// The first time that `a` comes into `b` from a clear place.
bool kwi_masks_cast(const kwi_placed *a, kwi_vec delta, const kwi_placed *b, kwi_exact_hit *hit);

#endif
