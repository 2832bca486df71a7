// Whether two bodies met during a step, and how.
#include "world/contact/contacts.h"

kw_hit kwi_hit_reversed(kw_hit hit) {
    hit.normal = kw_vec_sub(kw_vec(0, 0), hit.normal);
    return hit;
}

static bool is_solid_to(const kwi_body *solid, const kwi_body *mover) {
    return solid->record && (mover->solids & solid->group) != 0;
}

// Where a solid was while `mover` moved. Bodies lie in one array, in running order.
static kw_vec2 pos_as_solid(const kwi_body *solid, const kwi_body *mover) {
    const bool had_moved = !solid->deferred || (solid->slides && solid < mover);
    return had_moved ? solid->pos : solid->previous;
}

// Repeats the cast that shaped the leg, so it finds exactly what the move ran into.
static bool meets_on_leg(const kwi_body *a, const kw_shape *shape, const kwi_leg *leg,
                         const kwi_body *b, kw_hit *hit) {
    const bool solid = is_solid_to(b, a);
    const kw_vec2 other_pos = solid ? pos_as_solid(b, a) : b->pos;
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

// Where a body is at each moment of the step.
typedef struct flight {
    kw_vec2 from, to;
    const kwi_leg *legs;
    uint32_t leg_count; // 0 for a straight line
} flight;

static flight flight_of(const kw_world *world, const kwi_body *body) {
    // The route of a trail is that of its head, and the trail itself stands still.
    const bool turns =
        body->route && kwi_moving_shape(world, body->record, &body->shape).type == body->shape.type;
    return (flight){body->previous, body->pos, turns ? body->route->legs : NULL,
                    turns ? body->route->count : 0};
}

// The legs of a ride and those of the task's own move take the same time, and add up.
static kw_vec2 covered_by_legs(const flight *way, float time) {
    kw_vec2 covered = {0, 0};
    for (uint32_t i = 0; i < way->leg_count; i++) {
        const kwi_leg *leg = &way->legs[i];
        if (time > leg->start) {
            const float part = kw_min((time - leg->start) / (1 - leg->start), leg->reached);
            covered = kw_vec_add(covered, kw_vec_scale(leg->delta, part));
        }
    }
    return covered;
}

// What no leg covers, such as a push by a solid, is spread over the step.
static kw_vec2 pos_at(const flight *way, float time) {
    if (time == 0 || time == 1) {
        return time == 0 ? way->from : way->to;
    }
    const kw_vec2 rest = kw_vec_sub(kw_vec_sub(way->to, way->from), covered_by_legs(way, 1));
    return kw_vec_add(way->from, kw_vec_add(covered_by_legs(way, time), kw_vec_scale(rest, time)));
}

// When the straight part that it is on at `time` ends.
static float next_turn(const flight *way, float time) {
    float next = 1;
    for (uint32_t i = 0; i < way->leg_count; i++) {
        const float end = kw_lerp(way->legs[i].start, 1, way->legs[i].reached);
        next = end > time ? kw_min(next, end) : next;
    }
    return next;
}

// Casts over each stretch of time in which both go straight.
static bool meets_in_flight(const kw_world *world, const kwi_body *a, const kw_shape *shape,
                            const kwi_body *b, kw_hit *hit) {
    const flight of_a = flight_of(world, a);
    const flight of_b = flight_of(world, b);
    float start = 0;
    while (start < 1) {
        const float end = kw_min(next_turn(&of_a, start), next_turn(&of_b, start));
        const kw_vec2 from = pos_at(&of_a, start);
        const kw_vec2 other_from = pos_at(&of_b, start);
        const kw_vec2 other_move = kw_vec_sub(pos_at(&of_b, end), other_from);
        const kw_vec2 delta = kw_vec_sub(kw_vec_sub(pos_at(&of_a, end), from), other_move);
        if (kw_shape_cast(shape, from, delta, &b->shape, other_from, hit)) {
            hit->point = kw_vec_add(hit->point, kw_vec_scale(other_move, hit->time));
            hit->time = kw_lerp(start, end, hit->time);
            return true;
        }
        start = end;
    }
    return false;
}

// A cast misses what it starts in and leaves. That is right for a contact that is ending, and
// wrong for a shot that was born, or teleported, inside its target.
static bool meets_at_start(const kw_world *world, const kwi_body *a, const kw_shape *shape,
                           const kwi_body *b, bool sensor, kw_hit *hit) {
    return (a->sweeps || b->sweeps) &&
           kw_shape_contact(shape, a->previous, &b->shape, b->previous, hit) &&
           !kwi_contact_cache_had(world, a->id, b->id, sensor) &&
           (sensor || !kwi_contact_cache_had(world, b->id, a->id, false));
}

static bool meets_at_end(const kwi_body *a, const kw_shape *shape, const kwi_body *b, kw_hit *hit) {
    if (!kw_shape_contact(shape, a->pos, &b->shape, b->pos, hit)) {
        return false;
    }
    hit->time = 1;
    return true;
}

// A route alone tells what it met only of things that stood still, and only if it had no ride: the
// end of that is a place where the task never was.
static bool flies_at(const kwi_body *a, const kwi_body *b) {
    return a->sweeps && (!a->route || a->route->rode || !kwi_body_stood_still(b));
}

bool kwi_bodies_meet(const kw_world *world, const kwi_body *a, const kwi_body *b, kw_hit *hit) {
    const bool solid = is_solid_to(a, b) || is_solid_to(b, a);
    if (!solid && meets_at_start(world, a, &a->shape, b, false, hit)) {
        return true;
    }
    const bool in_flight = !solid && (flies_at(a, b) || flies_at(b, a));
    const bool met_on_the_way =
        in_flight ? meets_in_flight(world, a, &a->shape, b, hit) : meet_on_routes(world, a, b, hit);
    return met_on_the_way || meets_at_end(a, &a->shape, b, hit);
}

bool kwi_body_senses(const kw_world *world, const kwi_body *a, const kwi_body *b, kw_hit *hit) {
    const kw_shape sensor = kwi_task_sensor(world, a->record);
    return meets_at_start(world, a, &sensor, b, true, hit) ||
           ((a->sweeps || b->sweeps) && meets_in_flight(world, a, &sensor, b, hit)) ||
           meets_at_end(a, &sensor, b, hit);
}
