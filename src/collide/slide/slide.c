// Sliding and bouncing: sweep to the first surface, turn, and spend the rest of the step.
//
// Solids move during the step too. One that reaches the mover is a surface like any other, whose
// speed the mover must at least match, so no solid is too fast to push it.
#include "collide/slide/slide.h"

#include "base/cpu.h"
#include "collide/slide/constraints.h"

// Normals that agree by more than this (a cosine) bounce a mover as one surface.
#define SAME_SIDE 0.05

// A mover rests on what is within this many tolerances of it.
#define RESTING_GAP 4.0

typedef struct journey {
    kwi_sweeper *sweeper;
    kwi_motion *motion;
    kwi_vec carry;    // the move of the floor that it rides
    kwi_vec velocity; // in pixels a step, with the carry and any push
    // The velocities with which it came to this place, and the surfaces that it has met here.
    kwi_vec arrival, arrival_vel;
    kwi_constraints constraints;
} journey;

KWI_INLINE void arrive(journey *way) {
    const kwi_motion *motion = way->motion;
    way->arrival = motion->bounces ? way->arrival : way->velocity;
    way->arrival_vel = motion->vel;
    way->constraints.count = motion->pin_count;
    for (int32_t i = 0; i < motion->pin_count; i++) {
        way->constraints.items[i] = (kwi_constraint){motion->pins[i], 0, NULL};
    }
}

static void pin(kwi_sweeper *sweeper, kwi_motion *motion, const kwi_solid *solid, kwi_vec normal) {
    kwi_sweeper_ignore(sweeper, solid);
    if (motion->pin_count < KWI_MAX_PINS) {
        motion->pins[motion->pin_count++] = normal;
    }
}

// The solids leave the mover no room, so some of them stop pushing and pass into it. The firm ones
// do so last. Otherwise a press could push the mover through a wall.
static void crush(journey *way) {
    for (int32_t firm_too = 0; firm_too < 2; firm_too++) {
        for (int32_t i = 0; i < way->constraints.count; i++) {
            kwi_constraint *constraint = &way->constraints.items[i];
            if (constraint->speed > 0 && (firm_too || !constraint->solid->firm)) {
                pin(way->sweeper, way->motion, constraint->solid, constraint->normal);
                *constraint = (kwi_constraint){constraint->normal, 0, NULL};
            }
        }
        if (kwi_constraints_solve(&way->constraints, way->arrival, false, &way->velocity)) {
            return;
        }
    }
    way->velocity = (kwi_vec){0, 0};
}

static bool is_pushed(const journey *way) {
    for (int32_t i = 0; i < way->constraints.count; i++) {
        const kwi_constraint *constraint = &way->constraints.items[i];
        if (constraint->speed > kwi_vec_dot(way->carry, constraint->normal)) {
            return true;
        }
    }
    return false;
}

static void bounce(journey *way, const kwi_stop *stop) {
    kwi_vec normal = stop->normal;
    if (kwi_vec_dot(normal, stop->tied_normal) > SAME_SIDE) {
        normal = kwi_vec_unit(kwi_vec_add(normal, stop->tied_normal));
    }
    way->arrival = kwi_reflect(way->arrival, normal);
    way->motion->vel = kwi_reflect(way->motion->vel, normal);
    way->velocity = way->arrival;
    // A third bounce at one place means a gap too tight to bounce in, which it slides along.
    const bool is_confined =
        way->constraints.count > 2 || way->motion->pin_count > 0 || is_pushed(way);
    if (is_confined &&
        !kwi_constraints_solve(&way->constraints, way->arrival, false, &way->velocity)) {
        crush(way);
    }
}

static void slide_along_several(journey *way) {
    kwi_motion *motion = way->motion;
    if (!kwi_constraints_solve(&way->constraints, way->arrival, false, &way->velocity)) {
        crush(way);
    }
    kwi_constraints_solve(&way->constraints, way->arrival_vel, true, &motion->vel);
    // Two steep slopes hold a mover up as a floor does.
    const kwi_vec last = way->constraints.items[way->constraints.count - 1].normal;
    const kwi_vec before = way->constraints.items[way->constraints.count - 2].normal;
    const kwi_vec between = kwi_vec_add(last, before);
    const double parallel = 1e-6;
    if (kwi_vec_dot(last, before) < 0 && kwi_vec_dot(between, between) > parallel &&
        kwi_vec_is_zero(motion->vel)) {
        motion->blocked |= kwi_blocked_by(kwi_vec_unit(between));
    }
}

KWI_INLINE void slide_along(journey *way) {
    kwi_motion *motion = way->motion;
    if (way->constraints.count == 1) {
        const kwi_constraint *only = &way->constraints.items[0];
        way->velocity = kwi_constrain(way->arrival, only->normal, only->speed);
        motion->vel = kwi_constrain(way->arrival_vel, only->normal, 0);
    } else {
        slide_along_several(way);
    }
    // Going on up the far side of a valley, against its own move, would make it rock for ever.
    const double progress = kwi_vec_dot(kwi_vec_sub(way->velocity, way->carry), motion->move);
    if (progress < 0 && !is_pushed(way)) {
        way->velocity = way->carry;
        way->arrival = way->carry;
        motion->vel = (kwi_vec){0, 0};
        way->arrival_vel = motion->vel;
    }
}

KWI_INLINE void turn(journey *way, const kwi_sweep *sweep, const kwi_stop *stop) {
    const kwi_obstacle *obstacle = &stop->obstacle;
    const kwi_vec closing = kwi_vec_along(sweep->delta, obstacle->move, -sweep->duration);
    if (stop->time * (fabs(closing.x) + fabs(closing.y)) > way->sweeper->tolerance) {
        arrive(way);
    }
    const bool pushes = obstacle->role == KWI_SOLID_MOVING;
    const double speed = pushes ? kwi_vec_dot(obstacle->move, stop->normal) : 0;
    kwi_constraints_add(&way->constraints, (kwi_constraint){stop->normal, speed, obstacle->solid});
    kwi_motion_meet(way->motion, stop->normal);
    if (!way->motion->bounces) {
        slide_along(way);
        return;
    }
    if (kwi_vec_dot(stop->normal, stop->tied_normal) > SAME_SIDE) {
        kwi_motion_meet(way->motion, stop->tied_normal);
    }
    bounce(way, stop);
}

// The move of a floor that is just below the mover, or zero.
static kwi_vec find_carry(kwi_sweeper *sweeper, kwi_vec pos) {
    const kwi_sweep probe = {.pos = pos, .delta = {0, RESTING_GAP * sweeper->tolerance}};
    kwi_stop floor;
    const bool stands = kwi_sweeper_run(sweeper, &probe, &floor) &&
                        floor.obstacle.role == KWI_SOLID_MOVING && floor.normal.y < 0;
    return stands ? floor.obstacle.move : (kwi_vec){0, 0};
}

// Spends the move while the solids go through `duration` of the step. A mover that runs out of legs
// loses the rest. With `may_give_up`, it is false if the mover starts inside a solid.
static bool travel(kwi_sweeper *sweeper, kwi_motion *motion, double duration, bool may_give_up) {
    journey way;
    way.sweeper = sweeper;
    way.motion = motion;
    way.carry = (kwi_vec){0, 0};
    way.velocity = motion->move;
    way.arrival = motion->move;
    arrive(&way);
    if (motion->pin_count > 0) {
        kwi_constraints_solve(&way.constraints, way.arrival, false, &way.velocity);
    }
    bool may_ride = motion->rides;
    double time = 0;
    while (motion->leg_count < KWI_MAX_SLIDE_LEGS) {
        const kwi_sweep sweep = {motion->pos, kwi_vec_scale(way.velocity, 1 - time),
                                 time * duration, (1 - time) * duration};
        kwi_stop stop;
        const bool is_stopped = kwi_sweeper_run(sweeper, &sweep, &stop);
        if (may_give_up && sweeper->is_embedded) {
            return false;
        }
        may_give_up = false;
        if (may_ride && sweeper->any_moves) {
            may_ride = false;
            way.carry = find_carry(sweeper, motion->pos);
            way.velocity = kwi_vec_add(way.velocity, way.carry);
            way.arrival = way.velocity;
            continue;
        }
        may_ride = false;
        kwi_slide_leg *leg = &motion->legs[motion->leg_count++];
        if (!is_stopped) {
            *leg = (kwi_slide_leg){sweep.pos, sweep.delta, time, 1, {0, 0}, NULL};
            motion->pos = kwi_vec_add(sweep.pos, sweep.delta);
            break;
        }
        *leg = (kwi_slide_leg){sweep.pos, sweep.delta, time,
                               stop.time, stop.normal, stop.obstacle.solid};
        motion->pos = kwi_stop_pos(&sweep, &stop);
        time += (1 - time) * stop.time;
        turn(&way, &sweep, &stop);
        if (kwi_vec_is_zero(way.velocity) && !sweeper->any_moves) {
            break;
        }
    }
    return true;
}

// The push that takes the mover out of the whole solid that an obstacle belongs to.
static bool find_way_out(const kwi_sweeper *sweeper, kwi_vec pos, const kwi_obstacle *obstacle,
                         kw_hit *hit) {
    const kwi_solid *solid = obstacle->solid;
    const double moved = obstacle->role == KWI_SOLID_PARKED ? 1 : 0;
    const kwi_vec from_solid = kwi_vec_sub(pos, kwi_vec_along(solid->pos, solid->move, moved));
    kw_shape shape = *sweeper->shape;
    if (shape.type == KW_SHAPE_POINT || shape.type == KW_SHAPE_SEGMENT) {
        // The sweeps give these a thickness, which has to come out too.
        const float skin = (float)(2 * sweeper->tolerance);
        const kw_shape thick = shape.type == KW_SHAPE_POINT
                                   ? kw_rectangle(2 * skin, 2 * skin)
                                   : kw_capsule(shape.as.segment.from, shape.as.segment.to, skin);
        shape = kw_shape_offset(thick, shape.offset);
    }
    return kw_shape_contact(&shape, kwi_vec_narrow(from_solid), solid->shape, kw_vec(0, 0), hit);
}

static kwi_vec deflect(const kwi_motion *motion, kwi_vec velocity, kwi_vec normal) {
    return motion->bounces ? kwi_reflect(velocity, normal) : kwi_constrain(velocity, normal, 0);
}

// Each solid that the mover starts in pushes it out, as far as the others allow.
static void leave_solids(kwi_sweeper *sweeper, kwi_motion *motion) {
    for (int32_t round = 0; round < KWI_MAX_PINS && sweeper->is_embedded; round++) {
        const kwi_obstacle obstacle = sweeper->embedded;
        kw_hit hit;
        if (!find_way_out(sweeper, motion->pos, &obstacle, &hit)) {
            return;
        }
        const kwi_vec normal = kwi_vec_unit(kwi_vec_of(hit.normal));
        const int32_t ignored_count = sweeper->ignored_count;
        kwi_sweeper_ignore(sweeper, obstacle.solid);
        kwi_motion push;
        kwi_motion_init(&push, motion->pos, kwi_vec_scale(normal, hit.depth), (kwi_vec){0, 0});
        travel(sweeper, &push, 0, false);
        sweeper->ignored_count = ignored_count;
        sweeper->is_complete = false;

        motion->pos = push.pos;
        motion->pushed_out = true;
        motion->blocked |= push.blocked;
        kwi_motion_meet(motion, normal);
        motion->move = deflect(motion, motion->move, normal);
        motion->vel = deflect(motion, motion->vel, normal);
        if (push.blocked != 0 && find_way_out(sweeper, motion->pos, &obstacle, &hit) &&
            hit.depth > sweeper->tolerance) {
            pin(sweeper, motion, obstacle.solid, normal);
        }
        kwi_stop unused;
        kwi_sweeper_run(sweeper, &(kwi_sweep){.pos = motion->pos}, &unused);
    }
}

void kwi_slide(kwi_sweeper *sweeper, kwi_motion *motion) {
    if (!travel(sweeper, motion, 1, true)) {
        leave_solids(sweeper, motion);
        travel(sweeper, motion, 1, false);
    }
}

kw_vec2 kwi_motion_rounded_pos(const kwi_motion *motion) {
    return kw_vec(kwi_round_towards(motion->pos.x, motion->lean.x),
                  kwi_round_towards(motion->pos.y, motion->lean.y));
}

bool kwi_rests_against(const kw_shape *shape, kwi_vec pos, kwi_vec normal, const kwi_solid *solid,
                       kwi_vec *point) {
    kwi_sweeper sweeper;
    kwi_sweeper_init(&sweeper, shape, pos, kwi_find_one_solid, (void *)solid);
    const kwi_sweep probe = {.pos = pos, .delta = kwi_vec_scale(normal, -2 * sweeper.tolerance)};
    kwi_stop stop;
    if (!kwi_sweeper_run(&sweeper, &probe, &stop) ||
        kwi_vec_dot(stop.normal, normal) <= SAME_SIDE) {
        return false;
    }
    *point = kwi_stop_point(&sweeper, &stop, pos, 0);
    return true;
}
