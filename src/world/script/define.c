// The definitions of scripts, and the memory of their frames.
#include "world/script/script.h"

bool kwi_scripts_create(kw_world *world) {
    world->scripts = KW_NEW(world->desc.allocator, kwi_scripts, 1);
    if (world->scripts) {
        world->scripts->move_to = (kwi_script_definition){*KW_SCRIPT_OF_(kw_move_to),
                                                          kwi_script_key(world, "kw_move_to")};
    }
    return world->scripts != NULL;
}

void kwi_scripts_destroy(kw_world *world) {
    kw_free(world->desc.allocator, world->scripts);
}

// None of this is touched until a script runs.
bool kwi_scripts_seal(kw_world *world) {
    const kw_allocator *allocator = world->desc.allocator;
    kwi_scripts *scripts = world->scripts;
    const size_t capacity = (size_t)world->desc.script_capacity;
    scripts->checked = KW_ALLOC(allocator, capacity * sizeof *scripts->checked);
    bool ok = scripts->checked != NULL;
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        kwi_frame_pool *pool = &scripts->pools[range];
        pool->frames = KW_ALLOC(allocator, capacity * sizeof *pool->frames);
        pool->order = (kwi_frame **)KW_ALLOC(allocator, capacity * sizeof(kwi_frame *));
        ok = ok && pool->frames && pool->order;
    }
    return ok;
}

void kwi_scripts_unseal(kw_world *world) {
    kwi_scripts *scripts = world->scripts;
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        kw_free(world->desc.allocator, scripts->pools[range].frames);
        kw_free(world->desc.allocator, (void *)scripts->pools[range].order);
        scripts->pools[range] = (kwi_frame_pool){0};
    }
    kw_free(world->desc.allocator, scripts->checked);
    scripts->checked = NULL;
}

void kwi_scripts_empty(kw_world *world) {
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        world->scripts->pools[range].count = 0;
        world->scripts->pools[range].serial = 0;
    }
}

uint32_t kwi_script_key(const kw_world *world, const char *name) {
    return (uint32_t)world->hash(name, strlen(name), 0) | 1;
}

const kwi_script_definition *kwi_script_of_key(const kwi_scripts *scripts, uint32_t key) {
    for (uint32_t i = 0; i < scripts->definition_count; i++) {
        if (scripts->definitions[i].key == key) {
            return &scripts->definitions[i];
        }
    }
    return key == scripts->move_to.key ? &scripts->move_to : NULL;
}

// A script is known by its name, since one in a header has a function in each file that uses it.
const kwi_script_definition *kwi_script_of_function(const kw_world *world,
                                                    const kw_script_ *script) {
    const kwi_script_definition *found =
        kwi_script_of_key(world->scripts, kwi_script_key(world, script->name));
    return found && found->script.size == script->size ? found : NULL;
}

static bool add_script(kw_world *world, const kw_script_ *script, int32_t waits_before,
                       kw_error *error) {
    kwi_scripts *scripts = world->scripts;
    const uint32_t key = kwi_script_key(world, script->name);
    const kwi_script_definition *taken = kwi_script_of_key(scripts, key);
    if (taken) {
        return kw_error_set(error, KW_ERROR_INVALID, "it needs a name that differs from '%s'",
                            taken->script.name);
    }
    if (scripts->definition_count == KW_MAX_SCRIPTS) {
        return kw_error_set(error, KW_ERROR_LIMIT, "a world defines at most %d", KW_MAX_SCRIPTS);
    }
    if (!scripts->definitions) {
        scripts->definitions = kwi_definitions_new(world, KW_MAX_SCRIPTS, sizeof *taken);
    }
    if (!scripts->definitions) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    scripts->definitions[scripts->definition_count++] = (kwi_script_definition){*script, key};
    const uint32_t layout[] = {key, (uint32_t)script->size, (uint32_t)waits_before};
    world->scripts_hash = world->hash(layout, sizeof layout, world->scripts_hash);
    return true;
}

void kw_define_script_(kw_world *world, const kw_script_ *script, int32_t waits_before) {
    KW_ASSERT(!world->sealed, "KW_DEFINE_SCRIPT: the world has already started");
    if (world->first_error.code == KW_OK &&
        !add_script(world, script, waits_before, &world->first_error)) {
        kw_error_prefix(&world->first_error, "the script '%s'", script->name);
    }
}
