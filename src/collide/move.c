// Moves a character through terrain by casting and sliding.
#include <kowaza/cast.h>

#include "collide/solid.h"

enum { MAX_SLIDES = 4, MAX_NUDGES = 4 };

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
    const float rounding = 1e-4F; // keeps a slope of exactly 45 degrees a floor
    if (kw_abs(normal.y) + rounding >= kw_abs(normal.x)) {
        return normal.y < 0 ? FLOOR : CEILING;
    }
    return normal.x > 0 ? WALL_LEFT : WALL_RIGHT;
}

static bool cast(const mover *self, kw_vec2 delta, kw_hit *hit) {
    return kw_shape_cast(self->shape, self->pos, delta, self->terrain, self->terrain_pos, hit);
}

// Rounding to floats can leave the shape a hair inside, so this nudges it out, or stays put.
static void go(mover *self, kw_vec2 step) {
    kw_vec2 pos = kwi_vec_narrow(kwi_vec_add(kwi_vec_of(self->pos), kwi_vec_of(step)));
    for (int32_t i = 0; i <= MAX_NUDGES; i++) {
        kw_hit hit;
        if (!self->started_clear ||
            !kw_shape_contact(self->shape, pos, self->terrain, self->terrain_pos, &hit)) {
            self->pos = pos;
            return;
        }
        const double scale =
            kwi_most(fabs((double)pos.x * hit.normal.x) + fabs((double)pos.y * hit.normal.y), 1);
        const double push = hit.depth + scale * FLT_EPSILON * i;
        pos = kwi_vec_narrow(kwi_vec_along(kwi_vec_of(pos), kwi_vec_of(hit.normal), push));
    }
}

static void slide(mover *self, kw_vec2 delta) {
    for (int32_t i = 0; i < MAX_SLIDES && (delta.x != 0 || delta.y != 0); i++) {
        kw_hit hit;
        if (!cast(self, delta, &hit)) {
            go(self, delta);
            return;
        }
        self->blocked[facing_of(hit.normal)] = true;
        const kwi_vec move = kwi_vec_of(delta);
        const kwi_vec tangent = {-hit.normal.y, hit.normal.x};
        const kwi_vec step = kwi_vec_scale(move, hit.time);
        const kw_vec2 before = self->pos;
        go(self, kwi_vec_narrow(step));
        // Taken from where the shape really is, so that rounding does not shorten the slide.
        const kwi_vec rest =
            kwi_vec_sub(move, kwi_vec_sub(kwi_vec_of(self->pos), kwi_vec_of(before)));
        delta = kwi_vec_narrow(kwi_vec_scale(tangent, kwi_vec_dot(rest, tangent)));
    }
}

// Notes what the shape rests against without having run into it.
static void feel_around(mover *self, kw_vec2 delta) {
    const kw_vec2 towards[FACINGS] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};
    for (facing side = FLOOR; side < FACINGS; side++) {
        kw_hit hit;
        if (!self->blocked[side] && kw_vec_dot(delta, towards[side]) >= 0 &&
            cast(self, kw_vec_scale(towards[side], (float)KWI_SLOP), &hit)) {
            self->blocked[side] = facing_of(hit.normal) == side;
        }
    }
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
    slide(&self, delta);
    feel_around(&self, delta);
    return (kw_move){self.pos, self.blocked[FLOOR], self.blocked[CEILING], self.blocked[WALL_LEFT],
                     self.blocked[WALL_RIGHT]};
}
