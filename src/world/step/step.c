// One step, in its four parts. Most steps of a small game leave most parts with nothing to do, and
// calling each to find that out would be most of their cost. So this file asks first.
#include "world/step/step.h"
#include "base/cpu.h"
#include "world/bulletml/bulletml.h"
#include "world/contact/swarm_grids.h"
#include "world/core/profile.h"
#include "world/level/level.h"
#include "world/motion/motion.h"
#include "world/script/script.h"
#include "world/task/playhead.h"
#include "world/task/roster.h"
#include "world/timeline/timeline.h"

static void update_cull_boxes(kw_world *world) {
    const kw_vec2 camera = world->core.camera;
    const float zoom = kwi_camera_zoom(world);
    if (camera.x == world->culling_camera.x && camera.y == world->culling_camera.y &&
        zoom == world->culling_zoom) {
        return;
    }
    world->culling_camera = camera;
    world->culling_zoom = zoom;
    for (int32_t i = 0; i < world->kind_count; i++) {
        world->kinds[i].cull_box = kwi_cull_box(world, &world->kinds[i]);
    }
}

static void move_everything(kw_world *world) {
    update_cull_boxes(world);
    if (world->tasks->born_count > 0) {
        kwi_tasks_admit_born(world->tasks);
    }
    if (world->timelines) {
        kwi_profile_phase(world, KW_PHASE_BULLETS);
        kwi_timelines_run(world);
    }
    kwi_profile_phase(world, KW_PHASE_MOVE);
    if (world->field_count > 0) {
        kwi_fields_pull(world);
    }
    kwi_tasks_move(world);
    kwi_contacts_prepare(world);
    kwi_profile_phase(world, KW_PHASE_BULLETS);
    for (int32_t i = 0; i < world->swarm_count; i++) {
        kwi_swarm *swarm = world->swarms[i];
        const kwi_kind *kind = &world->kinds[swarm->kind];
        if (swarm->alive_count > 0 && !kwi_kind_is_paused(world, kind)) {
            kwi_profile_kind(world, swarm->kind);
            kwi_swarm_step(world, swarm, kwi_swarm_interest(world, kind));
        }
    }
}

static void deliver_contacts(kw_world *world) {
    kwi_profile_phase(world, KW_PHASE_CONTACTS);
    kwi_contact_cache_begin_step(world);
    if (world->contacts->member_count > 1) {
        kwi_contacts_deliver_tasks(world);
    }
    for (int32_t i = 0; i < world->swarm_count; i++) {
        kwi_swarm *swarm = world->swarms[i];
        if (swarm->stepped && (swarm->listed_count > 0 || kwi_contacts_may_have_grids(world))) {
            kwi_profile_kind(world, swarm->kind);
            kwi_contacts_deliver_swarm(world, swarm);
        }
    }
}

KWI_INLINE void settle(kw_world *world) {
    if (world->tasks->dying_count > 0 || world->tasks->born_count > 0) {
        kwi_tasks_settle(world);
    }
    world->running = NULL;
    if (kwi_scripts_have_frames(world)) {
        kwi_scripts_settle(world);
    }
    if (world->field_count > 0) {
        kwi_fields_settle(world);
    }
    for (int32_t i = 0; i < world->swarm_count; i++) {
        kwi_swarm_settle(world, world->swarms[i]);
    }
}

void kwi_world_settle(kw_world *world) {
    settle(world);
}

void kwi_world_settle_between_steps(kw_world *world) {
    const kwi_float_mode mode = kwi_callbacks_begin(world);
    kwi_world_settle(world);
    kwi_callbacks_end(world, mode);
}

static void change_level(kw_world *world) {
    if (kwi_levels_will_change(world)) {
        kwi_levels_change(world, kwi_world_settle);
    }
}

void kwi_world_run_start(kw_world *world) {
    const kwi_float_mode mode = kwi_callbacks_begin(world);
    if (world->desc.start) {
        world->desc.start(world);
    }
    kwi_world_settle(world);
    change_level(world);
    kwi_callbacks_end(world, mode);
}

void kw_world_step(kw_world *world, const kw_input *inputs) {
    const kwi_float_mode mode = kwi_callbacks_begin(world);
    kwi_profile_begin_step(world);
    world->cue_count = 0;
    if (world->roster->loan_count > 0) {
        kwi_loans_end(world);
    }
    settle(world); // what the game did between steps
    change_level(world);
    kwi_inputs_begin_step(world, inputs);
    kwi_clocks_begin_step(world);
    if (world->has_playheads) {
        kwi_playheads_advance(world);
    }

    kwi_profile_phase(world, KW_PHASE_UPDATE);
    kwi_scripts_begin_step(world);
    kwi_tasks_update(world);
    if (kwi_scripts_have_frames(world)) {
        kwi_scripts_run_forks(world);
    }
    kwi_profile_kind(world, KWI_NO_KIND);
    if (world->bulletml && world->bulletml->in_use > 0) {
        kwi_bulletml_run(world);
    }
    move_everything(world);
    if (world->bulletml && world->bulletml->has_fired) {
        kwi_profile_phase(world, KW_PHASE_UPDATE);
        kwi_bulletml_emit(world);
    }
    deliver_contacts(world);
    if (world->has_late) {
        kwi_profile_phase(world, KW_PHASE_LATE);
        kwi_tasks_run_late(world);
    }
    kwi_profile_phase(world, KW_PHASE_REMOVE);
    settle(world);

    kwi_clocks_end_step(world);
    world->core.frame++;
    kwi_profile_end_step(world);
    kwi_callbacks_end(world, mode);
}
