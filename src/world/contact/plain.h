// Contacts between plain circles: those that do not sweep, and have no sensor.
//
// All such contacts happen at the end of the step, so they need no sorting, and those of many tasks
// or bullets can be taken together. One loop gathers them, one does their arithmetic in vector
// code, and one delivers them. The result is the same as that of the general code.
#ifndef KOWAZA_WORLD_CONTACT_PLAIN_H
#define KOWAZA_WORLD_CONTACT_PLAIN_H

#include "world/contact/circles.h"
#include "world/task/roster.h"

enum { KWI_PLAIN_BATCH_SIZE = 64 };

typedef struct kwi_plain_circles {
    kw_id ids[KWI_PLAIN_BATCH_SIZE];
    float x[KWI_PLAIN_BATCH_SIZE], y[KWI_PLAIN_BATCH_SIZE], radius[KWI_PLAIN_BATCH_SIZE];
} kwi_plain_circles;

// Pairs of circles that may meet, as columns. No pair has both its centres at one spot.
typedef struct kwi_plain_batch {
    size_t count;
    kwi_plain_circles tasks; // that are to be told
    kwi_plain_circles others;

    // kwi_plain_batch_work_out fills in these.
    double clearance[KWI_PLAIN_BATCH_SIZE]; // below 0 if they meet
    float point_x[KWI_PLAIN_BATCH_SIZE], point_y[KWI_PLAIN_BATCH_SIZE];
    float normal_x[KWI_PLAIN_BATCH_SIZE], normal_y[KWI_PLAIN_BATCH_SIZE];
    float depth[KWI_PLAIN_BATCH_SIZE];
    bool began[KWI_PLAIN_BATCH_SIZE];
} kwi_plain_batch;

KWI_INLINE void kwi_plain_circle_set(kwi_plain_circles *circles, size_t i, kw_id id, kw_vec2 pos,
                                     float radius) {
    circles->ids[i] = id;
    circles->x[i] = pos.x;
    circles->y[i] = pos.y;
    circles->radius[i] = radius;
}

void kwi_plain_batch_work_out(const kw_world *world, kwi_plain_batch *batch);

// One of the batch's contacts, without the other's `kind`, `group` and `value`.
KWI_INLINE kw_contact kwi_plain_contact(const kwi_plain_batch *batch, size_t i) {
    return (kw_contact){.other = batch->others.ids[i],
                        .point = {batch->point_x[i], batch->point_y[i]},
                        .normal = {batch->normal_x[i], batch->normal_y[i]},
                        .depth = batch->depth[i],
                        .time = 1,
                        .began = batch->began[i]};
}

// kwi_contact_deliver, for a complete contact and a living task that has a `hit` callback.
KWI_INLINE void kwi_plain_deliver(kw_world *world, kwi_record *record, kw_id id,
                                  const kw_contact *contact) {
    const kwi_kind *kind = kwi_kind_of(world, record);
    if ((record->task.hits & contact->group) != 0) {
        kwi_contact_cache_add(world, id, contact->other, false);
        kwi_task_call_begin(world, kind, record, kwi_task_slot(id));
        kind->desc.hit(world, &record->task, contact);
        kwi_task_call_end(world, record, kwi_task_slot(id));
    }
}

// Delivers the contacts of the listed neighbours from `entry` on, up to the first member that has
// an odd pair. Returns that one's first entry, or the number of entries.
uint32_t kwi_plain_tasks_deliver(kw_world *world, uint32_t entry);

// Does what kwi_bullet_deliver would for each bullet in the `a` of some pairs, if all are pairs of
// plain circles. Otherwise it only drops pairs that miss, and returns false.
bool kwi_plain_shots_deliver(kw_world *world, kwi_swarm *swarm, const kwi_bullet_batch *bullets,
                             kw_pair *pairs, uint32_t *count);

#endif
