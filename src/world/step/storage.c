// Allocating, emptying and freeing the memory of all parts together.
#include "world/step/step.h"

#include "world/bulletml/bulletml.h"
#include "world/crowd/crowd.h"
#include "world/level/level.h"
#include "world/motion/motion.h"
#include "world/query/index.h"
#include "world/script/script.h"

static bool create_swarms(kw_world *world) {
    world->swarms = KW_NEW(world->desc.allocator, kwi_swarm *, (size_t)world->kind_count);
    for (int32_t i = 0; world->swarms && i < world->kind_count; i++) {
        kwi_kind *kind = &world->kinds[i];
        if (kind->desc.swarm) {
            kind->swarm = kwi_swarm_create(world->desc.allocator, i, &kind->desc);
            if (!kind->swarm) {
                return false;
            }
            kind->swarm->reversed_bit = world->timelines ? KWI_TAG_REVERSED : 0;
            world->swarms[world->swarm_count++] = kind->swarm;
        }
    }
    return world->swarms != NULL;
}

void kwi_world_unseal(kw_world *world) {
    for (int32_t i = 0; i < world->kind_count; i++) {
        kwi_swarm_destroy(world->desc.allocator, world->kinds[i].swarm);
        world->kinds[i].swarm = NULL;
    }
    kw_free(world->desc.allocator, world->swarms);
    world->swarms = NULL;
    world->swarm_count = 0;
    kwi_levels_unseal(world);
    kwi_tasks_destroy(world);
    kwi_roster_destroy(world);
    kwi_task_index_destroy(world);
    kwi_contacts_destroy(world);
    kwi_solids_destroy(world);
    kwi_crowd_destroy(world);
    kwi_contact_cache_destroy(world);
    kwi_bulletml_destroy(world);
    kwi_scripts_unseal(world);
}

bool kwi_world_seal(kw_world *world, kw_error *error) {
    if (world->first_error.code != KW_OK) {
        return kw_error_set(error, world->first_error.code, "%s", world->first_error.message);
    }
    if (!world->sealed && !(kwi_references_check(world, error) && kwi_levels_seal(world, error))) {
        return false;
    }
    if (!world->sealed) {
        world->sealed =
            create_swarms(world) && kwi_tasks_create(world) && kwi_contacts_create(world) &&
            kwi_solids_create(world) && kwi_roster_create(world) && kwi_task_index_create(world) &&
            kwi_contact_cache_create(world) && kwi_bulletml_create(world) &&
            kwi_crowd_create(world) && kwi_scripts_seal(world) && kwi_fingerprint_compute(world);
    }
    if (!world->sealed) {
        kwi_world_unseal(world);
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for the world's capacities");
    }
    return true;
}

void kwi_world_empty(kw_world *world) {
    KW_ASSERT(!world->busy, "a world cannot start over or be restored from its own callbacks");
    kwi_levels_empty(world);
    kwi_tasks_empty(world);
    kwi_bulletml_empty(world);
    kwi_scripts_empty(world);
    for (int32_t i = 0; i < world->swarm_count; i++) {
        kwi_swarm_empty(world->swarms[i]);
    }
    memset(world->missed, 0, sizeof world->missed);
    world->field_count = 0;
    world->contact_cache->count = 0;
    world->cue_count = 0;
}
