// A task that bounces or slides, and the solids that are in its way.
#ifndef KOWAZA_WORLD_MOTION_SLIDE_H
#define KOWAZA_WORLD_MOTION_SLIDE_H

#include "world/motion/motion.h"

enum { KWI_MAX_TIES = 4 };

// Pixels. An overlap of up to this much is put down to rounding.
#define KWI_DEEPEST_ROUNDING (1.0F / 16)

typedef struct kwi_slide {
    kwi_contacts *contacts;
    kwi_record *record;
    const kw_kind_desc *desc;
    kw_shape shape;
    kw_vec2 pos;
    kw_vec2 delta;              // what is left of the move
    const kwi_body *carrier;    // the floor that it is riding
    const kw_vec2 *pushed_from; // while solids that it overlaps there push it out
} kwi_slide;

typedef struct kwi_ties {
    kw_hit hits[KWI_MAX_TIES];
    const kwi_body *bodies[KWI_MAX_TIES];
    uint32_t count;
} kwi_ties;

// Far from the origin, a float cannot hold a step as small as KWI_SKIN.
static inline float kwi_skin_at(kw_vec2 pos) {
    return kw_max(KWI_SKIN, 4 * FLT_EPSILON * kw_max(kw_abs(pos.x), kw_abs(pos.y)));
}

static inline bool kwi_is_level_or_upright(kw_vec2 normal) {
    return normal.x == 0 || normal.y == 0;
}

// Leaves the solids that the rest of the move may touch in `candidates`, and returns how many.
uint32_t kwi_slide_find_solids(const kwi_slide *moving);

// The first hit of the rest of the move, and those that tie with it.
kwi_ties kwi_slide_find_earliest(const kwi_slide *moving);

// Hits from one side act as one surface. A wall that ties with a floor is left to the next leg.
kw_vec2 kwi_slide_merged_normal(const kwi_slide *moving, const kwi_ties *tied);

// Moves a bouncing or sliding task among the indexed bodies, and records its route.
void kwi_slide_task(kw_world *world, kwi_record *record);

#endif
