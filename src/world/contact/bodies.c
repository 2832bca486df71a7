// Turns tasks into bodies.
#include "world/contact/contacts.h"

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
    kwi_contacts *contacts = world->contacts;
    contacts->pair_capacity = capacity > LEAST_PAIR_CAPACITY ? capacity : LEAST_PAIR_CAPACITY;
    contacts->members = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    contacts->bodies = KW_RESIZE(allocator, NULL, kwi_body, capacity);
    contacts->bounds = KW_RESIZE(allocator, NULL, kw_rect, capacity);
    contacts->groups = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    contacts->candidates = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    // Each other body can be found twice: by the shape, and by the sensor.
    contacts->found = KW_RESIZE(allocator, NULL, kwi_pending_contact, 2 * (size_t)capacity);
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
    kwi_contacts *contacts = world->contacts;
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

kw_shape kwi_task_sensor(const kw_world *world, const kwi_record *record) {
    const kw_kind_desc *desc = &kwi_kind_of(world, record)->desc;
    return kw_shape_transform(&desc->sensor, desc->shape_turns ? record->task.angle : 0,
                              (kw_flip)(record->task.flip & KW_FLIP_XY));
}

static bool hits_with_trail(const kw_world *world, const kwi_record *record) {
    return kwi_kind_of(world, record)->desc.trail > 1 && !(record->flags & KWI_TASK_OWN_SHAPE);
}

kw_shape kwi_moving_shape(const kw_world *world, const kwi_record *record, const kw_shape *shape) {
    // Not by the task's flags, which a callback may have changed since `shape` was taken.
    const bool is_trail =
        shape->type == KW_SHAPE_PATH && kwi_kind_of(world, record)->desc.trail > 1;
    return is_trail ? kw_circle(shape->as.path.radius) : *shape;
}

static kwi_box with_shape(kwi_box box, const kw_shape *shape, kw_vec2 pos) {
    return kwi_box_union(box, kwi_box_of_rect(kw_shape_bounds(shape, pos)));
}

// Even a body whose motion is free covers its whole move, since a swept one may meet it on the way.
static kwi_box box_of_move(const kwi_body *body, const kw_shape *shape) {
    kwi_box box = kwi_box_of_rect(kw_shape_bounds(shape, body->pos));
    if (!kwi_body_stood_still(body)) {
        box = with_shape(box, shape, body->previous);
    }
    for (uint32_t i = 0; body->route && i < body->route->count; i++) {
        box = with_shape(box, shape, body->route->legs[i].from);
    }
    return box;
}

static kw_rect bounds_of(const kw_world *world, const kwi_body *body) {
    kwi_box box = box_of_move(body, &body->shape);
    if (body->senses != 0) {
        const kw_shape sensor = kwi_task_sensor(world, body->record);
        box = kwi_box_union(box, box_of_move(body, &sensor));
    }
    // A route stops just short of what it hit.
    return kwi_box_to_rect(body->route ? kwi_box_grow(box, 1) : box);
}

static bool is_finite(kw_vec2 point) {
    return isfinite(point.x) && isfinite(point.y);
}

// `listeners` is off before the deferred tasks have moved.
static kwi_body make_body(const kw_world *world, kwi_record *record, bool listeners) {
    const kwi_kind *kind = kwi_kind_of(world, record);
    kwi_body body = {.shape = kw_task_shape(world, &record->task),
                     .pos = record->settled,
                     .previous = record->settled,
                     .id = record->task.id,
                     .record = record,
                     .group = record->task.group,
                     .deferred = (record->flags & KWI_TASK_DEFERRED) != 0,
                     .paused = kwi_kind_is_paused(world, kind)};
    body.slides = body.deferred && kind->desc.motion == KW_MOTION_SLIDING &&
                  !(record->flags & KWI_TASK_ATTACHED);
    // A trail already covers the way that its head came, and the rest of it does not move.
    if ((listeners || !body.deferred) && is_finite(record->previous) &&
        !hits_with_trail(world, record)) {
        body.previous = record->previous;
    }
    if (!listeners || body.paused) {
        return body;
    }
    body.hears = kwi_task_listens(world, record, false);
    body.senses = kwi_task_listens(world, record, true);
    body.sweeps = kind->desc.motion != KW_MOTION_FREE;
    if (kwi_motion_resolves(kind->desc.motion) && !(record->flags & KWI_TASK_ATTACHED)) {
        body.route = &world->contacts->routes[kwi_task_slot(record->task.id)];
        body.solids = kind->desc.solids;
    }
    return body;
}

void kwi_bodies_collect(kw_world *world, uint32_t groups, bool listeners) {
    kwi_contacts *contacts = world->contacts;
    contacts->body_count = 0;
    for (uint32_t i = 0; i < contacts->member_count; i++) {
        kwi_record *record = kwi_record_at(world->tasks, contacts->members[i]);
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
    contacts->drift = 0;
}

void kwi_body_follow_task(kw_world *world, kwi_body *body) {
    const float largest_drift = 0x1p64F; // keeps the queries of the others finite
    const kw_vec2 pos = body->record->settled;
    if (!is_finite(pos)) {
        return;
    }
    const float drift = kw_max(kw_abs(pos.x - body->pos.x), kw_abs(pos.y - body->pos.y));
    world->contacts->drift = kw_max(world->contacts->drift, kw_min(drift, largest_drift));
    body->shape = kw_task_shape(world, &body->record->task);
    body->pos = pos;
    body->previous = pos;
}
