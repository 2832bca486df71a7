// Moves one task among its solids. The geometry is in collide/slide and collide/walk.
#include "world/motion/solids.h"

_Static_assert((int)KWI_BLOCKED_BELOW == KW_BLOCKED_BELOW &&
                   (int)KWI_BLOCKED_ABOVE == KW_BLOCKED_ABOVE &&
                   (int)KWI_BLOCKED_LEFT == KW_BLOCKED_LEFT &&
                   (int)KWI_BLOCKED_RIGHT == KW_BLOCKED_RIGHT,
               "a motion's sides are a task's");
_Static_assert((int)KWI_MAX_SLIDE_LEGS <= KWI_MAX_LEGS, "a route holds every leg");

static void record_route(kwi_route *route, const kwi_motion *motion) {
    route->count = (uint32_t)motion->leg_count;
    route->rode = false;
    route->pushed_out = motion->pushed_out;
    for (int32_t i = 0; i < motion->leg_count; i++) {
        const kwi_slide_leg *leg = &motion->legs[i];
        route->legs[i] = (kwi_leg){.from = kwi_vec_narrow(leg->from),
                                   .delta = kwi_vec_narrow(leg->delta),
                                   .reached = (float)leg->reached,
                                   .start = (float)leg->start,
                                   .normal = kwi_vec_narrow(leg->normal)};
    }
}

// Tasks move one at a time, so only one of two that meet sees it happen. If the other one bounces
// off this task, it does so here.
static void bounce_others(const kw_world *world, const kw_task *task, const kwi_motion *motion) {
    for (int32_t i = 0; i < motion->leg_count; i++) {
        const kwi_slide_leg *leg = &motion->legs[i];
        kwi_solid_task *other = leg->solid ? kwi_solid_task_of(leg->solid) : NULL;
        if (!other || (other->stopped_by & task->group) == 0 ||
            kwi_kind_of(world, other->record)->desc.motion != KW_MOTION_BOUNCING) {
            continue;
        }
        kw_task *struck = &other->record->task;
        const kwi_vec normal = kwi_vec_negate(leg->normal);
        struck->vel = kwi_vec_narrow(kwi_reflect(kwi_vec_of(struck->vel), normal));
        other->bounced |= kwi_blocked_by(normal);
        struck->blocked |= other->bounced;
    }
}

static void walk(const kwi_kind *kind, const kwi_record *record, kwi_sweeper *sweeper,
                 kwi_motion *motion) {
    kwi_walker_state *state = kwi_task_walker(kind, record);
    const kwi_ground ground = kwi_walk(sweeper, motion, &kind->gait, state->drops != 0);
    *state = (kwi_walker_state){.ground.normal = kwi_vec_narrow(ground.normal)};
    if (ground.solid) {
        state->ground.task = kwi_solid_task_of(ground.solid)->record->task.id;
    }
}

void kwi_sweep_task(kw_world *world, const kwi_kind *kind, kwi_record *record) {
    kw_task *task = &record->task;
    const kwi_vec start = kwi_vec_of(record->settled);
    const kwi_vec vel = kwi_vec_of(task->vel);
    const kwi_vec move = kwi_wanted_move(record);
    kwi_motion motion;
    kwi_motion_init(&motion, start, move, vel);
    if (kwi_vec_is_finite(move)) {
        kw_shape copy;
        const kw_shape *shape = kwi_plain_shape(kind, record);
        if (!shape) {
            const kw_shape whole = kw_task_shape(world, task);
            copy = kwi_moving_shape(world, record, &whole);
            shape = &copy;
        }
        kwi_solid_search search = {world->solids, record, kind->desc.solids};
        kwi_sweeper sweeper;
        kwi_sweeper_init(&sweeper, shape, start, kwi_solids_find, &search);
        motion.bounces = kind->desc.motion == KW_MOTION_BOUNCING;
        motion.rides = !motion.bounces && (task->blocked & KW_BLOCKED_BELOW) != 0;
        if (kwi_kind_walks(kind)) {
            walk(kind, record, &sweeper, &motion);
        } else {
            kwi_slide(&sweeper, &motion);
        }
        task->pos = kwi_motion_rounded_pos(&motion);
        task->vel = kw_vec((float)motion.vel.x, (float)motion.vel.y);
    } else {
        task->pos = kw_vec_add(task->pos, task->vel);
    }
    task->blocked = (uint8_t)motion.blocked;
    if ((task->group & world->solid_groups) != 0) {
        bounce_others(world, task, &motion);
    }
    kwi_route *route = kwi_route_of(world, kind, task);
    if (route) {
        record_route(route, &motion);
    }
}
