// Frozen: this is how rules 1 play. Old replays depend on every bit of it, faults included.
//
// What a task that bounces or slides met along its route.
#include "world/contact/narrow_phase.h"

// Where a solid was while `mover` moved. Bodies lie in one array, in running order.
static kw_vec2 pos_as_solid(const kwi_body *solid, const kwi_body *mover) {
    const bool had_moved = !solid->deferred || (solid->slides && solid < mover);
    return had_moved ? solid->pos : solid->previous;
}

// Repeats the cast that shaped the leg, so it finds exactly what the move ran into.
static bool meets_on_leg(const kwi_body *a, const kw_shape *shape, const kwi_leg *leg,
                         const kwi_body *b, kw_hit *hit) {
    const bool solid = kwi_is_solid_to(b, a);
    const kw_vec2 other_pos = solid ? pos_as_solid(b, a) : b->pos;
    if (leg->delta.x == 0 && leg->delta.y == 0) {
        return solid && kwi_shape_contact(shape, leg->from, &b->shape, other_pos,
                                          KWI_EFFORT_EXHAUSTIVE, hit);
    }
    if (!kwi_shape_cast(shape, leg->from, leg->delta, &b->shape, other_pos, KWI_EFFORT_EXHAUSTIVE,
                        hit) ||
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

bool kwi_rules_1_meet_on_routes(const kw_world *world, const kwi_body *a, const kwi_body *b,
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
