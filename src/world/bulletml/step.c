// One step of all scripts: those of tasks, and then those of each kind's bullets, oldest first.
#include "world/bulletml/bulletml.h"

enum { OPERATIONS_IN_A_STEP = 10000000 };
enum { SCRIPTS_PER_GAP = 4 };   // a list is packed once it has more gaps than this allows
enum { SLEEPERS_AT_ONCE = 16 }; // a loop over this many compiles to a few vector instructions

// Moves each running change on by a frame. False when none was running.
KWI_INLINE bool advance_changes(kwi_bulletml_script *script, kwi_bulletml_actor *actor) {
    const uint32_t changing = script->changing;
    if (changing == 0) {
        return false;
    }
    for (uint32_t quantity = 0; quantity < KWI_QUANTITY_COUNT; quantity++) {
        if (changing >> quantity & 1) {
            kwi_bulletml_change *change = &script->changes[quantity];
            change->frames_left--;
            actor->motion[quantity] = change->goal - change->step * change->frames_left;
            script->changing ^= (uint8_t)((change->frames_left == 0) << quantity);
        }
    }
    if (changing >> KWI_QUANTITY_DIRECTION & 1) {
        double *direction = &actor->motion[KWI_QUANTITY_DIRECTION];
        *direction = kwi_bulletml_wrap(*direction);
        actor->knows_heading = false;
    }
    return true;
}

KWI_INLINE kw_vec2 velocity_of(kwi_bulletml_actor *actor, float scale) {
    const double *motion = actor->motion;
    if (!actor->knows_heading) {
        actor->heading = kwi_unit_vector(kwi_bulletml_radians(motion[KWI_QUANTITY_DIRECTION]));
        actor->knows_heading = true;
    }
    const double speed = motion[KWI_QUANTITY_SPEED];
    return kw_vec((float)(actor->heading.x * speed + motion[KWI_QUANTITY_ACCEL_X]) * scale,
                  (float)(actor->heading.y * speed + motion[KWI_QUANTITY_ACCEL_Y]) * scale);
}

KWI_INLINE bool is_at_end(const kwi_bulletml_pattern *pattern, const kwi_bulletml_script *script) {
    return pattern->program.commands[script->address].op == KWI_BULLETML_END;
}

// Runs a script's commands if they are due. False once it has nothing more to do.
KWI_INLINE bool run_commands(kwi_bulletml_turn *turn, kwi_bulletml_script *script) {
    if (script->wait > 1) {
        script->wait--;
        return true;
    }
    if (!is_at_end(turn->pattern, script)) {
        script->wait--;
        kwi_bulletml_interpret(turn, script);
        return script->wait > 0 || script->changing != 0 || !is_at_end(turn->pattern, script);
    }
    return script->changing != 0;
}

// False when the task's pattern is over.
static bool run_task(kw_world *world, kwi_bulletml_script *first, kw_task *task) {
    kwi_bulletml *all = world->bulletml;
    kwi_bulletml_actor *actor = &first->actor;
    kwi_bulletml_turn turn = {world, all, &all->patterns[actor->pattern], actor, .pos = task->pos};
    bool changed = false;
    bool goes_on = false;
    for (kwi_bulletml_script *script = first;; script = kwi_bulletml_script_at(all, script->next)) {
        changed |= advance_changes(script, actor);
        goes_on |= run_commands(&turn, script);
        if (script->next == KWI_BULLETML_NONE) {
            break;
        }
    }
    if (changed && !actor->stays) {
        task->vel = velocity_of(actor, turn.pattern->scale);
    }
    return goes_on && !turn.vanished;
}

static void run_tasks(kw_world *world) {
    kwi_bulletml *all = world->bulletml;
    kwi_bulletml_list *list = &all->tasks;
    for (uint32_t place = 0; place < list->count; place++) {
        if (list->scripts[place] == KWI_BULLETML_NONE) {
            continue;
        }
        kwi_bulletml_script *first = kwi_bulletml_script_at(all, list->scripts[place]);
        kwi_record *record = kwi_tasks_find(world->tasks, first->actor.id);
        const bool is_paused = record && kwi_kind_is_paused(world, kwi_kind_of(world, record));
        if (!is_paused && !(record && run_task(world, first, &record->task))) {
            kwi_bulletml_remove(all, list, place);
        }
    }
}

// The game or a field has changed a bullet's velocity, so its script goes on from the new one.
static void adopt_velocity(kwi_bulletml_actor *actor, kw_vec2 vel, float scale) {
    double *motion = actor->motion;
    const kw_vec2 own = kw_vec(vel.x / scale - (float)motion[KWI_QUANTITY_ACCEL_X],
                               vel.y / scale - (float)motion[KWI_QUANTITY_ACCEL_Y]);
    const float speed = kw_vec_length(own);
    actor->vel = vel;
    if (!kwi_bulletml_is_in_range(speed)) {
        return;
    }
    motion[KWI_QUANTITY_SPEED] = speed;
    if (speed > 0) {
        motion[KWI_QUANTITY_DIRECTION] = kwi_bulletml_direction_of(own);
        actor->knows_heading = false;
    }
}

// Returns the steps until the script must run again, or 0 when it is over.
KWI_INLINE uint32_t run_bullet(kw_world *world, kwi_swarm *swarm, kwi_bulletml_script *script) {
    kwi_bulletml *all = world->bulletml;
    kwi_bulletml_actor *actor = &script->actor;
    const kwi_bulletml_pattern *pattern = &all->patterns[actor->pattern];
    const uint32_t row = actor->row;
    const kw_vec2 vel = kwi_swarm_vel(swarm, row);
    if (vel.x != actor->vel.x || vel.y != actor->vel.y) {
        adopt_velocity(actor, vel, pattern->scale);
    }
    if (advance_changes(script, actor)) {
        actor->vel = velocity_of(actor, pattern->scale);
        if (actor->vel.x == 0 && actor->vel.y == 0) {
            actor->vel = kw_vec_scale(actor->heading, KWI_RESTING_SPEED);
        }
        swarm->columns.vx[row] = actor->vel.x;
        swarm->columns.vy[row] = actor->vel.y;
    }
    kwi_bulletml_turn turn = {world, all, pattern, actor, .pos = kwi_swarm_pos(swarm, row)};
    const bool goes_on = run_commands(&turn, script);
    if (turn.vanished) {
        kwi_swarm_kill_row(swarm, row);
        return 0;
    }
    if (script->changing == 0 && script->wait > 1) {
        // It sleeps through its wait, which the list counts in its place.
        const uint32_t steps = (uint32_t)script->wait;
        script->wait = 1;
        return steps;
    }
    return goes_on;
}

static void wake(kw_world *world, kwi_bulletml_kind *fired, uint32_t begin, uint32_t end) {
    kwi_bulletml *all = world->bulletml;
    kwi_bulletml_list *list = &fired->list;
    kwi_swarm *swarm = fired->kind->swarm;
    const uint32_t tick = list->tick;
    for (uint32_t place = begin; place < end; place++) {
        if (list->wakes[place] != tick || list->scripts[place] == KWI_BULLETML_NONE) {
            continue;
        }
        kwi_bulletml_script *script = kwi_bulletml_script_at(all, list->scripts[place]);
        const bool is_alive = kwi_bulletml_locate(world, swarm, &script->actor);
        const uint32_t steps = is_alive ? run_bullet(world, swarm, script) : 0;
        list->wakes[place] += steps;
        if (steps == 0) {
            kwi_bulletml_remove(all, list, place);
        }
    }
}

// Time stands still for a frozen bullet's script, so its waking is put off by this step.
static void delay_frozen(kw_world *world, kwi_bulletml_kind *fired) {
    kwi_bulletml_list *list = &fired->list;
    const kwi_swarm *swarm = fired->kind->swarm;
    for (uint32_t place = 0; place < list->count; place++) {
        if (list->scripts[place] == KWI_BULLETML_NONE) {
            continue;
        }
        kwi_bulletml_script *script = kwi_bulletml_script_at(world->bulletml, list->scripts[place]);
        if (kwi_bulletml_locate(world, swarm, &script->actor)) {
            list->wakes[place] += kwi_swarm_is_frozen(swarm, script->actor.row);
        } else {
            kwi_bulletml_remove(world->bulletml, list, place);
        }
    }
}

static void run_bullets(kw_world *world, kwi_bulletml_kind *fired) {
    kwi_bulletml_list *list = &fired->list;
    if (fired->kind->swarm->may_have_frozen) {
        delay_frozen(world, fired);
    }
    const uint32_t tick = ++list->tick;
    uint32_t place = 0;
    for (; place + SLEEPERS_AT_ONCE <= list->count; place += SLEEPERS_AT_ONCE) {
        const uint32_t *wakes = list->wakes + place;
        uint32_t due = 0;
        for (size_t i = 0; i < SLEEPERS_AT_ONCE; i++) {
            due += wakes[i] == tick;
        }
        if (due > 0) {
            wake(world, fired, place, place + SLEEPERS_AT_ONCE);
        }
    }
    wake(world, fired, place, list->count);
}

static void tidy(kwi_bulletml_list *list) {
    if (list->gaps > list->count / SCRIPTS_PER_GAP) {
        kwi_bulletml_close_gaps(list);
    }
}

void kwi_bulletml_run(kw_world *world) {
    kwi_bulletml *all = world->bulletml;
    if (all->in_use == 0) {
        return;
    }
    all->operations_left = OPERATIONS_IN_A_STEP;
    all->dropped_dead = false;
    all->target_groups = 0;
    all->target_count = 0;
    // A script from a forged snapshot can reach a call without passing its arguments.
    memset(all->arguments, 0, sizeof all->arguments);
    run_tasks(world);
    tidy(&all->tasks);
    for (uint32_t i = 0; i < all->kind_count; i++) {
        kwi_bulletml_kind *fired = &all->kinds[i];
        if (fired->list.count > 0 && !kwi_kind_is_paused(world, fired->kind)) {
            run_bullets(world, fired);
            tidy(&fired->list);
        }
    }
}
