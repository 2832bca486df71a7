// A history of live play: keyframes, and the inputs between them.
#include <kowaza/rewind.h>

#include "world/history/input_log.h"
#include "world/history/keyframes.h"

// Inputs may fill this part of the budget before the oldest frames are forgotten.
enum { INPUT_SHARE = 8 };

struct kw_rewind {
    kw_world *world;
    kw_rewind_desc desc;
    kwi_keyframes keys; // the first is at `inputs.first`; none after running out of memory
    kwi_input_log inputs;
    bool budget_too_small;
};

static bool out_of_memory(kw_error *error) {
    return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for the history of play");
}

// It leaves room for the buffer of inputs to double.
static size_t keyframe_budget(const kw_rewind *history) {
    const size_t other = sizeof *history + 2 * (history->inputs.changes.capacity + 1);
    return history->desc.budget > other ? history->desc.budget - other : 0;
}

static bool start_afresh(kw_rewind *history) {
    kwi_keyframes_drop_from(&history->keys, 0);
    kw_buffer_clear(&history->inputs.changes);
    history->inputs.first = history->inputs.end = kw_frame(history->world);
    return kwi_keyframes_add(&history->keys, history->world, keyframe_budget(history));
}

kw_rewind *kw_rewind_create(kw_world *world, const kw_rewind_desc *desc, kw_error *error) {
    kw_rewind_desc settled = desc ? *desc : (kw_rewind_desc){0};
    settled.budget = settled.budget > 0 ? settled.budget : KWI_DEFAULT_BUDGET;
    settled.interval = settled.interval > 0 ? settled.interval : KWI_DEFAULT_INTERVAL;
    kw_rewind *history = KW_NEW(settled.allocator, kw_rewind, 1);
    if (history) {
        history->world = world;
        history->desc = settled;
        history->keys.allocator = settled.allocator;
        history->inputs.changes.allocator = settled.allocator;
    }
    if (!history || !start_afresh(history)) {
        kw_rewind_destroy(history);
        out_of_memory(error);
        return NULL;
    }
    return history;
}

void kw_rewind_destroy(kw_rewind *history) {
    if (history) {
        kwi_keyframes_drop_from(&history->keys, 0);
        kw_buffer_free(&history->inputs.changes);
        kw_free(history->desc.allocator, history);
    }
}

// False when even the newest keyframe is too far back.
static bool forget_oldest_inputs(kw_rewind *history) {
    kwi_keyframes *keys = &history->keys;
    while (history->inputs.changes.size > history->desc.budget / INPUT_SHARE) {
        if (keys->count < 2) {
            return false;
        }
        kwi_keyframes_drop(keys, 0);
        kwi_input_log_advance(&history->inputs, keys->frames[0].frame);
    }
    return true;
}

// When the budget holds very few keyframes, thinning drops the first, and its frames go with it.
static bool update_keyframes(kw_rewind *history) {
    kwi_keyframes *keys = &history->keys;
    kwi_input_log *inputs = &history->inputs;
    const uint32_t frame = kw_frame(history->world);
    const bool is_due = (frame - inputs->first) % (uint32_t)history->desc.interval == 0;
    kwi_keyframes_thin(keys, frame, keyframe_budget(history));
    const bool ok = !is_due || kwi_keyframes_add(keys, history->world, keyframe_budget(history));
    if (keys->frames[0].frame != inputs->first) {
        kwi_input_log_advance(inputs, keys->frames[0].frame);
        history->budget_too_small = true;
    }
    return ok;
}

bool kw_rewind_record(kw_rewind *history, kw_error *error) {
    kw_world *world = history->world;
    kwi_input_log *inputs = &history->inputs;
    const uint32_t frame = kw_frame(world);
    if (history->keys.count == 0 || frame <= inputs->first || frame - 1 > inputs->end) {
        return start_afresh(history) || out_of_memory(error);
    }
    kwi_input_log_cut(inputs, frame - 1);
    kwi_keyframes_drop_from(&history->keys, frame);
    if (!kwi_input_log_append(inputs, world->core.inputs, 1)) {
        return out_of_memory(error);
    }
    if (!forget_oldest_inputs(history)) {
        return start_afresh(history) || out_of_memory(error);
    }
    return update_keyframes(history) || out_of_memory(error);
}

bool kw_rewind_seek(kw_rewind *history, uint32_t frame, kw_error *error) {
    kw_world *world = history->world;
    const kwi_input_log *inputs = &history->inputs;
    uint32_t wanted = frame < inputs->end ? frame : inputs->end;
    wanted = wanted > inputs->first ? wanted : inputs->first;
    const kwi_keyframe *key = kwi_keyframes_before(&history->keys, wanted);
    if (!key) {
        return out_of_memory(error);
    }
    kwi_snapshot_load_own(world, key->bytes, key->size);
    history->keys.keeps_first = true; // a seek must not shorten the range
    while (kw_frame(world) < wanted) {
        kw_world_step(world, kwi_input_log_at(inputs, kw_frame(world)));
        // Going back a frame at a time through a thinned stretch would repeat all of it each time.
        const uint32_t to_go = wanted - kw_frame(world);
        const bool power_of_two = (to_go & (to_go - 1)) == 0;
        if (power_of_two && to_go >= (uint32_t)history->desc.interval) {
            kwi_keyframes_add(&history->keys, world, keyframe_budget(history));
        }
    }
    history->keys.keeps_first = false;
    world->cue_count = 0;
    return true;
}

kw_rewind_info kw_rewind_get_info(const kw_rewind *history) {
    const size_t bytes = sizeof *history + history->keys.bytes + history->inputs.changes.capacity;
    return (kw_rewind_info){
        .first_frame = history->inputs.first,
        .last_frame = history->inputs.end,
        .bytes = bytes,
        .budget_too_small = history->budget_too_small || bytes > history->desc.budget,
    };
}
