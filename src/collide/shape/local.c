#include "collide/shape/local.h"

#include "base/bits.h"
#include "collide/mask/mask.h"

// A shape is a beam if it is this many times as long as it is wide, and longer than SHORTEST_BEAM
// pixels. A character's capsule is neither.
#define BEAM_PROPORTION 4.0
#define SHORTEST_BEAM 48.0

static kwi_vec middle(kwi_vec a, kwi_vec b) {
    return kwi_vec_scale(kwi_vec_add(a, b), 0.5);
}

// Whether a convex shape counts as a beam. If so, this fills `beam`.
static bool make_beam(kwi_beam *beam, const kwi_convex *convex, bool is_box, kwi_vec source) {
    const kwi_vec *points = convex->points;
    kwi_vec start = points[0];
    kwi_vec end = points[convex->count - 1];
    double half_width = convex->radius;
    if (is_box && convex->count == 4) {
        const double width = kwi_vec_length(kwi_vec_sub(points[1], points[0]));
        const double height = kwi_vec_length(kwi_vec_sub(points[2], points[1]));
        start = middle(points[0], points[width > height ? 3 : 1]);
        end = middle(points[2], points[width > height ? 1 : 3]);
        half_width = kwi_least(width, height) / 2;
    } else if (convex->count > 2) {
        return false;
    }
    const kwi_vec along = kwi_vec_sub(end, start);
    const double length = kwi_vec_length(along);
    if (!convex->thin && length < kwi_most(SHORTEST_BEAM, BEAM_PROPORTION * 2 * half_width)) {
        return false;
    }
    const bool is_reversed = kwi_vec_dot(kwi_vec_sub(source, middle(start, end)), along) > 0;
    const kwi_vec down = {0, 1}; // so that a point deep inside is pushed up
    const kwi_vec axis = length > 0 ? kwi_vec_scale(along, (is_reversed ? -1 : 1) / length) : down;
    *beam = (kwi_beam){convex, is_reversed ? end : start, axis, length, half_width};
    return true;
}

// What is known so far of the solid pixels under a shape.
typedef struct survey {
    const kw_mask *mask;
    kwi_vec slope;     // the sum of the outward normals of their open sides
    kwi_bounds bounds; // of the pixels
    kwi_vec normal;
    double height;    // of the corner that is farthest out along `normal`
    kwi_bounds crest; // of the corners that are as far out as that
} survey;

// `bits` are the solid pixels under the shape from (x, y) rightwards, and are not all 0.
typedef void (*pixel_visitor)(survey *pixels, int32_t x, int32_t y, uint64_t bits);

// `convex` is measured from the mask's top left.
KWI_INLINE void each_solid_stretch(const kwi_convex *convex, survey *pixels, pixel_visitor visit) {
    const kw_mask *mask = pixels->mask;
    const int32_t end_row = kwi_ceil_between(convex->bounds.high.y, 0, mask->height);
    for (int32_t y = kwi_floor_between(convex->bounds.low.y, 0, mask->height); y < end_row; y++) {
        double left;
        double right;
        if (!kwi_convex_span(convex, y, y + 1, &left, &right)) {
            continue;
        }
        const int32_t end = kwi_ceil_between(right, 0, mask->width);
        for (int32_t x = kwi_floor_between(left, 0, mask->width); x < end; x += KWI_STRIP) {
            const uint64_t bits = kwi_mask_read(mask, x, y) & kwi_low_bits(end - x);
            if (bits != 0) {
                visit(pixels, x, y, bits);
            }
        }
    }
}

static kwi_bounds stretch_bounds(int32_t x, int32_t y, uint64_t bits) {
    return (kwi_bounds){{x + (int32_t)kwi_lowest_bit(bits), y},
                        {x + (int32_t)kwi_highest_bit(bits) + 1, y + 1}};
}

static double count_open(const kw_mask *mask, int32_t x, int32_t y, uint64_t bits) {
    const uint64_t open = bits & ~kwi_mask_read(mask, x, y);
    return open != 0 ? kwi_count_bits(open) : 0;
}

static inline void add_open_sides(survey *pixels, int32_t x, int32_t y, uint64_t bits) {
    const kw_mask *mask = pixels->mask;
    pixels->slope.x += count_open(mask, x + 1, y, bits) - count_open(mask, x - 1, y, bits);
    pixels->slope.y += count_open(mask, x, y + 1, bits) - count_open(mask, x, y - 1, bits);
    const kwi_bounds bounds = stretch_bounds(x, y, bits);
    pixels->bounds =
        kwi_bounds_include(kwi_bounds_include(pixels->bounds, bounds.low), bounds.high);
}

static inline void find_crest(survey *pixels, int32_t x, int32_t y, uint64_t bits) {
    const kwi_vec normal = pixels->normal;
    const kwi_bounds all = stretch_bounds(x, y, bits);
    const kwi_bounds side = {{normal.x > 0 ? all.high.x : all.low.x, normal.y > 0 ? y + 1 : y},
                             {normal.x < 0 ? all.low.x : all.high.x, normal.y < 0 ? y : y + 1}};
    const double height = kwi_vec_dot(side.low, normal);
    if (height > pixels->height) {
        pixels->height = height;
        pixels->crest = side;
    } else if (height == pixels->height) {
        pixels->crest = kwi_bounds_include(kwi_bounds_include(pixels->crest, side.low), side.high);
    }
}

// The normal follows the mask's surface under the shape, and the depth clears those pixels.
static kwi_exact_hit mask_contact(const kwi_convex *shape, const kwi_placed *grid) {
    kwi_convex convex = *shape;
    kwi_convex_move(&convex, kwi_vec_negate(grid->origin));
    const kwi_vec centre = middle(convex.bounds.low, convex.bounds.high);
    survey pixels = {.mask = grid->shape->as.mask,
                     .bounds = {{DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX}},
                     .height = -INFINITY,
                     .crest = {centre, centre}};
    each_solid_stretch(&convex, &pixels, add_open_sides);
    if (kwi_vec_is_zero(pixels.slope)) {
        // The shape covers a whole island of pixels, or is buried.
        const kwi_vec away = kwi_vec_sub(centre, middle(pixels.bounds.low, pixels.bounds.high));
        pixels.slope = kwi_vec_dot(away, away) > 1 ? away : (kwi_vec){0, -1};
    }
    pixels.normal = kwi_vec_unit(pixels.slope);
    each_solid_stretch(&convex, &pixels, find_crest);
    double lowest = INFINITY;
    for (int32_t i = 0; i < convex.count; i++) {
        lowest = kwi_least(lowest, kwi_vec_dot(convex.points[i], pixels.normal));
    }
    return (kwi_exact_hit){kwi_vec_add(grid->origin, middle(pixels.crest.low, pixels.crest.high)),
                           pixels.normal, kwi_most(pixels.height - lowest + convex.radius, 0), 0};
}

// `part` is a simple shape, or stands for one capsule of a path.
static bool convex_contact(const kwi_placed *part, kwi_vec source, const kwi_placed *grid,
                           kwi_vec hint, kwi_exact_hit *hit) {
    const bool is_box = part->shape->type == KW_SHAPE_RECT || part->shape->type == KW_SHAPE_BOX;
    kwi_beam beam;
    if (make_beam(&beam, &part->hull, is_box, source)) {
        kwi_beam_cell cell;
        if (!kwi_beam_first_cell(&beam, grid, &cell)) {
            return false;
        }
        *hit = kwi_beam_contact(&beam, grid, &cell);
        return true;
    }
    if (!kwi_grid_may_overlap(grid, part->hull.bounds)) {
        return false;
    }
    if (kwi_push_out_of_tiles(&part->hull, grid, hit)) {
        return true;
    }
    if (!kwi_placed_overlap(part, grid)) {
        return false;
    }
    if (grid->shape->type == KW_SHAPE_MASK) {
        *hit = mask_contact(&part->hull, grid);
    } else if (!kwi_placed_push_out(part, grid, hit)) {
        *hit = kwi_placed_contact(part, grid, hint, KWI_EFFORT_LOCAL);
    }
    return true;
}

// The contact of the first capsule that overlaps the grid, going from the path's first point.
static bool path_contact(const kwi_placed *path, const kwi_placed *grid, kwi_vec hint,
                         kwi_exact_hit *hit) {
    static const kw_shape capsule = {.type = KW_SHAPE_CAPSULE};
    const kw_vec2 *points = path->shape->as.path.points;
    const int32_t count = path->shape->as.path.count;
    const double radius = path->shape->as.path.radius;
    kwi_vec from = kwi_vec_add(path->origin, kwi_vec_of(points[0]));
    for (int32_t i = count > 1 ? 1 : 0; i < count; i++) {
        const kwi_vec to = kwi_vec_add(path->origin, kwi_vec_of(points[i]));
        const kwi_bounds ends = kwi_bounds_include((kwi_bounds){from, from}, to);
        const bool is_long = fabs(to.x - from.x) + fabs(to.y - from.y) > SHORTEST_BEAM;
        if (is_long || kwi_grid_may_overlap(grid, kwi_bounds_grow(ends, radius))) {
            kwi_placed part = {.shape = &capsule, .origin = from};
            kwi_convex_from_capsule(&part.hull, from, to, radius);
            if (convex_contact(&part, from, grid, hint, hit)) {
                return true;
            }
        }
        from = to;
    }
    return false;
}

bool kwi_placed_local_contact(const kwi_placed *a, const kwi_placed *b, kwi_vec hint,
                              kwi_exact_hit *hit) {
    const kw_shape_type type_a = a->shape->type;
    const kw_shape_type type_b = b->shape->type;
    const bool b_is_grid = kwi_is_grid(b->shape);
    if (!kwi_bounds_touch(a->hull.bounds, b->hull.bounds)) {
        return false;
    }
    if (b_is_grid && kwi_is_simple(a->shape)) {
        return convex_contact(a, kwi_vec_sub(a->origin, kwi_vec_of(a->shape->offset)), b, hint,
                              hit);
    }
    if (b_is_grid && type_a == KW_SHAPE_PATH) {
        return path_contact(a, b, hint, hit);
    }
    if (type_a == KW_SHAPE_MASK && type_b == KW_SHAPE_PATH) {
        if (!path_contact(b, a, kwi_vec_negate(hint), hit)) {
            return false;
        }
        hit->point = kwi_vec_along(hit->point, hit->normal, -hit->depth);
        hit->normal = kwi_vec_negate(hit->normal);
        return true;
    }
    if (!kwi_placed_overlap(a, b)) {
        return false;
    }
    const bool is_terrain = b_is_grid || type_b == KW_SHAPE_COMPOUND;
    *hit = kwi_placed_contact(a, b, hint, is_terrain ? KWI_EFFORT_LOCAL : KWI_EFFORT_BOUNDED);
    return true;
}
