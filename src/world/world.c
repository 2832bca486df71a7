// Creating, starting and destroying a world.
#include <kowaza/snapshot.h>

#include "world/snapshot.h"
#include "world/world.h"

enum { DEFAULT_WIDTH = 640, DEFAULT_HEIGHT = 480, DEFAULT_TASKS = 4096, DEFAULT_LOOKS = 1024 };
enum { DEFAULT_FIELDS = 32, DEFAULT_CUES = 128, TOUCHES_PER_TASK = 4 };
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
           settle_number(&desc->players, 1, KW_MAX_PLAYERS, "players", error) &&
           settle_number(&desc->task_capacity, DEFAULT_TASKS, MAX_TASKS, "task_capacity", error) &&
           settle_number(&desc->looks_capacity, DEFAULT_LOOKS, MAX_TASKS, "looks_capacity",
                         error) &&
           settle_number(&desc->field_capacity, DEFAULT_FIELDS, MAX_OTHER, "field_capacity",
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

kw_world *kw_world_create(const kw_world_desc *desc, kw_error *error) {
    kw_world_desc settled = desc ? *desc : (kw_world_desc){0};
    if (!settle_desc(&settled, error)) {
        return NULL;
    }
    kw_world *world = KW_NEW(settled.allocator, kw_world, 1);
    if (world) {
        world->desc = settled;
        world->definitions.allocator = settled.allocator;
        world->undo.allocator = settled.allocator;
        world->before.allocator = settled.allocator;
        world->after.allocator = settled.allocator;
        world->hash = kwi_hash_choose();
        kwi_swarm_kernels_choose(&world->kernels, kw_cpu_simd());
    }
    if (!world || !allocate_basics(world)) {
        kw_world_destroy(world);
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a world");
        return NULL;
    }
    return world;
}

static bool create_swarms(kw_world *world) {
    world->swarms = KW_NEW(world->desc.allocator, kwi_swarm *, (size_t)world->kind_count);
    for (int32_t i = 0; world->swarms && i < world->kind_count; i++) {
        kwi_kind *kind = &world->kinds[i];
        if (kind->desc.swarm) {
            kind->swarm = kwi_swarm_create(world->desc.allocator, i, &kind->desc);
            if (!kind->swarm) {
                return false;
            }
            world->swarms[world->swarm_count++] = kind->swarm;
        }
    }
    return world->swarms != NULL;
}

// Frees what kwi_world_seal allocated.
static void unseal(kw_world *world) {
    for (int32_t i = 0; i < world->kind_count; i++) {
        kwi_swarm_destroy(world->desc.allocator, world->kinds[i].swarm);
        world->kinds[i].swarm = NULL;
    }
    kw_free(world->desc.allocator, world->swarms);
    world->swarms = NULL;
    world->swarm_count = 0;
    kwi_tasks_destroy(world);
    kwi_contacts_destroy(world);
    kwi_touches_destroy(world);
}

bool kwi_world_seal(kw_world *world, kw_error *error) {
    if (world->first_error.code != KW_OK) {
        return kw_error_set(error, world->first_error.code, "%s", world->first_error.message);
    }
    if (!world->sealed) {
        world->sealed = create_swarms(world) && kwi_tasks_create(world) &&
                        kwi_contacts_create(world) && kwi_touches_create(world) &&
                        kwi_fingerprint_compute(world);
    }
    if (!world->sealed) {
        unseal(world);
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for the world's capacities");
    }
    return true;
}

void kw_world_destroy(kw_world *world) {
    if (!world) {
        return;
    }
    KW_ASSERT(!world->busy, "a world cannot be destroyed from its own callbacks");
    unseal(world);
    for (int32_t i = 0; i < world->kind_count; i++) {
        kwi_kind_free_shapes(world, &world->kinds[i]);
    }
    kw_arena_free(&world->definitions);
    kw_buffer_free(&world->undo);
    kw_buffer_free(&world->before);
    kw_buffer_free(&world->after);
    const kw_allocator *allocator = world->desc.allocator;
    void *const blocks[] = {world->kinds,  world->globals, world->start_data,
                            world->fields, world->cues,    world->snapshot_scratch,
                            world};
    for (size_t i = 0; i < KW_COUNT(blocks); i++) {
        kw_free(allocator, blocks[i]);
    }
}

void kwi_world_empty(kw_world *world) {
    KW_ASSERT(!world->busy, "a world cannot start over or be restored from its own callbacks");
    kwi_tasks_empty(world);
    for (int32_t i = 0; i < world->swarm_count; i++) {
        kwi_swarm_empty(world->swarms[i]);
    }
    world->field_count = 0;
    world->touches.count = 0;
    world->cue_count = 0;
}

bool kw_world_start(kw_world *world, uint64_t seed, const void *start_data, kw_error *error) {
    if (!kwi_world_seal(world, error)) {
        return false;
    }
    kwi_world_empty(world);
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
    world->started = true;
    kwi_world_run_start(world);
    world->start_hash = kw_world_hash(world);
    return true;
}

const kw_world_desc *kw_world_get_desc(const kw_world *world) {
    return &world->desc;
}

kw_world_stats kw_world_get_stats(const kw_world *world) {
    return world->stats;
}

void *kw_world_user(const kw_world *world) {
    return world->desc.user;
}

uint32_t kw_frame(const kw_world *world) {
    return world->core.frame;
}

uint64_t kw_seed(const kw_world *world) {
    return world->core.seed;
}

const void *kw_start_data(const kw_world *world) {
    KW_ASSERT(world->desc.start_size > 0, "there is no start data: set `start_size`");
    return world->start_data;
}

const void *kw_globals_const(const kw_world *world) {
    KW_ASSERT(world->desc.globals_size > 0, "there are no globals: set `globals_size`");
    return world->globals;
}

void *kw_globals(kw_world *world) {
    return (void *)kw_globals_const(world);
}

kw_random *kw_rng(kw_world *world) {
    return world->running_looks ? &world->looks_random : &world->core.random;
}

kw_random *kw_looks_rng(kw_world *world) {
    return &world->looks_random;
}

kw_rect kw_camera(const kw_world *world) {
    const kw_vec2 corner = world->core.camera;
    return (kw_rect){corner.x, corner.y, (float)world->desc.width, (float)world->desc.height};
}

void kw_set_camera(kw_world *world, kw_vec2 top_left) {
    world->core.camera = top_left;
}

kwi_box kwi_cull_box(const kw_world *world, const kwi_kind *kind) {
    const float margin = kind->desc.cull_margin;
    if (margin < 0) {
        return kwi_box_everywhere();
    }
    const kw_vec2 corner = kw_vec_scale(world->core.camera, 1 - kind->desc.parallax);
    return (kwi_box){corner.x - margin, corner.y - margin,
                     corner.x + (float)world->desc.width + margin,
                     corner.y + (float)world->desc.height + margin};
}
