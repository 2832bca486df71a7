// A step's changes to speed and heading.
//
// A bullet does not remember the speed or heading that an ease began with. On each frame it covers
// that share of the remaining way which keeps it on the curve.
#include "world/timeline/timeline.h"

#include <kowaza/selection.h>

typedef struct shares {
    float of_whole;
    float of_remainder;
} shares;

static shares shares_of_frame(const kw_timeline_step *step, uint32_t elapsed) {
    const float least_remainder = 1e-4F;
    const float duration = (float)kwi_step_duration(step);
    const float before = kw_ease_at(step->ease, (float)elapsed / duration);
    const float after = kw_ease_at(step->ease, (float)(elapsed + 1) / duration);
    const bool arrives = after == 1 || kw_abs(1 - before) < least_remainder;
    return (shares){after - before, arrives ? 1 : (after - before) / (1 - before)};
}

static void find_targets(const kw_world *world, uint32_t groups, kwi_aim *aim) {
    *aim = (kwi_aim){.groups = groups};
    kw_selection selection = kw_in_groups(groups);
    for (const kw_task *task; aim->count < 2 && (task = kw_next_task_const(world, &selection));) {
        if (!world->kinds[task->kind].desc.looks) {
            aim->pos = task->pos;
            aim->count++;
        }
    }
}

static void aim_at_nearest(kwi_timeline_run *run, uint32_t groups, kwi_turn turn, kwi_rows rows) {
    const kw_world *world = run->world;
    const kwi_swarm *swarm = run->swarm;
    if (run->aim.groups != groups) {
        find_targets(world, groups, &run->aim);
    }
    if (run->aim.count == 1) {
        const kwi_swarm_columns columns = kwi_columns_from(&swarm->columns, rows.begin);
        turn.point = run->aim.pos;
        world->kernels->turn_to(&columns, rows.end - rows.begin, &turn);
        return;
    }
    for (uint32_t row = rows.begin; run->aim.count > 1 && row < rows.end; row++) {
        if (kwi_bitset_has(swarm->alive, row) &&
            kw_locate(world, kw_nearest(world, kwi_swarm_pos(swarm, row), groups), &turn.point)) {
            const kwi_swarm_columns columns = kwi_columns_from(&swarm->columns, row);
            world->kernels->turn_to(&columns, 1, &turn);
        }
    }
}

static void change_heading(kwi_timeline_run *run, const kw_timeline_step *step, shares share,
                           kwi_rows rows) {
    const kwi_swarm_kernels *kernels = run->world->kernels;
    const kwi_swarm_columns columns = kwi_columns_from(&run->swarm->columns, rows.begin);
    const uint32_t count = rows.end - rows.begin;
    if (step->aim == 0 && step->angle.mode == KW_CHANGE_BY) {
        kernels->turn_by(&columns, count, kw_polar(1, step->angle.value * share.of_whole));
        return;
    }
    const kwi_turn turn = {.aims = step->aim != 0,
                           .rotation = kw_polar(1, step->angle.value),
                           .share = share.of_remainder};
    if (turn.aims) {
        aim_at_nearest(run, step->aim, turn, rows);
    } else {
        kernels->turn_to(&columns, count, &turn);
    }
}

void kwi_step_change_course(kwi_timeline_run *run, const kw_timeline_step *step, uint32_t elapsed,
                            kwi_rows rows) {
    const bool turns = step->aim != 0 || step->angle.mode != KW_CHANGE_NONE;
    if (!turns && step->speed.mode == KW_CHANGE_NONE) {
        return;
    }
    const shares share = shares_of_frame(step, elapsed);
    if (turns) {
        change_heading(run, step, share, rows);
    }
    if (step->speed.mode != KW_CHANGE_NONE) {
        const kwi_swarm_columns columns = kwi_columns_from(&run->swarm->columns, rows.begin);
        const bool sets = step->speed.mode == KW_CHANGE_TO;
        const float keep = sets ? 1 - share.of_remainder : 1;
        const float gain = step->speed.value * (sets ? share.of_remainder : share.of_whole);
        run->world->kernels->change_speed(&columns, rows.end - rows.begin, keep, gain);
    }
}
