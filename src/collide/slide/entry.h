// Where a ray from (0, 0) enters the Minkowski sum of an obstacle and the mover. sweep.h says why
// each test looks at the sum twice: as it is, and shrunk by the tolerance.
#ifndef KOWAZA_COLLIDE_SLIDE_ENTRY_H
#define KOWAZA_COLLIDE_SLIDE_ENTRY_H

#include "base/cpu.h"
#include "collide/shape/convex.h"

// Two ranks that differ by less than this part are a tie.
#define KWI_TIE 1e-9

typedef enum kwi_entry_result {
    KWI_ENTRY_MISSED,
    KWI_ENTRY_HIT,
    KWI_ENTRY_EMBEDDED, // the ray starts inside the shrunk sum
} kwi_entry_result;

// The members mean what those of kwi_stop do.
typedef struct kwi_entry {
    double time, rank, depth;
    kwi_vec normal;
} kwi_entry;

typedef struct kwi_ray {
    kwi_vec delta;
    kwi_vec slowness; // 1 / |delta| on each axis, and huge where that is 0
    double tolerance;
} kwi_ray;

KWI_INLINE kwi_ray kwi_ray_make(kwi_vec delta, double tolerance) {
    const double standstill = 1e-100;
    const kwi_vec slowness = {1 / kwi_most(fabs(delta.x), standstill),
                              1 / kwi_most(fabs(delta.y), standstill)};
    return (kwi_ray){delta, slowness, tolerance};
}

// A ray that meets a corner exactly has no reason to prefer either side, so it takes the normal
// between them. Any flat surface that it meets at the same time ranks before the corner.
KWI_INLINE void kwi_entry_take_corner(kwi_entry *entry, kwi_vec normal, kwi_vec other_normal) {
    entry->normal = kwi_vec_unit(kwi_vec_add(normal, other_normal));
    entry->rank *= 1 + 8 * KWI_TIE;
    entry->depth = 0;
}

KWI_INLINE kwi_entry_result kwi_enter_box(const kwi_ray *ray, kwi_bounds box, kwi_entry *entry) {
    const kwi_vec delta = ray->delta;
    const double tolerance = ray->tolerance;
    // How far ahead the nearer and the farther side are, on each axis.
    const kwi_vec nearer = {delta.x < 0 ? -box.high.x : box.low.x,
                            delta.y < 0 ? -box.high.y : box.low.y};
    const kwi_vec farther = {delta.x < 0 ? -box.low.x : box.high.x,
                             delta.y < 0 ? -box.low.y : box.high.y};
    const kwi_vec in = {(nearer.x + tolerance) * ray->slowness.x,
                        (nearer.y + tolerance) * ray->slowness.y};
    const double out = kwi_least((farther.x - tolerance) * ray->slowness.x,
                                 (farther.y - tolerance) * ray->slowness.y);
    const double rank = kwi_most(in.x, in.y);
    const double time =
        kwi_most(kwi_most(nearer.x * ray->slowness.x, nearer.y * ray->slowness.y), 0);
    if (!(kwi_most(rank, 0) < out && time <= 1)) {
        return KWI_ENTRY_MISSED;
    }
    if (rank < 0) {
        return KWI_ENTRY_EMBEDDED;
    }
    const kwi_vec across = {delta.x < 0 ? 1 : -1, 0};
    const kwi_vec down = {0, delta.y < 0 ? 1 : -1};
    if (in.x > in.y) {
        *entry = (kwi_entry){time, rank, fabs(delta.x) * time - nearer.x, across};
    } else {
        *entry = (kwi_entry){time, rank, fabs(delta.y) * time - nearer.y, down};
    }
    if (fabs(in.x - in.y) <= KWI_TIE * rank) {
        kwi_entry_take_corner(entry, across, down);
    }
    // A ray that runs along a side, within the tolerance, never enters through that side.
    return kwi_vec_dot(entry->normal, delta) < 0 ? KWI_ENTRY_HIT : KWI_ENTRY_MISSED;
}

// For a sum that is `core` grown by a radius of more than the tolerance.
kwi_entry_result kwi_enter_rounded_box(const kwi_ray *ray, kwi_bounds core, double radius,
                                       kwi_entry *entry);

// For any two convex shapes, with the mover where the ray starts.
kwi_entry_result kwi_enter_convex(const kwi_ray *ray, const kwi_convex *mover,
                                  const kwi_convex *obstacle, kwi_entry *entry);

#endif
