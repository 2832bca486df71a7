// A crowd's memory, and gathering its members from the tasks.
#include "world/crowd/grid.h"

#include <math.h>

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
    crowd->sorted = KW_NEW(allocator, kwi_crowd_member, capacity + KWI_CROWD_LANES);
    crowd->keys = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    crowd->tables = KW_RESIZE(allocator, NULL, uint32_t, kwi_crowd_table_length(capacity));
    crowd->pushes = KW_RESIZE(allocator, NULL, kw_vec2, capacity);
    for (int32_t i = 0; crowd->circles && i < world->kind_count; i++) {
        crowd->circles[i] = circle_of_shape(&world->kinds[i].desc.shape);
    }
    return crowd->circles && crowd->members && crowd->sorted && crowd->keys && crowd->tables &&
           crowd->pushes;
}

void kwi_crowd_destroy(kw_world *world) {
    kwi_crowd *crowd = world->crowd;
    if (!crowd) {
        return;
    }
    void *const blocks[] = {crowd->circles, crowd->members, crowd->sorted, crowd->keys,
                            crowd->tables,  crowd->pushes,  crowd};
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

KWI_INLINE kwi_crowd_member member_of(const kw_world *world, const kwi_record *record,
                                      uint32_t slot) {
    const kw_task *task = &record->task;
    const kwi_kind *kind = kwi_kind_of(world, record);
    const kwi_crowd_circle circle = record->flags & KWI_TASK_OWN_SHAPE
                                        ? circle_of_shape(&world->tasks->own_shapes[slot])
                                        : world->crowd->circles[task->kind];
    kwi_crowd_member member = {
        .pos = record->settled, .radius = circle.radius, .group = task->group, .slot = slot};
    if (!kwi_kind_is_paused(world, kind)) {
        member.pos = kw_vec_add(task->pos, task->vel);
        member.move = kw_vec_sub(member.pos, record->settled);
        member.pushed_by = kind->desc.pushed_by;
    }
    if (circle.centre.x != 0 || circle.centre.y != 0) {
        member.pos = kw_vec_add(member.pos, turned_centre(kind, task, circle.centre));
    }
    return member;
}

// False for NaN too.
KWI_INLINE bool is_within_limits(const kwi_crowd_member *member) {
    const float magnitude = (fabsf(member->pos.x) + fabsf(member->pos.y)) +
                            (fabsf(member->move.x) + fabsf(member->move.y)) + member->radius;
    return magnitude < KWI_CROWD_FARTHEST && member->radius >= KWI_CROWD_LEAST_RADIUS;
}

static void gather_members(const kw_world *world, kwi_crowd *crowd) {
    const kwi_task_pool tasks = *world->tasks;
    const uint32_t pushing_groups = crowd->pushing_groups;
    kwi_crowd_member *members = crowd->members;
    uint32_t count = 0;
    uint32_t mutual_groups = UINT32_MAX;
    float smallest = FLT_MAX;
    float largest = 0;
    for (uint32_t i = 0; i < tasks.order_count; i++) {
        KWI_PREFETCH(kwi_record_at(&tasks, tasks.order[i + KWI_TASK_LOOKAHEAD]));
        const uint32_t slot = tasks.order[i];
        const kwi_record *record = kwi_record_at(&tasks, slot);
        const kw_kind_desc *desc = &kwi_kind_of(world, record)->desc;
        if (((record->task.group & pushing_groups) | desc->pushed_by) == 0 || desc->looks ||
            desc->terrain || (record->flags & (KWI_TASK_DEAD | KWI_TASK_ATTACHED))) {
            continue;
        }
        const kwi_crowd_member member = member_of(world, record, slot);
        if (!is_within_limits(&member)) {
            crowd->pushes[slot] = kw_vec(0, 0);
            continue;
        }
        mutual_groups &= member.group & member.pushed_by;
        smallest = kw_min(smallest, member.radius);
        largest = kw_max(largest, member.radius);
        members[count++] = member;
    }
    crowd->count = count;
    crowd->all_mutual = mutual_groups != 0;
    crowd->smallest_radius = smallest;
    crowd->largest_radius = largest;
}

const kw_vec2 *kwi_crowd_find_pushes(kw_world *world) {
    kwi_crowd *crowd = world->crowd;
    if (!crowd) {
        return NULL;
    }
    gather_members(world, crowd);
    if (crowd->count > 0) {
        kwi_crowd_sort(crowd);
        kwi_crowd_push(crowd);
    }
    return crowd->pushes;
}
