// Starting a run: under the world's own rules, or under those of a replay.
#include "world/history/start.h"

#include "world/history/capacities.h"
#include "world/snapshot/snapshot.h"

void kwi_world_start_under(kw_world *world, int32_t rules, uint64_t seed, const void *start_data) {
    kwi_world_empty(world);
    kwi_world_follow_rules(world, rules);
    world->core = (kwi_core){.seed = seed, .random = {seed}};
    world->looks_random = (kw_random){~seed};
    if (start_data) {
        memmove(world->start_data, start_data, world->desc.start_size);
    } else {
        memset(world->start_data, 0, world->desc.start_size);
    }
    memset(world->globals, 0, world->desc.globals_size);
    for (int32_t i = 0; i < world->kind_count; i++) {
        if (world->kinds[i].desc.terrain) {
            kwi_terrain_load(&world->kinds[i].terrain, world->kinds[i].terrain.initial);
        }
    }
    kwi_refusals_count(world, world->refusals_before_run);
    world->started = true;
    kwi_world_run_start(world);
    world->start_hash = kwi_world_hash_with_appearance(world);
}

bool kw_world_start(kw_world *world, uint64_t seed, const void *start_data, kw_error *error) {
    if (!kwi_world_seal(world, error)) {
        return false;
    }
    kwi_world_start_under(world, world->desc.rules, seed, start_data);
    return true;
}
