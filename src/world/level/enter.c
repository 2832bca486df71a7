// Changing levels, and finding what a task was spawned from.
#include "world/level/level.h"

void kwi_levels_empty(kw_world *world) {
    if (world->levels) {
        world->levels->state =
            (kwi_level_state){.current = KW_NO_LEVEL, .requested = KWI_NO_REQUEST};
    }
}

void kw_level_enter(kw_world *world, int32_t number) {
    KW_ASSERT(world->levels, "kw_level_enter: there are no levels: give the app its `maps`");
    KW_ASSERT(world->started, "kw_level_enter: the world has not started; enter from `start` on");
    world->levels->state.requested = kw_level_get(world, number) ? number : KW_NO_LEVEL;
}

int32_t kw_level_number(const kw_world *world) {
    return world->levels ? world->levels->state.current : KW_NO_LEVEL;
}

const kw_level *kw_level_current(const kw_world *world) {
    return kw_level_get(world, kw_level_number(world));
}

const kwi_level_plan *kwi_level_current_plan(const kw_world *world) {
    return kw_level_current(world) ? &world->levels->plans[kw_level_number(world)] : NULL;
}

const kwi_level_spawn *kwi_level_spawn_under(const kw_world *world, const kwi_level_state *state,
                                             const kw_task *task) {
    if (!kw_level_get(world, state->current)) {
        return NULL;
    }
    const kwi_level_plan *plan = &world->levels->plans[state->current];
    const int32_t range = world->kinds[task->kind].desc.looks ? KWI_LOOKS : KWI_PLAY;
    const uint64_t index = kwi_task_serial(task->id) - state->serials[range].first;
    // A snapshot may come from a level whose decoration has changed since.
    const bool is_listed = index < state->serials[range].count &&
                           index < plan->spawn_counts[range] &&
                           plan->spawns[range][index].kind == task->kind;
    return is_listed ? &plan->spawns[range][index] : NULL;
}

const kwi_level_spawn *kwi_level_spawn_of(const kw_world *world, const kw_task *task) {
    return world->levels ? kwi_level_spawn_under(world, &world->levels->state, task) : NULL;
}

const kw_map_object *kw_task_object(const kw_world *world, const kw_task *task) {
    static const kw_map_object none = {.name = "", .class_name = "", .text = ""};
    const kwi_level_spawn *spawn = task ? kwi_level_spawn_of(world, task) : NULL;
    return spawn && spawn->object ? spawn->object : &none;
}

static void kill_tasks_of_level(kw_world *world) {
    const kwi_task_pool *tasks = world->tasks;
    for (uint32_t i = 0; i < tasks->order_count; i++) {
        kwi_record *record = kwi_record_at(tasks, tasks->order[i]);
        if (!kwi_record_is_dead(record) && kwi_level_spawn_of(world, &record->task)) {
            kwi_tasks_kill(world, record, KW_DEATH_CLEARED);
        }
    }
}

static void spawn_task(kw_world *world, const kwi_level_spawn *spawn) {
    const kw_spawn_desc desc = {.pos = spawn->pos, .angle = spawn->angle, .flip = spawn->flip};
    const kw_id id = kw_spawn(world, spawn->kind, &desc);
    kwi_record *record = kwi_tasks_find(world->tasks, id);
    if (record && spawn->shape.type != KW_SHAPE_NONE) {
        record->flags |= KWI_TASK_OWN_SHAPE;
        world->tasks->own_shapes[kwi_task_slot(id)] = spawn->shape;
    }
}

void kwi_levels_change(kw_world *world, void (*settle)(kw_world *world)) {
    kwi_level_state *state = &world->levels->state;
    const int32_t next = state->requested;
    kill_tasks_of_level(world);
    settle(world);
    // What the dying have asked for is dropped: a hero's `die` may ask to start the level over.
    *state = (kwi_level_state){
        .current = next, .requested = KWI_NO_REQUEST, .entered_frame = world->core.frame};
    const kwi_level_plan *plan = kwi_level_current_plan(world);
    for (int32_t range = 0; plan && range < KWI_RANGE_COUNT; range++) {
        const uint64_t last_serial = world->tasks->ranges[range].serial;
        for (uint32_t i = 0; i < plan->spawn_counts[range]; i++) {
            spawn_task(world, &plan->spawns[range][i]);
        }
        // Those that found no room are the last ones, and took no serial.
        state->serials[range] =
            (kwi_level_serials){last_serial + 1, world->tasks->ranges[range].serial - last_serial};
    }
    settle(world);
}
