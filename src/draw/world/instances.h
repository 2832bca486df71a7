// Putting one picture on each of many bullets.
#ifndef KOWAZA_DRAW_INSTANCES_H
#define KOWAZA_DRAW_INSTANCES_H

#include "draw/context/context.h"

#include <kowaza/swarm.h>

typedef struct kwi_instances {
    const kwi_cell *cell; // NULL for plain colour
    kw_color ink;
    kw_vec2 half;   // half its size
    kw_vec2 offset; // of its centre, which does not turn
    bool turns;     // to each bullet's heading
} kwi_instances;

// Draws the bullets where they were `back` steps ago.
void kwi_instances_draw(kw_draw *draw, const kwi_instances *instances, const kw_bullets_const *run,
                        float back);

// ---- What the kernels share.

// Added to each velocity's x, so that a bullet at rest points right without a branch.
#define KWI_HEADING_BIAS 0x1p-62F

typedef struct kwi_instances_plan {
    kwi_transform transform;
    kw_vec2 half;
    float back;
    float left, top, right, bottom; // where on the target a centre must be for anything to show
    bool turns, snaps;
} kwi_instances_plan;

// Writes the quads that are in sight to `out`, and returns how many. There must be room for all
// of them and one more.
uint32_t kwi_instances_place_avx2(const kwi_instances_plan *plan, const kw_bullets_const *run,
                                  kwi_quad *out);

#endif
