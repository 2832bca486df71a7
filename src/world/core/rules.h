// A run follows numbered rules, so that play can be corrected while old replays keep playing.
// Each behaviour that later rules changed has one named test here, and docs/rules.md lists them.
// No other file compares the number of the rules.
#ifndef KOWAZA_WORLD_CORE_RULES_H
#define KOWAZA_WORLD_CORE_RULES_H

#include "world/core/state.h"

enum { KWI_RULES_1 = 1, KWI_RULES_2 = 2, KWI_NEWEST_RULES = KW_NEWEST_RULES };

// The game asked for rules 1, so it is a mistake for it to use what they lack. Any other game plays
// by them only from an old replay or snapshot, and then goes without.
static inline bool kwi_is_pinned_to_rules_1(const kw_world *world) {
    return world->desc.rules == KWI_RULES_1;
}

// Definitions, input and history

// Snapshots and replays are in format 2, which names its rules. Format 1 means rules 1.
static inline bool kwi_files_name_their_rules(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// A `volley_capacity` of 0 means `capacity`. Under rules 1 it meant at most 8,192.
static inline bool kwi_volleys_default_to_capacity(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// A task whose clock had a timed pause sees the presses and releases that it missed.
static inline bool kwi_clocks_keep_presses(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// The hash leaves out the music, and the members of tasks and volleys that only drawing reads.
static inline bool kwi_hash_leaves_out_appearance(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// A replay is checked against each definition of play by itself, rather than against the strict
// fingerprint, so it survives a patch that cannot change play.
static inline bool kwi_replays_depend_on_play_alone(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// `mask_from_sprite` follows the sheet that the game has defined, with its grid and colour key.
// Under rules 1 it cut up the image file of that name.
static inline bool kwi_masks_follow_sheets(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// Named scripts run, and snapshots have a section for them. Under rules 1 none starts.
static inline bool kwi_tasks_run_named_scripts(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// The camera can zoom. Format 1 has no place for that, so under rules 1 the zoom stays 1.
static inline bool kwi_camera_can_zoom(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// Swarms

// A bullet that is emitted at rest, or that steering stops, keeps its heading. Under rules 1 only
// braking by `thrust` kept it, and steering rounded differently.
static inline bool kwi_resting_bullets_keep_heading(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// A volley that follows a task has that task's position as its `target` from the moment that it is
// emitted. Under rules 1 that began with its first step.
static inline bool kwi_volleys_follow_at_once(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// Steering has `homing`. Format 1 has no place for that, so under rules 1 it is set to 0.
static inline bool kwi_bullets_can_home(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// A bullet is swept along its whole move. Under rules 1 a field's pull was left out.
static inline bool kwi_pulls_are_swept(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// A snapshot stores a style once for a row of volleys that share it.
static inline bool kwi_snapshots_share_styles(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// A snapshot stores the effects of tasks and volleys. Under rules 1, a restore clears them.
static inline bool kwi_snapshots_hold_effects(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// Contacts and queries

// Queries among many tasks use an index, which can miss a write through a pointer that the game has
// kept for long. Under rules 1 they went through every task.
static inline bool kwi_queries_use_an_index(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// A swept bullet looks for tasks around the middle of its move. Under rules 1 it looked a whole
// move around its end, and so could hit along the new heading that a `hit` callback had just given
// it.
static inline bool kwi_sweeps_search_from_midway(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// Bullets are tested against large terrain before any of their swarm's `hit` callbacks
// runs, and those that only meet a solid which does not listen end then. Under rules 1 each bullet
// was tested in its turn.
static inline bool kwi_bullets_look_up_grids(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// Motion

// A contact with a mask or tiles has the normal and depth of the place where they meet. Rules 1
// searched for a push that clears the whole grid.
static inline bool kwi_grid_contacts_are_local(const kw_world *world) {
    return world->rules >= KWI_RULES_2;
}

// Tasks slide and bounce alike in every direction, among solids that move during the step. Rules 1
// held the solids still, and keep their own code in motion/rules_1. That code knows neither walkers
// nor one-way tasks, and no game that has those was made with release 1.
static inline bool kwi_solids_move_during_step(const kw_world *world) {
    return world->rules >= KWI_RULES_2 || world->has_walking;
}

#endif
