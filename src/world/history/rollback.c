#include <kowaza/rollback.h>

#include "world/snapshot/snapshot.h"

enum { DEFAULT_WINDOW = 8, MAX_WINDOW = 120, MAX_LEAD = 256 };

// Holds every frame from a window before the world's to MAX_LEAD after the confirmed one.
enum { RING_SIZE = 512 };

typedef struct frame_inputs {
    uint32_t frame;
    uint32_t known;                  // a bit for each player
    kw_input inputs[KW_MAX_PLAYERS]; // a guess where not known
} frame_inputs;

struct kw_rollback {
    kw_world *world;
    kw_rollback_desc desc;
    int32_t players;
    frame_inputs ring[RING_SIZE];
    kw_buffer states[MAX_WINDOW]; // from before each step that rests on a guess, by frame
    uint32_t first_wrong;         // the first frame that was stepped on a wrong guess
    bool any_wrong;
    kw_rollback_info info;
};

kw_rollback *kw_rollback_create(kw_world *world, const kw_rollback_desc *desc, kw_error *error) {
    kw_rollback_desc settled = desc ? *desc : (kw_rollback_desc){0};
    if (settled.window < 0 || settled.window > MAX_WINDOW) {
        kw_error_set(error, KW_ERROR_INVALID, "a rollback's window must be from 0 to %d",
                     MAX_WINDOW);
        return NULL;
    }
    settled.window = settled.window > 0 ? settled.window : DEFAULT_WINDOW;
    kw_rollback *rollback = KW_NEW(settled.allocator, kw_rollback, 1);
    if (!rollback) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a rollback");
        return NULL;
    }
    rollback->world = world;
    rollback->desc = settled;
    rollback->players = world->desc.players;
    rollback->info.confirmed_frame = kw_frame(world);
    for (int32_t player = 0; player < rollback->players; player++) {
        rollback->info.first_missing[player] = kw_frame(world);
    }
    for (int32_t i = 0; i < settled.window; i++) {
        rollback->states[i].allocator = settled.allocator;
    }
    return rollback;
}

void kw_rollback_destroy(kw_rollback *rollback) {
    if (!rollback) {
        return;
    }
    for (int32_t i = 0; i < rollback->desc.window; i++) {
        kw_buffer_free(&rollback->states[i]);
    }
    kw_free(rollback->desc.allocator, rollback);
}

static frame_inputs *inputs_of(kw_rollback *rollback, uint32_t frame) {
    frame_inputs *entry = &rollback->ring[frame % RING_SIZE];
    if (entry->frame != frame) {
        *entry = (frame_inputs){.frame = frame};
    }
    return entry;
}

static bool is_known(const kw_rollback *rollback, int32_t player, uint32_t frame) {
    const frame_inputs *entry = &rollback->ring[frame % RING_SIZE];
    return entry->frame == frame && (entry->known >> player & 1) != 0;
}

static void confirm(kw_rollback *rollback) {
    kw_rollback_info *info = &rollback->info;
    info->confirmed_frame = UINT32_MAX;
    for (int32_t player = 0; player < rollback->players; player++) {
        while (is_known(rollback, player, info->first_missing[player])) {
            info->first_missing[player]++;
        }
        if (info->first_missing[player] < info->confirmed_frame) {
            info->confirmed_frame = info->first_missing[player];
        }
    }
}

static bool same_input(const kw_input *a, const kw_input *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

bool kw_rollback_add_input(kw_rollback *rollback, int32_t player, uint32_t frame, kw_input input,
                           kw_error *error) {
    if (player < 0 || player >= rollback->players) {
        return kw_error_set(error, KW_ERROR_INVALID, "player %d is not in this game of %d",
                            (int)player, (int)rollback->players);
    }
    const uint32_t now = kw_frame(rollback->world);
    const uint32_t base =
        rollback->info.confirmed_frame < now ? rollback->info.confirmed_frame : now;
    if (frame > base && frame - base > MAX_LEAD) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "an input for frame %u is too far ahead of frame %u", (unsigned)frame,
                            (unsigned)base);
    }
    if (is_known(rollback, player, frame)) {
        return same_input(&inputs_of(rollback, frame)->inputs[player], &input) ||
               kw_error_set(error, KW_ERROR_MISMATCH, "player %d gave two inputs for frame %u",
                            (int)player, (unsigned)frame);
    }
    if (frame < rollback->info.first_missing[player]) {
        return true; // a late copy of one that has left the ring
    }
    frame_inputs *entry = inputs_of(rollback, frame);
    if (frame < now && !same_input(&entry->inputs[player], &input) &&
        (!rollback->any_wrong || frame < rollback->first_wrong)) {
        rollback->first_wrong = frame;
        rollback->any_wrong = true;
    }
    entry->inputs[player] = input;
    entry->known |= 1U << player;
    confirm(rollback);
    return true;
}

bool kw_rollback_can_step(const kw_rollback *rollback) {
    return kw_frame(rollback->world) <
           (uint64_t)rollback->info.confirmed_frame + (uint32_t)rollback->desc.window;
}

static kw_buffer *state_of(kw_rollback *rollback, uint32_t frame) {
    return &rollback->states[frame % (uint32_t)rollback->desc.window];
}

// Saves the state if the step may have to be undone, and steps on what is known or guessed.
static bool step_once(kw_rollback *rollback, kw_error *error) {
    kw_world *world = rollback->world;
    const uint32_t frame = kw_frame(world);
    if (frame >= rollback->info.confirmed_frame) {
        kw_buffer *state = state_of(rollback, frame);
        kw_buffer_clear(state);
        if (!kwi_snapshot_append_own(world, state)) {
            return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a rollback");
        }
    }
    frame_inputs *entry = inputs_of(rollback, frame);
    for (int32_t player = 0; player < rollback->players; player++) {
        if (!is_known(rollback, player, frame)) {
            entry->inputs[player] = kw_player_input(world, player);
        }
    }
    kw_world_step(world, entry->inputs);
    return true;
}

// If memory runs out on the way, the world is left on an earlier frame, and right.
bool kw_rollback_correct(kw_rollback *rollback, kw_error *error) {
    if (!rollback->any_wrong) {
        return true;
    }
    kw_world *world = rollback->world;
    const uint32_t now = kw_frame(world);
    const kw_buffer *state = state_of(rollback, rollback->first_wrong);
    kwi_snapshot_load_own(world, state->data, state->size);
    rollback->any_wrong = false;
    rollback->info.corrections++;
    bool ok = true;
    while (ok && kw_frame(world) < now) {
        ok = step_once(rollback, error);
        rollback->info.frames_repeated += ok;
    }
    world->cue_count = 0;
    return ok;
}

bool kw_rollback_step(kw_rollback *rollback, kw_error *error) {
    if (!kw_rollback_can_step(rollback)) {
        return kw_error_set(error, KW_ERROR_LIMIT, "waiting for the inputs of frame %u",
                            (unsigned)rollback->info.confirmed_frame);
    }
    return kw_rollback_correct(rollback, error) && step_once(rollback, error);
}

kw_rollback_info kw_rollback_get_info(const kw_rollback *rollback) {
    return rollback->info;
}
