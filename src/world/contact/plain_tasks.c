// Plain circles against each other, when both are tasks. See plain.h.
#include "world/contact/plain.h"
#include "world/core/profile.h"

// Fills the batch, and returns the first entry that it did not take.
static uint32_t find_contacts(const kw_world *world, uint32_t entry, kwi_plain_batch *batch) {
    const kwi_contacts *contacts = world->contacts;
    const kwi_task_pool *tasks = world->tasks;
    const uint32_t left = kwi_neighbours_count(contacts) - entry;
    const uint32_t end = entry + (left < KWI_PLAIN_BATCH_SIZE ? left : KWI_PLAIN_BATCH_SIZE);
    const kwi_proxy *proxies = contacts->proxies;
    const uint32_t *owners = contacts->neighbour_owners;
    const uint32_t *neighbours = contacts->neighbours;
    size_t count = 0;
    for (; entry < end && !proxies[owners[entry]].has_odd_pair; entry++) {
        const kwi_proxy *proxy = &proxies[owners[entry]];
        const kwi_proxy *met = &proxies[neighbours[entry]];
        if ((proxy->hit_groups & met->group) != 0 && !met->paused) {
            KWI_PREFETCH(kwi_record_at(tasks, kwi_task_slot(met->id)));
            kwi_plain_circle_set(&batch->tasks, count, proxy->id, proxy->pos, proxy->half.x);
            kwi_plain_circle_set(&batch->others, count++, met->id, met->pos, met->half.x);
        }
    }
    batch->count = count;
    return entry;
}

static void deliver_contacts(kw_world *world, const kwi_plain_batch *batch) {
    const kwi_task_pool *tasks = world->tasks;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        const kwi_record *other = kwi_record_at(tasks, kwi_task_slot(batch->others.ids[i]));
        kwi_record *record = kwi_record_at(tasks, kwi_task_slot(batch->tasks.ids[i]));
        if (batch->clearance[i] < 0 && !kwi_record_is_dead(other) && !kwi_record_is_dead(record)) {
            kw_contact contact = kwi_plain_contact(batch, i);
            contact.kind = other->task.kind;
            contact.group = other->task.group;
            kwi_profile_kind(world, record->task.kind);
            kwi_plain_deliver(world, record, batch->tasks.ids[i], &contact);
        }
    }
}

uint32_t kwi_plain_tasks_deliver(kw_world *world, uint32_t entry) {
    for (;;) {
        kwi_plain_batch batch;
        const uint32_t next = find_contacts(world, entry, &batch);
        if (next == entry) {
            return entry;
        }
        kwi_plain_batch_work_out(world, &batch);
        deliver_contacts(world, &batch);
        entry = next;
    }
}
