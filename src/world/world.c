// Creating and destroying a world.
#include <kowaza/snapshot.h>

#include "world/core/rules.h"
#include "world/level/level.h"
#include "world/script/script.h"
#include "world/snapshot/snapshot.h"
#include "world/step/step.h"

enum { DEFAULT_WIDTH = 640, DEFAULT_HEIGHT = 480, DEFAULT_TASKS = 4096, DEFAULT_LOOKS = 1024 };
enum { DEFAULT_FIELDS = 32, DEFAULT_CUES = 128, TOUCHES_PER_TASK = 4 };
enum { DEFAULT_SCRIPTS = 8192 };
enum { MAX_TASKS = 1 << (KWI_SLOT_BITS - 1), MAX_OTHER = 1 << 26, MAX_DATA_SIZE = 1 << 28 };

// Checks one setting of the descriptor, and fills in its default.
static bool settle_number(int32_t *value, int32_t usual, int32_t most, const char *name,
                          kw_error *error) {
    if (*value < 0 || *value > most) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "the world's `%s` is %d; it must be from 0 to %d", name, (int)*value,
                            (int)most);
    }
    *value = *value > 0 ? *value : usual;
    return true;
}

static bool settle_desc(kw_world_desc *desc, kw_error *error) {
    if (desc->globals_size > MAX_DATA_SIZE || desc->start_size > MAX_DATA_SIZE) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "the globals or the start data are above 256 MiB");
    }
    return settle_number(&desc->width, DEFAULT_WIDTH, MAX_OTHER, "width", error) &&
           settle_number(&desc->height, DEFAULT_HEIGHT, MAX_OTHER, "height", error) &&
           settle_number(&desc->rules, KWI_NEWEST_RULES, KWI_NEWEST_RULES, "rules", error) &&
           settle_number(&desc->players, 1, KW_MAX_PLAYERS, "players", error) &&
           settle_number(&desc->task_capacity, DEFAULT_TASKS, MAX_TASKS, "task_capacity", error) &&
           settle_number(&desc->looks_capacity, DEFAULT_LOOKS, MAX_TASKS, "looks_capacity",
                         error) &&
           settle_number(&desc->field_capacity, DEFAULT_FIELDS, MAX_OTHER, "field_capacity",
                         error) &&
           settle_number(&desc->bulletml_capacity, DEFAULT_SCRIPTS, KWI_MAX_SWARM,
                         "bulletml_capacity", error) &&
           settle_number(&desc->script_capacity, DEFAULT_TASKS, MAX_TASKS, "script_capacity",
                         error) &&
           settle_number(&desc->cue_capacity, DEFAULT_CUES, MAX_OTHER, "cue_capacity", error) &&
           settle_number(&desc->touch_capacity, TOUCHES_PER_TASK * desc->task_capacity, MAX_OTHER,
                         "touch_capacity", error);
}

static bool allocate_basics(kw_world *world) {
    kw_world_desc *desc = &world->desc;
    const char *name = desc->name ? desc->name : "";
    desc->name = kw_arena_copy(&world->definitions, name, strlen(name));
    world->globals = KW_NEW(desc->allocator, uint8_t, desc->globals_size);
    world->start_data = KW_NEW(desc->allocator, uint8_t, desc->start_size);
    world->fields = KW_NEW(desc->allocator, kwi_field, (size_t)desc->field_capacity);
    world->cues = KW_NEW(desc->allocator, kw_cue, (size_t)desc->cue_capacity);
    world->snapshot_scratch = KW_ALLOC(desc->allocator, KWI_SNAPSHOT_SCRATCH_SIZE);
    return desc->name && world->globals && world->start_data && world->fields && world->cues &&
           world->snapshot_scratch;
}

// The parts stay empty until the world is sealed.
static bool allocate_parts(kw_world *world) {
    const kw_allocator *allocator = world->desc.allocator;
    world->tasks = KW_NEW(allocator, kwi_task_pool, 1);
    world->contacts = KW_NEW(allocator, kwi_contacts, 1);
    world->contact_cache = KW_NEW(allocator, kwi_contact_cache, 1);
    world->kernels = KW_NEW(allocator, kwi_swarm_kernels, 1);
    return world->tasks && world->contacts && world->contact_cache && world->kernels &&
           kwi_scripts_create(world);
}

kw_world *kw_world_create(const kw_world_desc *desc, kw_error *error) {
    kw_world_desc settled = desc ? *desc : (kw_world_desc){0};
    if (!settle_desc(&settled, error)) {
        return NULL;
    }
    kw_world *world = KW_NEW(settled.allocator, kw_world, 1);
    if (world) {
        world->desc = settled;
        world->rules = settled.rules;
        world->definitions.allocator = settled.allocator;
        world->before.allocator = settled.allocator;
        world->after.allocator = settled.allocator;
        world->hash = kwi_hash_choose();
    }
    if (!world || !allocate_basics(world) || !allocate_parts(world)) {
        kw_world_destroy(world);
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a world");
        return NULL;
    }
    kwi_swarm_kernels_choose(world->kernels, kw_cpu_simd());
    return world;
}

void kw_world_destroy(kw_world *world) {
    if (!world) {
        return;
    }
    KW_ASSERT(!world->busy, "a world cannot be destroyed from its own callbacks");
    if (world->sealed) {
        kwi_world_unseal(world);
    }
    for (int32_t i = 0; i < world->kind_count; i++) {
        kwi_kind_free_shapes(world, &world->kinds[i]);
    }
    kwi_levels_destroy(world);
    kwi_scripts_destroy(world);
    kw_arena_free(&world->definitions);
    kw_buffer_free(&world->before);
    kw_buffer_free(&world->after);
    const kw_allocator *allocator = world->desc.allocator;
    void *const blocks[] = {world->kinds,
                            world->globals,
                            world->start_data,
                            world->fields,
                            world->cues,
                            world->snapshot_scratch,
                            world->tasks,
                            world->contacts,
                            world->contact_cache,
                            world->kernels,
                            world};
    for (size_t i = 0; i < KW_COUNT(blocks); i++) {
        kw_free(allocator, blocks[i]);
    }
}
