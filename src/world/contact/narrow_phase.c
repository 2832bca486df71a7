// Whether two bodies met during a step, and how.
#include "world/contact/narrow_phase.h"

kw_hit kwi_hit_reversed(kw_hit hit) {
    hit.normal = kw_vec_sub(kw_vec(0, 0), hit.normal);
    return hit;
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
        if (kwi_shape_cast(shape, from, delta, &b->shape, other_from, kwi_effort_of(world), hit)) {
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
           kwi_shape_contact(shape, a->previous, &b->shape, b->previous, kwi_effort_of(world),
                             hit) &&
           !kwi_contact_cache_had(world, a->id, b->id, sensor) &&
           (sensor || !kwi_contact_cache_had(world, b->id, a->id, false));
}

static bool meets_at_end(const kw_world *world, const kwi_body *a, const kw_shape *shape,
                         const kwi_body *b, kw_hit *hit) {
    if (!kwi_shape_contact(shape, a->pos, &b->shape, b->pos, kwi_effort_of(world), hit)) {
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

static bool meet_under_rules_1(const kw_world *world, const kwi_body *a, const kwi_body *b,
                               kw_hit *hit) {
    const bool solid = kwi_is_solid_to(a, b) || kwi_is_solid_to(b, a);
    if (!solid && meets_at_start(world, a, &a->shape, b, false, hit)) {
        return true;
    }
    const bool in_flight = !solid && (flies_at(a, b) || flies_at(b, a));
    const bool met_on_the_way = in_flight ? meets_in_flight(world, a, &a->shape, b, hit)
                                          : kwi_rules_1_meet_on_routes(world, a, b, hit);
    return met_on_the_way || meets_at_end(world, a, &a->shape, b, hit);
}

bool kwi_bodies_meet(const kw_world *world, const kwi_body *a, const kwi_body *b, kw_hit *hit) {
    if (!kwi_solids_move_during_step(world)) {
        return meet_under_rules_1(world, a, b, hit);
    }
    if (kwi_is_solid_to(a, b) || kwi_is_solid_to(b, a)) {
        return kwi_meet_as_solids(world, a, b, hit);
    }
    return meets_at_start(world, a, &a->shape, b, false, hit) ||
           ((a->sweeps || b->sweeps) && meets_in_flight(world, a, &a->shape, b, hit)) ||
           meets_at_end(world, a, &a->shape, b, hit);
}

bool kwi_body_senses(const kw_world *world, const kwi_body *a, const kwi_body *b, kw_hit *hit) {
    const kw_shape sensor = kwi_task_sensor(world, a->record);
    return meets_at_start(world, a, &sensor, b, true, hit) ||
           ((a->sweeps || b->sweeps) && meets_in_flight(world, a, &sensor, b, hit)) ||
           meets_at_end(world, a, &sensor, b, hit);
}
