// Turns tasks into bodies, and tests whether two bodies met.
#include "world/world.h"

#include <math.h>

enum { LEAST_PAIR_CAPACITY = 1024 };

static bool any_kind_resolves(const kw_world *world) {
    for (int32_t i = 0; i < world->kind_count; i++) {
        if (kwi_motion_resolves(world->kinds[i].desc.motion)) {
            return true;
        }
    }
    return false;
}

bool kwi_contacts_create(kw_world *world) {
    const kw_allocator *allocator = world->desc.allocator;
    const uint32_t capacity = (uint32_t)world->desc.task_capacity;
    kwi_contacts *contacts = &world->contacts;
    contacts->pair_capacity = capacity > LEAST_PAIR_CAPACITY ? capacity : LEAST_PAIR_CAPACITY;
    contacts->members = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    contacts->bodies = KW_RESIZE(allocator, NULL, kwi_body, capacity);
    contacts->bounds = KW_RESIZE(allocator, NULL, kw_rect, capacity);
    contacts->groups = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    contacts->candidates = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    // Each other body can be found twice: by the shape, and by the sensor.
    contacts->found = KW_RESIZE(allocator, NULL, kwi_found, 2 * (size_t)capacity);
    contacts->found_order = KW_RESIZE(allocator, NULL, uint32_t, 2 * (size_t)capacity);
    contacts->pairs = KW_RESIZE(allocator, NULL, kw_pair, contacts->pair_capacity);
    contacts->routes =
        KW_RESIZE(allocator, NULL, kwi_route, any_kind_resolves(world) ? capacity : 0);
    contacts->index = kw_broad_create(&(kw_broad_desc){capacity, allocator}, NULL);
    return contacts->members && contacts->bodies && contacts->bounds && contacts->groups &&
           contacts->candidates && contacts->found && contacts->found_order && contacts->pairs &&
           contacts->routes && contacts->index;
}

void kwi_contacts_destroy(kw_world *world) {
    kwi_contacts *contacts = &world->contacts;
    void *const blocks[] = {contacts->members,     contacts->bodies,     contacts->bounds,
                            contacts->groups,      contacts->candidates, contacts->found,
                            contacts->found_order, contacts->pairs,      contacts->routes};
    for (size_t i = 0; i < KW_COUNT(blocks); i++) {
        kw_free(world->desc.allocator, blocks[i]);
    }
    kw_broad_destroy(contacts->index);
    *contacts = (kwi_contacts){0};
}

uint32_t kwi_task_listens(const kw_world *world, const kwi_record *record, bool sensor) {
    const kw_kind_desc *desc = &kwi_kind_of(world, record)->desc;
    if (!desc->hit || (sensor && desc->sensor.type == KW_SHAPE_NONE)) {
        return 0;
    }
    return sensor && desc->senses != 0 ? desc->senses : record->task.hits;
}

static kw_shape sensor_of(const kw_world *world, const kwi_record *record) {
    const kw_kind_desc *desc = &kwi_kind_of(world, record)->desc;
    return kw_shape_transform(&desc->sensor, desc->shape_turns ? record->task.angle : 0,
                              (kw_flip)(record->task.flip & KW_FLIP_XY));
}

static kwi_box with_shape(kwi_box box, const kw_shape *shape, kw_vec2 pos) {
    return kwi_box_union(box, kwi_box_of_rect(kw_shape_bounds(shape, pos)));
}

// Even a body whose motion is free covers its whole move, since a swept one may meet it on the way.
static kw_rect bounds_of(const kw_world *world, const kwi_body *body) {
    kwi_box box = kwi_box_of_rect(kw_shape_bounds(&body->shape, body->pos));
    if (body->previous.x != body->pos.x || body->previous.y != body->pos.y) {
        box = with_shape(box, &body->shape, body->previous);
    }
    for (uint32_t i = 0; body->route && i < body->route->count; i++) {
        box = with_shape(box, &body->shape, body->route->legs[i].from);
    }
    if (body->senses != 0) {
        const kw_shape sensor = sensor_of(world, body->record);
        box = with_shape(with_shape(box, &sensor, body->pos), &sensor, body->previous);
    }
    // A route stops just short of what it hit.
    return kwi_box_to_rect(body->route ? kwi_box_grow(box, 1) : box);
}

static bool is_finite(kw_vec2 point) {
    return isfinite(point.x) && isfinite(point.y);
}

// Before the deferred tasks have moved, `listeners` is off, and every body stands still.
static kwi_body make_body(const kw_world *world, kwi_record *record, bool listeners) {
    const kwi_kind *kind = kwi_kind_of(world, record);
    kwi_body body = {.shape = kw_task_shape(world, &record->task),
                     .pos = record->settled,
                     .previous = record->settled,
                     .record = record,
                     .group = record->task.group,
                     .paused = kwi_kind_is_paused(world, kind)};
    if (!listeners || body.paused) {
        return body;
    }
    if (is_finite(record->previous)) {
        body.previous = record->previous;
    }
    body.hears = kwi_task_listens(world, record, false);
    body.senses = kwi_task_listens(world, record, true);
    body.sweeps = kind->desc.motion != KW_MOTION_FREE;
    body.deferred = (record->flags & KWI_TASK_DEFERRED) != 0;
    if (kwi_motion_resolves(kind->desc.motion) && !(record->flags & KWI_TASK_ATTACHED)) {
        body.route = &world->contacts.routes[kwi_task_slot(record->task.id)];
        body.solids = kind->desc.solids;
    }
    return body;
}

void kwi_bodies_collect(kw_world *world, uint32_t groups, bool listeners) {
    kwi_contacts *contacts = &world->contacts;
    contacts->body_count = 0;
    for (uint32_t i = 0; i < contacts->member_count; i++) {
        kwi_record *record = kwi_record_at(&world->tasks, contacts->members[i]);
        const bool wanted = (record->task.group & groups) != 0 ||
                            (listeners && kwi_kind_of(world, record)->desc.hit);
        if (!wanted || kwi_record_is_dead(record) || !is_finite(record->settled)) {
            continue;
        }
        const uint32_t index = contacts->body_count;
        contacts->bodies[index] = make_body(world, record, listeners);
        const kw_rect bounds = bounds_of(world, &contacts->bodies[index]);
        if (is_finite(kw_vec(bounds.x + bounds.w, bounds.y + bounds.h))) {
            contacts->bounds[index] = bounds;
            contacts->groups[index] = record->task.group;
            contacts->body_count++;
        }
    }
}

void kwi_bodies_index(kwi_contacts *contacts) {
    const kw_bodies_desc bodies = {
        .count = contacts->body_count, .bounds = contacts->bounds, .groups = contacts->groups};
    kw_broad_build(contacts->index, &bodies, NULL); // cannot fail: they fit, and are finite
}

kw_hit kwi_hit_reversed(kw_hit hit) {
    hit.normal = kw_vec_sub(kw_vec(0, 0), hit.normal);
    return hit;
}

// Repeats the cast that shaped the leg, so it finds exactly what the move ran into.
static bool meets_on_leg(const kwi_body *a, const kwi_leg *leg, const kwi_body *b, kw_hit *hit) {
    const bool solid = (a->solids & b->group) != 0;
    const kw_vec2 other_pos = solid && b->deferred ? b->previous : b->pos;
    if (leg->delta.x == 0 && leg->delta.y == 0) {
        return solid && kw_shape_contact(&a->shape, leg->from, &b->shape, other_pos, hit);
    }
    if (!kw_shape_cast(&a->shape, leg->from, leg->delta, &b->shape, other_pos, hit) ||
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

static bool meets_on_route(const kwi_body *a, const kwi_body *b, kw_hit *hit) {
    for (uint32_t i = 0; a->route && i < a->route->count; i++) {
        if (meets_on_leg(a, &a->route->legs[i], b, hit)) {
            return true;
        }
    }
    return false;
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

// For bodies that moved in straight lines, and for any at the end of the step.
static bool meets_directly(const kwi_body *a, const kw_shape *shape, const kwi_body *b,
                           kw_hit *hit) {
    const bool straight = !a->route && !b->route;
    if (straight && (a->sweeps || b->sweeps) && meets_in_flight(a, shape, b, hit)) {
        return true;
    }
    if (!kw_shape_contact(shape, a->pos, &b->shape, b->pos, hit)) {
        return false;
    }
    hit->time = 1;
    return true;
}

bool kwi_bodies_meet(const kwi_body *a, const kwi_body *b, kw_hit *hit) {
    if (meets_on_route(a, b, hit)) {
        return true;
    }
    if (meets_on_route(b, a, hit)) {
        *hit = kwi_hit_reversed(*hit);
        return true;
    }
    return meets_directly(a, &a->shape, b, hit);
}

bool kwi_body_senses(const kw_world *world, const kwi_body *a, const kwi_body *b, kw_hit *hit) {
    const kw_shape sensor = sensor_of(world, a->record);
    return meets_directly(a, &sensor, b, hit);
}
