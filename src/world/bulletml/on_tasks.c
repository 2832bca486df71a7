// What a game calls: starting and stopping a pattern on a task.
#include "world/bulletml/bulletml.h"

// The first script of a task's pattern, or KWI_BULLETML_NONE.
static uint32_t find_script(const kw_world *world, kw_id task) {
    const kwi_bulletml *all = world->bulletml;
    const uint32_t slot = kwi_task_slot(task);
    if (!all || slot >= (uint32_t)world->desc.task_capacity) {
        return KWI_BULLETML_NONE; // the slots of decoration come after those of play
    }
    const uint32_t index = all->task_scripts[slot];
    const bool found =
        index < all->ever_used && kw_id_equals(kwi_bulletml_script_at(all, index)->actor.id, task);
    return found ? index : KWI_BULLETML_NONE;
}

bool kw_bulletml_is_running(const kw_world *world, const kw_task *task) {
    return !kwi_record_is_dead(kwi_record_of(task)) &&
           find_script(world, task->id) != KWI_BULLETML_NONE;
}

void kw_bulletml_stop(kw_world *world, const kw_task *task) {
    const uint32_t script = find_script(world, task->id);
    if (script != KWI_BULLETML_NONE) {
        kwi_bulletml_list *list = &world->bulletml->tasks;
        uint32_t place = 0;
        while (list->scripts[place] != script) {
            place++;
        }
        kwi_bulletml_remove(world->bulletml, list, place);
    }
}

void kwi_bulletml_attach(kwi_bulletml *all, uint32_t first) {
    all->task_scripts[kwi_task_slot(kwi_bulletml_script_at(all, first)->actor.id)] = first;
    kwi_bulletml_enlist(all, &all->tasks, first, 0);
}

// Makes a chain of one script for each top action, and returns the first.
static uint32_t take_top_scripts(kwi_bulletml *all, const kwi_bulletml_program *program) {
    uint32_t first = KWI_BULLETML_NONE;
    for (uint32_t i = program->top_count; i-- > 0;) {
        const kwi_bulletml_top *top = &program->tops[i];
        const uint32_t index = kwi_bulletml_take_script(all, program, top->start);
        kwi_bulletml_script *script = kwi_bulletml_script_at(all, index);
        for (uint32_t parameter = 0; parameter < top->parameter_count; parameter++) {
            script->slots[top->parameters + parameter] = 1;
        }
        script->next = first;
        first = index;
    }
    return first;
}

static bool make_room(const kw_world *world, uint32_t scripts) {
    kwi_bulletml *all = world->bulletml;
    if (all->in_use + scripts > all->capacity) {
        kwi_bulletml_drop_dead(world);
    }
    const bool has_room = all->in_use + scripts <= all->capacity;
    all->stats.refused += !has_room;
    return has_room;
}

bool kw_bulletml_start(kw_world *world, const kw_task *task, int32_t pattern,
                       const kw_bulletml_start_desc *desc) {
    kwi_bulletml *all = world->bulletml;
    KWI_REQUIRE(all && pattern >= 0 && pattern < KW_MAX_BULLETML_PATTERNS &&
                    all->patterns[pattern].program.commands,
                "kw_bulletml_start: pattern %d is not defined: see kw_define_bulletml",
                (int)pattern);
    KW_ASSERT(!world->kinds[task->kind].desc.looks && !(world->running && world->running->looks),
              "kw_bulletml_start: a pattern is play, so a `looks` kind cannot run or start one");
    const kw_bulletml_start_desc given = desc ? *desc : (kw_bulletml_start_desc){0};
    KW_ASSERT(kwi_bulletml_is_in_range(given.rank) && kwi_bulletml_is_in_range(given.turn),
              "kw_bulletml_start: `rank` or `turn` is NaN or huge");
    kw_bulletml_stop(world, task);
    const kwi_bulletml_program *program = &all->patterns[pattern].program;
    if (kwi_record_is_dead(kwi_record_of(task)) || !make_room(world, program->top_count)) {
        return false;
    }
    const double direction = KWI_HALF_TURN_DEGREES + given.turn / KW_PI * KWI_HALF_TURN_DEGREES;
    const uint32_t first = take_top_scripts(all, program);
    kwi_bulletml_script_at(all, first)->actor =
        (kwi_bulletml_actor){.id = task->id,
                             .rank = given.rank,
                             .motion = {[KWI_QUANTITY_DIRECTION] = kwi_bulletml_wrap(direction)},
                             .pattern = (uint16_t)pattern,
                             .stays = given.stays};
    kwi_bulletml_attach(all, first);
    return true;
}

kw_bulletml_stats kw_bulletml_get_stats(const kw_world *world) {
    return world->bulletml ? world->bulletml->stats : (kw_bulletml_stats){0};
}
