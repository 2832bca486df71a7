// A crowd's memory, and gathering its members from the tasks.
#include "world/core/profile.h"
#include "world/crowd/grid.h"

// The circle that stands for a shape: in the middle of its bounds, and as wide as their mean side.
static kwi_crowd_circle circle_of_shape(const kw_shape *shape) {
    if (shape->type == KW_SHAPE_CIRCLE) {
        return (kwi_crowd_circle){shape->offset, shape->as.circle.radius};
    }
    const kw_rect bounds = kw_shape_bounds(shape, kw_vec(0, 0));
    return (kwi_crowd_circle){{bounds.x + bounds.w / 2, bounds.y + bounds.h / 2},
                              (bounds.w + bounds.h) / 4};
}

bool kwi_crowd_create(kw_world *world) {
    uint32_t pushing_groups = 0;
    for (int32_t i = 0; i < world->kind_count; i++) {
        pushing_groups |= world->kinds[i].desc.pushed_by;
    }
    if (pushing_groups == 0) {
        return true;
    }
    const kw_allocator *allocator = world->desc.allocator;
    const uint32_t capacity = (uint32_t)world->desc.task_capacity;
    kwi_crowd *crowd = KW_NEW(allocator, kwi_crowd, 1);
    world->crowd = crowd;
    if (!crowd) {
        return false;
    }
    crowd->pushing_groups = pushing_groups;
    crowd->circles = KW_NEW(allocator, kwi_crowd_circle, (size_t)world->kind_count);
    crowd->members = KW_RESIZE(allocator, NULL, kwi_crowd_member, capacity);
    crowd->sorted = KW_RESIZE(allocator, NULL, kwi_crowd_member, capacity);
    crowd->keys = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    crowd->tables = KW_RESIZE(allocator, NULL, uint32_t, kwi_crowd_table_length(capacity));
    crowd->movers = KW_RESIZE(allocator, NULL, kwi_crowd_mover, capacity);
    for (int32_t i = 0; crowd->circles && i < world->kind_count; i++) {
        crowd->circles[i] = circle_of_shape(&world->kinds[i].desc.shape);
    }
    return crowd->circles && crowd->members && crowd->sorted && crowd->keys && crowd->tables &&
           crowd->movers;
}

void kwi_crowd_destroy(kw_world *world) {
    kwi_crowd *crowd = world->crowd;
    if (!crowd) {
        return;
    }
    void *const blocks[] = {crowd->circles, crowd->members, crowd->sorted, crowd->keys,
                            crowd->tables,  crowd->movers,  crowd};
    for (size_t i = 0; i < KW_COUNT(blocks); i++) {
        kw_free(world->desc.allocator, blocks[i]);
    }
    world->crowd = NULL;
}

// Where a circle that is off its task's position lies, once it is flipped and turned with the task.
static kw_vec2 turned_centre(const kwi_kind *kind, const kw_task *task, kw_vec2 centre) {
    const kw_shape point = kw_shape_offset(kw_point(), centre);
    const float angle = kind->desc.shape_turns ? task->angle : 0;
    return kw_shape_transform(&point, angle, (kw_flip)(task->flip & KW_FLIP_XY)).offset;
}

KWI_INLINE kwi_crowd_circle circle_of_task(const kw_world *world, const kwi_record *record,
                                           uint32_t slot) {
    const kw_task *task = &record->task;
    kwi_crowd_circle circle = record->flags & KWI_TASK_OWN_SHAPE
                                  ? circle_of_shape(&world->tasks->own_shapes[slot])
                                  : world->crowd->circles[task->kind];
    if (fabsf(circle.centre.x) + fabsf(circle.centre.y) > 0) {
        circle.centre = turned_centre(kwi_kind_of(world, record), task, circle.centre);
    }
    return circle;
}

// False for NaN too.
KWI_INLINE bool is_within_limits(kw_vec2 pos, kw_vec2 move, float radius) {
    const float magnitude =
        (fabsf(pos.x) + fabsf(pos.y)) + (fabsf(move.x) + fabsf(move.y)) + radius;
    return magnitude < KWI_CROWD_FARTHEST && radius >= KWI_CROWD_LEAST_RADIUS;
}

KWI_INLINE bool takes_part(const kwi_record *record, const kw_kind_desc *desc,
                           uint32_t pushing_groups) {
    return ((record->task.group & pushing_groups) | desc->pushed_by) != 0 && !desc->looks &&
           !desc->terrain && !(record->flags & (KWI_TASK_DEAD | KWI_TASK_ATTACHED));
}

static void gather_members(const kw_world *world, kwi_crowd *crowd) {
    const kwi_task_pool tasks = *world->tasks;
    const uint32_t pushing_groups = crowd->pushing_groups;
    kwi_crowd_member *members = crowd->members;
    kwi_crowd_mover *movers = crowd->movers;
    uint32_t count = 0;
    uint32_t mutual_groups = UINT32_MAX;
    for (uint32_t i = 0; i < tasks.order_count; i++) {
        KWI_PREFETCH(kwi_record_at(&tasks, tasks.order[i + KWI_TASK_LOOKAHEAD]));
        const uint32_t slot = tasks.order[i];
        const kwi_record *record = kwi_record_at(&tasks, slot);
        const kwi_kind *kind = kwi_kind_of(world, record);
        if (!takes_part(record, &kind->desc, pushing_groups)) {
            continue;
        }
        const bool is_paused = kwi_kind_is_paused(world, kind);
        const kwi_crowd_circle circle = circle_of_task(world, record, slot);
        const kw_vec2 goal =
            is_paused ? record->settled : kw_vec_add(record->task.pos, record->task.vel);
        const kw_vec2 move = kw_vec_sub(goal, record->settled);
        const kw_vec2 pos = kw_vec_add(goal, circle.centre);
        const uint32_t pushed_by = is_paused ? 0 : kind->desc.pushed_by;
        if (!is_within_limits(pos, move, circle.radius)) {
            movers[slot] = (kwi_crowd_mover){.radius = 0};
            continue;
        }
        movers[slot] =
            (kwi_crowd_mover){{0, 0}, move, circle.radius, record->task.group, pushed_by};
        members[count++] = (kwi_crowd_member){pos, circle.radius, slot};
        mutual_groups &= record->task.group & pushed_by;
    }
    crowd->count = count;
    crowd->all_mutual = mutual_groups != 0;
}

static void measure_members(kwi_crowd *crowd) {
    kwi_box box = kwi_box_nowhere();
    float smallest = FLT_MAX;
    float largest = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const kwi_crowd_member *member = &crowd->members[i];
        box = kwi_box_union(box, kwi_box_at(member->pos));
        smallest = kw_min(smallest, member->radius);
        largest = kw_max(largest, member->radius);
    }
    crowd->box = box;
    crowd->smallest_radius = smallest;
    crowd->largest_radius = largest;
}

const kwi_crowd_mover *kwi_crowd_find_pushes(kw_world *world) {
    kwi_crowd *crowd = world->crowd;
    if (!crowd) {
        return NULL;
    }
    kwi_profile_phase(world, KW_PHASE_PUSH);
    gather_members(world, crowd);
    if (crowd->count > 1) {
        measure_members(crowd);
        kwi_crowd_sort(crowd);
        kwi_crowd_find_pairs(crowd);
    }
    kwi_profile_phase(world, KW_PHASE_MOVE);
    return crowd->movers;
}
