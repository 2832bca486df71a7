// The exact tests that follow the kernels' rough ones.
#ifndef KOWAZA_BROAD_EXACT_H
#define KOWAZA_BROAD_EXACT_H

#include "columns.h"

#include <kowaza/rect.h>
#include <kowaza/shape.h>

#include <math.h>

typedef struct kwi_disc {
    float x, y, radius;
} kwi_disc;

static inline kwi_disc kwi_columns_disc(const kwi_columns *circles, size_t i) {
    return (kwi_disc){circles->x[i], circles->y[i], circles->radius[i]};
}

// A box that touches the box of every body that overlaps the shape. False if there is none.
bool kwi_shape_reach(const kw_shape *shape, kw_vec2 pos, kwi_edges *box);

bool kwi_shape_overlaps_rect(const kw_shape *shape, kw_vec2 pos, kw_rect rect);
bool kwi_shape_overlaps_disc(const kw_shape *shape, kw_vec2 pos, kwi_disc disc);

// A probe of radius 0 is a point.
bool kwi_discs_overlap_slowly(float x, float y, float radius, float body_x, float body_y,
                              float body_radius);

// Floats cannot tell when the squared distance is within this share of the squared reach.
#define KWI_DISC_DOUBT (16 * FLT_EPSILON)

// The answer of kw_shape_overlaps, which it asks only when floats cannot tell.
static inline bool kwi_discs_overlap(kwi_disc probe, kwi_disc body) {
    const float dx = probe.x - body.x;
    const float dy = probe.y - body.y;
    const float reach = probe.radius + body.radius;
    const float excess = dx * dx + dy * dy - reach * reach;
    if (fabsf(excess) > reach * reach * KWI_DISC_DOUBT + FLT_MIN) {
        return excess < 0;
    }
    return kwi_discs_overlap_slowly(probe.x, probe.y, probe.radius, body.x, body.y, body.radius);
}

// For rectangles with an area, this is kw_rect_overlaps.
static inline bool kwi_edges_overlap(kwi_edges a, kwi_edges b) {
    return (a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) & (b.top < a.bottom);
}

#endif
