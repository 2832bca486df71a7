// Finding the contacts of a step, and delivering them to `hit` callbacks.
#ifndef KOWAZA_WORLD_CONTACT_CONTACTS_H
#define KOWAZA_WORLD_CONTACT_CONTACTS_H

#include "world/contact/cache.h"
#include "world/contact/route.h"
#include "world/swarm/swarm.h"
#include "world/task/pool.h"

// A task or bullet as it was when movement ended. Contacts are found among these, so a callback
// that moves something does not change who else it touched.
typedef struct kwi_body {
    kw_shape shape;
    kw_vec2 pos, previous;
    kw_id id;
    kwi_record *record;     // NULL for a bullet
    const kwi_route *route; // NULL unless it bounces or slides
    uint32_t group;
    uint32_t solids;
    uint32_t hears, senses; // groups; 0 without a `hit` callback
    bool sweeps;            // its motion is not free
    bool deferred;          // as a solid, it stands at `previous`
    bool slides;            // but at `pos` for the tasks that move after it
    bool paused;            // only a solid that ends bullets
} kwi_body;

static inline kw_vec2 kwi_body_move(const kwi_body *body) {
    return kw_vec_sub(body->pos, body->previous);
}

static inline bool kwi_body_stood_still(const kwi_body *body) {
    return body->pos.x == body->previous.x && body->pos.y == body->previous.y;
}

// A contact that is found, and not yet delivered.
typedef struct kwi_pending_contact {
    kw_hit hit; // as seen from the body whose contacts are being gathered
    uint32_t other;
    bool sensor;
} kwi_pending_contact;

typedef struct kwi_contacts {
    uint32_t *members; // slots of the tasks that have a group or listen, in running order
    uint32_t member_count;
    kwi_body *bodies;
    kw_rect *bounds; // of each body, over its whole move, with its sensor
    uint32_t *groups;
    uint32_t body_count;
    kw_broad *index;
    float drift; // no body has moved farther, along either axis, since they were indexed
    uint32_t *candidates;
    kwi_pending_contact *found;
    uint32_t *found_order;
    uint32_t found_count;
    kw_pair *pairs;
    uint32_t pair_capacity;
    kwi_route *routes; // by slot; NULL when no kind needs one
} kwi_contacts;

bool kwi_contacts_create(kw_world *world);
void kwi_contacts_destroy(kw_world *world);

// Makes bodies of the members that are in `groups`, or that listen if `listeners` is set.
void kwi_bodies_collect(kw_world *world, uint32_t groups, bool listeners);

// Indexes the bodies under `contacts->groups`.
void kwi_bodies_index(kwi_contacts *contacts);

// Puts an indexed body where its task has just moved to, as if it had stood there all along.
void kwi_body_follow_task(kw_world *world, kwi_body *body);

// Flipped and turned as the task is now.
kw_shape kwi_task_sensor(const kw_world *world, const kwi_record *record);

// The part of a task's `shape` that bounces or slides: of a trail, only its head.
kw_shape kwi_moving_shape(const kw_world *world, const kwi_record *record, const kw_shape *shape);

// Whether two bodies met during the step. The hit is as `a` sees it.
bool kwi_bodies_meet(const kw_world *world, const kwi_body *a, const kwi_body *b, kw_hit *hit);
bool kwi_body_senses(const kw_world *world, const kwi_body *a, const kwi_body *b, kw_hit *hit);

kw_hit kwi_hit_reversed(kw_hit hit);

// Collects the bodies that this step's contacts need.
void kwi_contacts_prepare(kw_world *world);
void kwi_contacts_deliver_tasks(kw_world *world);

// Where a swarm's bullets must be in order to touch anything.
kwi_box kwi_swarm_interest(const kw_world *world, const kwi_kind *kind);
void kwi_contacts_deliver_swarm(kw_world *world, kwi_swarm *swarm);

// Puts `found_order` in order of time, and then of finding.
void kwi_pending_sort(kwi_contacts *contacts);

// Calls `hit`, if the task is alive and still listens for the group. `contact` names the other and
// says whether the sensor touched.
void kwi_contact_deliver(kw_world *world, kwi_record *record, kw_contact contact, kw_hit hit);

// The groups that a task is told of now, by its shape or by its sensor.
uint32_t kwi_task_listens(const kw_world *world, const kwi_record *record, bool sensor);

#endif
