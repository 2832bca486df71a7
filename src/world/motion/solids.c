#include "world/motion/solids.h"

#include "world/motion/coast.h"

static bool any_kind_resolves(const kw_world *world) {
    for (int32_t i = 0; i < world->kind_count; i++) {
        if (kwi_motion_resolves(world->kinds[i].desc.motion)) {
            return true;
        }
    }
    return false;
}

bool kwi_solids_create(kw_world *world) {
    if (!any_kind_resolves(world)) {
        return true;
    }
    const kw_allocator *allocator = world->desc.allocator;
    const uint32_t capacity = (uint32_t)world->desc.task_capacity;
    kwi_solids *solids = KW_NEW(allocator, kwi_solids, 1);
    world->solids = solids;
    if (!solids) {
        return false;
    }
    solids->tasks = KW_RESIZE(allocator, NULL, kwi_solid_task, capacity);
    solids->shapes = KW_RESIZE(allocator, NULL, kw_shape, capacity);
    solids->bounds = KW_RESIZE(allocator, NULL, kw_rect, capacity);
    solids->groups = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    solids->candidates = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    solids->pairs = KW_RESIZE(allocator, NULL, kw_pair, capacity);
    solids->places = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    solids->passes = KW_RESIZE(allocator, NULL, uint8_t, world->tasks->capacity);
    solids->index = kw_broad_create(&(kw_broad_desc){capacity, allocator}, NULL);
    solids->footprints = KW_RESIZE(allocator, NULL, kwi_footprint, (size_t)world->kind_count);
    for (int32_t i = 0; solids->footprints && i < world->kind_count; i++) {
        solids->footprints[i] = kwi_footprint_of(&world->kinds[i]);
    }
    return solids->footprints && solids->pairs && solids->tasks && solids->shapes &&
           solids->bounds && solids->groups && solids->candidates && solids->places &&
           solids->passes && solids->index;
}

void kwi_solids_destroy(kw_world *world) {
    kwi_solids *solids = world->solids;
    if (!solids) {
        return;
    }
    kw_broad_destroy(solids->index);
    void *const blocks[] = {solids->tasks,      solids->shapes, solids->bounds, solids->groups,
                            solids->candidates, solids->places, solids->passes, solids->footprints,
                            solids->pairs,      solids};
    for (size_t i = 0; i < KW_COUNT(blocks); i++) {
        kw_free(world->desc.allocator, blocks[i]);
    }
    world->solids = NULL;
}

static kw_rect bounds_of_move(const kwi_solid *solid) {
    const kw_rect start = kw_shape_bounds(solid->shape, kwi_vec_narrow(solid->pos));
    if (kwi_vec_is_zero(solid->move)) {
        return start;
    }
    const kw_vec2 move = kwi_vec_narrow(solid->move);
    const kwi_box box = kwi_box_of_rect(start);
    return kwi_box_to_rect(kwi_box_union(box, (kwi_box){box.left + move.x, box.top + move.y,
                                                        box.right + move.x, box.bottom + move.y}));
}

// Every task that coasts looks for solids as far as a floor could carry it. One fast solid must not
// make them all look far, so its riders are swept.
static void note_carry(kwi_solids *solids, kwi_solid_task *task) {
    const double fast = 8; // pixels a frame
    const double length = kwi_most(fabs(task->solid.move.x), fabs(task->solid.move.y));
    task->may_carry = length <= fast;
    solids->longest_carry = kw_max(solids->longest_carry, task->may_carry ? (float)length : 0);
}

// Where a solid is and how it moved, as its record says now. A solid that waits stands still.
// Returns the bounds of its move.
static kw_rect place_solid(kw_world *world, kwi_solid_task *task) {
    kwi_solids *solids = world->solids;
    const kwi_record *record = task->record;
    const kwi_kind *kind = kwi_kind_of(world, record);
    kwi_solid *solid = &task->solid;
    solid->shape = kwi_plain_shape(kind, record);
    if (!solid->shape) {
        kw_shape *copy = &solids->shapes[task - solids->tasks];
        *copy = kw_task_shape(world, &record->task);
        solid->shape = copy;
    }
    // A trail already covers the way that its head came, and the rest of it does not move.
    const bool is_trail = solid->shape->type == KW_SHAPE_PATH && kind->desc.trail > 1;
    const kwi_vec previous = kwi_vec_of(record->previous);
    const bool moved = !task->is_waiting && !is_trail && kwi_vec_is_finite(previous);
    solid->pos = moved ? previous : kwi_vec_of(record->settled);
    solid->move = kwi_vec_sub(kwi_vec_of(record->settled), solid->pos);
    solid->one_way = kind->desc.one_way;
    solid->firm = kind->desc.terrain ||
                  (kwi_vec_is_zero(solid->move) && !(record->flags & KWI_TASK_DEFERRED));
    kwi_cells_of_solid(&task->cells, solid);
    note_carry(solids, task);
    const kw_rect rect = bounds_of_move(solid);
    task->bounds = (kwi_bounds){{rect.x, rect.y}, {rect.x + rect.w, rect.y + rect.h}};
    return rect;
}

// A solid that waits is indexed with room for the move that it means to make, in any direction.
static kw_rect with_room_to_move(kw_rect bounds, const kwi_record *record) {
    const float longest = 1e6F; // keeps the bounds finite
    const kw_vec2 move =
        kw_vec_add(kw_vec_sub(record->task.pos, record->settled), record->task.vel);
    const float reach = kw_abs(move.x) + kw_abs(move.y);
    return kwi_box_to_rect(kwi_box_grow(kwi_box_of_rect(bounds), reach < longest ? reach : 0));
}

// Whether a place in the list, as the last step left it, is still right for a task. That spares a
// level of many walls most of the work of listing them.
static bool is_unchanged(const kwi_solids *solids, uint32_t place, const kwi_kind *kind,
                         const kwi_record *record) {
    const kwi_solid_task *task = &solids->tasks[place];
    const kwi_solid *solid = &task->solid;
    const kw_vec2 pos = record->settled;
    return place < solids->old_count && task->record == record && task->is_still &&
           kwi_is_simple(&kind->desc.shape) && !(record->flags & KWI_TASK_DEFERRED) &&
           solids->groups[place] == record->task.group && solid->pos.x == pos.x &&
           solid->pos.y == pos.y && record->previous.x == pos.x && record->previous.y == pos.y &&
           solid->shape == kwi_plain_shape(kind, record);
}

static void add_solid(kw_world *world, const kwi_kind *kind, kwi_record *record) {
    kwi_solids *solids = world->solids;
    const uint32_t place = solids->count;
    kwi_solid_task *task = &solids->tasks[place];
    solids->count++;
    if (is_unchanged(solids, place, kind, record)) {
        return;
    }
    task->record = record;
    task->is_waiting = (record->flags & KWI_TASK_DEFERRED) != 0;
    task->stopped_by =
        task->is_waiting && !(record->flags & KWI_TASK_ATTACHED) ? kind->desc.solids : 0;
    task->is_fast = false;
    task->bounced = 0;
    kw_rect bounds = place_solid(world, task);
    task->is_still = !task->is_waiting && kwi_vec_is_zero(task->solid.move);
    task->is_fixed = task->is_still && kwi_cells_exist(&task->cells);
    if (task->is_waiting) {
        bounds = with_room_to_move(bounds, record);
        solids->waiting_groups |= record->task.group;
        solids->places[kwi_task_slot(record->task.id)] = place;
    }
    const bool is_finite = kwi_vec_is_finite(kwi_vec_of(record->settled)) &&
                           isfinite(bounds.x + bounds.w) && isfinite(bounds.y + bounds.h);
    const uint32_t group = is_finite ? record->task.group : 0;
    bounds = is_finite ? bounds : (kw_rect){0, 0, 0, 0};
    const kw_rect *old = &solids->bounds[place];
    if (place >= solids->indexed_count || solids->groups[place] != group || old->x != bounds.x ||
        old->y != bounds.y || old->w != bounds.w || old->h != bounds.h) {
        solids->indexed_count = 0;
    }
    solids->bounds[place] = bounds;
    solids->groups[place] = group;
}

void kwi_solids_collect(kw_world *world) {
    const kwi_task_pool *tasks = world->tasks;
    kwi_solids *solids = world->solids;
    solids->old_count = solids->count;
    solids->count = 0;
    solids->drift = 0;
    solids->longest_carry = 0;
    solids->waiting_groups = 0;
    for (uint32_t i = 0; i < tasks->order_count; i++) {
        kwi_record *record = kwi_record_at(tasks, tasks->order[i]);
        if ((record->task.group & world->solid_groups) != 0 && !kwi_record_is_dead(record) &&
            !kwi_kind_of(world, record)->desc.looks) {
            add_solid(world, kwi_kind_of(world, record), record);
        }
    }
    if (solids->count <= KWI_FEW_SOLIDS) {
        kwi_solids_choose_ground(solids);
    }
    // Solids that have all stood still keep the index of the step before.
    if (solids->count > KWI_FEW_SOLIDS && solids->indexed_count != solids->count) {
        const kw_bodies_desc bodies = {
            .count = solids->count, .bounds = solids->bounds, .groups = solids->groups};
        kw_broad_build(solids->index, &bodies, NULL); // cannot fail: they fit, and are finite
        solids->indexed_count = solids->count;
    }
}

void kwi_solids_follow(kw_world *world, kwi_solid_task *task, bool went_straight) {
    const float largest_drift = 0x1p64F; // keeps the queries of the others finite
    kwi_solids *solids = world->solids;
    if (!kwi_vec_is_finite(kwi_vec_of(task->record->settled))) {
        return;
    }
    task->is_waiting = false;
    const kw_rect swept = place_solid(world, task);
    const kwi_vec move = task->solid.move;
    // Its bounds are as wide as its own width and its move together.
    task->is_fast = went_straight && (3 * fabs(move.x) > swept.w || 3 * fabs(move.y) > swept.h);
    const kwi_box now = kwi_box_of_rect(swept);
    const kwi_box indexed = kwi_box_of_rect(solids->bounds[task - solids->tasks]);
    const float drift = kw_max(kw_max(indexed.left - now.left, now.right - indexed.right),
                               kw_max(indexed.top - now.top, now.bottom - indexed.bottom));
    solids->drift = kw_max(solids->drift, kw_min(drift, largest_drift));
}

// Two tasks that are each other's solids move one after the other, and neither pushes the other.
// The first has already kept clear of the second, which now keeps clear of where the first ended.
static inline void offer(const kwi_solid_search *search, kwi_sweeper *sweeper, uint32_t place) {
    const kwi_solid_task *task = &search->solids->tasks[place];
    const kwi_record *mover = search->record;
    if (task->record == mover || kwi_record_is_dead(task->record)) {
        return;
    }
    const bool is_mutual = (task->stopped_by & mover->task.group) != 0;
    kwi_sweeper_add(sweeper, &task->solid, is_mutual ? KWI_SOLID_PARKED : KWI_SOLID_MOVING);
    if (is_mutual && task->is_fast) {
        kwi_sweeper_add(sweeper, &task->solid, KWI_SOLID_PASSING);
    }
}

void kwi_solids_find(void *context, kwi_sweeper *sweeper, kwi_bounds area) {
    const kwi_solid_search *search = context;
    const kwi_solids *solids = search->solids;
    const kwi_bounds wide = kwi_bounds_grow(area, solids->drift);
    if (solids->count <= KWI_FEW_SOLIDS) {
        for (uint32_t i = 0; i < solids->count; i++) {
            const kw_rect rect = solids->bounds[i];
            const kwi_bounds bounds = {{rect.x, rect.y}, {rect.x + rect.w, rect.y + rect.h}};
            if ((solids->groups[i] & search->groups) != 0 && kwi_bounds_touch(bounds, wide)) {
                offer(search, sweeper, i);
            }
        }
        return;
    }
    const double farthest = FLT_MAX / 8; // the width of the query must be finite too
    const kwi_box box = {
        (float)kwi_most(wide.low.x, -farthest), (float)kwi_most(wide.low.y, -farthest),
        (float)kwi_least(wide.high.x, farthest), (float)kwi_least(wide.high.y, farthest)};
    const uint32_t count = kw_broad_query_rect(solids->index, kwi_box_to_rect(box), search->groups,
                                               solids->candidates, solids->count);
    for (uint32_t i = 0; i < count; i++) {
        offer(search, sweeper, solids->candidates[i]);
    }
}
