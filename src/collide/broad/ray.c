// The first body on a ray: walk each level in short pieces, and stop at the best hit so far.
#include "state.h"

#include <kowaza/cast.h>

typedef struct ray {
    kw_vec2 from, delta;
    uint32_t groups;
    bool has_hit;
    uint32_t body;
    kw_hit hit;
} ray;

// The times at which a ray is within a box's extent along one axis. None if enter > leave.
typedef struct passage {
    double enter, leave;
} passage;

static passage pass_axis(double from, double delta, double low, double high, bool closed) {
    if (delta == 0) {
        const bool inside = from >= low && (from < high || (closed && from == high));
        return inside ? (passage){-INFINITY, INFINITY} : (passage){INFINITY, -INFINITY};
    }
    const double at_low = (low - from) / delta;
    const double at_high = (high - from) / delta;
    return delta > 0 ? (passage){at_low, at_high} : (passage){at_high, at_low};
}

// For a ray that starts inside: the shortest way out.
static kw_hit leave_box(kw_vec2 from, kwi_edges box) {
    const kw_hit ways[] = {
        {.point = {box.left, from.y}, .normal = {-1, 0}, .depth = from.x - box.left},
        {.point = {box.right, from.y}, .normal = {1, 0}, .depth = box.right - from.x},
        {.point = {from.x, box.top}, .normal = {0, -1}, .depth = from.y - box.top},
        {.point = {from.x, box.bottom}, .normal = {0, 1}, .depth = box.bottom - from.y},
    };
    kw_hit shortest = ways[0];
    for (size_t i = 1; i < KW_COUNT(ways); i++) {
        shortest = ways[i].depth < shortest.depth ? ways[i] : shortest;
    }
    return shortest;
}

// The point at a time from 0 to 1, rounded once.
static kw_vec2 point_at(const ray *cast, double time) {
    return kw_vec((float)(cast->from.x + cast->delta.x * time),
                  (float)(cast->from.y + cast->delta.y * time));
}

// Works on the edges themselves: a rectangle shape would round them through its centre.
static bool cast_at_box(const ray *cast, kwi_edges box, bool closed, kw_hit *hit) {
    const passage x = pass_axis(cast->from.x, cast->delta.x, box.left, box.right, closed);
    const passage y = pass_axis(cast->from.y, cast->delta.y, box.top, box.bottom, closed);
    const double enter = x.enter > y.enter ? x.enter : y.enter;
    const double leave = x.leave < y.leave ? x.leave : y.leave;
    const bool passes = closed ? enter <= leave && leave >= 0 : enter < leave && leave > 0;
    if (!passes || enter > 1) {
        return false;
    }
    if (enter < 0) {
        *hit = leave_box(cast->from, box);
        return true;
    }
    *hit = (kw_hit){.point = point_at(cast, enter), .time = (float)fabs(enter)};
    if (x.enter > y.enter) {
        hit->normal.x = cast->delta.x > 0 ? -1 : 1;
    } else {
        hit->normal.y = cast->delta.y > 0 ? -1 : 1;
    }
    return true;
}

static bool cast_at_body(const kw_broad *broad, const ray *cast, uint32_t body, kw_hit *hit) {
    if (broad->type == KWI_CIRCLES) {
        const kwi_disc disc = kwi_columns_disc(&broad->bodies, body);
        const kw_shape circle = kw_circle(disc.radius);
        return kw_ray_cast(cast->from, cast->delta, &circle, kw_vec(disc.x, disc.y), hit);
    }
    const kwi_edges box = kwi_columns_edges(&broad->bodies, body);
    return cast_at_box(cast, box, broad->type == KWI_BOUNDS, hit);
}

static void try_candidates(const kw_broad *broad, uint32_t count, ray *cast) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t body = broad->candidates[i];
        kw_hit hit;
        if (!cast_at_body(broad, cast, body, &hit)) {
            continue;
        }
        if (!cast->has_hit || hit.time < cast->hit.time ||
            (hit.time == cast->hit.time && body < cast->body)) {
            cast->has_hit = true;
            cast->body = body;
            cast->hit = hit;
        }
    }
}

// Holds the ray between two times, with room for the rounding of a hit's time.
static kwi_edges box_of_piece(const ray *cast, double start, double end) {
    const kw_vec2 a = point_at(cast, start);
    const kw_vec2 b = point_at(cast, end);
    const kwi_edges box = {kw_min(a.x, b.x), kw_min(a.y, b.y), kw_max(a.x, b.x), kw_max(a.y, b.y)};
    const float length = kw_max(kw_abs(cast->delta.x), kw_abs(cast->delta.y));
    return kwi_edges_widen(box, length * (float)end * (4 * FLT_EPSILON));
}

static void walk_level(kw_broad *broad, const kwi_level *level, ray *cast) {
    enum { CELLS_PER_PIECE = 4, BODIES_PER_PIECE = 32 };
    const double columns = kw_abs(cast->delta.x) * level->scale_x;
    const double rows = kw_abs(cast->delta.y) * level->scale_y;
    const double step = CELLS_PER_PIECE / (1 + (columns > rows ? columns : rows));
    // After this many pieces, one sweep of the level costs less than walking on.
    uint32_t pieces_left = level->count / BODIES_PER_PIECE;
    for (double start = 0; start < 1 && !(cast->has_hit && cast->hit.time < start);) {
        const double end = pieces_left-- > 0 && start + step < 1 ? start + step : 1;
        const kwi_edges box = box_of_piece(cast, start, end);
        const uint32_t slots = kwi_level_scan(broad, level, box, broad->candidates);
        try_candidates(broad, kwi_grid_bodies_of(broad, broad->candidates, slots, cast->groups),
                       cast);
        start = end;
    }
}

bool kw_broad_cast_ray(kw_broad *broad, kw_vec2 from, kw_vec2 delta, uint32_t groups,
                       uint32_t *body, kw_hit *hit) {
    if (!kwi_rect_is_finite((kw_rect){from.x, from.y, delta.x, delta.y}) ||
        !(groups & broad->any_groups)) {
        return false;
    }
    ray cast = {.from = from, .delta = delta, .groups = groups};
    if (kwi_broad_select(broad, groups, false)) {
        try_candidates(broad, kwi_broad_collect(broad, box_of_piece(&cast, 0, 1), groups), &cast);
    } else {
        kwi_grid_require(broad);
        for (uint32_t i = 0; i < broad->grid.level_count; i++) {
            walk_level(broad, &broad->grid.levels[i], &cast);
        }
    }
    if (cast.has_hit && body) {
        *body = cast.body;
    }
    if (cast.has_hit && hit) {
        *hit = cast.hit;
    }
    return cast.has_hit;
}
