// The push that parts two placed shapes.
//
// A shape of many pieces has no formula for it. So a few directions race: the four along the axes,
// and one guessed from the surface. The one that has come the least far steps past the pieces that
// it overlaps, and the first to find nothing there wins.
#include "collide/shape/mask_pair.h"
#include "collide/shape/minkowski.h"
#include "collide/shape/placed.h"

enum { AXES = 4, MAX_STEPS = 1 << 14, MAX_PUSHES = 4 };

// The work that a bounded race may do, in rows and pieces visited: this many times that of its
// first step, and an allowance of some tens of milliseconds. A local race has only a small
// allowance.
enum { BOUNDED_PASSES = 8, BOUNDED_ALLOWANCE = 1 << 21, LOCAL_ALLOWANCE = 1 << 9 };

// How far past the last piece to look for the next, in pixels.
#define LOOK_AHEAD 1e-6

// A mask's slope wins unless its way out is twice as long as one along an axis.
#define SLOPE_HANDICAP 0.5

typedef struct way_out {
    kwi_vec direction;
    double handicap;
    double distance;
    double stride; // the longest step so far past what overlaps now; negative while nothing does
    kwi_vec point; // where a last touched b
} way_out;

// Ways out that are all at one place, and so step past the same pieces.
typedef struct runners {
    way_out *ways;
    int32_t count;
    int64_t *work; // that the race has done
} runners;

// Whether the bounds of two pieces still meet after the longest step so far. If not, the pieces
// part sooner than that.
static bool may_lengthen(const way_out *way, const kwi_convex *a, const kwi_convex *b) {
    const kwi_vec step = kwi_vec_scale(way->direction, kwi_most(way->stride - LOOK_AHEAD, 0));
    return kwi_bounds_touch(kwi_bounds_move(a->bounds, step), b->bounds);
}

static void lengthen(way_out *way, const kwi_minkowski *sum, const kwi_convex *a,
                     const kwi_convex *b) {
    const kwi_reach reach = kwi_minkowski_exit(sum, way->direction);
    if (reach.amount > way->stride) {
        way->stride = reach.amount;
        way->point =
            kwi_convex_touch_point(a, kwi_vec_scale(way->direction, reach.amount), b, reach.normal);
    }
}

static bool step_past_pair(void *context, const kwi_piece *a, const kwi_piece *b) {
    const runners *group = context;
    kwi_minkowski sum;
    bool built = false;
    for (int32_t i = 0; i < group->count; i++) {
        if (!may_lengthen(&group->ways[i], &a->convex, &b->convex)) {
            continue;
        }
        if (!built && !kwi_minkowski_build_if_overlapping(&sum, &a->convex, &b->convex)) {
            break;
        }
        built = true;
        lengthen(&group->ways[i], &sum, &a->convex, &b->convex);
    }
    return false;
}

// Moves ways out past what overlaps `moved`, which is `a` at distance `from` along each of them.
// False if nothing does.
static bool advance(runners group, const kwi_placed *moved, const kwi_placed *b, double from) {
    const bool masks = kwi_are_masks(moved, b);
    for (int32_t i = 0; i < group.count; i++) {
        way_out *way = &group.ways[i];
        way->stride = masks ? kwi_masks_step(moved, b, way->direction, &way->point) : -1;
    }
    if (masks) {
        *group.work += kwi_masks_work(moved, b);
    } else {
        const kwi_search search = {.cut = KWI_CUT_RUNS, .work = group.work};
        kwi_each_pair(moved, b, &search, step_past_pair, &group);
    }
    if (group.ways[0].stride < 0) {
        return false;
    }
    for (int32_t i = 0; i < group.count; i++) {
        group.ways[i].distance = from + group.ways[i].stride;
    }
    return true;
}

// Points out through the open sides of a cell.
static kwi_vec open_sides(const kwi_piece *piece) {
    const uint32_t covered = piece->covered;
    return (kwi_vec){((covered & KWI_SIDE_LEFT) != 0) - ((covered & KWI_SIDE_RIGHT) != 0),
                     ((covered & KWI_SIDE_TOP) != 0) - ((covered & KWI_SIDE_BOTTOM) != 0)};
}

static bool add_slope(void *context, const kwi_piece *a, const kwi_piece *b) {
    kwi_vec *slope = context;
    if (kwi_convex_overlaps(&a->convex, &b->convex)) {
        *slope = kwi_vec_add(*slope, kwi_vec_sub(open_sides(b), open_sides(a)));
    }
    return false;
}

// The way in which the overlap with a mask shrinks fastest.
static kwi_vec guess_from_slope(const kwi_placed *a, const kwi_placed *b) {
    if (kwi_are_masks(a, b)) {
        return kwi_masks_slope(a, b);
    }
    kwi_vec slope = {0, 0};
    kwi_each_pair(a, b, &(kwi_search){.cut = KWI_CUT_RIM}, add_slope, &slope);
    return slope;
}

// The deepest push out of one piece, and where that piece is touched.
static bool find_deepest(void *context, const kwi_piece *a, const kwi_piece *b) {
    kwi_exact_hit *deepest = context;
    kwi_minkowski sum;
    if (!kwi_minkowski_build_if_overlapping(&sum, &a->convex, &b->convex)) {
        return false;
    }
    const kwi_reach push = kwi_minkowski_depth(&sum, open_sides(b));
    if (push.amount > deepest->depth && !kwi_is_seam(a, b, push.normal)) {
        deepest->normal = push.normal;
        deepest->depth = push.amount;
        deepest->point =
            kwi_convex_touch_point(&a->convex, (kwi_vec){0, 0}, &b->convex, push.normal);
    }
    return false;
}

// The sum of a few pushes out of the deepest piece, which finds the way out of an inside corner.
// `point` is where the first of those pieces is touched.
static kwi_vec guess_from_pushes(const kwi_placed *a, const kwi_placed *b, kwi_vec *point) {
    kwi_vec total = {0, 0};
    for (int32_t i = 0; i < MAX_PUSHES; i++) {
        const kwi_placed moved = kwi_placed_moved(a, total);
        kwi_exact_hit deepest = {.depth = i == 0 ? 0 : LOOK_AHEAD};
        kwi_each_pair(&moved, b, &(kwi_search){.cut = KWI_CUT_RIM}, find_deepest, &deepest);
        if (kwi_vec_is_zero(deepest.normal)) {
            break;
        }
        *point = i == 0 ? deepest.point : *point;
        total = kwi_vec_along(total, deepest.normal, deepest.depth);
    }
    return total;
}

bool kwi_placed_push_out(const kwi_placed *a, const kwi_placed *b, kwi_exact_hit *hit) {
    kwi_vec point = {0, 0};
    const kwi_vec push = guess_from_pushes(a, b, &point);
    *hit = (kwi_exact_hit){point, kwi_vec_unit(push), kwi_vec_length(push), 0};
    return !kwi_vec_is_zero(push);
}

static way_out guess_way(const kwi_placed *a, const kwi_placed *b) {
    const bool rough = b->shape->type == KW_SHAPE_MASK ||
                       (a->shape->type == KW_SHAPE_MASK && b->shape->type == KW_SHAPE_PATH);
    kwi_vec unused = {0, 0};
    const kwi_vec guess = rough ? guess_from_slope(a, b) : guess_from_pushes(a, b, &unused);
    // A way that is off an axis by mere rounding would creep
    // along the side of a cell without ever leaving it.
    const kwi_vec direction = kwi_vec_unit(guess);
    const bool on_axis = fabs(direction.x * direction.y) < LOOK_AHEAD;
    const kwi_vec axis = {round(direction.x), round(direction.y)};
    return (way_out){.direction = on_axis ? axis : direction,
                     .handicap = rough ? SLOPE_HANDICAP : 1};
}

static way_out *find_shortest(way_out *ways, int32_t count, kwi_vec hint) {
    way_out *best = &ways[0];
    for (int32_t i = 1; i < count; i++) {
        const double lead = best->distance * best->handicap - ways[i].distance * ways[i].handicap;
        if (lead > 0 || (lead == 0 && kwi_vec_dot(ways[i].direction, hint) >
                                          kwi_vec_dot(best->direction, hint))) {
            best = &ways[i];
        }
    }
    return best;
}

static kwi_exact_hit convex_contact(const kwi_convex *a, const kwi_convex *b, kwi_vec hint) {
    kwi_minkowski sum;
    kwi_minkowski_build(&sum, a, b);
    const kwi_reach push = kwi_minkowski_depth(&sum, hint);
    return (kwi_exact_hit){.point = kwi_convex_touch_point(a, (kwi_vec){0, 0}, b, push.normal),
                           .normal = push.normal,
                           .depth = push.amount};
}

// Looking ahead skips a gap that `a` fills exactly, so the place that the caller would move it to
// is tested too.
static bool fits_exactly(const kwi_placed *a, const kwi_placed *b, const way_out *way) {
    // Cells are half-open, so a point or a segment that reaches both sides of a gap is in one.
    if (a->hull.thin && b->shape->type != KW_SHAPE_PATH) {
        return false;
    }
    const kwi_placed moved =
        kwi_placed_moved(a, kwi_vec_scale(way->direction, kwi_narrow(way->distance)));
    return !kwi_placed_overlap(&moved, b);
}

static int64_t most_work(kwi_effort effort, int64_t first_step) {
    if (effort == KWI_EFFORT_LOCAL) {
        return first_step + LOCAL_ALLOWANCE;
    }
    return effort == KWI_EFFORT_BOUNDED ? BOUNDED_PASSES * first_step + BOUNDED_ALLOWANCE
                                        : INT64_MAX;
}

kwi_exact_hit kwi_placed_contact(const kwi_placed *a, const kwi_placed *b, kwi_vec hint,
                                 kwi_effort effort) {
    if (kwi_is_simple(b->shape)) {
        return convex_contact(&a->hull, &b->hull, hint);
    }
    way_out ways[AXES + 1] = {{.direction = {0, -1}, .handicap = 1},
                              {.direction = {0, 1}, .handicap = 1},
                              {.direction = {-1, 0}, .handicap = 1},
                              {.direction = {1, 0}, .handicap = 1},
                              guess_way(a, b)};
    const int32_t count = kwi_vec_is_zero(ways[AXES].direction) ? AXES : AXES + 1;
    int64_t work = 0;
    advance((runners){ways, count, &work}, a, b, 0);
    const int64_t budget = most_work(effort, work);
    for (int32_t step = 0; step < MAX_STEPS && work <= budget; step++) {
        way_out *way = find_shortest(ways, count, hint);
        const double from = way->distance + LOOK_AHEAD;
        if (from == way->distance) {
            break;
        }
        const kwi_placed moved = kwi_placed_moved(a, kwi_vec_scale(way->direction, from));
        if (fits_exactly(a, b, way) || !advance((runners){way, 1, &work}, &moved, b, from)) {
            return (kwi_exact_hit){way->point, way->direction, way->distance, 0};
        }
    }
    if (effort == KWI_EFFORT_LOCAL) {
        const way_out *way = find_shortest(ways, count, hint);
        return (kwi_exact_hit){way->point, way->direction, way->distance, 0};
    }
    // Buried thousands of pieces deep, or too far out to count pixels: leave the bounds.
    return convex_contact(&a->hull, &b->hull, hint);
}
