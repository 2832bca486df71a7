#include "net/play/simulation.h"

#include "world/history/replay.h"
#include "world/snapshot/snapshot.h"

#include <string.h>

// While the guesses are right, going back serves only to confirm, so it is done for this many
// frames at a time. More would save little, and make each true correction longer.
enum { CONFIRMED_TOGETHER = 4 };

static bool out_of_memory(kw_error *error) {
    return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a match");
}

static bool play_new_cues(kwi_simulation *simulation, kw_error *error) {
    int32_t count = 0;
    const kw_cue *cues = kw_world_cues(simulation->world, &count);
    for (int32_t i = 0; i < count && !simulation->is_muted; i++) {
        if (cues[i].type != KW_CUE_GAME && kwi_heard_note(&simulation->heard, &cues[i])) {
            simulation->hooks.play(simulation->hooks.context, &cues[i]);
        }
    }
    return !simulation->heard.cues.failed || out_of_memory(error);
}

static bool announce_confirmed_frame(kwi_simulation *simulation, kw_error *error) {
    simulation->confirmed = kw_frame(simulation->world);
    simulation->has_snapshot = false;
    const bool played = play_new_cues(simulation, error);
    kwi_heard_confirm(&simulation->heard, simulation->confirmed);
    simulation->is_in_hook = true;
    simulation->hooks.confirmed(simulation->hooks.context);
    simulation->is_in_hook = false;
    return played;
}

bool kwi_simulation_begin(kwi_simulation *simulation, kw_error *error) {
    kwi_simulation_free(simulation);
    simulation->snapshot.allocator = simulation->allocator;
    simulation->heard.cues.allocator = simulation->allocator;
    memset(simulation->inputs.known, 0, sizeof simulation->inputs.known);
    simulation->frame = 0;
    simulation->confirmed = 0;
    const kw_replay_desc desc = {.hash_interval = 1, .allocator = simulation->allocator};
    simulation->replay = kw_replay_create(simulation->world, &desc, error);
    if (!simulation->replay || !announce_confirmed_frame(simulation, error)) {
        return false;
    }
    kw_buffer_clear(&simulation->heard.cues); // no rollback makes the start's cues again
    return true;
}

void kwi_simulation_free(kwi_simulation *simulation) {
    kw_replay_destroy(simulation->replay);
    simulation->replay = NULL;
    kw_buffer_free(&simulation->snapshot);
    kw_buffer_free(&simulation->heard.cues);
}

static void best_inputs(const kwi_simulation *simulation, uint32_t frame,
                        kw_input inputs[KW_MAX_PLAYERS]) {
    for (int32_t player = 0; player < KW_MAX_PLAYERS; player++) {
        inputs[player] = kwi_inputs_guess(&simulation->inputs, player, frame);
    }
}

static bool step_for_good(kwi_simulation *simulation, kw_error *error) {
    kw_input inputs[KW_MAX_PLAYERS];
    best_inputs(simulation, simulation->confirmed, inputs);
    if (simulation->hooks.confirming) {
        simulation->hooks.confirming(simulation->hooks.context, inputs);
    }
    if (!simulation->check_sync) {
        kw_world_step(simulation->world, inputs);
    } else if (!kw_world_step_checked(simulation->world, inputs, error)) {
        return false;
    }
    return kw_replay_record(simulation->replay, simulation->world, error) &&
           announce_confirmed_frame(simulation, error);
}

static bool step_on_guesses(kwi_simulation *simulation, kw_error *error) {
    if (!simulation->has_snapshot) {
        kw_buffer_clear(&simulation->snapshot);
        if (!kwi_snapshot_append_own(simulation->world, &simulation->snapshot)) {
            return out_of_memory(error);
        }
        simulation->has_snapshot = true;
    }
    const uint32_t frame = kw_frame(simulation->world);
    kw_input *inputs = simulation->guessed[frame % KWI_INPUT_RING_SIZE];
    best_inputs(simulation, frame, inputs);
    kw_world_step(simulation->world, inputs);
    return play_new_cues(simulation, error);
}

static bool guessed_wrong(const kwi_simulation *simulation) {
    for (uint32_t frame = simulation->confirmed; frame < kw_frame(simulation->world); frame++) {
        kw_input inputs[KW_MAX_PLAYERS];
        best_inputs(simulation, frame, inputs);
        if (memcmp(inputs, simulation->guessed[frame % KWI_INPUT_RING_SIZE], sizeof inputs) != 0) {
            return true;
        }
    }
    return false;
}

void kwi_simulation_go_back(kwi_simulation *simulation) {
    if (simulation->has_snapshot && !simulation->is_stopped &&
        kw_frame(simulation->world) != simulation->confirmed) {
        kwi_snapshot_load_own(simulation->world, simulation->snapshot.data,
                              simulation->snapshot.size);
        kwi_heard_roll_back(&simulation->heard, simulation->confirmed);
    }
}

bool kwi_simulation_run(kwi_simulation *simulation, uint32_t frame, uint32_t final, bool is_urgent,
                        kw_error *error) {
    if (simulation->is_stopped) {
        return true;
    }
    const uint32_t batch = is_urgent || final >= frame ? 1 : CONFIRMED_TOGETHER;
    const bool must_confirm = kwi_earlier(final, frame) >= simulation->confirmed + batch;
    const bool was_wrong = guessed_wrong(simulation);
    simulation->rollbacks += was_wrong;
    if (was_wrong || must_confirm || frame < kw_frame(simulation->world)) {
        kwi_simulation_go_back(simulation);
    }
    const uint32_t shown = simulation->frame;
    simulation->frame = frame;
    while (!simulation->is_stopped && kw_frame(simulation->world) < frame) {
        const uint32_t from = kw_frame(simulation->world);
        const bool is_final = from == simulation->confirmed && from < final;
        simulation->frames_repeated += from < shown;
        if (!(is_final ? step_for_good(simulation, error) : step_on_guesses(simulation, error))) {
            return false;
        }
    }
    return true;
}

kw_input kwi_simulation_input(const kwi_simulation *simulation, int32_t player, uint32_t frame) {
    return frame < simulation->confirmed ? kw_replay_inputs(simulation->replay, frame)[player]
                                         : kwi_inputs_guess(&simulation->inputs, player, frame);
}

uint32_t kwi_simulation_hash(const kwi_simulation *simulation, uint32_t frame) {
    return (uint32_t)kwi_replay_hash(simulation->replay, frame)->hash;
}
