// Frozen: this is how rules 1 play. Old replays depend on every bit of it, faults included.
//
// A task that bounces or slides, and the solids that are in its way.
#ifndef KOWAZA_WORLD_MOTION_RULES_1_SLIDE_H
#define KOWAZA_WORLD_MOTION_RULES_1_SLIDE_H

#include "collide/shape/placed.h"
#include "world/motion/motion.h"

enum { KWI_MAX_TIES = 4 };

// Pixels. An overlap of up to this much is put down to rounding.
#define KWI_DEEPEST_ROUNDING (1.0F / 16)

typedef struct kwi_slider {
    kwi_contacts *contacts;
    kwi_record *record;
    const kw_kind_desc *desc;
    kw_shape shape;
    kw_vec2 pos;
    kw_vec2 delta;              // what is left of the move
    const kwi_body *carrier;    // the floor that it is riding
    const kw_vec2 *pushed_from; // while solids that it overlaps there push it out
} kwi_slider;

typedef struct kwi_ties {
    kw_hit hits[KWI_MAX_TIES];
    const kwi_body *bodies[KWI_MAX_TIES];
    uint32_t count;
} kwi_ties;

// kw_shape_contact and kw_shape_cast as release 1 had them, with no bound on their work.
static inline bool kwi_rules_1_contact(const kw_shape *a, kw_vec2 pos_a, const kw_shape *b,
                                       kw_vec2 pos_b, kw_hit *hit) {
    return kwi_shape_contact(a, pos_a, b, pos_b, KWI_EFFORT_EXHAUSTIVE, hit);
}

static inline bool kwi_rules_1_cast(const kw_shape *a, kw_vec2 pos_a, kw_vec2 delta,
                                    const kw_shape *b, kw_vec2 pos_b, kw_hit *hit) {
    return kwi_shape_cast(a, pos_a, delta, b, pos_b, KWI_EFFORT_EXHAUSTIVE, hit);
}

// Far from the origin, a float cannot hold a step as small as KWI_SKIN.
static inline float kwi_skin_at(kw_vec2 pos) {
    return kw_max(KWI_SKIN, 4 * FLT_EPSILON * kw_max(kw_abs(pos.x), kw_abs(pos.y)));
}

static inline bool kwi_is_level_or_upright(kw_vec2 normal) {
    return normal.x == 0 || normal.y == 0;
}

// Leaves the solids that the rest of the move may touch in `candidates`, and returns how many.
uint32_t kwi_slide_find_solids(const kwi_slider *moving);

// The first hit of the rest of the move, and those that tie with it.
kwi_ties kwi_slide_find_earliest(const kwi_slider *moving);

// Hits from one side act as one surface. A wall that ties with a floor is left to the next leg.
kw_vec2 kwi_slide_merged_normal(const kwi_slider *moving, const kwi_ties *tied);

// Moves a bouncing or sliding task among the indexed bodies, and records its route.
void kwi_rules_1_slide_task(kw_world *world, kwi_record *record);

// kwi_tasks_move_deferred, under rules 1.
void kwi_rules_1_move_deferred(kw_world *world, uint32_t count);

#endif
