// Contacts between a task that bounces, slides or walks and its solids, under rules 2.
#include "collide/slide/slide.h"
#include "world/contact/narrow_phase.h"

// Where a solid may have been when it stopped a task at `time`. One that bounces or slides itself
// stood at one end of its move or the other for some tasks. Returns how many places there are.
static int32_t places_as_solid(const kwi_body *solid, float time, kwi_vec places[3]) {
    const kwi_vec previous = kwi_vec_of(solid->previous);
    places[0] = kwi_vec_along(previous, kwi_vec_sub(kwi_vec_of(solid->pos), previous), time);
    places[1] = previous;
    places[2] = kwi_vec_of(solid->pos);
    return solid->deferred && !kwi_body_stood_still(solid) ? 3 : 1;
}

// Whether `mover` rested against `solid` where a leg was stopped, on the side of that stop. So
// every block of a floor that it stands on is a contact, and none that it only brushes past.
static bool stopped_at(const kw_shape *shape, const kwi_leg *leg, const kwi_body *solid,
                       kw_hit *hit) {
    const kwi_vec pos = kwi_vec_along(kwi_vec_of(leg->from), kwi_vec_of(leg->delta), leg->reached);
    const float time = kw_lerp(leg->start, 1, leg->reached);
    kwi_vec places[3];
    const int32_t count = places_as_solid(solid, time, places);
    for (int32_t i = 0; i < count; i++) {
        const kwi_solid placed = {.shape = &solid->shape, .pos = places[i]};
        kwi_vec point;
        if (kwi_rests_against(shape, pos, kwi_vec_of(leg->normal), &placed, &point)) {
            *hit = (kw_hit){.point = kwi_vec_narrow(point), .normal = leg->normal, .time = time};
            return true;
        }
    }
    return false;
}

// An overlap no deeper than what rounding leaves a resting task is no contact.
static bool is_inside(const kw_world *world, const kw_shape *shape, kw_vec2 pos,
                      const kwi_body *solid, kw_vec2 solid_pos, kw_hit *hit) {
    return kwi_shape_contact(shape, pos, &solid->shape, solid_pos, kwi_effort_of(world), hit) &&
           hit->depth > 2 * kwi_tolerance_at(kwi_vec_of(pos));
}

static bool was_stopped_by(const kw_world *world, const kwi_body *mover, const kwi_body *solid,
                           kw_hit *hit) {
    if (!kwi_is_solid_to(solid, mover)) {
        return false;
    }
    const kwi_route *route = mover->route;
    const kw_shape shape = kwi_moving_shape(world, mover->record, &mover->shape);
    if (route->pushed_out &&
        is_inside(world, &shape, mover->previous, solid, solid->previous, hit)) {
        return true;
    }
    for (uint32_t i = 0; i < route->count; i++) {
        const kwi_leg *leg = &route->legs[i];
        if ((leg->normal.x != 0 || leg->normal.y != 0) && stopped_at(&shape, leg, solid, hit)) {
            return true;
        }
    }
    return false;
}

bool kwi_meet_as_solids(const kw_world *world, const kwi_body *a, const kwi_body *b, kw_hit *hit) {
    if (was_stopped_by(world, a, b, hit)) {
        return true;
    }
    if (was_stopped_by(world, b, a, hit)) {
        *hit = kwi_hit_reversed(*hit);
        return true;
    }
    if (!is_inside(world, &a->shape, a->pos, b, b->pos, hit)) {
        return false;
    }
    hit->time = 1;
    return true;
}
