// Closed boxes by their edges, for culling and for bounds.
#ifndef KOWAZA_WORLD_CORE_BOX_H
#define KOWAZA_WORLD_CORE_BOX_H

#include <kowaza/maths.h>

#include <float.h>
#include <math.h>

typedef struct kwi_box {
    float left, top, right, bottom;
} kwi_box;

// Holds every finite point.
static inline kwi_box kwi_box_everywhere(void) {
    return (kwi_box){-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};
}

static inline kwi_box kwi_box_nowhere(void) {
    return (kwi_box){FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX};
}

static inline kwi_box kwi_box_at(kw_vec2 point) {
    return (kwi_box){point.x, point.y, point.x, point.y};
}

static inline kwi_box kwi_box_of_rect(kw_rect rect) {
    return (kwi_box){rect.x, rect.y, rect.x + rect.w, rect.y + rect.h};
}

static inline bool kwi_box_holds(kwi_box box, kw_vec2 point) {
    // Without branches, which would be unpredictable.
    const int across = (point.x >= box.left) & (point.x <= box.right);
    const int down = (point.y >= box.top) & (point.y <= box.bottom);
    return across & down;
}

// The same, and quicker where the answer is nearly always yes.
static inline bool kwi_box_usually_holds(const kwi_box *box, kw_vec2 point) {
    return point.x >= box->left && point.x <= box->right && point.y >= box->top &&
           point.y <= box->bottom;
}

static inline kwi_box kwi_box_union(kwi_box a, kwi_box b) {
    return (kwi_box){kw_min(a.left, b.left), kw_min(a.top, b.top), kw_max(a.right, b.right),
                     kw_max(a.bottom, b.bottom)};
}

// Grown by `margin`, and by a little more than rounding can have taken from it.
static inline kwi_box kwi_box_grow(kwi_box box, float margin) {
    const float slack = 4 * FLT_EPSILON;
    const float x = margin + (kw_max(fabsf(box.left), fabsf(box.right)) + margin) * slack;
    const float y = margin + (kw_max(fabsf(box.top), fabsf(box.bottom)) + margin) * slack;
    return (kwi_box){box.left - x, box.top - y, box.right + x, box.bottom + y};
}

// A rectangle that holds the box.
static inline kw_rect kwi_box_to_rect(kwi_box box) {
    const kwi_box safe = kwi_box_grow(box, 0);
    return (kw_rect){safe.left, safe.top, safe.right - safe.left, safe.bottom - safe.top};
}

#endif
