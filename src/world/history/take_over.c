#include "world/history/take_over.h"

#include "world/history/replay.h"
#include "world/history/start.h"

bool kwi_replay_start_unchecked(const kw_replay *replay, kw_world *world, bool *took_start_data,
                                kw_error *error) {
    const kwi_replay_origin *origin = &replay->origin;
    *took_start_data = origin->is_snapshot || origin->data.size == world->desc.start_size;
    if (!*took_start_data) {
        kwi_world_start_under(world, origin->rules, origin->seed, world->start_data);
        return true;
    }
    return kwi_origin_begin(origin, world, error) ||
           kw_error_prefix(error, "it starts from a snapshot, which this game cannot take");
}
