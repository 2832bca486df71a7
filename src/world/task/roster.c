// Keeping the roster of groups up to date.
#include "world/task/roster.h"

bool kwi_roster_create(kw_world *world) {
    const kw_allocator *allocator = world->desc.allocator;
    const uint32_t capacity = world->tasks->capacity;
    kwi_roster *roster = KW_NEW(allocator, kwi_roster, 1);
    world->roster = roster;
    if (!roster) {
        return false;
    }
    roster->groups = KW_NEW(allocator, uint32_t, capacity);
    roster->positions = KW_NEW(allocator, kw_vec2, capacity);
    bool ok = roster->groups && roster->positions &&
              kwi_set_create(&roster->changed, allocator, capacity) &&
              kwi_set_create(&roster->older_loans, allocator, capacity) &&
              kwi_set_create(&roster->unread_loans, allocator, capacity);
    for (uint32_t bit = 0; ok && bit < KWI_GROUP_BITS; bit++) {
        ok = kwi_set_create(&roster->members[bit], allocator, capacity);
    }
    return ok;
}

void kwi_roster_destroy(kw_world *world) {
    const kw_allocator *allocator = world->desc.allocator;
    kwi_roster *roster = world->roster;
    if (!roster) {
        return;
    }
    for (uint32_t bit = 0; bit < KWI_GROUP_BITS; bit++) {
        kwi_set_destroy(&roster->members[bit], allocator);
    }
    kwi_set_destroy(&roster->changed, allocator);
    kwi_set_destroy(&roster->older_loans, allocator);
    kwi_set_destroy(&roster->unread_loans, allocator);
    kw_free(allocator, roster->groups);
    kw_free(allocator, roster->positions);
    kw_free(allocator, roster);
    world->roster = NULL;
}

void kwi_roster_regroup(kwi_roster *roster, uint32_t slot, uint32_t groups) {
    const uint32_t before = roster->groups[slot];
    for (uint32_t left = before & ~groups; left != 0; left &= left - 1) {
        kwi_set_remove(&roster->members[kwi_lowest_bit(left)], slot);
    }
    for (uint32_t joined = groups & ~before; joined != 0; joined &= joined - 1) {
        kwi_set_add(&roster->members[kwi_lowest_bit(joined)], slot);
    }
    roster->groups[slot] = groups;
    if (((before | groups) & roster->only_member_of) != 0) {
        roster->only_member = NULL;
    }
}

void kwi_roster_note_change(kwi_roster *roster, const kwi_record *record, uint32_t slot) {
    if ((roster->groups[slot] & roster->watched_groups) != 0) {
        roster->positions[slot] = record->task.pos;
        kwi_set_add(&roster->changed, slot);
    }
}

void kwi_roster_read_group(kwi_roster *roster, kwi_record *record, uint32_t slot) {
    if (!kwi_record_is_dead(record)) {
        record->flags |= KWI_TASK_GROUPED;
        kwi_roster_regroup(roster, slot, record->task.group);
        kwi_roster_note_change(roster, record, slot);
    }
}

kw_task *kwi_task_lend(kw_world *world, const kw_task *task) {
    if (!task) {
        return NULL;
    }
    kwi_roster *roster = world->roster;
    uint32_t *entry = &roster->recent_loans[roster->loan_count % KWI_RECENT_LOANS];
    if (roster->loan_count >= KWI_RECENT_LOANS) {
        kwi_set_add(&roster->older_loans, *entry);
        kwi_set_add(&roster->unread_loans, *entry);
    }
    *entry = kwi_task_slot(task->id);
    roster->loan_count++;
    return (kw_task *)task;
}

static void read_loan(const kw_world *world, uint32_t slot) {
    if (world->tasks->living_ids[slot] != 0) {
        kwi_roster_read(world->roster, kwi_record_at(world->tasks, slot), slot);
    }
}

static void read_and_empty(const kw_world *world, kwi_sparse_set *loans) {
    if (loans->count > 0) {
        KWI_FOR_EACH_IN_SET(slot, loans) {
            read_loan(world, slot);
        }
        kwi_set_empty(loans);
    }
}

void kwi_loans_read(const kw_world *world) {
    kwi_roster *roster = world->roster;
    for (uint32_t i = 0; i < roster->loan_count && i < KWI_RECENT_LOANS; i++) {
        read_loan(world, roster->recent_loans[i]);
    }
    read_and_empty(world, &roster->unread_loans);
}

void kwi_loans_end(const kw_world *world) {
    kwi_roster *roster = world->roster;
    kwi_set_empty(&roster->unread_loans);
    read_and_empty(world, &roster->older_loans);
    kwi_loans_read(world);
    roster->loan_count = 0;
}
