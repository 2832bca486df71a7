// Turns tasks into bodies.
#include "world/contact/contacts.h"
#include "world/kind/clips.h"

#include <math.h>

kw_shape kwi_task_sensor(const kw_world *world, const kwi_record *record) {
    const kwi_kind *kind = kwi_kind_of(world, record);
    const kw_shape sensor =
        kind->sensor_slice
            ? kwi_kind_slice_shape(kind, kind->sensor_slice, kw_task_frame(world, &record->task))
            : kind->desc.sensor;
    return kw_shape_transform(&sensor, kind->desc.shape_turns ? record->task.angle : 0,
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
    if (body->sensor_groups != 0) {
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
    body.hit_groups = kwi_task_listens(world, record, false);
    body.sensor_groups = kwi_task_listens(world, record, true);
    body.sweeps = kind->desc.motion != KW_MOTION_FREE;
    if (kwi_motion_resolves(kind->desc.motion) && !(record->flags & KWI_TASK_ATTACHED)) {
        body.route = &world->contacts->routes[kwi_task_slot(record->task.id)];
        body.solids = kind->desc.solids;
    }
    return body;
}

bool kwi_body_make(const kw_world *world, kwi_record *record, bool listeners, kwi_body *body,
                   kw_rect *bounds) {
    if (kwi_record_is_dead(record) || !is_finite(record->settled)) {
        return false;
    }
    *body = make_body(world, record, listeners);
    *bounds = bounds_of(world, body);
    return is_finite(kw_vec(bounds->x + bounds->w, bounds->y + bounds->h));
}

void kwi_bodies_collect(kw_world *world, uint32_t groups, bool listeners) {
    kwi_contacts *contacts = world->contacts;
    contacts->body_count = 0;
    for (uint32_t i = 0; i < contacts->member_count; i++) {
        const uint32_t group = contacts->proxies[i].group;
        const uint32_t index = contacts->body_count;
        if ((group & groups) != 0 &&
            kwi_body_make(world, kwi_member_record(world, i), listeners, &contacts->bodies[index],
                          &contacts->bounds[index])) {
            contacts->groups[index] = group;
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
