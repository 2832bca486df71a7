// Bodies stored as columns, and the closed boxes that stand for them in rough tests.
//
// A box's edges are rounded sums such as x + w. Rounding never carries a value past another float,
// so boxes touch whenever their shapes do.
#ifndef KOWAZA_BROAD_COLUMNS_H
#define KOWAZA_BROAD_COLUMNS_H

#include <kowaza/maths.h>

#include <float.h>

// Kernels may read this many entries past a column's end, and write as many past a list's.
enum { KWI_PADDING = 8 };

typedef struct kwi_edges {
    float left, top, right, bottom;
} kwi_edges;

// Circles have `radius`, and their centre in x and y. Boxes have `right` and `bottom` instead, and
// their top left corner in x and y.
typedef struct kwi_columns {
    float *x, *y;
    float *radius;
    float *right, *bottom;
} kwi_columns;

static inline bool kwi_is_finite(float value) {
    return value >= -FLT_MAX && value <= FLT_MAX;
}

static inline bool kwi_rect_is_finite(kw_rect rect) {
    return kwi_is_finite(rect.x) && kwi_is_finite(rect.y) && kwi_is_finite(rect.w) &&
           kwi_is_finite(rect.h);
}

static inline float kwi_make_finite(float value) {
    return kw_clamp(value, -FLT_MAX, FLT_MAX);
}

static inline kwi_edges kwi_edges_of_rect(kw_rect rect) {
    return (kwi_edges){rect.x, rect.y, rect.x + rect.w, rect.y + rect.h};
}

static inline kwi_edges kwi_edges_around(float x, float y, float radius) {
    return (kwi_edges){x - radius, y - radius, x + radius, y + radius};
}

// Moves an edge down by `margin`, and by more than a few roundings at its scale could take away.
static inline float kwi_lower_edge(float edge, float margin) {
    const float finite = kwi_make_finite(edge);
    return finite - margin - (kw_abs(finite) + margin) * (4 * FLT_EPSILON);
}

static inline kwi_edges kwi_edges_widen(kwi_edges box, float margin) {
    return (kwi_edges){kwi_lower_edge(box.left, margin), kwi_lower_edge(box.top, margin),
                       -kwi_lower_edge(-box.right, margin), -kwi_lower_edge(-box.bottom, margin)};
}

static inline bool kwi_edges_touch(kwi_edges a, kwi_edges b) {
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

static inline kwi_edges kwi_columns_edges(const kwi_columns *columns, size_t i) {
    if (columns->radius) {
        return kwi_edges_around(columns->x[i], columns->y[i], columns->radius[i]);
    }
    return (kwi_edges){columns->x[i], columns->y[i], columns->right[i], columns->bottom[i]};
}

// A body's width and height. Either may overflow to infinity.
static inline kw_vec2 kwi_columns_size(const kwi_columns *columns, size_t i) {
    if (columns->radius) {
        return kw_vec(2 * columns->radius[i], 2 * columns->radius[i]);
    }
    return kw_vec(columns->right[i] - columns->x[i], columns->bottom[i] - columns->y[i]);
}

// The same columns without their first `count` entries.
static inline kwi_columns kwi_columns_skip(const kwi_columns *columns, size_t count) {
    kwi_columns rest = {.x = columns->x + count, .y = columns->y + count};
    if (columns->radius) {
        rest.radius = columns->radius + count;
    } else {
        rest.right = columns->right + count;
        rest.bottom = columns->bottom + count;
    }
    return rest;
}

// Lays columns of `length` entries over four times as many floats.
static inline kwi_columns kwi_columns_over(float *floats, size_t length, bool circles) {
    kwi_columns columns = {.x = floats, .y = floats + length};
    if (circles) {
        columns.radius = floats + 2 * length;
    } else {
        columns.right = floats + 2 * length;
        columns.bottom = floats + 3 * length;
    }
    return columns;
}

// Entry i of `to` becomes entry ids[i] of `from`.
void kwi_columns_gather(const kwi_columns *to, const kwi_columns *from, const uint32_t *ids,
                        uint32_t count);

#endif
