// Moves a shape through one step, sliding along or bouncing off the solids that it meets.
#ifndef KOWAZA_COLLIDE_SLIDE_SLIDE_H
#define KOWAZA_COLLIDE_SLIDE_SLIDE_H

#include "collide/slide/sweep.h"

#include <string.h>

enum { KWI_MAX_SLIDE_LEGS = 10, KWI_MAX_PINS = 4 };

// Bits: the sides on which a mover was stopped. They have the values of kw_blocked.
typedef enum kwi_blocked {
    KWI_BLOCKED_BELOW = 1,
    KWI_BLOCKED_ABOVE = 2,
    KWI_BLOCKED_LEFT = 4,
    KWI_BLOCKED_RIGHT = 8,
} kwi_blocked;

// One straight part of a move.
typedef struct kwi_slide_leg {
    kwi_vec from;
    kwi_vec delta;          // all that was left of the move
    double start;           // when in the step it began
    double reached;         // the part of `delta` that it covered
    kwi_vec normal;         // of what stopped it; zero if nothing did
    const kwi_solid *solid; // likewise NULL
} kwi_slide_leg;

// A mover's step. kwi_motion_init prepares it.
typedef struct kwi_motion {
    kwi_vec pos;
    kwi_vec move; // its own, in this step
    kwi_vec vel;  // turns as `move` does, and moves nothing
    bool bounces;
    bool rides; // it stood on a floor, which carries it if that moves

    uint32_t blocked; // kwi_blocked bits
    bool pushed_out;  // it began the step inside a solid
    kwi_vec lean;     // on each axis, the side on which the last surface that it met is open
    // The normals of solids that crush it. It passes through those, but never heads further in.
    kwi_vec pins[KWI_MAX_PINS];
    int32_t pin_count;
    int32_t leg_count;
    kwi_slide_leg legs[KWI_MAX_SLIDE_LEGS];
} kwi_motion;

static inline void kwi_motion_init(kwi_motion *motion, kwi_vec pos, kwi_vec move, kwi_vec vel) {
    motion->pos = pos;
    motion->move = move;
    motion->vel = vel;
    motion->bounces = false;
    motion->rides = false;
    motion->blocked = 0;
    motion->pushed_out = false;
    motion->lean = (kwi_vec){0, 0};
    motion->pin_count = 0;
    motion->leg_count = 0;
}

// A slope of up to 45 degrees is a floor or a ceiling, and a steeper one is a wall.
static inline kwi_blocked kwi_blocked_by(kwi_vec normal) {
    const double rounding = 1e-4; // keeps a slope of exactly 45 degrees a floor
    if (fabs(normal.y) + rounding >= fabs(normal.x)) {
        return normal.y < 0 ? KWI_BLOCKED_BELOW : KWI_BLOCKED_ABOVE;
    }
    return normal.x < 0 ? KWI_BLOCKED_RIGHT : KWI_BLOCKED_LEFT;
}

// A velocity that leads away from the surface stays as it is.
static inline kwi_vec kwi_reflect(kwi_vec velocity, kwi_vec normal) {
    return kwi_vec_along(velocity, normal, -2 * kwi_least(kwi_vec_dot(velocity, normal), 0));
}

// Notes that a surface stopped the mover.
static inline void kwi_motion_meet(kwi_motion *motion, kwi_vec normal) {
    motion->blocked |= kwi_blocked_by(normal);
    motion->lean.x = normal.x != 0 ? normal.x : motion->lean.x;
    motion->lean.y = normal.y != 0 ? normal.y : motion->lean.y;
}

// Leaves any solid that the mover starts in, rides its floor, and then spends its move.
void kwi_slide(kwi_sweeper *sweeper, kwi_motion *motion);

// The nearest float, or the next one if the nearest is on the closed side of `x`.
static inline float kwi_round_towards(double x, double open_side) {
    const double noise = 1e-9; // of the doubles, which must not turn a flush rest into a gap
    float rounded = kwi_narrow(x);
    const double error = open_side < 0 ? rounded - x : x - rounded;
    if ((open_side != 0) & (error > noise) & (fabsf(rounded) < FLT_MAX)) {
        int32_t bits;
        memcpy(&bits, &rounded, sizeof bits);
        bits += (open_side > 0) == (rounded > 0) ? 1 : -1;
        memcpy(&rounded, &bits, sizeof rounded);
    }
    return rounded;
}

// The mover's position as floats, rounded away from the surfaces that it rests against.
kw_vec2 kwi_motion_rounded_pos(const kwi_motion *motion);

// Whether a shape at `pos` rests against a solid on the side that `normal` points away from.
// If so, the place where they touch goes to `point`.
bool kwi_rests_against(const kw_shape *shape, kwi_vec pos, kwi_vec normal, const kwi_solid *solid,
                       kwi_vec *point);

#endif
