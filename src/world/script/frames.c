// Starting, running and ending frames.
#include "world/script/script.h"

static kwi_frame_pool *pool_of(const kw_world *world, kw_id task) {
    return &world->scripts->pools[kwi_range_of_task(world, task)];
}

static kw_task *task_of(const kw_world *world, const kwi_frame *frame) {
    return &kwi_record_at(world->tasks, kwi_task_slot(frame->task))->task;
}

static bool task_is_alive(const kw_world *world, kw_id task) {
    return world->tasks->living_ids[kwi_task_slot(task)] == kwi_id_bits(task);
}

static kw_script_link_ *link_of_caller(const kw_world *world, const kwi_frame *frame) {
    return frame->caller ? &frame->caller->variables.script_ : &task_of(world, frame)->script_;
}

static uint16_t point_of_caller(const kw_world *world, const kwi_frame *frame) {
    return frame->caller ? frame->caller->variables.resume : task_of(world, frame)->resume;
}

static uint32_t number_of(const kw_world *world, const kwi_frame *frame) {
    return (uint32_t)(frame - pool_of(world, frame->task)->frames) + 1;
}

kwi_frame *kwi_frame_add(kwi_frame_pool *pool, uint64_t serial, kw_id task, kwi_frame *caller) {
    if (pool->count == pool->touched) {
        pool->order[pool->touched] = &pool->frames[pool->touched];
        pool->touched++;
    }
    kwi_frame *frame = pool->order[pool->count];
    memset(frame, 0, offsetof(kwi_frame, variables.members));
    frame->serial = serial;
    frame->task = task;
    frame->caller = caller;
    frame->place = pool->count++;
    frame->depth = caller ? caller->depth + 1 : 1;
    frame->variables.script_.is_named = true;
    return frame;
}

// A script that forks on a task, and not on itself, starts a new chain of callers. So the depth of
// that chain alone would let it overflow the C stack.
static bool is_nested_too_deeply(const kw_world *world, const kwi_frame *calling) {
    return (calling && calling->depth == KW_MAX_SCRIPT_DEPTH) ||
           world->scripts->nesting >= 2 * KW_MAX_SCRIPT_DEPTH;
}

kwi_frame *kwi_frame_start(kw_world *world, kw_script_link_ *caller, const kw_script_ *script,
                           const void *variables) {
    KWI_REQUIRE(!kwi_is_pinned_to_rules_1(world),
                "the script '%s' cannot run, since the world is pinned to rules 1", script->name);
    kwi_frame *calling = caller->is_named ? kwi_frame_of_link(caller) : NULL;
    const kw_id task = calling ? calling->task : kwi_task_of_link(caller)->id;
    const bool is_alive = calling ? kwi_frame_is_alive(world, calling) : task_is_alive(world, task);
    if (!is_alive || !kwi_tasks_run_named_scripts(world)) {
        return NULL;
    }
    const bool is_too_deep = is_nested_too_deeply(world, calling);
    KWI_REQUIRE(
        !is_too_deep || world->scripts->has_foreign,
        "the script '%s' is nested more than %d deep: does it call or fork itself for ever?",
        script->name, KW_MAX_SCRIPT_DEPTH);
    kwi_frame_pool *pool = pool_of(world, task);
    if (is_too_deep || pool->count == (uint32_t)world->desc.script_capacity) {
        world->stats.scripts_refused++;
        world->scripts->looks_refused += kwi_range_of_task(world, task) == KWI_LOOKS;
        return NULL;
    }
    kwi_frame *frame = kwi_frame_add(pool, ++pool->serial, task, calling);
    frame->size = (uint16_t)script->size;
    memcpy(frame->variables.members,
           (const uint8_t *)variables + offsetof(kwi_script_variables, members), script->size);
    return frame;
}

void kwi_frame_link_to_caller(const kw_world *world, kwi_frame *frame) {
    link_of_caller(world, frame)->callee = number_of(world, frame);
    frame->caller_point = point_of_caller(world, frame);
}

kwi_frame *kwi_frame_called_by(const kw_world *world, const kw_script_link_ *caller) {
    const kw_id task =
        caller->is_named ? kwi_frame_of_link(caller)->task : kwi_task_of_link(caller)->id;
    return caller->callee != 0 ? &pool_of(world, task)->frames[caller->callee - 1] : NULL;
}

// A caller leaves a call without ending it when its task's script is restarted.
static bool was_left(const kw_world *world, const kwi_frame *frame) {
    return !frame->fork && (link_of_caller(world, frame)->callee != number_of(world, frame) ||
                            point_of_caller(world, frame) != frame->caller_point);
}

bool kwi_frame_is_alive(const kw_world *world, const kwi_frame *frame) {
    if (!task_is_alive(world, frame->task)) {
        return false;
    }
    for (; frame; frame = frame->caller) {
        if (frame->ended || was_left(world, frame)) {
            return false;
        }
    }
    return true;
}

static void mark_ended(const kw_world *world, kwi_frame *frame) {
    frame->ended = true;
    if (!frame->fork && task_is_alive(world, frame->task) &&
        link_of_caller(world, frame)->callee == number_of(world, frame)) {
        link_of_caller(world, frame)->callee = 0;
    }
}

void kwi_frame_end(kw_world *world, kwi_frame *frame) {
    mark_ended(world, frame);
    // Nothing can point at the newest frame. Freeing it now lets a step make any number of calls.
    kwi_frame_pool *pool = pool_of(world, frame->task);
    while (pool->count > 0 && pool->order[pool->count - 1]->ended &&
           !pool->order[pool->count - 1]->running) {
        pool->count--;
    }
}

void kwi_frame_run(kw_world *world, kwi_frame *frame, kw_script_function *function) {
    const kw_kind_desc *running = world->running;
    kw_task *task = task_of(world, frame);
    world->running = &world->kinds[task->kind].desc;
    frame->running = true;
    world->scripts->nesting++;
    function(world, task, &frame->variables);
    world->scripts->nesting--;
    frame->running = false;
    world->running = running;
    // A script that returns without waiting has ended too.
    if (frame->variables.resume == KW_SCRIPT_DONE_ || frame->variables.wait <= 0) {
        kwi_frame_end(world, frame);
    }
}

static void free_ended(kw_world *world, kwi_frame_pool *pool) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pool->count; i++) {
        kwi_frame *frame = pool->order[i];
        // A caller comes before what it calls, so it has been marked already.
        if (frame->ended || !task_is_alive(world, frame->task) ||
            (frame->caller && frame->caller->ended) || was_left(world, frame)) {
            mark_ended(world, frame);
            continue;
        }
        pool->order[i] = pool->order[kept];
        pool->order[kept] = frame;
        frame->place = kept++;
    }
    pool->count = kept;
}

void kwi_scripts_settle(kw_world *world) {
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        free_ended(world, &world->scripts->pools[range]);
    }
}
