// Where scripts are kept, and the lists that give their order.
#include "world/bulletml/bulletml.h"

static bool create_list(const kw_allocator *allocator, kwi_bulletml_list *list, uint32_t capacity) {
    list->scripts = KW_ALLOC(allocator, capacity * sizeof *list->scripts);
    // The kernel that finds those that are due reads whole words of them.
    list->wakes = KW_NEW(allocator, uint32_t, (size_t)kwi_bitset_words(capacity) * KWI_WORD_BITS);
    return list->scripts && list->wakes;
}

static void destroy_list(const kw_allocator *allocator, kwi_bulletml_list *list) {
    kw_free(allocator, list->scripts);
    kw_free(allocator, list->wakes);
    *list = (kwi_bulletml_list){0};
}

static bool create_kinds(kw_world *world) {
    kwi_bulletml *all = world->bulletml;
    const kw_allocator *allocator = world->desc.allocator;
    all->kinds = KW_NEW(allocator, kwi_bulletml_kind, (size_t)world->kind_count);
    bool ok = all->kinds != NULL;
    for (int32_t i = 0; ok && i < world->kind_count; i++) {
        if (all->kind_places[i] != 0) {
            kwi_bulletml_kind *fired = &all->kinds[all->kind_count++];
            all->kind_places[i] = (uint16_t)all->kind_count;
            fired->kind = &world->kinds[i];
            fired->pending = KW_RESIZE(allocator, NULL, kwi_bulletml_pending,
                                       (size_t)fired->kind->desc.capacity);
            ok = fired->pending && create_list(allocator, &fired->list, all->capacity);
        }
    }
    return ok;
}

bool kwi_bulletml_create(kw_world *world) {
    kwi_bulletml *all = world->bulletml;
    if (!all) {
        return true;
    }
    uint32_t most_slots = 0;
    for (size_t i = 0; i < KW_COUNT(all->patterns); i++) {
        const uint32_t slots = all->patterns[i].program.slot_count;
        most_slots = slots > most_slots ? slots : most_slots;
    }
    const kw_allocator *allocator = world->desc.allocator;
    const size_t tasks = (size_t)world->desc.task_capacity;
    all->capacity = (uint32_t)world->desc.bulletml_capacity;
    all->slots_each = most_slots;
    all->scripts = KW_RESIZE(allocator, NULL, kwi_bulletml_script, all->capacity);
    all->slots = KW_RESIZE(allocator, NULL, double, all->capacity * all->slots_each);
    all->first_free = KWI_BULLETML_NONE;
    all->task_scripts = KW_NEW(allocator, uint32_t, tasks);
    all->targets = KW_RESIZE(allocator, NULL, kw_vec2, tasks);
    return all->scripts && all->slots && all->task_scripts && all->targets &&
           create_list(allocator, &all->tasks, all->capacity) && create_kinds(world);
}

void kwi_bulletml_destroy(kw_world *world) {
    kwi_bulletml *all = world->bulletml;
    if (!all) {
        return;
    }
    const kw_allocator *allocator = world->desc.allocator;
    for (uint32_t i = 0; i < all->kind_count; i++) {
        destroy_list(allocator, &all->kinds[i].list);
        kw_free(allocator, all->kinds[i].pending);
    }
    destroy_list(allocator, &all->tasks);
    kw_free(allocator, all->kinds);
    kw_free(allocator, all->scripts);
    kw_free(allocator, all->slots);
    kw_free(allocator, all->task_scripts);
    kw_free(allocator, all->targets);
    all->kinds = NULL;
    all->kind_count = 0;
    all->scripts = NULL;
    all->slots = NULL;
    all->task_scripts = NULL;
    all->targets = NULL;
}

void kwi_bulletml_empty(kw_world *world) {
    kwi_bulletml *all = world->bulletml;
    if (!all) {
        return;
    }
    for (uint32_t i = 0; i < all->kind_count; i++) {
        all->kinds[i].list.count = all->kinds[i].list.gaps = 0;
    }
    all->tasks.count = all->tasks.gaps = 0;
    all->in_use = 0;
    all->ever_used = 0;
    all->first_free = KWI_BULLETML_NONE;
}

uint32_t kwi_bulletml_take_script(kwi_bulletml *all, const kwi_bulletml_program *program,
                                  uint32_t address) {
    const bool is_new = all->first_free == KWI_BULLETML_NONE;
    const uint32_t index = is_new ? all->ever_used++ : all->first_free;
    kwi_bulletml_script *script = kwi_bulletml_script_at(all, index);
    all->first_free = is_new ? KWI_BULLETML_NONE : script->next;
    all->in_use++;
    script->actor = (kwi_bulletml_actor){.rank = 0};
    script->next = KWI_BULLETML_NONE;
    script->address = address;
    script->wait = 1;
    script->changing = 0;
    script->rotation = kw_vec(1, 0);
    script->has_last_direction = script->has_last_speed = false;
    script->last_direction = script->last_speed = 0;
    script->slots = all->slots + index * all->slots_each;
    memset(script->slots, 0, program->slot_count * sizeof *script->slots);
    return index;
}

void kwi_bulletml_free_scripts(kwi_bulletml *all, uint32_t first) {
    for (uint32_t index = first; index != KWI_BULLETML_NONE;) {
        kwi_bulletml_script *script = kwi_bulletml_script_at(all, index);
        const uint32_t next = script->next;
        script->actor.id = (kw_id){0, 0};
        script->next = all->first_free;
        all->first_free = index;
        all->in_use--;
        index = next;
    }
}

void kwi_bulletml_close_gaps(kwi_bulletml_list *list) {
    uint32_t kept = 0;
    for (uint32_t place = 0; place < list->count; place++) {
        const uint32_t script = list->scripts[place];
        list->scripts[kept] = script;
        list->wakes[kept] = list->wakes[place];
        kept += script != KWI_BULLETML_NONE;
    }
    list->count = kept;
    list->gaps = 0;
}

void kwi_bulletml_enlist(const kwi_bulletml *all, kwi_bulletml_list *list, uint32_t script,
                         uint32_t steps) {
    if (list->count == all->capacity) {
        kwi_bulletml_close_gaps(list);
    }
    list->scripts[list->count] = script;
    list->wakes[list->count++] = list->tick + steps;
}

void kwi_bulletml_remove(kwi_bulletml *all, kwi_bulletml_list *list, uint32_t place) {
    kwi_bulletml_free_scripts(all, list->scripts[place]);
    list->scripts[place] = KWI_BULLETML_NONE;
    list->gaps++;
}

bool kwi_bulletml_find_row(const kw_world *world, kwi_bulletml_actor *actor) {
    kwi_bullet found;
    if (!kwi_bullet_find(world, actor->id, &found)) {
        return false;
    }
    actor->row = found.row;
    actor->packings = found.swarm->packings;
    return true;
}

// `swarm` is NULL for the list of tasks.
static void drop_dead_from(const kw_world *world, kwi_bulletml_list *list, const kwi_swarm *swarm) {
    for (uint32_t place = 0; place < list->count; place++) {
        if (list->scripts[place] == KWI_BULLETML_NONE) {
            continue;
        }
        kwi_bulletml_actor *actor =
            &kwi_bulletml_script_at(world->bulletml, list->scripts[place])->actor;
        if (swarm ? !kwi_bulletml_locate(world, swarm, actor)
                  : !kwi_tasks_find(world->tasks, actor->id)) {
            kwi_bulletml_remove(world->bulletml, list, place);
        }
    }
}

void kwi_bulletml_drop_dead(const kw_world *world) {
    kwi_bulletml *all = world->bulletml;
    drop_dead_from(world, &all->tasks, NULL);
    for (uint32_t i = 0; i < all->kind_count; i++) {
        drop_dead_from(world, &all->kinds[i].list, all->kinds[i].kind->swarm);
    }
}
