// Scripts that run beside their callers.
#include "world/core/profile.h"
#include "world/script/script.h"
#include "world/task/roster.h"

// The top bit of an id says that the script is decoration's.
#define LOOKS_BIT (UINT64_C(1) << 63)

static kwi_frame *find_fork(const kw_world *world, kw_script_id id) {
    const uint64_t bits = (uint64_t)id.high << 32 | id.low;
    const uint64_t serial = bits & ~LOOKS_BIT;
    const kwi_frame_pool *pool = &world->scripts->pools[bits & LOOKS_BIT ? KWI_LOOKS : KWI_PLAY];
    if (pool->count == 0) {
        return NULL;
    }
    kwi_frame **first = pool->order;
    for (uint32_t count = pool->count; count > 1; count -= count / 2) {
        first += first[count / 2]->serial <= serial ? count / 2 : 0;
    }
    kwi_frame *frame = *first;
    return frame->serial == serial && frame->fork && kwi_frame_is_alive(world, frame) ? frame
                                                                                      : NULL;
}

static void run_fork(kw_world *world, kwi_frame *frame) {
    const kwi_record *record = kwi_record_at(world->tasks, kwi_task_slot(frame->task));
    if (record != world->roster->running) {
        kwi_task_lend(world, &record->task); // so that queries see what the script changes
    }
    frame->last_step = world->scripts->steps;
    kwi_frame_run(world, frame, frame->fork->script.function);
}

kw_script_id kw_script_fork_(kw_world *world, kw_script_link_ *caller, const kw_script_ *script,
                             const void *variables) {
    const kwi_script_definition *definition = kwi_script_of_function(world, script);
    KWI_REQUIRE(definition, "KW_FORK: the script '%s' is not defined: see KW_DEFINE_SCRIPT",
                script->name);
    kwi_frame *frame = kwi_frame_start(world, caller, script, variables);
    if (!frame) {
        return (kw_script_id){0, 0};
    }
    const bool looks = kwi_range_of_task(world, frame->task) == KWI_LOOKS;
    const uint64_t bits = frame->serial | (looks ? LOOKS_BIT : 0);
    frame->fork = definition;
    run_fork(world, frame);
    return (kw_script_id){(uint32_t)bits, (uint32_t)(bits >> 32)};
}

static void run_if_due(kw_world *world, kwi_frame *frame) {
    if (!frame->fork || frame->last_step == world->scripts->steps || frame->running ||
        !kwi_frame_is_alive(world, frame)) {
        return;
    }
    const kwi_record *record = kwi_record_at(world->tasks, kwi_task_slot(frame->task));
    if (!kwi_kind_is_paused(world, kwi_kind_of(world, record))) {
        run_fork(world, frame);
    }
}

void kwi_scripts_run_forks(kw_world *world) {
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        const kwi_frame_pool *pool = &world->scripts->pools[range];
        for (uint32_t i = 0; i < pool->count; i++) {
            if (!pool->order[i]->fork) {
                continue;
            }
            const uint32_t slot = kwi_task_slot(pool->order[i]->task);
            kwi_record *record = kwi_record_at(world->tasks, slot);
            kwi_profile_kind(world, record->task.kind);
            kwi_task_call_begin(world, kwi_kind_of(world, record), record, slot);
            run_if_due(world, pool->order[i]);
            kwi_task_call_end(world, record, slot);
        }
    }
    world->running = NULL;
}

// A fork runs after its caller. One that is waited for runs first, so that the wait costs no frame.
bool kw_script_join_(kw_world *world, kw_script_id id) {
    kwi_frame *frame = find_fork(world, id);
    // Play does not run decoration's scripts, nor the reverse.
    const bool stays_on_its_side =
        frame && world->running &&
        world->running->looks == (kwi_range_of_task(world, frame->task) == KWI_LOOKS);
    // In a long line of scripts that each wait for the next, the far ones run in their own turn.
    if (stays_on_its_side && world->scripts->nesting < KW_MAX_SCRIPT_DEPTH) {
        run_if_due(world, frame);
    }
    return !kw_script_is_running(world, id);
}

void kw_script_cancel(kw_world *world, kw_script_id id) {
    kwi_frame *frame = find_fork(world, id);
    if (frame) {
        kwi_frame_end(world, frame);
    }
}

bool kw_script_is_running(const kw_world *world, kw_script_id id) {
    return find_fork(world, id) != NULL;
}
