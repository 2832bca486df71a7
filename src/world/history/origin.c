// A run that began with kw_world_start is stored as its seed and start data. Any other needs a
// snapshot, whose layout depends on the game's decoration. So that a patch to decoration keeps the
// replay, format 2 stores a snapshot of play alone as well, and falls back on that.
#include "world/history/origin.h"

#include "world/history/capacities.h"
#include "world/history/definitions.h"
#include "world/history/start.h"
#include "world/snapshot/snapshot.h"

static void append_snapshots(kw_world *world, kw_buffer *data) {
    kw_buffer_u64(data, kwi_decoration_layout(world));
    const size_t play_at = data->size;
    // The two are the same when there is no decoration to leave out.
    if (kwi_snapshot_append_play(world, data) && data->size - play_at != kw_snapshot_size(world)) {
        kw_snapshot_append(world, data);
    }
}

bool kwi_origin_take(kwi_replay_origin *origin, kw_world *world) {
    origin->format = kwi_format_of(world);
    origin->rules = world->rules;
    origin->version = world->desc.version;
    origin->players = (uint32_t)world->desc.players;
    origin->seed = kw_seed(world);
    origin->hash = kw_world_hash(world);
    origin->is_snapshot = kwi_world_hash_with_appearance(world) != world->start_hash;
    if (origin->format == KWI_FORMAT_1) {
        origin->fingerprint = kwi_fingerprint(world);
    } else {
        kwi_definitions_append(world, &origin->definitions);
    }
    if (!origin->is_snapshot) {
        kw_buffer_append(&origin->data, world->start_data, world->desc.start_size);
    } else if (origin->format == KWI_FORMAT_1) {
        kw_snapshot_append(world, &origin->data);
    } else {
        append_snapshots(world, &origin->data);
    }
    return !origin->definitions.failed && !origin->data.failed;
}

bool kwi_origin_check_game(const kwi_replay_origin *origin, const kw_world *world,
                           kw_error *error) {
    const bool same_game = kwi_world_check_version(world, origin->version, error) &&
                           (kwi_replays_depend_on_play_alone(world)
                                ? kwi_definitions_check(world, &origin->definitions, error)
                                : kwi_world_check_fingerprint(world, origin->fingerprint, error));
    return same_game && (origin->players == (uint32_t)world->desc.players ||
                         kw_error_set(error, KW_ERROR_DAMAGED, "its count of players is wrong"));
}

static bool restore_best_snapshot(const kw_buffer *data, kw_world *world, kw_error *error) {
    kwi_reader in = {data->data, data->size, error};
    uint64_t layout = 0;
    if (!kwi_reader_copy(&in, &layout, sizeof layout) || in.left < KWI_SNAPSHOT_HEADER_SIZE) {
        return kwi_reader_refuse(&in, "its snapshot is cut short");
    }
    const uint64_t play_size = kwi_load_u64(in.next + KWI_SNAPSHOT_SIZE_AT);
    if (play_size > in.left) {
        return kwi_reader_refuse(&in, "its snapshot is cut short");
    }
    const uint8_t *play = kwi_reader_take(&in, (size_t)play_size);
    // Even with the same layout, the decoration may no longer fit a lowered capacity.
    const bool restored_whole =
        in.left > 0 && layout == kwi_decoration_layout(world) &&
        kwi_snapshot_restore(world, in.next, in.left, KWI_SNAPSHOT_IN_REPLAY, NULL);
    return restored_whole ||
           kwi_snapshot_restore(world, play, (size_t)play_size, KWI_SNAPSHOT_OF_PLAY, error);
}

static bool begin_from_snapshot(const kwi_replay_origin *origin, kw_world *world, kw_error *error) {
    if (!world->started) {
        kwi_world_start_under(world, origin->rules, origin->seed, NULL);
    }
    const bool restored =
        origin->format == KWI_FORMAT_1
            ? kw_snapshot_restore(world, origin->data.data, origin->data.size, error)
            : restore_best_snapshot(&origin->data, world, error);
    if (restored) {
        kwi_refusals_count(world, world->refusals_before_run);
    }
    return restored;
}

bool kwi_origin_begin(const kwi_replay_origin *origin, kw_world *world, kw_error *error) {
    if (origin->is_snapshot) {
        return begin_from_snapshot(origin, world, error);
    }
    if (origin->data.size != world->desc.start_size) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "its start data is of the wrong size");
    }
    kwi_world_start_under(world, origin->rules, origin->seed, origin->data.data);
    return true;
}
