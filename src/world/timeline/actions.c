// What a step does once, as it begins: it changes steering, emits, or ends the bullet.
#include "world/timeline/timeline.h"

#include <kowaza/selection.h>

// What the steps of one moment have decided for the bullets that take them.
typedef struct outcome {
    kw_steering steering;
    bool steers_anew;
    int32_t kind;
    bool vanishes;
} outcome;

static uint32_t first_living(const kwi_swarm *swarm, kwi_rows rows) {
    return kwi_bitset_find(swarm->alive, rows.begin, rows.end, true);
}

static void change_steering(const kwi_timeline_run *run, const kw_timeline_step *step,
                            kwi_rows rows, outcome *result) {
    if (step->steering) {
        // A definition cannot know a task's id, so the bullets go on following the same one.
        const kw_id followed = result->steering.follow;
        const kw_vec2 target = result->steering.target;
        result->steering = *step->steering;
        result->steering.follow = followed;
        result->steering.target = kw_id_is_null(followed) ? step->steering->target : target;
    }
    if (step->follow != 0) {
        const kw_vec2 pos = kwi_swarm_pos(run->swarm, first_living(run->swarm, rows));
        result->steering.follow = kw_nearest(run->world, pos, step->follow);
        if (!kw_locate(run->world, result->steering.follow, &result->steering.target)) {
            result->steering.homing = 0;
            result->steering.attraction = 0;
        }
    }
    result->steers_anew |= step->steering || step->follow != 0;
}

// The new bullets make their first move in this step, so it counts as their time 0, unless they
// have a step to take at that time. They take that in the next step, so no chain of emits can go on
// for ever.
static kwi_moment first_moment_of_offspring(const kw_world *world, const kw_emit_desc *desc) {
    kwi_moment first = kwi_first_moment(world, desc);
    const kwi_track *track = kwi_track_find(world, first.track);
    first.time = track && kwi_track_next_event(track, 0) > 0 ? 1 : 0;
    return first;
}

static void emit(const kwi_timeline_run *run, const kw_timeline_step *step, kwi_rows rows) {
    kw_world *world = run->world;
    kwi_destination to =
        kwi_destination_of_emit(world, &world->kinds[step->emit.kind], &step->emitted);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        if (kwi_bitset_has(run->swarm->alive, row)) {
            kwi_bullet_emit(world, run->swarm, row, step->emitted, !step->absolute, &to);
        }
    }
    kwi_destination_finish(world, &to, first_moment_of_offspring(world, &step->emitted));
}

static void begin_step(const kwi_timeline_run *run, const kw_timeline_step *step, kwi_rows rows,
                       outcome *result) {
    change_steering(run, step, rows, result);
    if (step->emit.is_set && kwi_may_come_from(run->world, run->swarm, step->emit.kind)) {
        emit(run, step, rows);
    }
    if (step->become.is_set && kwi_may_come_from(run->world, run->swarm, step->become.kind)) {
        result->kind = step->become.kind;
    }
    result->vanishes |= step->vanish;
}

static void move_to_new_volley(const kwi_timeline_run *run, const kwi_volley *volley, kwi_rows rows,
                               const outcome *result, kwi_moment next) {
    kw_world *world = run->world;
    kwi_destination to = {.kind = &world->kinds[result->kind],
                          .values = kwi_volley_inherited(world, run->swarm, volley, result->kind)};
    to.values.steering = result->steering;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        if (kwi_bitset_has(run->swarm->alive, row)) {
            kwi_bullet_copy(world, run->swarm, row, &to);
        }
    }
    kwi_destination_finish(world, &to, next);
    kwi_swarm_kill_rows(run->swarm, rows.begin, rows.end);
}

void kwi_rows_take_moment(kwi_timeline_run *run, kwi_volley *volley, kwi_rows rows, kwi_moment now,
                          bool apart) {
    kwi_swarm *swarm = run->swarm;
    if (first_living(swarm, rows) == rows.end) {
        return;
    }
    const kwi_track *track = kwi_track_find(run->world, now.track);
    outcome result = {.steering = kwi_volley_values(swarm, volley)->steering, .kind = swarm->kind};
    for (uint32_t i = 0; i < track->step_count; i++) {
        const uint32_t elapsed = kwi_step_elapsed(&track->steps[i], now.time);
        if (elapsed != KWI_NEVER) {
            kwi_step_change_course(run, track->steps[i].step, elapsed, rows);
        }
        if (elapsed == 0) {
            begin_step(run, track->steps[i].step, rows, &result);
        }
    }
    if (result.vanishes) {
        kwi_bullets_cancel(run->world, swarm, rows.begin, rows.end, NULL);
    } else if (apart || result.kind != swarm->kind) {
        move_to_new_volley(run, volley, rows, &result, (kwi_moment){now.track, now.time + 1});
    } else if (result.steers_anew) {
        kwi_volley_open(swarm, volley)->steering = result.steering;
    }
}
