// Which tasks are in each group, for queries.
//
// A game writes a task's `group` and `pos` directly, so the roster has to look for changes. It need
// only look at the tasks that the game has a pointer to: the one whose callback is running, and
// those that were lent to it by kw_task_get or kw_next_task. It reads these again before each query
// and when the callback returns. The pass that moves tasks reads every task's `group` too.
#ifndef KOWAZA_WORLD_TASK_ROSTER_H
#define KOWAZA_WORLD_TASK_ROSTER_H

#include "world/core/sparse_set.h"
#include "world/task/pool.h"

enum { KWI_GROUP_BITS = 32, KWI_RECENT_LOANS = 32 };

typedef struct kwi_roster {
    uint32_t *groups;                       // by slot, as last read; 0 unless it is alive
    kwi_sparse_set members[KWI_GROUP_BITS]; // slots, for each bit of `groups`

    // Most questions are about a group of one, the player. This is the last such answer, or NULL
    // once the groups' members may have changed.
    const kw_task *only_member;
    uint32_t only_member_of;

    // Queries index some groups by position. Their members' changes are listed for them.
    uint32_t watched_groups;
    kw_vec2 *positions; // by slot, as last read; only for the members of watched groups
    kwi_sparse_set changed;

    kwi_record *running; // whose callback is running, or NULL
    uint32_t running_slot;
    // Reading every loan before every query would make a loop that asks about each task quadratic.
    // So the older ones are read only once more, and then when the callback returns.
    uint32_t recent_loans[KWI_RECENT_LOANS]; // slots, in a ring
    uint64_t loan_count;
    kwi_sparse_set older_loans;
    kwi_sparse_set unread_loans; // the older ones that no query has read since they were lent
} kwi_roster;

// False when out of memory.
bool kwi_roster_create(kw_world *world);
void kwi_roster_destroy(kw_world *world);

// How many tasks are in `groups`, where one that is in several counts once for each.
static inline uint32_t kwi_roster_count(const kwi_roster *roster, uint32_t groups) {
    uint32_t count = 0;
    for (uint32_t rest = groups; rest != 0; rest &= rest - 1) {
        count += roster->members[kwi_lowest_bit(rest)].count;
    }
    return count;
}

// The one task of `groups`, if that is known with nothing to read again. Otherwise NULL.
KWI_INLINE const kw_task *kwi_roster_only_member(const kwi_roster *roster, uint32_t groups) {
    const kw_task *only = roster->only_member;
    const bool holds = only && groups == roster->only_member_of && (only->group & groups) != 0 &&
                       roster->loan_count == 0 &&
                       !(roster->running && (roster->running->task.group & groups) != 0);
    return holds ? only : NULL;
}

// A task's groups as last read. One that has never had any is spared a cache miss in each pass.
static inline uint32_t kwi_roster_groups_of(const kwi_roster *roster, const kwi_record *record,
                                            uint32_t slot) {
    return record->flags & KWI_TASK_GROUPED ? roster->groups[slot] : 0;
}

// Puts a slot in these groups, and no others.
void kwi_roster_regroup(kwi_roster *roster, uint32_t slot, uint32_t groups);

// Tells queries that a task's position or shape has changed.
void kwi_roster_note_change(kwi_roster *roster, const kwi_record *record, uint32_t slot);

// Follows a change of a task's `group`. The dead stay out of every group.
void kwi_roster_read_group(kwi_roster *roster, kwi_record *record, uint32_t slot);

// Reads one task again.
KWI_INLINE void kwi_roster_read(kwi_roster *roster, kwi_record *record, uint32_t slot) {
    const kw_task *task = &record->task;
    if (task->group != kwi_roster_groups_of(roster, record, slot)) {
        kwi_roster_read_group(roster, record, slot);
    } else if ((task->group & roster->watched_groups) != 0 &&
               (task->pos.x != roster->positions[slot].x ||
                task->pos.y != roster->positions[slot].y)) {
        kwi_roster_note_change(roster, record, slot);
    }
}

// Gives the game a task that it may change. `task` may be NULL.
kw_task *kwi_task_lend(kw_world *world, const kw_task *task);

// Reads the lent tasks again. The second also forgets them.
void kwi_loans_read(const kw_world *world);
void kwi_loans_end(const kw_world *world);

// These go around each call of a task's callback.
KWI_INLINE void kwi_task_call_begin(kw_world *world, const kwi_kind *kind, kwi_record *record,
                                    uint32_t slot) {
    world->running = &kind->desc;
    world->roster->running = record;
    world->roster->running_slot = slot;
}

KWI_INLINE void kwi_task_call_end(kw_world *world, kwi_record *record, uint32_t slot) {
    kwi_roster *roster = world->roster;
    roster->running = NULL;
    kwi_roster_read(roster, record, slot);
    if (roster->loan_count > 0) {
        kwi_loans_end(world);
    }
}

#endif
