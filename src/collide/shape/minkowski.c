#include "collide/shape/minkowski.h"

#include "base/cpu.h"

// Walks the edges of a hull, or of its mirror image through (0, 0), from the top left corner.
typedef struct walk {
    const kwi_convex *convex;
    double sign;
    int32_t next_index;
    int32_t edges_left;
    kwi_vec corner, next_corner;
} walk;

KWI_INLINE void advance(walk *hull) {
    hull->next_index = hull->next_index + 1 < hull->convex->count ? hull->next_index + 1 : 0;
    hull->edges_left--;
    hull->corner = hull->next_corner;
    hull->next_corner = kwi_vec_scale(hull->convex->points[hull->next_index], hull->sign);
}

KWI_INLINE walk start_walk(const kwi_convex *convex, double sign) {
    walk hull = {convex, sign, .next_corner = kwi_vec_scale(convex->points[0], sign)};
    for (int32_t i = 1; i < convex->count; i++) {
        const kwi_vec corner = kwi_vec_scale(convex->points[i], sign);
        const kwi_vec best = hull.next_corner;
        if (corner.y < best.y || (corner.y == best.y && corner.x < best.x)) {
            hull.next_index = i;
            hull.next_corner = corner;
        }
    }
    advance(&hull);
    hull.edges_left = convex->count > 1 ? convex->count : 0;
    return hull;
}

KWI_INLINE kwi_vec next_edge(const walk *hull) {
    return kwi_vec_sub(hull->next_corner, hull->corner);
}

static bool in_second_half_turn(kwi_vec edge) {
    return edge.y < 0 || (edge.y == 0 && edge.x < 0);
}

// Positive if the next edge of `first` has the smaller angle, and 0 if the two are parallel.
KWI_INLINE double compare_edges(const walk *first, const walk *second) {
    if (first->edges_left == 0 || second->edges_left == 0) {
        return first->edges_left - second->edges_left;
    }
    const kwi_vec a = next_edge(first);
    const kwi_vec b = next_edge(second);
    const int halves = (int)in_second_half_turn(b) - (int)in_second_half_turn(a);
    return halves != 0 ? halves : kwi_vec_cross(a, b);
}

static void add_plane(kwi_minkowski *sum, kwi_vec normal, kwi_vec through) {
    // With a length of exactly 1, neighbouring tiles agree to the bit about their shared side.
    if (normal.x == 0 || normal.y == 0) {
        normal = (kwi_vec){(normal.x > 0) - (normal.x < 0), (normal.y > 0) - (normal.y < 0)};
    }
    sum->planes[sum->plane_count++] = (kwi_plane){normal, -kwi_vec_dot(normal, through)};
}

// The edges of a hull with little or no area do not close its ends.
static void add_caps(kwi_minkowski *sum) {
    const kwi_vec *points = sum->points;
    if (sum->count == 2) {
        const kwi_vec along = kwi_vec_sub(points[1], points[0]);
        sum->planes[1].height = -sum->planes[0].height;
        if (!kwi_vec_is_zero(along)) {
            add_plane(sum, along, points[1]);
            add_plane(sum, kwi_vec_negate(along), points[0]);
            return;
        }
    }
    kwi_bounds bounds = {points[0], points[0]};
    for (int32_t i = 1; i < sum->count; i++) {
        bounds = kwi_bounds_include(bounds, points[i]);
    }
    add_plane(sum, (kwi_vec){0, -1}, bounds.low);
    add_plane(sum, (kwi_vec){1, 0}, bounds.high);
    add_plane(sum, (kwi_vec){0, 1}, bounds.high);
    add_plane(sum, (kwi_vec){-1, 0}, bounds.low);
}

// Merges the edges of both hulls in order of angle.
void kwi_minkowski_build(kwi_minkowski *sum, const kwi_convex *a, const kwi_convex *b) {
    sum->count = 0;
    sum->plane_count = 0;
    sum->radius = a->radius + b->radius;
    sum->closed = a->thin && b->thin;
    sum->nudge = (int32_t)a->thin - (int32_t)b->thin;
    walk first = start_walk(b, 1);
    walk second = start_walk(a, -1);
    do {
        const kwi_vec corner = kwi_vec_add(first.corner, second.corner);
        sum->points[sum->count++] = corner;
        if (first.edges_left + second.edges_left == 0) {
            break;
        }
        const double order = compare_edges(&first, &second);
        const kwi_vec edge = order >= 0 ? next_edge(&first) : next_edge(&second);
        add_plane(sum, (kwi_vec){edge.y, -edge.x}, corner);
        if (order >= 0) {
            advance(&first);
        }
        if (order <= 0) {
            advance(&second);
        }
    } while (first.edges_left + second.edges_left > 0);
    if (sum->count < 3 || sum->closed) {
        add_caps(sum);
    }
}

static bool is_inside_plane(const kwi_minkowski *sum, const kwi_plane *plane) {
    if (plane->height != 0) {
        return plane->height < 0;
    }
    const double lean = plane->normal.x != 0 ? plane->normal.x : plane->normal.y;
    return sum->closed || sum->nudge * lean < 0;
}

static kwi_vec next_point(const kwi_minkowski *sum, int32_t index) {
    return sum->points[index + 1 < sum->count ? index + 1 : 0];
}

// The plane that (0, 0) is highest above, or least deep under.
static kwi_reach highest_plane(const kwi_minkowski *sum, kwi_vec hint) {
    kwi_reach best = {-INFINITY, {0, -1}};
    for (int32_t i = 0; i < sum->plane_count; i++) {
        const kwi_plane *plane = &sum->planes[i];
        const double length = kwi_vec_length(plane->normal);
        if (length == 0) {
            continue;
        }
        const kwi_reach reach = {plane->height / length,
                                 {plane->normal.x / length, plane->normal.y / length}};
        if (reach.amount > best.amount ||
            (reach.amount == best.amount &&
             kwi_vec_dot(reach.normal, hint) > kwi_vec_dot(best.normal, hint))) {
            best = reach;
        }
    }
    return best;
}

// The distance to the hull from (0, 0), which is outside it.
static kwi_reach distance_outside(const kwi_minkowski *sum) {
    kwi_vec nearest = sum->points[0];
    for (int32_t i = 0; i < sum->count && sum->count > 1; i++) {
        const kwi_plane *plane = &sum->planes[i];
        const kwi_vec corner = sum->points[i];
        const bool faces_edge = plane->height > 0 && kwi_vec_cross(plane->normal, corner) <= 0 &&
                                kwi_vec_cross(plane->normal, next_point(sum, i)) >= 0;
        if (faces_edge) {
            return (kwi_reach){plane->height / kwi_vec_length(plane->normal),
                               kwi_vec_unit(plane->normal)};
        }
        if (kwi_vec_dot(corner, corner) < kwi_vec_dot(nearest, nearest)) {
            nearest = corner;
        }
    }
    return (kwi_reach){kwi_vec_length(nearest), kwi_vec_unit(kwi_vec_negate(nearest))};
}

kwi_reach kwi_minkowski_depth(const kwi_minkowski *sum, kwi_vec hint) {
    kwi_reach reach = highest_plane(sum, hint);
    if (reach.amount > 0 && sum->radius > 0) {
        const kwi_reach outside = distance_outside(sum);
        reach = outside.amount > 0 ? outside : reach;
    }
    reach.amount = sum->radius - reach.amount;
    return reach;
}

bool kwi_minkowski_overlaps(const kwi_minkowski *sum) {
    for (int32_t i = 0; i < sum->plane_count; i++) {
        const kwi_plane *plane = &sum->planes[i];
        if (sum->radius > 0 && plane->height > 0) {
            return distance_outside(sum).amount < sum->radius;
        }
        if (sum->radius == 0 && !is_inside_plane(sum, plane)) {
            return false;
        }
    }
    return true;
}

static bool upright_overlaps_circle(const kwi_bounds *bounds, const kwi_convex *circle) {
    const kwi_vec center = circle->points[0];
    const kwi_vec away = {center.x - kwi_between(center.x, bounds->low.x, bounds->high.x),
                          center.y - kwi_between(center.y, bounds->low.y, bounds->high.y)};
    return kwi_vec_dot(away, away) < circle->radius * circle->radius;
}

typedef enum verdict { APART, OVERLAPPING, UNSURE } verdict;

// What can be told with no Minkowski sum.
KWI_INLINE verdict judge_quickly(const kwi_convex *a, const kwi_convex *b) {
    if (!kwi_bounds_touch(a->bounds, b->bounds)) {
        return APART;
    }
    if (a->upright && b->upright) {
        const bool in_x = a->bounds.low.x < b->bounds.high.x && b->bounds.low.x < a->bounds.high.x;
        const bool in_y = a->bounds.low.y < b->bounds.high.y && b->bounds.low.y < a->bounds.high.y;
        return in_x && in_y ? OVERLAPPING : APART;
    }
    if (b->upright && a->count == 1 && !a->thin) {
        return upright_overlaps_circle(&b->bounds, a) ? OVERLAPPING : APART;
    }
    return UNSURE;
}

bool kwi_convex_overlaps(const kwi_convex *a, const kwi_convex *b) {
    const verdict quick = judge_quickly(a, b);
    if (quick != UNSURE) {
        return quick == OVERLAPPING;
    }
    kwi_minkowski sum;
    kwi_minkowski_build(&sum, a, b);
    return kwi_minkowski_overlaps(&sum);
}

bool kwi_minkowski_build_if_overlapping(kwi_minkowski *sum, const kwi_convex *a,
                                        const kwi_convex *b) {
    const verdict quick = judge_quickly(a, b);
    if (quick == APART) {
        return false;
    }
    kwi_minkowski_build(sum, a, b);
    return quick == OVERLAPPING || kwi_minkowski_overlaps(sum);
}

// When a line crosses a plane. The nudge breaks ties, first across and then down.
typedef struct crossing {
    double time;
    kwi_vec delay;
    kwi_vec normal;
} crossing;

static bool is_before(const crossing *a, const crossing *b) {
    if (a->time != b->time) {
        return a->time < b->time;
    }
    return a->delay.x != b->delay.x ? a->delay.x < b->delay.x : a->delay.y < b->delay.y;
}

// Clips the whole line through (0, 0) to a hull with no radius. False if nothing is left.
static bool clip_line(const kwi_minkowski *sum, kwi_vec delta, crossing *in, crossing *out) {
    *in = (crossing){.time = -INFINITY};
    *out = (crossing){.time = INFINITY};
    for (int32_t i = 0; i < sum->plane_count; i++) {
        const kwi_plane *plane = &sum->planes[i];
        const double speed = kwi_vec_dot(plane->normal, delta);
        if (speed == 0) {
            if (!is_inside_plane(sum, plane)) {
                return false;
            }
            continue;
        }
        const crossing here = {-plane->height / speed,
                               kwi_vec_scale(plane->normal, -sum->nudge / speed), plane->normal};
        if (speed < 0 && is_before(in, &here)) {
            *in = here;
        } else if (speed > 0 && is_before(&here, out)) {
            *out = here;
        }
    }
    // Two segments that are all but parallel leave a sliver which rounding could close.
    const double sliver = 1e-12;
    return sum->closed ? in->time <= out->time + sliver : is_before(in, out);
}

static void enter_corner(const kwi_minkowski *sum, int32_t index, kwi_vec delta, kwi_reach *entry) {
    const kwi_vec corner = sum->points[index];
    const double speed_squared = kwi_vec_dot(delta, delta);
    const double aside = kwi_vec_cross(delta, corner);
    const double room = sum->radius * sum->radius * speed_squared - aside * aside;
    if (room <= 0) {
        return;
    }
    const double ahead = sqrt(room);
    const double time = (kwi_vec_dot(corner, delta) - ahead) / speed_squared;
    if (time < entry->amount) {
        // Built from its parts along and across the move, so a long one costs it no precision.
        const kwi_vec across = {delta.y, -delta.x};
        const kwi_vec normal = kwi_vec_along(kwi_vec_scale(across, aside), delta, -ahead);
        *entry = (kwi_reach){time, kwi_vec_unit(normal)};
    }
}

static void enter_edge(const kwi_minkowski *sum, int32_t index, kwi_vec delta, kwi_reach *entry) {
    const kwi_plane *plane = &sum->planes[index];
    const double speed = kwi_vec_dot(plane->normal, delta);
    if (speed >= 0) {
        return;
    }
    const double time = (sum->radius * kwi_vec_length(plane->normal) - plane->height) / speed;
    const double place = kwi_vec_cross(plane->normal, delta) * time;
    if (time <= entry->amount && place >= kwi_vec_cross(plane->normal, sum->points[index]) &&
        place <= kwi_vec_cross(plane->normal, next_point(sum, index))) {
        *entry = (kwi_reach){time, kwi_vec_unit(plane->normal)};
    }
}

kwi_reach kwi_minkowski_enter(const kwi_minkowski *sum, kwi_vec delta) {
    kwi_reach entry = {INFINITY, {0, 0}};
    for (int32_t i = 0; i < sum->count; i++) {
        enter_corner(sum, i, delta, &entry);
    }
    for (int32_t i = 0; i < sum->count && sum->count > 1; i++) {
        enter_edge(sum, i, delta, &entry);
    }
    return entry;
}

bool kwi_minkowski_sweep(const kwi_minkowski *sum, kwi_vec delta, kwi_reach *entry) {
    if (sum->radius > 0) {
        if (!kwi_approaches(distance_outside(sum).normal, delta)) {
            return false;
        }
        *entry = kwi_minkowski_enter(sum, delta);
    } else {
        crossing in;
        crossing out;
        const crossing start = {.time = 0};
        if (!clip_line(sum, delta, &in, &out) || !is_before(&start, &out)) {
            return false;
        }
        *entry = (kwi_reach){in.time, kwi_vec_unit(in.normal)};
    }
    entry->amount = kwi_most(entry->amount, 0);
    return entry->amount <= 1 && kwi_approaches(entry->normal, delta);
}

kwi_reach kwi_minkowski_exit(const kwi_minkowski *sum, kwi_vec direction) {
    kwi_reach reach = {0, direction};
    if (sum->radius > 0) {
        reach = kwi_minkowski_enter(sum, kwi_vec_negate(direction));
        reach.amount = -reach.amount;
    } else {
        crossing in;
        crossing out;
        if (clip_line(sum, direction, &in, &out)) {
            reach = (kwi_reach){out.time, kwi_vec_unit(out.normal)};
        }
    }
    return isfinite(reach.amount) && reach.amount >= 0 ? reach : (kwi_reach){0, direction};
}
