// Aiming and firing. A BulletML bullet first moves in the step after the one that fires it, so
// shots wait in a queue while the swarms move, and then join each swarm as one volley.
#include "world/bulletml/bulletml.h"

#include "world/swarm/emit.h"

double kwi_bulletml_direction_of(kw_vec2 way) {
    if (way.x == 0 && way.y == 0) {
        return KWI_HALF_TURN_DEGREES;
    }
    // Dividing by the same rounded pi that kw_atan2 gives makes straight down exactly 180.
    return kwi_bulletml_wrap((double)kw_atan2(way.x, -way.y) / KW_PI * KWI_HALF_TURN_DEGREES);
}

// Thousands of bullets may aim in one step, so the tasks are gone through once for them all.
static void gather_targets(kw_world *world, uint32_t groups) {
    kwi_bulletml *all = world->bulletml;
    kw_selection selection = kw_in_groups(groups);
    all->target_groups = groups;
    all->target_count = 0;
    for (const kw_task *task; (task = kw_next_task_const(world, &selection));) {
        if (!world->kinds[task->kind].desc.looks) {
            all->targets[all->target_count++] = task->pos;
        }
    }
}

double kwi_bulletml_aim(kwi_bulletml_turn *turn) {
    if (turn->knows_aim) {
        return turn->aim;
    }
    const kwi_bulletml *all = turn->all;
    if (all->target_groups != turn->pattern->target) {
        gather_targets(turn->world, turn->pattern->target);
    }
    kw_vec2 shortest = {0, 0};
    float least_squared = FLT_MAX;
    for (uint32_t i = 0; i < all->target_count; i++) {
        const kw_vec2 way = kw_vec_sub(all->targets[i], turn->pos);
        if (kw_vec_dot(way, way) < least_squared) {
            least_squared = kw_vec_dot(way, way);
            shortest = way;
        }
    }
    turn->knows_aim = true;
    turn->aim = kwi_bulletml_direction_of(shortest);
    return turn->aim;
}

// While scripts run, one that ends is freed at once, so looking for the dead once a step is enough.
static bool has_room_for_script(const kwi_bulletml_turn *turn) {
    kwi_bulletml *all = turn->all;
    if (all->in_use == all->capacity && !all->dropped_dead) {
        kwi_bulletml_drop_dead(turn->world);
        all->dropped_dead = true;
    }
    return all->in_use < all->capacity;
}

static uint32_t start_script(const kwi_bulletml_turn *turn, const kwi_bulletml_script *maker,
                             const kwi_bulletml_command *fire) {
    const uint32_t index =
        kwi_bulletml_take_script(turn->all, &turn->pattern->program, fire->target);
    kwi_bulletml_script *script = kwi_bulletml_script_at(turn->all, index);
    script->actor.rank = turn->actor->rank;
    script->actor.pattern = turn->actor->pattern;
    script->actor.motion[KWI_QUANTITY_DIRECTION] = maker->last_direction;
    script->actor.motion[KWI_QUANTITY_SPEED] = maker->last_speed;
    for (uint32_t i = 0; i < fire->count; i++) {
        script->slots[fire->slot + i] = maker->slots[fire->parameters + i];
    }
    return index;
}

void kwi_bulletml_fire(const kwi_bulletml_turn *turn, const kwi_bulletml_script *script,
                       const kwi_bulletml_command *fire) {
    kwi_bulletml *all = turn->all;
    const uint16_t kind = turn->pattern->kinds[fire - turn->pattern->program.commands];
    kwi_bulletml_kind *fired = &all->kinds[all->kind_places[kind] - 1];
    if (fired->kind->swarm->claimed + fired->pending_count >=
        (uint32_t)fired->kind->desc.capacity) {
        fired->kind->stats.refused++;
        return;
    }
    const bool has_script = fire->target != KWI_BULLETML_NONE;
    if (has_script && !has_room_for_script(turn)) {
        all->stats.refused++;
        return;
    }
    all->has_fired = true;
    fired->pending[fired->pending_count++] = (kwi_bulletml_pending){
        .pos = turn->pos,
        .direction = (float)script->last_direction,
        .speed = (float)script->last_speed,
        .script = has_script ? start_script(turn, script, fire) : KWI_BULLETML_NONE,
        .pattern = turn->actor->pattern,
        .label = fire->label};
}

// Fills in the rows after the swarm's last, as one volley of the pending shots.
static void launch(const kw_world *world, const kwi_bulletml_kind *fired, uint32_t first_row) {
    const kwi_swarm_columns rows = kwi_columns_from(&fired->kind->swarm->columns, first_row);
    for (uint32_t i = 0; i < fired->pending_count; i++) {
        const kwi_bulletml_pending *shot = &fired->pending[i];
        rows.x[i] = shot->pos.x;
        rows.y[i] = shot->pos.y;
        rows.tags[i] = i;
        // The kernel takes each bullet's angle in `vx` and its speed in `vy`.
        rows.vx[i] = (float)kwi_bulletml_radians(shot->direction);
        rows.vy[i] = shot->speed * world->bulletml->patterns[shot->pattern].scale;
    }
    uint32_t *values = fired->kind->swarm->values;
    if (values) {
        memset(values + first_row, 0, fired->pending_count * sizeof *values);
    }
    const kwi_launch at_rest = {0, {0, 0}, KWI_RESTING_SPEED};
    world->kernels->launch(&rows, fired->pending_count, &at_rest);
}

static void emit_kind(kw_world *world, kwi_bulletml_kind *fired) {
    kwi_bulletml *all = world->bulletml;
    kwi_swarm *swarm = fired->kind->swarm;
    const uint32_t first_row = swarm->rows;
    const uint32_t wanted = fired->pending_count;
    fired->first_serial = swarm->serial;
    kwi_destination to = kwi_destination_of_emit(world, fired->kind, &(kw_emit_desc){0});
    fired->pending_count = kwi_destination_claim(world, &to, wanted);
    if (fired->pending_count > 0) {
        launch(world, fired, first_row);
        kwi_volley_take_rows(swarm, to.volley, fired->pending_count);
    }
    for (uint32_t i = 0; i < wanted; i++) {
        const uint32_t script = fired->pending[i].script;
        if (i >= fired->pending_count) {
            kwi_bulletml_free_scripts(all, script);
        } else if (script != KWI_BULLETML_NONE) {
            kwi_bulletml_actor *actor = &kwi_bulletml_script_at(all, script)->actor;
            actor->id = kwi_bullet_id(swarm->kind, fired->first_serial + i);
            actor->vel = kwi_swarm_vel(swarm, first_row + i);
            actor->row = first_row + i;
            actor->packings = swarm->packings;
            kwi_bulletml_enlist(all, &fired->list, script, 1);
        }
    }
}

static void tell_game(kw_world *world, const kwi_bulletml_kind *fired) {
    for (uint32_t i = 0; i < fired->pending_count; i++) {
        const kwi_bulletml_pending *pending = &fired->pending[i];
        const kwi_bulletml_pattern *pattern = &world->bulletml->patterns[pending->pattern];
        if (pattern->fired) {
            const kw_id id = kwi_bullet_id(fired->kind->swarm->kind, fired->first_serial + i);
            pattern->fired(world, &(kw_bulletml_shot){id, pending->label, pending->pos,
                                                      pending->direction, pending->speed});
        }
    }
}

void kwi_bulletml_emit(kw_world *world) {
    kwi_bulletml *all = world->bulletml;
    for (uint32_t i = 0; i < all->kind_count; i++) {
        if (all->kinds[i].pending_count > 0) {
            emit_kind(world, &all->kinds[i]);
        }
    }
    // The game hears last, so that whatever it does finds every shot in its swarm.
    for (uint32_t i = 0; i < all->kind_count; i++) {
        if (all->has_callbacks) {
            tell_game(world, &all->kinds[i]);
        }
        all->kinds[i].pending_count = 0;
    }
    all->has_fired = false;
}
