// One step of all scripts: those of tasks, and then those of each kind's bullets, oldest first.
#include "world/bulletml/changes.h"

enum { OPERATIONS_IN_A_STEP = 10000000 };
enum { SCRIPTS_PER_GAP = 4 }; // a list is packed once it has more gaps than this allows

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
        changed |= kwi_bulletml_advance_changes(script, actor, false);
        goes_on |= run_commands(&turn, script);
        if (script->next == KWI_BULLETML_NONE) {
            break;
        }
    }
    if (changed && !actor->stays) {
        task->vel = kwi_bulletml_velocity_of(actor, turn.pattern->scale);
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

// What a step of one kind's scripts reads again and again, where no store can alias it.
typedef struct bullet_pass {
    kw_world *world;
    kwi_swarm *swarm;
    const kwi_bulletml_pattern *patterns;
    float *vx, *vy;
} bullet_pass;

KWI_INLINE void steer_bullet(const bullet_pass *pass, kwi_bulletml_script *script, float scale) {
    kwi_bulletml_actor *actor = &script->actor;
    const uint32_t row = actor->row;
    const kw_vec2 found = kw_vec(pass->vx[row], pass->vy[row]);
    if (found.x != actor->vel.x || found.y != actor->vel.y) {
        adopt_velocity(actor, found, scale);
    }
    if (kwi_bulletml_advance_changes(script, actor, true)) {
        kw_vec2 vel = kwi_bulletml_velocity_of(actor, scale);
        if (vel.x == 0 && vel.y == 0) {
            vel = kw_vec_scale(actor->heading, KWI_RESTING_SPEED);
        }
        actor->vel = vel;
        pass->vx[row] = vel.x;
        pass->vy[row] = vel.y;
    }
}

// False once the script is over.
static bool run_bullet_commands(kw_world *world, kwi_swarm *swarm, kwi_bulletml_script *script) {
    kwi_bulletml *all = world->bulletml;
    kwi_bulletml_actor *actor = &script->actor;
    kwi_bulletml_turn turn = {world, all, &all->patterns[actor->pattern], actor,
                              .pos = kwi_swarm_pos(swarm, actor->row)};
    const bool goes_on = run_commands(&turn, script);
    if (turn.vanished) {
        kwi_swarm_kill_row(swarm, actor->row);
    }
    return goes_on && !turn.vanished;
}

// Returns the steps until the script must run again, or 0 when it is over.
KWI_INLINE uint32_t run_bullet(const bullet_pass *pass, kwi_bulletml_script *script) {
    const kwi_bulletml_pattern *pattern = &pass->patterns[script->actor.pattern];
    steer_bullet(pass, script, pattern->scale);
    if (script->wait > 1) {
        script->wait--;
    } else if (is_at_end(pattern, script)) {
        return script->changing != 0;
    } else if (!run_bullet_commands(pass->world, pass->swarm, script)) {
        return 0;
    }
    if (script->changing == 0 && script->wait > 1) {
        // It sleeps through its wait, which the list counts in its place.
        const uint32_t steps = (uint32_t)script->wait;
        script->wait = 1;
        return steps;
    }
    return 1;
}

// Runs the scripts at these places of a list, which are bits counted from `first`.
static void wake(const bullet_pass *pass, kwi_bulletml_list *list, uint32_t first, uint64_t due) {
    kwi_bulletml *all = pass->world->bulletml;
    kwi_bulletml_script *scripts = all->scripts;
    const uint32_t *indices = list->scripts + first;
    uint32_t *wakes = list->wakes + first;
    for (uint64_t rest = due; rest != 0; rest &= rest - 1) {
        const uint32_t index = indices[kwi_lowest_bit(rest)];
        if (index != KWI_BULLETML_NONE) {
            KWI_PREFETCH(&scripts[index].actor);
            KWI_PREFETCH(&scripts[index].address);
            KWI_PREFETCH(&scripts[index].changes[KWI_QUANTITY_SPEED]);
            KWI_PREFETCH(&scripts[index].changes[KWI_QUANTITY_ACCEL_Y]);
        }
    }
    for (uint64_t rest = due; rest != 0; rest &= rest - 1) {
        const uint32_t place = kwi_lowest_bit(rest);
        if (indices[place] == KWI_BULLETML_NONE) {
            continue;
        }
        kwi_bulletml_script *script = &scripts[indices[place]];
        const bool is_alive = kwi_bulletml_locate(pass->world, pass->swarm, &script->actor);
        const uint32_t steps = is_alive ? run_bullet(pass, script) : 0;
        wakes[place] += steps;
        if (steps == 0) {
            kwi_bulletml_remove(all, list, first + place);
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
    kwi_swarm *swarm = fired->kind->swarm;
    const bullet_pass pass = {world, swarm, world->bulletml->patterns, swarm->columns.vx,
                              swarm->columns.vy};
    list->tick++;
    for (uint32_t first = 0; first < list->count; first += KWI_WORD_BITS) {
        uint64_t due = 0;
        world->kernels->find_due(list->wakes + first, 1, list->tick, &due); // fills the whole word
        wake(&pass, list, first, due & kwi_bitset_span(first, list->count));
    }
}

static void tidy(kwi_bulletml_list *list) {
    if (list->gaps > list->count / SCRIPTS_PER_GAP) {
        kwi_bulletml_close_gaps(list);
    }
}

void kwi_bulletml_run(kw_world *world) {
    kwi_bulletml *all = world->bulletml;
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
