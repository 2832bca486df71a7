#include "collide/shape/mask_pair.h"

#include "collide/mask/mask.h"

enum { BEYOND = KW_MASK_MAX_SIDE + 2 }; // an offset at which no two masks meet

// The whole offsets that count on one axis: one, or two neighbours.
typedef struct offsets {
    int32_t low, high;
} offsets;

static offsets offsets_around(double offset) {
    return (offsets){kwi_floor_between(offset, -BEYOND, BEYOND),
                     kwi_ceil_between(offset, -BEYOND, BEYOND)};
}

static offsets only(int32_t offset) {
    return (offsets){offset, offset};
}

static bool meet_at(const kwi_placed *a, const kwi_placed *b, offsets x, offsets y) {
    for (int32_t row = y.low; row <= y.high; row++) {
        for (int32_t column = x.low; column <= x.high; column++) {
            if (kw_mask_overlaps(b->shape->as.mask, a->shape->as.mask, column, row)) {
                return true;
            }
        }
    }
    return false;
}

// The middle of the side that faces `normal`, on a pixel of b that a meets at those offsets.
static kwi_vec find_point(const kwi_placed *a, const kwi_placed *b, offsets x, offsets y,
                          kwi_vec normal) {
    int32_t pixel_x = 0;
    int32_t pixel_y = 0;
    bool found = false;
    for (int32_t row = y.low; row <= y.high && !found; row++) {
        for (int32_t column = x.low; column <= x.high && !found; column++) {
            found = kw_mask_first_hit(b->shape->as.mask, a->shape->as.mask, column, row, &pixel_x,
                                      &pixel_y);
        }
    }
    const kwi_vec inside = {pixel_x + (1 + normal.x) / 2, pixel_y + (1 + normal.y) / 2};
    return kwi_vec_add(b->origin, inside);
}

bool kwi_masks_overlap(const kwi_placed *a, const kwi_placed *b) {
    const kwi_vec offset = kwi_vec_sub(a->origin, b->origin);
    return meet_at(a, b, offsets_around(offset.x), offsets_around(offset.y));
}

static double area_at(const kwi_placed *a, const kwi_placed *b, offsets x, offsets y) {
    int64_t area = 0;
    for (int32_t row = y.low; row <= y.high; row++) {
        for (int32_t column = x.low; column <= x.high; column++) {
            area += kw_mask_overlap_area(b->shape->as.mask, a->shape->as.mask, column, row);
        }
    }
    return (double)area;
}

kwi_vec kwi_masks_slope(const kwi_placed *a, const kwi_placed *b) {
    const kwi_vec offset = kwi_vec_sub(a->origin, b->origin);
    const offsets x = offsets_around(offset.x);
    const offsets y = offsets_around(offset.y);
    // Each difference spans one pixel and sums two rows, or spans two pixels and has one row.
    const double left = area_at(a, b, only(x.high - 1), y) - area_at(a, b, only(x.low + 1), y);
    const double up = area_at(a, b, x, only(y.high - 1)) - area_at(a, b, x, only(y.low + 1));
    return (kwi_vec){left, up};
}

// How far it is from `offset` to the end of a whole offset's reach.
static double distance_to_leave(double offset, int32_t whole, double direction) {
    if (direction == 0) {
        return INFINITY;
    }
    return (whole + (direction > 0 ? 1 : -1) - offset) / direction;
}

double kwi_masks_step(const kwi_placed *a, const kwi_placed *b, kwi_vec direction, kwi_vec *point) {
    const kwi_vec offset = kwi_vec_sub(a->origin, b->origin);
    const offsets x = offsets_around(offset.x);
    const offsets y = offsets_around(offset.y);
    double longest = -1;
    for (int32_t row = y.low; row <= y.high; row++) {
        for (int32_t column = x.low; column <= x.high; column++) {
            const double across = distance_to_leave(offset.x, column, direction.x);
            const double down = distance_to_leave(offset.y, row, direction.y);
            if (kwi_least(across, down) > longest && meet_at(a, b, only(column), only(row))) {
                const kwi_vec side = across < down ? (kwi_vec){direction.x > 0 ? 1 : -1, 0}
                                                   : (kwi_vec){0, direction.y > 0 ? 1 : -1};
                longest = kwi_least(across, down);
                *point = find_point(a, b, only(column), only(row), side);
            }
        }
    }
    return longest;
}

int64_t kwi_masks_work(const kwi_placed *a, const kwi_placed *b) {
    enum { LEAST = 8, WORDS_FOR_ONE_WORK = 4 };
    const kw_mask *mask_a = a->shape->as.mask;
    const kw_mask *mask_b = b->shape->as.mask;
    const int64_t rows = mask_a->height < mask_b->height ? mask_a->height : mask_b->height;
    const int64_t strips = mask_a->strips < mask_b->strips ? mask_a->strips : mask_b->strips;
    return LEAST + rows * strips / WORDS_FOR_ONE_WORK;
}

// One axis of a cast, which visits the whole offsets in turn.
typedef struct travel {
    double start, delta;
    int32_t step; // -1, 0 or 1
    int32_t next; // the whole offset that comes next
    int32_t last; // the one at which the masks have passed each other
    offsets now;
} travel;

static travel start_travel(double start, double delta, int32_t size_a, int32_t size_b) {
    travel axis = {start, delta, (delta > 0) - (delta < 0), 0, 0, offsets_around(start)};
    axis.next = delta > 0 ? kwi_ceil_between(start, -size_a, size_b)
                          : kwi_floor_between(start, -size_a, size_b);
    axis.last = delta > 0 ? size_b : -size_a;
    return axis;
}

static double next_time(const travel *axis) {
    return axis->step == 0 ? INFINITY : (axis->next - axis->start) / axis->delta;
}

static void pass_offset(travel *axis) {
    const int32_t passed = axis->next;
    axis->next += axis->step;
    axis->now = axis->step > 0 ? (offsets){passed, axis->next} : (offsets){axis->next, passed};
}

static double snap(double offset) {
    const double whole = kwi_floor_between(offset + 0.5, -BEYOND, BEYOND);
    return fabs(whole - offset) <= KWI_SLOP ? whole : offset;
}

// Where the cast starts, less any overlap that is only rounding.
static kwi_vec find_start(const kwi_placed *a, const kwi_placed *b) {
    const kwi_vec offset = kwi_vec_sub(a->origin, b->origin);
    const kwi_vec snapped = {snap(offset.x), snap(offset.y)};
    const kwi_vec starts[] = {offset, {offset.x, snapped.y}, {snapped.x, offset.y}, snapped};
    for (size_t i = 0; i < KW_COUNT(starts); i++) {
        if (!meet_at(a, b, offsets_around(starts[i].x), offsets_around(starts[i].y))) {
            return starts[i];
        }
    }
    return offset;
}

// Lets one axis pass its next offset, and fills `hit` if the masks meet there.
static bool pass_and_meet(const kwi_placed *a, const kwi_placed *b, travel *x, travel *y,
                          const travel *moving, kwi_exact_hit *hit) {
    const bool across = moving == x;
    pass_offset(across ? x : y);
    const offsets columns = across ? only(x->next) : x->now;
    const offsets rows = across ? y->now : only(y->next);
    if (!meet_at(a, b, columns, rows) || meet_at(a, b, across ? only(x->next - x->step) : columns,
                                                 across ? rows : only(y->next - y->step))) {
        return false;
    }
    hit->normal = across ? (kwi_vec){-x->step, 0} : (kwi_vec){0, -y->step};
    hit->point = find_point(a, b, columns, rows, hit->normal);
    return true;
}

bool kwi_masks_cast(const kwi_placed *a, kwi_vec delta, const kwi_placed *b, kwi_exact_hit *hit) {
    const kw_mask *mask_a = a->shape->as.mask;
    const kw_mask *mask_b = b->shape->as.mask;
    const kwi_vec start = find_start(a, b);
    travel x = start_travel(start.x, delta.x, mask_a->width, mask_b->width);
    travel y = start_travel(start.y, delta.y, mask_a->height, mask_b->height);
    for (;;) {
        const double time_x = next_time(&x);
        const double time_y = next_time(&y);
        *hit = (kwi_exact_hit){.time = kwi_least(time_x, time_y)};
        const travel *moving = time_x <= time_y ? &x : &y;
        if (hit->time > 1 || moving->next == moving->last) {
            return false;
        }
        // When both arrive at once, the offset that y is leaving no longer counts.
        if (time_x == time_y) {
            y.now = only(y.next);
        }
        if (pass_and_meet(a, b, &x, &y, moving, hit)) {
            return true;
        }
    }
}
