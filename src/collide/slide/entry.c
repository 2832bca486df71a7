#include "collide/slide/entry.h"

#include "collide/shape/minkowski.h"

// From the point of a box that is nearest to `point`, to that point.
static kwi_vec away_from(kwi_bounds box, kwi_vec point) {
    return (kwi_vec){point.x - kwi_between(point.x, box.low.x, box.high.x),
                     point.y - kwi_between(point.y, box.low.y, box.high.y)};
}

// Completes an entry from where the ray enters the shrunk sum, and when it enters the true one.
static kwi_entry_result enter_at(const kwi_ray *ray, kwi_reach shrunk, double time,
                                 kwi_entry *entry) {
    const double speed = -kwi_vec_dot(shrunk.normal, ray->delta);
    if (!(time <= 1 && speed > 0)) {
        return KWI_ENTRY_MISSED;
    }
    const double depth = ray->tolerance - (shrunk.amount - time) * speed;
    // Less than this is left over from the subtraction, and would only spoil a round position.
    const double noise = 1e-9;
    *entry = (kwi_entry){time, shrunk.amount, depth > noise ? depth : 0, shrunk.normal};
    // Near a seam, the rounded corner of one block must not tie with the flat side of the next.
    if (shrunk.normal.x != 0 && shrunk.normal.y != 0) {
        entry->rank *= 1 + 3 * KWI_TIE;
    }
    return KWI_ENTRY_HIT;
}

// Where a ray that starts outside a rounded box enters it; at infinity if it does not.
static kwi_reach reach_rounded_box(const kwi_ray *ray, kwi_bounds core, double radius) {
    const kwi_reach never = {INFINITY, {0, 0}};
    const kwi_vec delta = ray->delta;
    const kwi_bounds box = kwi_bounds_grow(core, radius);
    const kwi_vec in = {(delta.x < 0 ? -box.high.x : box.low.x) * ray->slowness.x,
                        (delta.y < 0 ? -box.high.y : box.low.y) * ray->slowness.y};
    const double out = kwi_least((delta.x < 0 ? -box.low.x : box.high.x) * ray->slowness.x,
                                 (delta.y < 0 ? -box.low.y : box.high.y) * ray->slowness.y);
    const double time = kwi_most(kwi_most(in.x, in.y), 0);
    if (!(time < out)) {
        return never;
    }
    const kwi_vec point = kwi_vec_scale(delta, time);
    const kwi_vec away = away_from(core, point);
    if (away.x == 0 || away.y == 0) {
        return (kwi_reach){time, {(away.x > 0) - (away.x < 0), (away.y > 0) - (away.y < 0)}};
    }
    // It enters the square around a corner, so it meets that corner's circle or nothing.
    const kwi_vec corner = kwi_vec_sub(point, away);
    const double speed_squared = kwi_vec_dot(delta, delta);
    const double aside = kwi_vec_cross(delta, corner);
    const double room = radius * radius * speed_squared - aside * aside;
    if (room <= 0 || kwi_vec_dot(corner, delta) <= 0) {
        return never;
    }
    const double ahead = sqrt(room);
    const kwi_vec normal =
        kwi_vec_along(kwi_vec_scale((kwi_vec){delta.y, -delta.x}, aside), delta, -ahead);
    return (kwi_reach){(kwi_vec_dot(corner, delta) - ahead) / speed_squared,
                       kwi_vec_scale(normal, 1 / (radius * speed_squared))};
}

kwi_entry_result kwi_enter_rounded_box(const kwi_ray *ray, kwi_bounds core, double radius,
                                       kwi_entry *entry) {
    const kwi_vec away = away_from(core, (kwi_vec){0, 0});
    const double distance_squared = kwi_vec_dot(away, away);
    const double shrunk_radius = radius - ray->tolerance;
    if (distance_squared < shrunk_radius * shrunk_radius) {
        return KWI_ENTRY_EMBEDDED;
    }
    if (kwi_vec_dot(away, ray->delta) >= 0) {
        return KWI_ENTRY_MISSED;
    }
    const kwi_reach shrunk = reach_rounded_box(ray, core, shrunk_radius);
    if (shrunk.amount == INFINITY) {
        return KWI_ENTRY_MISSED;
    }
    const bool touches = distance_squared <= radius * radius;
    return enter_at(ray, shrunk, touches ? 0 : reach_rounded_box(ray, core, radius).amount, entry);
}

static kwi_entry_result enter_rounded_sum(const kwi_ray *ray, kwi_minkowski *sum,
                                          kwi_entry *entry) {
    const kwi_reach overlap = kwi_minkowski_depth(sum, ray->delta);
    if (overlap.amount > ray->tolerance) {
        return KWI_ENTRY_EMBEDDED;
    }
    const double approach = -kwi_vec_dot(overlap.normal, ray->delta);
    if (approach <= 0 || approach < -overlap.amount) {
        return KWI_ENTRY_MISSED;
    }
    const double time = overlap.amount >= 0 ? 0 : kwi_minkowski_enter(sum, ray->delta).amount;
    sum->radius -= ray->tolerance;
    return enter_at(ray, kwi_minkowski_enter(sum, ray->delta), kwi_most(time, 0), entry);
}

// Clips the ray to each side of a sum that has no radius.
static kwi_entry_result enter_sharp_sum(const kwi_ray *ray, const kwi_minkowski *sum,
                                        kwi_entry *entry) {
    kwi_reach last = {-INFINITY, {0, 0}}; // the side that is crossed last on the way in
    kwi_reach last_but_one = last;
    double time = 0;
    double out = INFINITY;
    for (int32_t i = 0; i < sum->plane_count; i++) {
        const kwi_plane *plane = &sum->planes[i];
        const double length = kwi_vec_length(plane->normal);
        const double height = plane->height + ray->tolerance * length;
        const double speed = -kwi_vec_dot(plane->normal, ray->delta);
        if (speed <= 0 && height > 0) {
            return KWI_ENTRY_MISSED;
        }
        if (speed < 0) {
            out = kwi_least(out, height / speed);
        } else if (speed > 0) {
            const kwi_reach side = {height / speed, kwi_vec_scale(plane->normal, 1 / length)};
            time = kwi_most(time, plane->height / speed);
            if (side.amount > last_but_one.amount) {
                last_but_one = side.amount > last.amount ? last : side;
                last = side.amount > last.amount ? side : last;
            }
        }
    }
    if (last.amount < 0) {
        return KWI_ENTRY_EMBEDDED;
    }
    if (last.amount >= out || enter_at(ray, last, time, entry) == KWI_ENTRY_MISSED) {
        return KWI_ENTRY_MISSED;
    }
    if (last.amount - last_but_one.amount <= KWI_TIE * last.amount) {
        kwi_entry_take_corner(entry, last.normal, last_but_one.normal);
    }
    return KWI_ENTRY_HIT;
}

kwi_entry_result kwi_enter_convex(const kwi_ray *ray, const kwi_convex *mover,
                                  const kwi_convex *obstacle, kwi_entry *entry) {
    kwi_minkowski sum;
    kwi_minkowski_build(&sum, mover, obstacle);
    if (sum.radius > ray->tolerance) {
        return enter_rounded_sum(ray, &sum, entry);
    }
    return enter_sharp_sum(ray, &sum, entry);
}
