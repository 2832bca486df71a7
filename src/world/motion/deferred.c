// Moves the tasks that had to wait for their solids: those that bounce or slide, and whatever is
// attached to them.
#include "world/core/profile.h"
#include "world/core/rules.h"
#include "world/motion/rules_1/slide.h"
#include "world/motion/solids.h"

// A solid can push or carry a task only if it has moved before that task does. So the tasks move in
// passes, and in running order within each.
typedef enum pass {
    PASS_PLATFORMS, // solids that no other deferred task can stop
    PASS_SOLIDS,    // all other solids
    PASS_REST,
    PASS_COUNT,
} pass;

static pass pass_of(const kw_world *world, const kwi_record *record) {
    const kwi_solids *solids = world->solids;
    if (record->flags & KWI_TASK_ATTACHED) {
        return (pass)solids->passes[kwi_task_slot(record->task.parent)];
    }
    if ((record->task.group & world->solid_groups) == 0) {
        return PASS_REST;
    }
    const bool may_be_stopped =
        (kwi_kind_of(world, record)->desc.solids & solids->waiting_groups) != 0;
    return may_be_stopped ? PASS_SOLIDS : PASS_PLATFORMS;
}

static void move_task(kw_world *world, uint32_t slot) {
    kwi_record *record = kwi_record_at(world->tasks, slot);
    if (kwi_record_is_dead(record)) {
        return;
    }
    const kwi_kind *kind = kwi_kind_of(world, record);
    kwi_profile_kind(world, record->task.kind);
    bool went_straight = false;
    if (record->flags & KWI_TASK_ATTACHED) {
        record->task.pos = kwi_attached_pos(world->tasks, &record->task);
    } else {
        went_straight = kwi_slide_task(world, kind, record);
    }
    kwi_task_finish_move(world, record);
    if ((record->task.group & world->solid_groups) != 0 && !kind->desc.looks) {
        kwi_solid_task *as_solid = &world->solids->tasks[world->solids->places[slot]];
        record->task.blocked |= as_solid->bounced;
        kwi_solids_follow(world, as_solid, went_straight);
    }
}

void kwi_tasks_move_deferred(kw_world *world, uint32_t count) {
    if (!kwi_solids_move_during_step(world)) {
        kwi_rules_1_move_deferred(world, count);
        return;
    }
    const uint32_t *slots = world->tasks->deferred;
    kwi_solids *solids = world->solids;
    kwi_solids_collect(world);
    if (solids->waiting_groups == 0) {
        for (uint32_t i = 0; i < count; i++) {
            move_task(world, slots[i]);
        }
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        solids->passes[slots[i]] = (uint8_t)pass_of(world, kwi_record_at(world->tasks, slots[i]));
    }
    for (pass now = PASS_PLATFORMS; now < PASS_COUNT; now++) {
        for (uint32_t i = 0; i < count; i++) {
            if (solids->passes[slots[i]] == now) {
                move_task(world, slots[i]);
            }
        }
    }
}
