// Where tasks are kept, and the order in which they run.
//
// A task stays in one slot for life, and takes the lowest that is free, so the free slots need no
// place in a snapshot. Decoration has slots and serials of its own, and so never shifts play's ids.
#ifndef KOWAZA_WORLD_TASK_POOL_H
#define KOWAZA_WORLD_TASK_POOL_H

#include "base/cpu.h"
#include "world/core/bitset.h"
#include "world/core/ids.h"
#include "world/kind/kind.h"

typedef enum kwi_task_flag {
    KWI_TASK_ATTACHED = 1 << 0,
    KWI_TASK_OWN_SHAPE = 1 << 1,
    KWI_TASK_STORED_FLAGS = KWI_TASK_ATTACHED | KWI_TASK_OWN_SHAPE, // the rest are not state
    KWI_TASK_DEAD = 1 << 2,
    KWI_TASK_UPDATED = 1 << 3,      // in this step
    KWI_TASK_DEFERRED = 1 << 4,     // it moves after the solids: it, or its anchor, resolves
    KWI_TASK_RESTORED = 1 << 5,     // its resume point came from a snapshot
    KWI_TASK_STATELESS = 1 << 6,    // its kind has no `state_size`
    KWI_TASK_RELATED = 1 << 7,      // it has a parent, or has had a child
    KWI_TASK_GROUPED = 1 << 8,      // the roster has seen it in a group
    KWI_TASK_HAS_EFFECTS = 1 << 15, // its entry in the pool's `effects` is in use
} kwi_task_flag;

// All that a step reads of a plain task lies in the first cache line. Its state follows it.
typedef struct kwi_record {
    kw_vec2 previous; // where its last move began
    kw_vec2 settled;  // where it ended
    uint16_t level;
    uint16_t flags;
    kw_task task;
    uint32_t first_child; // a slot plus 1; 0 for none
} kwi_record;

// A child's neighbours among its parent's children: a slot plus 1, or 0 for none.
typedef struct kwi_siblings {
    uint32_t next, previous;
} kwi_siblings;

// Every member is an integer, and there is no padding, so snapshots store it as it is.
typedef struct kwi_task_effects {
    kw_effects lasting;
    kw_color flash;      // of kw_task_flash
    int32_t flash_until; // the age at which that ends
} kwi_task_effects;

// The slots of play, or those of looks.
typedef struct kwi_slot_range {
    uint32_t begin, end;
    uint32_t lowest_free; // none below it is free
    uint32_t prefetched;  // free slots from `lowest_free` up to this one have been asked for
    uint64_t serial;      // the last one given
} kwi_slot_range;

// A task that a snapshot's reader has accepted.
typedef struct kwi_checked_task {
    kw_id id;
    uint16_t level;
} kwi_checked_task;

enum { KWI_PLAY, KWI_LOOKS, KWI_RANGE_COUNT };

typedef struct kwi_task_pool {
    void *memory;
    uint8_t *records;
    size_t stride;
    uint32_t capacity;
    kwi_slot_range ranges[KWI_RANGE_COUNT];
    kwi_record blank; // copying it is quicker than the string instruction that clearing becomes
    uint64_t *occupied;
    uint64_t *living_ids;      // by slot, or 0; far more of these than of records stay in the cache
    kwi_siblings *siblings;    // by slot; set only for a task that has a parent
    kw_shape *own_shapes;      // by slot
    kwi_task_effects *effects; // by slot

    uint32_t *order; // slots, by level and then by creation
    uint32_t order_count;
    uint64_t order_revision; // changes whenever a task's place in `order` may have
    uint32_t *level_ends;    // where each level's run of `order` ends
    uint32_t *level_births;
    uint32_t level_count;

    uint32_t *born; // not yet in `order`
    uint32_t born_count;
    uint32_t *dying; // in order of death
    uint32_t dying_count;
    uint8_t *death_reasons; // by slot
    uint16_t *kinds; // by slot, so that a kill need not wait for its record to reach the cache
    uint32_t *deferred;
    kwi_checked_task *checked;
    uint32_t *checked_places; // by slot: where it is in `checked`
} kwi_task_pool;

// How many tasks ahead a pass over `order` asks the cache for.
enum { KWI_TASK_LOOKAHEAD = 64 };

static inline kwi_record *kwi_record_at(const kwi_task_pool *tasks, uint32_t slot) {
    return (kwi_record *)(tasks->records + slot * tasks->stride);
}

static inline kwi_record *kwi_record_of(const kw_task *task) {
    return (kwi_record *)((const uint8_t *)task - offsetof(kwi_record, task));
}

static inline kw_task *kwi_task_of_link(const kw_script_link_ *link) {
    return (kw_task *)((const uint8_t *)link - offsetof(kw_task, script_));
}

static inline void kwi_record_prefetch(const kwi_record *record) {
    KWI_PREFETCH(record);
    KWI_PREFETCH(&record->task.id);
}

static inline kwi_kind *kwi_kind_of(const kw_world *world, const kwi_record *record) {
    return &world->kinds[record->task.kind];
}

static inline bool kwi_record_is_dead(const kwi_record *record) {
    return (record->flags & KWI_TASK_DEAD) != 0;
}

static inline kwi_task_effects kwi_record_effects(const kwi_task_pool *tasks,
                                                  const kwi_record *record) {
    return record->flags & KWI_TASK_HAS_EFFECTS ? tasks->effects[kwi_task_slot(record->task.id)]
                                                : (kwi_task_effects){.flash_until = 0};
}

static inline kwi_walker_state *kwi_task_walker(const kwi_kind *kind, const kwi_record *record) {
    return (kwi_walker_state *)((const uint8_t *)(record + 1) + kind->walker_offset);
}

bool kwi_tasks_create(kw_world *world);
void kwi_tasks_destroy(kw_world *world);
void kwi_tasks_empty(kw_world *world);

// NULL unless it is alive.
static inline kwi_record *kwi_tasks_find(const kwi_task_pool *tasks, kw_id id) {
    const uint32_t slot = kwi_task_slot(id);
    const bool lives =
        slot < tasks->capacity && !kw_id_is_null(id) && tasks->living_ids[slot] == kwi_id_bits(id);
    return lives ? kwi_record_at(tasks, slot) : NULL;
}

// Marks the record's slot as taken, and makes it its parent's child.
void kwi_tasks_enter(kw_world *world, kwi_record *record);

void kwi_tasks_kill(kw_world *world, kwi_record *record, kw_death reason);
void kwi_tasks_kill_slot(kw_world *world, uint32_t slot, kw_death reason);
void kwi_tasks_admit_born(kwi_task_pool *tasks);
void kwi_tasks_settle(kw_world *world);

// Runs each task's `update`, in running order.
void kwi_tasks_update(kw_world *world);

// Runs `late` for the tasks that updated in this step.
void kwi_tasks_run_late(kw_world *world);

// Puts a task somewhere as if it had always been there.
void kwi_task_place(const kw_world *world, kwi_record *record, kw_vec2 pos);

// Where an attached task belongs now.
kw_vec2 kwi_attached_pos(const kwi_task_pool *tasks, const kw_task *task);

// The kind's `trail` positions, newest first.
kw_vec2 *kwi_task_trail(const kw_world *world, const kwi_record *record);

#endif
