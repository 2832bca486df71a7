// The tasks that are solids in this step, for the tasks that bounce, slide or walk among them.
#ifndef KOWAZA_WORLD_MOTION_SOLIDS_H
#define KOWAZA_WORLD_MOTION_SOLIDS_H

#include "collide/slide/cells.h"
#include "collide/slide/slide.h"
#include "world/motion/motion.h"

// Up to this many solids are searched one by one, with no index.
enum { KWI_FEW_SOLIDS = 12 };

typedef struct kwi_solid_task {
    kwi_solid solid; // first, so that a pointer to it is also one to the whole
    kwi_record *record;
    uint32_t stopped_by; // the groups that are its own solids
    bool is_waiting;     // it has yet to move in this step
    bool is_fast;        // it has moved straight, and by more than half its size
    uint8_t bounced;     // kw_blocked bits from tasks that ran into it while it was waiting
    bool is_still;       // it did not move, and had no move to wait for
    bool is_fixed;       // it is still, and has cells
    bool may_carry;      // it moves by no more than `longest_carry`
    kwi_bounds bounds;   // over its move, as far as that is known by now
    kwi_cells cells;
} kwi_solid_task;

// What coasting needs to know of a kind's shape. All is measured from a task's position.
typedef struct kwi_footprint {
    kwi_bounds room; // a little more than its bounds
    kwi_vec sole;    // the middle of their bottom
    float reach;     // the farthest that they go on either axis
    uint32_t flips;  // the kw_flip bits that would change them
    bool may_coast;
    bool may_stand; // the shape does touch a level floor with `sole`
} kwi_footprint;

typedef struct kwi_solids {
    // One of each for every solid, in running order.
    kwi_solid_task *tasks;
    kw_shape *shapes; // of those whose shape is not their kind's as it stands
    kw_rect *bounds;  // over the whole move
    uint32_t *groups;
    uint32_t count;
    uint32_t old_count; // when they were last listed

    // Among few solids, the ground is the widest that has cells and stands still.
    const kwi_solid_task *ground;
    uint32_t ground_groups; // 0 if there is none
    uint32_t others[KWI_FEW_SOLIDS];
    uint32_t other_count;

    kw_broad *index;
    uint32_t indexed_count; // 0 when the index does not hold today's bounds and groups
    float drift;            // no solid has left its bounds by more than this
    float longest_carry;    // the longest move on either axis, of the solids that are not fast
    uint32_t *candidates;
    kw_pair *pairs;            // of a batch of movers and the solids near them
    kwi_footprint *footprints; // by kind

    uint32_t waiting_groups; // of the solids that bounce, slide or walk themselves
    uint32_t *places;        // by slot, for those solids: the index in `tasks`
    uint8_t *passes;         // by slot: in which pass a deferred task moves
} kwi_solids;

// A task that is looking for its solids: the context of kwi_solids_find.
typedef struct kwi_solid_search {
    kwi_solids *solids;
    const kwi_record *record;
    uint32_t groups;
} kwi_solid_search;

// Lists the solids, once every task that is not deferred has moved.
void kwi_solids_collect(kw_world *world);

// Notes that a solid which was waiting has moved.
void kwi_solids_follow(kw_world *world, kwi_solid_task *task, bool went_straight);

// A kwi_solid_finder.
void kwi_solids_find(void *context, kwi_sweeper *sweeper, kwi_bounds area);

static inline kwi_solid_task *kwi_solid_task_of(const kwi_solid *solid) {
    return (kwi_solid_task *)solid;
}

// The shape of a task without a copy, when that is its kind's as it stands. Otherwise NULL.
static inline const kw_shape *kwi_plain_shape(const kwi_kind *kind, const kwi_record *record) {
    const kw_shape *shape = &kind->desc.shape;
    const bool is_symmetric = shape->type <= KW_SHAPE_CIRCLE && shape->offset.x == 0 &&
                              (shape->offset.y == 0 || record->task.flip == KW_FLIP_X);
    const bool is_changed = (record->flags & KWI_TASK_OWN_SHAPE) || kind->desc.trail > 0 ||
                            kind->masks.frames > 0 || kind->shape_slice ||
                            (kind->desc.shape_turns && record->task.angle != 0) ||
                            (!is_symmetric && record->task.flip != KW_FLIP_NONE);
    return is_changed ? NULL : shape;
}

// What the game or a field added to `pos` is part of the move too.
static inline kwi_vec kwi_wanted_move(const kwi_record *record) {
    const kwi_vec added = kwi_vec_sub(kwi_vec_of(record->task.pos), kwi_vec_of(record->settled));
    return kwi_vec_add(added, kwi_vec_of(record->task.vel));
}

// NULL for a task for which no contact will be sought.
static inline kwi_route *kwi_route_of(const kw_world *world, const kwi_kind *kind,
                                      const kw_task *task) {
    const bool may_touch = (task->group & world->contacts->routed_groups) != 0 || kind->desc.hit;
    return may_touch ? &world->contacts->routes[kwi_task_slot(task->id)] : NULL;
}

// Moves one task that bounces, slides or walks, and records its route.
void kwi_sweep_task(kw_world *world, const kwi_kind *kind, kwi_record *record);

#endif
