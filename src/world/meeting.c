// Whether two bodies met during a step, and how.
#include "world/world.h"

kw_hit kwi_hit_reversed(kw_hit hit) {
    hit.normal = kw_vec_sub(kw_vec(0, 0), hit.normal);
    return hit;
}

static bool is_solid_to(const kwi_body *solid, const kwi_body *mover) {
    return solid->record && (mover->solids & solid->group) != 0;
}

// Repeats the cast that shaped the leg, so it finds exactly what the move ran into.
static bool meets_on_leg(const kwi_body *a, const kw_shape *shape, const kwi_leg *leg,
                         const kwi_body *b, kw_hit *hit) {
    const bool solid = is_solid_to(b, a);
    const kw_vec2 other_pos = solid && b->deferred ? b->previous : b->pos;
    if (leg->delta.x == 0 && leg->delta.y == 0) {
        return solid && kw_shape_contact(shape, leg->from, &b->shape, other_pos, hit);
    }
    if (!kw_shape_cast(shape, leg->from, leg->delta, &b->shape, other_pos, hit) ||
        !kwi_times_tie(leg->delta, leg->reached, hit->time)) {
        return false;
    }
    if (solid) {
        // A tie from another side is a false corner, or else the next leg runs into it.
        if (kw_vec_dot(hit->normal, leg->normal) <= KWI_SAME_SIDE) {
            return false;
        }
        hit->normal = leg->normal;
    }
    hit->time = kw_lerp(leg->start, 1, hit->time);
    return true;
}

static bool meets_on_route(const kw_world *world, const kwi_body *a, const kwi_body *b,
                           kw_hit *hit) {
    if (!a->route) {
        return false;
    }
    const kw_shape shape = kwi_moving_shape(world, a->record, &a->shape);
    for (uint32_t i = 0; i < a->route->count; i++) {
        if (meets_on_leg(a, &shape, &a->route->legs[i], b, hit)) {
            return true;
        }
    }
    return false;
}

static bool meet_on_routes(const kw_world *world, const kwi_body *a, const kwi_body *b,
                           kw_hit *hit) {
    if (meets_on_route(world, a, b, hit)) {
        return true;
    }
    if (!meets_on_route(world, b, a, hit)) {
        return false;
    }
    *hit = kwi_hit_reversed(*hit);
    return true;
}

static bool meets_in_flight(const kwi_body *a, const kw_shape *shape, const kwi_body *b,
                            kw_hit *hit) {
    const kw_vec2 other_move = kw_vec_sub(b->pos, b->previous);
    const kw_vec2 delta = kw_vec_sub(kw_vec_sub(a->pos, a->previous), other_move);
    if (!kw_shape_cast(shape, a->previous, delta, &b->shape, b->previous, hit)) {
        return false;
    }
    hit->point = kw_vec_add(hit->point, kw_vec_scale(other_move, hit->time));
    return true;
}

// A cast misses what it starts in and leaves. That is right for a contact that is ending, and
// wrong for a shot that was born, or teleported, inside its target.
static bool meets_at_start(const kw_world *world, const kwi_body *a, const kw_shape *shape,
                           const kwi_body *b, bool sensor, kw_hit *hit) {
    return (a->sweeps || b->sweeps) &&
           kw_shape_contact(shape, a->previous, &b->shape, b->previous, hit) &&
           !kwi_touches_had(world, a->id, b->id, sensor) &&
           (sensor || !kwi_touches_had(world, b->id, a->id, false));
}

static bool meets_at_end(const kwi_body *a, const kw_shape *shape, const kwi_body *b, kw_hit *hit) {
    if (!kw_shape_contact(shape, a->pos, &b->shape, b->pos, hit)) {
        return false;
    }
    hit->time = 1;
    return true;
}

// A route was cast against things that stood still, and says nothing of a shot that flew across
// it. Against one of those, a task with a route is taken to have moved in a straight line too.
static bool either_flies(const kwi_body *a, const kwi_body *b) {
    return (a->sweeps && !a->route) || (b->sweeps && !b->route);
}

bool kwi_bodies_meet(const kw_world *world, const kwi_body *a, const kwi_body *b, kw_hit *hit) {
    const bool solid = is_solid_to(a, b) || is_solid_to(b, a);
    if (!solid && meets_at_start(world, a, &a->shape, b, false, hit)) {
        return true;
    }
    const bool met_on_the_way = !solid && either_flies(a, b) ? meets_in_flight(a, &a->shape, b, hit)
                                                             : meet_on_routes(world, a, b, hit);
    return met_on_the_way || meets_at_end(a, &a->shape, b, hit);
}

bool kwi_body_senses(const kw_world *world, const kwi_body *a, const kwi_body *b, kw_hit *hit) {
    const kw_shape sensor = kwi_task_sensor(world, a->record);
    return meets_at_start(world, a, &sensor, b, true, hit) ||
           (either_flies(a, b) && meets_in_flight(a, &sensor, b, hit)) ||
           meets_at_end(a, &sensor, b, hit);
}
