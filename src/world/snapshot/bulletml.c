// BulletML's scripts in a snapshot. A world without patterns has no such section.
//
// The interpreter is safe at any address and with any finite numbers, and its limit on operations
// ends any loop, so ranges are all that the reader has to check.
#include "world/bulletml/bulletml.h"
#include "world/snapshot/parser.h"
#include "world/snapshot/serializer.h"

// No run reaches this, and sums and products of such numbers are still finite.
static const double LARGEST_NUMBER = 1e100;

static const kwi_stored_member actor_members[] = {
    KWI_BYTES_MEMBER(kwi_bulletml_actor, "id", id),
    KWI_BYTES_MEMBER(kwi_bulletml_actor, "pattern", pattern),
    KWI_BITS_MEMBER(kwi_bulletml_actor, "stays", stays, 1),
    KWI_BYTES_MEMBER(kwi_bulletml_actor, "rank", rank),
    KWI_BYTES_MEMBER(kwi_bulletml_actor, "direction, speed or acceleration", motion),
    KWI_FLOATS_MEMBER(kwi_bulletml_actor, "vel", vel),
    KWI_BITS_MEMBER(kwi_bulletml_actor, "knows its heading", knows_heading, 1),
    KWI_FLOATS_MEMBER(kwi_bulletml_actor, "heading", heading),
};

static const kwi_stored_member script_members[] = {
    KWI_BYTES_MEMBER(kwi_bulletml_script, "next command", address),
    KWI_BYTES_MEMBER(kwi_bulletml_script, "wait", wait),
    KWI_BITS_MEMBER(kwi_bulletml_script, "changes", changing, (1 << KWI_QUANTITY_COUNT) - 1),
    KWI_BITS_MEMBER(kwi_bulletml_script, "has a last direction", has_last_direction, 1),
    KWI_BITS_MEMBER(kwi_bulletml_script, "has a last speed", has_last_speed, 1),
    KWI_FLOATS_MEMBER(kwi_bulletml_script, "rotation", rotation),
    KWI_BYTES_MEMBER(kwi_bulletml_script, "last direction", last_direction),
    KWI_BYTES_MEMBER(kwi_bulletml_script, "last speed", last_speed),
};

static const kwi_stored_member change_members[] = {
    KWI_BYTES_MEMBER(kwi_bulletml_change, "a change's goal", goal),
    KWI_BYTES_MEMBER(kwi_bulletml_change, "a change's step", step),
    KWI_BYTES_MEMBER(kwi_bulletml_change, "a change's frames", frames_left),
};

static void put_script(kwi_serializer *to, const kwi_bulletml_script *script, uint32_t slot_count) {
    kwi_serialize_members(to, KWI_MEMBERS(script_members), script);
    for (uint32_t quantity = 0; quantity < KWI_QUANTITY_COUNT; quantity++) {
        if (script->changing >> quantity & 1) {
            kwi_serialize_members(to, KWI_MEMBERS(change_members), &script->changes[quantity]);
        }
    }
    kwi_serialize_bytes(to, "parameters or counters", script->slots, slot_count * sizeof(double));
}

// `kind` is NULL for the list of tasks.
static void put_list(kwi_serializer *to, const kwi_bulletml_list *list, const kwi_kind *kind) {
    const kwi_bulletml *all = to->world->bulletml;
    to->place = (kwi_state_place){.owner = "BulletML", .kind = kind ? kind->desc.name : NULL};
    for (uint32_t place = 0; place < list->count; place++) {
        uint32_t index = list->scripts[place];
        if (index == KWI_BULLETML_NONE) {
            continue;
        }
        const kwi_bulletml_actor *actor = &kwi_bulletml_script_at(all, index)->actor;
        kwi_serialize_mark(to, KWI_LIST_ENTRY);
        kwi_serialize_members(to, KWI_MEMBERS(actor_members), actor);
        if (kind) {
            const uint32_t steps = list->wakes[place] - list->tick;
            kwi_serialize_bytes(to, "when a script wakes", &steps, sizeof steps);
        }
        for (; index != KWI_BULLETML_NONE; index = kwi_bulletml_script_at(all, index)->next) {
            put_script(to, kwi_bulletml_script_at(all, index),
                       all->patterns[actor->pattern].program.slot_count);
        }
    }
    kwi_serialize_mark(to, KWI_LIST_END);
}

void kwi_serialize_bulletml(kwi_serializer *to) {
    const kwi_bulletml *all = to->world->bulletml;
    if (!all) {
        return;
    }
    kwi_bulletml_drop_dead(to->world);
    put_list(to, &all->tasks, NULL);
    for (uint32_t i = 0; i < all->kind_count; i++) {
        put_list(to, &all->kinds[i].list, all->kinds[i].kind);
    }
}

typedef struct script_progress {
    kwi_bulletml_kind *fired; // NULL while reading the list of tasks
    uint32_t script_count;
} script_progress;

// `bytes` need not be aligned.
static bool are_in_range(const void *bytes, size_t count) {
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        double number = 0;
        memcpy(&number, (const uint8_t *)bytes + i * sizeof number, sizeof number);
        ok &= fabs(number) <= LARGEST_NUMBER;
    }
    return ok;
}

static bool is_direction(double degrees) {
    return degrees >= 0 && degrees < KWI_TURN_DEGREES;
}

static bool refuse_range(const kwi_snapshot_parser *in) {
    return kwi_parser_refuse(in, "a number in a BulletML script is out of range");
}

static bool read_changes(kwi_snapshot_parser *in, kwi_bulletml_script *script) {
    for (uint32_t quantity = 0; quantity < KWI_QUANTITY_COUNT; quantity++) {
        kwi_bulletml_change *change = &script->changes[quantity];
        if ((script->changing >> quantity & 1) == 0) {
            continue;
        }
        if (!kwi_parse_members(in, KWI_MEMBERS(change_members), change)) {
            return false;
        }
        if (!in->apply && (!are_in_range(&change->goal, 1) || !are_in_range(&change->step, 1) ||
                           change->frames_left < 1)) {
            return refuse_range(in);
        }
    }
    return true;
}

// While checking, `script` has no slots.
static bool read_script(kwi_snapshot_parser *in, const kwi_bulletml_program *program,
                        kwi_bulletml_script *script) {
    if (!kwi_parse_members(in, KWI_MEMBERS(script_members), script) || !read_changes(in, script)) {
        return false;
    }
    const size_t size = program->slot_count * sizeof(double);
    const uint8_t *slots = kwi_reader_take(&in->reader, size);
    if (!slots) {
        return false;
    }
    if (in->apply) {
        memcpy(script->slots, slots, size);
        return true;
    }
    return (script->address < program->command_count && kwi_bulletml_is_in_range(script->wait) &&
            is_direction(script->last_direction) && are_in_range(&script->last_speed, 1) &&
            are_in_range(slots, program->slot_count)) ||
           refuse_range(in);
}

static bool check_actor(const kwi_snapshot_parser *in, const kwi_bulletml_kind *fired,
                        const kwi_bulletml_actor *actor, uint32_t steps) {
    const kw_world *world = in->world;
    if (actor->pattern >= KW_MAX_BULLETML_PATTERNS ||
        !world->bulletml->patterns[actor->pattern].program.commands) {
        return kwi_parser_refuse(in, "a BulletML script runs a pattern that is not defined");
    }
    const bool is_possible =
        fired
            ? kwi_id_is_bullet(actor->id) && kwi_bullet_kind(actor->id) == fired->kind->swarm->kind
            : kwi_parser_has_task(in, actor->id) &&
                  kwi_task_slot(actor->id) < (uint32_t)world->desc.task_capacity;
    if (!is_possible) {
        return kwi_parser_refuse(in, "a BulletML script runs on something that cannot have one");
    }
    return (steps > 0 && are_in_range(&actor->rank, 1) &&
            are_in_range(actor->motion, KWI_QUANTITY_COUNT) &&
            is_direction(actor->motion[KWI_QUANTITY_DIRECTION])) ||
           refuse_range(in);
}

// Reads an actor's scripts, and when loading gives the first of them.
static bool read_scripts(kwi_snapshot_parser *in, const kwi_bulletml_program *program,
                         uint32_t count, uint32_t *first) {
    kwi_bulletml *all = in->world->bulletml;
    uint32_t *link = first;
    kwi_bulletml_script checked;
    for (uint32_t i = 0; i < count; i++) {
        kwi_bulletml_script *script = &checked;
        if (in->apply) {
            *link = kwi_bulletml_take_script(all, program, 0);
            script = kwi_bulletml_script_at(all, *link);
            link = &script->next;
        }
        if (!read_script(in, program, script)) {
            return false;
        }
    }
    return true;
}

// Only a forged snapshot names a bullet that it does not hold, or one task twice.
static void load_actor(kw_world *world, kwi_bulletml_kind *fired, const kwi_bulletml_actor *read,
                       uint32_t first, uint32_t steps) {
    kwi_bulletml *all = world->bulletml;
    kwi_bulletml_actor *actor = &kwi_bulletml_script_at(all, first)->actor;
    if (!fired) {
        kw_bulletml_stop(world, kw_task_get(world, read->id));
        *actor = *read;
        kwi_bulletml_attach(all, first);
        return;
    }
    *actor = *read;
    if (kwi_bulletml_find_row(world, actor)) {
        kwi_bulletml_enlist(all, &fired->list, first, steps);
    } else {
        kwi_bulletml_free_scripts(all, first);
    }
}

static bool read_actor(kwi_snapshot_parser *in, void *context) {
    script_progress *progress = context;
    kwi_bulletml *all = in->world->bulletml;
    kwi_bulletml_actor actor = {.rank = 0};
    uint32_t steps = 1;
    if (!kwi_parse_members(in, KWI_MEMBERS(actor_members), &actor) ||
        (progress->fired && !kwi_reader_copy(&in->reader, &steps, sizeof steps)) ||
        (!in->apply && !check_actor(in, progress->fired, &actor, steps))) {
        return false;
    }
    const kwi_bulletml_program *program = &all->patterns[actor.pattern].program;
    const uint32_t count = progress->fired ? 1 : program->top_count;
    progress->script_count += count;
    if (progress->script_count > all->capacity) {
        return kwi_parser_refuse(in, "it has more BulletML scripts than `bulletml_capacity`");
    }
    uint32_t first = KWI_BULLETML_NONE;
    if (!read_scripts(in, program, count, &first)) {
        return false;
    }
    if (in->apply) {
        load_actor(in->world, progress->fired, &actor, first, steps);
    }
    return true;
}

bool kwi_parse_bulletml(kwi_snapshot_parser *in) {
    kwi_bulletml *all = in->world->bulletml;
    script_progress progress = {0};
    bool ok = !all || kwi_parse_list(in, read_actor, &progress);
    for (uint32_t i = 0; ok && all && i < all->kind_count; i++) {
        progress.fired = &all->kinds[i];
        ok = kwi_parse_list(in, read_actor, &progress);
    }
    return ok;
}
