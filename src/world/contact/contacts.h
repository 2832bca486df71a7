// Finding the contacts of a step, and delivering them to `hit` callbacks.
#ifndef KOWAZA_WORLD_CONTACT_CONTACTS_H
#define KOWAZA_WORLD_CONTACT_CONTACTS_H

#include "world/contact/cache.h"
#include "world/contact/proxy.h"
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
    uint32_t hit_groups;    // that its shape is told of; 0 without a `hit` callback
    uint32_t sensor_groups; // likewise for its sensor
    bool sweeps;            // its motion is not free
    bool deferred;          // it moves after the solids, so as a solid it stands at `previous`
    bool slides;            // unless this is set: then it stands at `pos` for later movers
    bool paused;            // it takes part in no contact, except to end bullets as a solid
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
    // The members are the tasks that have a group or a `hit` callback, in running order. These
    // arrays all have one entry for each.
    kwi_proxy *proxies;
    kw_rect *proxy_bounds;  // over its whole move, with its sensor
    uint32_t *proxy_groups; // under which it is indexed; 0 if it can be in no contact
    uint32_t member_count;
    uint32_t *irregular; // the indices of the irregular proxies
    uint32_t irregular_count;
    kwi_kind_summary *summaries; // by kind
    uint16_t *present_kinds;     // those that have a proxy
    uint32_t present_kind_count;
    uint64_t *turns; // a bit for each member that has to look for its contacts
    bool is_indexed; // `index` holds the proxies

    // While tasks move, these hold the solids that kwi_bodies_collect found. Afterwards `bodies`
    // has a place for each member, which kwi_body_at fills.
    kwi_body *bodies;
    kw_rect *bounds;
    uint32_t *groups;
    uint32_t body_count;
    float drift; // no body has moved farther, along either axis, since they were indexed
    uint32_t expected_groups; // those that any kind is defined to hit, sense or be stopped by
    uint32_t routed_groups;   // a deferred task with no `hit` is a member only if it is in these
    kwi_route *routes;        // by slot; NULL when no kind needs one

    kw_broad *index;
    uint32_t *candidates;
    kwi_pending_contact *found;
    uint32_t *found_order;
    uint32_t found_count;
    kw_pair *pairs;
    uint32_t pair_capacity;
    kw_pair *spare_pairs;       // as many, in a world with a `hit` callback
    const uint32_t *neighbours; // see kwi_neighbours_list; it lies in `pairs`
    uint32_t *neighbour_ends;   // by member: where its list ends, and the next member's begins
    const uint32_t *neighbour_owners; // by entry of `neighbours`: whose list it is in
} kwi_contacts;

bool kwi_contacts_create(kw_world *world);
void kwi_contacts_destroy(kw_world *world);

// Makes bodies of the members that are in `groups`. `listeners` is off while some have yet to move.
void kwi_bodies_collect(kw_world *world, uint32_t groups, bool listeners);

// Makes a task's body and its bounds. False if it is dead, or not at a finite place.
bool kwi_body_make(const kw_world *world, kwi_record *record, bool listeners, kwi_body *body,
                   kw_rect *bounds);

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

// Proxies

// Works out what is fixed of each kind's summary.
void kwi_summaries_define(kw_world *world);

// Forgets the last step's members. kwi_proxies_add then adds this step's.
void kwi_proxies_begin(kwi_contacts *contacts);

// Makes these tasks the next members. They have moved, unless they are deferred.
void kwi_proxies_add(kw_world *world, const uint32_t *slots, uint32_t count);

// The groups that some member listens for, or that end some swarm's bullets.
uint32_t kwi_wanted_groups(const kw_world *world);

// Finishes the proxies, once every task has moved.
void kwi_contacts_prepare(kw_world *world);

// The index of the proxies, which is built when a step first asks for it.
kw_broad *kwi_proxies_index(kwi_contacts *contacts);

// Lists, in ascending order, the members that each member may be in contact with, where one of the
// two is indexed under `seekers` and the other under `sought`. It sets `has_odd_pair` for
// those that have any other pair than one of plain circles. False if there are too many.
bool kwi_neighbours_list(kwi_contacts *contacts, uint32_t seekers, uint32_t sought);

// How many entries those lists have together.
static inline uint32_t kwi_neighbours_count(const kwi_contacts *contacts) {
    return contacts->neighbour_ends[contacts->member_count - 1];
}

// The whole body of a member.
const kwi_body *kwi_body_at(const kw_world *world, uint32_t member);

// The id of a member, as bits; 0 once it is dead.
static inline uint64_t kwi_member_id(const kw_world *world, uint32_t member) {
    return world->tasks->living_ids[kwi_task_slot(world->contacts->proxies[member].id)];
}

static inline kwi_record *kwi_member_record(const kw_world *world, uint32_t member) {
    return kwi_record_at(world->tasks, kwi_task_slot(world->contacts->proxies[member].id));
}

// Delivering

void kwi_contacts_deliver_tasks(kw_world *world);

static inline bool kwi_swarm_can_touch(const kwi_kind *kind) {
    return !kind->desc.looks && kind->desc.shape.type != KW_SHAPE_NONE;
}

// Such a bullet touches only its solids, and nothing is told of it.
static inline bool kwi_volley_is_appearing(const kwi_swarm *swarm, const kw_kind_desc *desc,
                                           const kwi_volley *volley) {
    return desc->appear > 0 && kwi_volley_age(swarm, volley) <= desc->appear;
}

// Whether a task listens for a swarm, or is one of its solids.
static inline bool kwi_concerns_swarm(uint32_t listened_groups, uint32_t group,
                                      const kw_kind_desc *swarm) {
    return (listened_groups & swarm->group) != 0 || (group & swarm->solids) != 0;
}

// The summary of the `index`th kind that is present, or NULL if the swarm cannot touch that kind.
static inline const kwi_kind_summary *kwi_concerned_kind(const kwi_contacts *contacts,
                                                         uint32_t index, const kwi_kind *swarm) {
    const kwi_kind_summary *summary = &contacts->summaries[contacts->present_kinds[index]];
    const bool concerns =
        kwi_concerns_swarm(summary->listened_groups, summary->index_groups, &swarm->desc);
    return concerns ? summary : NULL;
}

// Where a swarm's bullets must be in order to touch anything but the grids of swarm_grids.h.
kwi_box kwi_swarm_interest(const kw_world *world, const kwi_kind *kind);

// The groups under which the members that listen for a swarm, or are its solids, are indexed.
uint32_t kwi_swarm_index_groups(const kw_world *world, const kwi_kind *kind, bool with_grids);

// Tests the bullet in `row`, which ended its move at `pos`, against the members in the `b` of
// `count` pairs, which ascend. It delivers the contacts, and ends the bullet if it met a solid.
void kwi_bullet_deliver(kw_world *world, kwi_swarm *swarm, uint32_t row, kw_vec2 pos,
                        const kw_pair *pairs, uint32_t count);

// Bullets that go to the broad phase together, and where they ended their move.
enum { KWI_BULLET_BATCH_SIZE = 256 };
typedef struct kwi_bullet_batch {
    uint32_t rows[KWI_BULLET_BATCH_SIZE];
    float x[KWI_BULLET_BATCH_SIZE], y[KWI_BULLET_BATCH_SIZE];
    uint32_t count;
} kwi_bullet_batch;

// Finds and delivers the contacts of the bullets that the swarm's last scan listed.
void kwi_contacts_deliver_swarm(kw_world *world, kwi_swarm *swarm);

// Puts `found_order` in order of time, and then of finding.
void kwi_pending_sort(kwi_contacts *contacts);

// The groups that a task is told of now, by its shape or by its sensor.
static inline uint32_t kwi_task_listens(const kw_world *world, const kwi_record *record,
                                        bool sensor) {
    const kw_kind_desc *desc = &kwi_kind_of(world, record)->desc;
    if (!desc->hit || (sensor && desc->sensor.type == KW_SHAPE_NONE)) {
        return 0;
    }
    return sensor && desc->senses != 0 ? desc->senses : record->task.hits;
}

// Calls a member's `hit`, if it is alive and still listens for the group. The caller has filled in
// who the other is, and whether it was the sensor that touched.
void kwi_contact_deliver(kw_world *world, uint32_t member, kw_contact *contact, const kw_hit *hit);

#endif
