// One step, in its four parts.
#include "base/cpu.h"
#include "world/world.h"

static void update_tasks(kw_world *world) {
    const kwi_tasks tasks = world->tasks; // `order` does not change until the part is over
    const kwi_kind *kinds = world->kinds;
    const uint32_t paused_clocks = world->core.paused_clocks;
    for (uint32_t i = 0; i < tasks.order_count; i++) {
        KWI_PREFETCH(kwi_record_at(&tasks, tasks.order[i + KWI_TASK_LOOKAHEAD]));
        kwi_record *record = kwi_record_at(&tasks, tasks.order[i]);
        const kwi_kind *kind = &kinds[record->task.kind];
        if (kwi_record_is_dead(record) || (kind->clock_bit & paused_clocks)) {
            continue;
        }
        record->flags |= KWI_TASK_UPDATED;
        if (kind->desc.update) {
            world->running_looks = kind->desc.looks;
            kind->desc.update(world, &record->task);
        }
        record->task.age += record->task.age < INT32_MAX;
    }
    world->running_looks = false;
}

static void move_everything(kw_world *world) {
    for (int32_t i = 0; i < world->kind_count; i++) {
        world->kinds[i].cull_box = kwi_cull_box(world, &world->kinds[i]);
    }
    kwi_tasks_admit_born(&world->tasks);
    kwi_fields_pull(world);
    kwi_tasks_move(world);
    kwi_contacts_prepare(world);
    for (int32_t i = 0; i < world->swarm_count; i++) {
        kwi_swarm *swarm = world->swarms[i];
        const kwi_kind *kind = &world->kinds[swarm->kind];
        if (swarm->alive_count > 0 && !kwi_kind_is_paused(world, kind)) {
            kwi_swarm_step(world, swarm, kwi_swarm_interest(world, kind));
        }
    }
}

static void deliver_contacts(kw_world *world) {
    kwi_touches_begin_step(world);
    kwi_contacts_deliver_tasks(world);
    for (int32_t i = 0; i < world->swarm_count; i++) {
        kwi_contacts_deliver_swarm(world, world->swarms[i]);
    }
}

// For the tasks that updated in this step.
static void run_late_callbacks(kw_world *world) {
    const kwi_tasks *tasks = &world->tasks;
    for (uint32_t i = 0; i < tasks->order_count; i++) {
        kwi_record *record = kwi_record_at(tasks, tasks->order[i]);
        const kwi_kind *kind = kwi_kind_of(world, record);
        const bool updated = (record->flags & KWI_TASK_UPDATED) != 0;
        record->flags &= (uint16_t)~KWI_TASK_UPDATED;
        if (updated && kind->desc.late && !kwi_record_is_dead(record)) {
            world->running_looks = kind->desc.looks;
            kind->desc.late(world, &record->task);
        }
    }
    world->running_looks = false;
}

void kwi_world_settle(kw_world *world) {
    kwi_tasks_settle(world);
    kwi_fields_settle(world);
    for (int32_t i = 0; i < world->swarm_count; i++) {
        kwi_swarm_settle(world->swarms[i], &world->kernels);
    }
}

kwi_float_mode kwi_callbacks_begin(kw_world *world) {
    KW_ASSERT(world->started, "the world has not started: call kw_world_start first");
    KW_ASSERT(!world->busy, "a world cannot be stepped, saved or restored from its own callbacks");
    world->busy = true;
    return kwi_float_mode_enter();
}

void kwi_callbacks_end(kw_world *world, kwi_float_mode mode) {
    world->busy = false;
    kwi_float_mode_leave(mode);
}

void kwi_world_settle_between_steps(kw_world *world) {
    const kwi_float_mode mode = kwi_callbacks_begin(world);
    kwi_world_settle(world);
    kwi_callbacks_end(world, mode);
}

void kwi_world_run_start(kw_world *world) {
    const kwi_float_mode mode = kwi_callbacks_begin(world);
    if (world->desc.start) {
        world->desc.start(world);
    }
    kwi_world_settle(world);
    kwi_callbacks_end(world, mode);
}

void kw_world_step(kw_world *world, const kw_input *inputs) {
    const kwi_float_mode mode = kwi_callbacks_begin(world);
    world->cue_count = 0;
    kwi_world_settle(world); // what the game did between steps
    kwi_inputs_begin_step(world, inputs);
    kwi_clocks_begin_step(world);

    update_tasks(world);
    move_everything(world);
    deliver_contacts(world);
    if (world->has_late) {
        run_late_callbacks(world);
    }
    kwi_world_settle(world);

    kwi_clocks_end_step(world);
    world->core.frame++;
    kwi_callbacks_end(world, mode);
}
