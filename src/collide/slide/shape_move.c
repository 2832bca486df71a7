// Moves a character through terrain by casting and sliding. This call has no rules, so it keeps the
// results of release 1, bit for bit, for every terrain that release 1 had.
#include <kowaza/cast.h>

#include "collide/shape/placed.h"
#include "collide/shape/slide.h"
#include "collide/slide/slide.h"

enum { MAX_SLIDES = 4, MAX_NUDGES = 4 };

// The deepest overlap that a nudge mends, in pixels.
#define ROUNDING 1e-3

typedef enum facing { FLOOR, CEILING, WALL_LEFT, WALL_RIGHT, FACINGS } facing;

typedef struct mover {
    const kw_shape *shape;
    const kw_shape *terrain;
    kw_vec2 terrain_pos;
    kw_vec2 pos;
    bool started_clear;
    bool blocked[FACINGS];
} mover;

static facing facing_of(kw_vec2 normal) {
    if (kwi_is_floor_or_ceiling(normal)) {
        return normal.y < 0 ? FLOOR : CEILING;
    }
    return normal.x > 0 ? WALL_LEFT : WALL_RIGHT;
}

// About one step between floats at `pos`, along a direction.
static double grain_at(kw_vec2 pos, kwi_vec direction) {
    return kwi_most(fabs(pos.x * direction.x) + fabs(pos.y * direction.y), 1) * FLT_EPSILON;
}

// Rounding to floats can leave the shape a hair inside. This nudges it out, and moves it only if
// that works: between two surfaces it may not.
static bool try_place(mover *self, kwi_vec target) {
    kw_vec2 pos = kwi_vec_narrow(target);
    for (int32_t i = 0; i <= MAX_NUDGES; i++) {
        kw_hit hit;
        if (!self->started_clear ||
            !kw_shape_contact(self->shape, pos, self->terrain, self->terrain_pos, &hit)) {
            self->pos = pos;
            return true;
        }
        const kwi_vec normal = kwi_vec_of(hit.normal);
        const double grain = grain_at(pos, normal);
        if (hit.depth > ROUNDING + grain * MAX_NUDGES) {
            break;
        }
        pos = kwi_vec_narrow(kwi_vec_along(kwi_vec_of(pos), normal, hit.depth + grain * i));
    }
    return false;
}

static void go(mover *self, kwi_vec step) {
    const kwi_vec target = kwi_vec_add(kwi_vec_of(self->pos), step);
    if (!try_place(self, target)) {
        const double back = kwi_least(KWI_SLOP, kwi_vec_length(step));
        try_place(self, kwi_vec_along(target, kwi_vec_unit(step), -back));
    }
}

// Casts a short way, to find what the shape rests against.
static bool feel(const mover *self, kw_vec2 direction, kw_hit *hit) {
    const kw_vec2 reach = kw_vec_scale(direction, (float)KWI_SLOP);
    return kw_shape_cast(self->shape, self->pos, reach, self->terrain, self->terrain_pos, hit);
}

// A one-way tile overlaps nothing, so try_place leaves a shape that is a hair inside one. It would
// then catch on the side of the next solid tile.
static void rise_out_of_platform(mover *self) {
    // On the very edge, these count as a hair lower.
    const bool thin = kwi_is_point_or_segment(self->shape);
    const kw_vec2 down = {0, 1};
    kw_hit hit;
    if (self->started_clear && self->terrain->type == KW_SHAPE_TILES && feel(self, down, &hit) &&
        hit.time == 0 && (hit.depth > 0 || thin)) {
        const double rise = hit.depth + grain_at(self->pos, kwi_vec_of(down));
        try_place(self, (kwi_vec){self->pos.x, self->pos.y - rise});
    }
}

// Goes as far as a hit, and returns what is left of the move along its surface.
static kw_vec2 go_to_surface(mover *self, kwi_vec move, kwi_vec normal, double time) {
    const kwi_vec start = kwi_vec_of(self->pos);
    // Closing the gap that a nudge left would only make a resting shape tremble.
    if (-kwi_vec_dot(move, normal) * time > grain_at(self->pos, normal) * 2) {
        go(self, kwi_vec_scale(move, time));
    }
    if (normal.y < 0) {
        rise_out_of_platform(self);
    }
    const kwi_vec rest = kwi_vec_sub(move, kwi_vec_sub(kwi_vec_of(self->pos), start));
    const kwi_vec tangent = {-normal.y, normal.x};
    return kwi_vec_narrow(kwi_vec_scale(tangent, kwi_vec_dot(rest, tangent)));
}

// Whether a slide leads back into the surface before it, which the shape still touches.
static bool is_wedged(const mover *self, kw_vec2 delta, kw_vec2 last_normal) {
    return kw_vec_dot(delta, last_normal) < 0 && feel(self, kw_vec_scale(last_normal, -1), NULL);
}

static void slide(mover *self, kw_vec2 wanted) {
    kw_vec2 delta = wanted;
    kw_vec2 last_normal = {0, 0};
    for (int32_t i = 0; i < MAX_SLIDES && (delta.x != 0 || delta.y != 0); i++) {
        kw_hit hit;
        double time;
        if (!kwi_shape_cast_exactly(self->shape, self->pos, delta, self->terrain, self->terrain_pos,
                                    KWI_EFFORT_BOUNDED, &hit, &time)) {
            go(self, kwi_vec_of(delta));
            return;
        }
        self->blocked[facing_of(hit.normal)] = true;
        delta = go_to_surface(self, kwi_vec_of(delta), kwi_vec_of(hit.normal), time);
        if (kw_vec_dot(hit.normal, last_normal) < 0 && is_wedged(self, delta, last_normal)) {
            // Two steep slopes hold it up as a floor does.
            self->blocked[facing_of(kw_vec_normalize(kw_vec_add(hit.normal, last_normal)))] = true;
            return;
        }
        // Going on up the far side of a valley would make it rock for ever.
        if (kw_vec_dot(delta, wanted) < 0) {
            return;
        }
        last_normal = hit.normal;
    }
}

// Notes what the shape rests against without having run into it.
static void feel_around(mover *self, kw_vec2 delta) {
    const kw_vec2 towards[FACINGS] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};
    for (facing side = FLOOR; side < FACINGS; side++) {
        kw_hit hit;
        if (!self->blocked[side] && kw_vec_dot(delta, towards[side]) >= 0 &&
            feel(self, towards[side], &hit)) {
            self->blocked[side] = facing_of(hit.normal) == side;
        }
    }
}

// Casts can catch on the seams between a compound's parts, which a world's sliding does not.
static void slide_as_in_a_world(mover *self, kw_vec2 delta) {
    kwi_solid solid = {.shape = self->terrain, .pos = kwi_vec_of(self->terrain_pos), .firm = true};
    kwi_sweeper sweeper;
    kwi_sweeper_init(&sweeper, self->shape, kwi_vec_of(self->pos), kwi_find_one_solid, &solid);
    kwi_motion motion;
    kwi_motion_init(&motion, kwi_vec_of(self->pos), kwi_vec_of(delta), kwi_vec_of(delta));
    kwi_slide(&sweeper, &motion);
    self->pos = kwi_motion_rounded_pos(&motion);
    self->blocked[FLOOR] = (motion.blocked & KWI_BLOCKED_BELOW) != 0;
    self->blocked[CEILING] = (motion.blocked & KWI_BLOCKED_ABOVE) != 0;
    self->blocked[WALL_LEFT] = (motion.blocked & KWI_BLOCKED_LEFT) != 0;
    self->blocked[WALL_RIGHT] = (motion.blocked & KWI_BLOCKED_RIGHT) != 0;
}

kw_move kw_shape_move(const kw_shape *shape, kw_vec2 pos, kw_vec2 delta, const kw_shape *terrain,
                      kw_vec2 terrain_pos) {
    if (!kwi_vec_is_finite(kwi_vec_add(kwi_vec_of(pos), kwi_vec_of(delta)))) {
        return (kw_move){.pos = pos};
    }
    mover self = {.shape = shape,
                  .terrain = terrain,
                  .terrain_pos = terrain_pos,
                  .pos = pos,
                  .started_clear = !kw_shape_overlaps(shape, pos, terrain, terrain_pos)};
    if (terrain->type == KW_SHAPE_COMPOUND) {
        slide_as_in_a_world(&self, delta);
    } else {
        slide(&self, delta);
    }
    feel_around(&self, delta);
    return (kw_move){self.pos, self.blocked[FLOOR], self.blocked[CEILING], self.blocked[WALL_LEFT],
                     self.blocked[WALL_RIGHT]};
}
