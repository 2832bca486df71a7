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

static kwi_crowd_kind describe_kind(const kwi_kind *kind, uint32_t pushing_groups) {
    const kw_kind_desc *desc = &kind->desc;
    if (desc->looks || desc->terrain) {
        return (kwi_crowd_kind){.pushed_by = 0};
    }
    const kwi_crowd_circle circle = circle_of_shape(&desc->shape);
    return (kwi_crowd_kind){.circle = circle,
                            .pushed_by = desc->pushed_by,
                            .pushing_groups = pushing_groups,
                            .clock_bit = kind->clock_bit,
                            .is_off_centre = circle.centre.x != 0 || circle.centre.y != 0};
}

static bool create_arrays(kwi_crowd *crowd, const kw_allocator *allocator, uint32_t capacity) {
    const size_t column_length = (size_t)capacity + KWI_PADDING;
    crowd->pushes = KW_NEW(allocator, kw_vec2, capacity);
    crowd->members = KW_RESIZE(allocator, NULL, kwi_crowd_member, capacity);
    crowd->keys = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    crowd->tables = KW_RESIZE(allocator, NULL, uint32_t, kwi_crowd_table_length(capacity));
    crowd->sorted = KW_RESIZE(allocator, NULL, kwi_crowd_member, capacity);
    crowd->columns.x = KW_NEW(allocator, float, column_length);
    crowd->columns.y = KW_NEW(allocator, float, column_length);
    crowd->columns.radius = KW_NEW(allocator, float, column_length);
    crowd->sorted_keys = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    crowd->sums = KW_RESIZE(allocator, NULL, kw_vec2, capacity);
    return crowd->pushes && crowd->members && crowd->keys && crowd->tables && crowd->sorted &&
           crowd->columns.x && crowd->columns.y && crowd->columns.radius && crowd->sorted_keys &&
           crowd->sums;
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
    kwi_crowd *crowd = KW_NEW(allocator, kwi_crowd, 1);
    world->crowd = crowd;
    if (!crowd) {
        return false;
    }
    crowd->kernels = kwi_kernels_choose();
    crowd->kinds = KW_NEW(allocator, kwi_crowd_kind, (size_t)world->kind_count);
    for (int32_t i = 0; crowd->kinds && i < world->kind_count; i++) {
        crowd->kinds[i] = describe_kind(&world->kinds[i], pushing_groups);
    }
    return crowd->kinds && create_arrays(crowd, allocator, (uint32_t)world->desc.task_capacity);
}

void kwi_crowd_destroy(kw_world *world) {
    kwi_crowd *crowd = world->crowd;
    if (!crowd) {
        return;
    }
    void *const blocks[] = {crowd->kinds,       crowd->pushes,    crowd->members,
                            crowd->keys,        crowd->tables,    crowd->sorted,
                            crowd->columns.x,   crowd->columns.y, crowd->columns.radius,
                            crowd->sorted_keys, crowd->sums,      crowd};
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

// False for NaN too.
KWI_INLINE bool is_within_limits(const kwi_crowd_member *member) {
    const float across = fabsf(member->pos.x) + fabsf(member->move.x);
    const float down = fabsf(member->pos.y) + fabsf(member->move.y);
    return across + down + member->radius < KWI_CROWD_FARTHEST &&
           member->radius >= KWI_CROWD_LEAST_RADIUS;
}

// Corrects the member of a task that is paused, or whose circle is its own or is off its position.
static void correct_member(const kw_world *world, const kwi_record *record,
                           kwi_crowd_member *member) {
    const kwi_kind *kind = kwi_kind_of(world, record);
    if (kwi_kind_is_paused(world, kind)) {
        member->pos = record->settled;
        member->move = kw_vec(0, 0);
        member->pushed_by = 0;
    }
    const kwi_crowd_circle circle = record->flags & KWI_TASK_OWN_SHAPE
                                        ? circle_of_shape(&world->tasks->own_shapes[member->slot])
                                        : world->crowd->kinds[record->task.kind].circle;
    member->radius = circle.radius;
    if (circle.centre.x != 0 || circle.centre.y != 0) {
        member->pos = kw_vec_add(member->pos, turned_centre(kind, &record->task, circle.centre));
    }
}

static void gather_members(const kw_world *world, kwi_crowd *crowd) {
    const kwi_task_pool tasks = *world->tasks;
    const kwi_crowd_kind *kinds = crowd->kinds;
    const uint32_t paused_clocks = world->core.paused_clocks;
    kwi_crowd_member *member = crowd->members;
    for (uint32_t i = 0; i < tasks.order_count; i++) {
        KWI_PREFETCH(kwi_record_at(&tasks, tasks.order[i + KWI_TASK_LOOKAHEAD]));
        const uint32_t slot = tasks.order[i];
        const kwi_record *record = kwi_record_at(&tasks, slot);
        const kw_task *task = &record->task;
        const kwi_crowd_kind *kind = &kinds[task->kind];
        if (((task->group & kind->pushing_groups) | kind->pushed_by) == 0 ||
            (record->flags & (KWI_TASK_DEAD | KWI_TASK_ATTACHED))) {
            continue;
        }
        const kw_vec2 goal = kw_vec_add(task->pos, task->vel);
        *member = (kwi_crowd_member){goal,
                                     kw_vec_sub(goal, record->settled),
                                     kind->circle.radius,
                                     slot,
                                     task->group,
                                     kind->pushed_by};
        if ((record->flags & KWI_TASK_OWN_SHAPE) || (kind->clock_bit & paused_clocks) ||
            kind->is_off_centre) {
            correct_member(world, record, member);
        }
        if (is_within_limits(member)) {
            member++;
        } else {
            crowd->pushes[slot] = kw_vec(0, 0);
        }
    }
    crowd->count = (uint32_t)(member - crowd->members);
}

static void measure_members(kwi_crowd *crowd) {
    kwi_box box = kwi_box_nowhere();
    float smallest = FLT_MAX;
    float largest = 0;
    uint32_t mutual_groups = UINT32_MAX;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const kwi_crowd_member *member = &crowd->members[i];
        box = kwi_box_union(box, kwi_box_at(member->pos));
        smallest = kw_min(smallest, member->radius);
        largest = kw_max(largest, member->radius);
        mutual_groups &= member->group & member->pushed_by;
    }
    crowd->box = box;
    crowd->smallest_radius = smallest;
    crowd->largest_radius = largest;
    crowd->all_mutual = mutual_groups != 0;
}

const kw_vec2 *kwi_crowd_find_pushes(kw_world *world) {
    kwi_crowd *crowd = world->crowd;
    if (!crowd) {
        return NULL;
    }
    kwi_profile_phase(world, KW_PHASE_PUSH);
    gather_members(world, crowd);
    if (crowd->count > 0) {
        measure_members(crowd);
        kwi_crowd_sort(crowd);
        kwi_crowd_find_pairs(crowd);
        kwi_crowd_finish_pushes(crowd);
    }
    kwi_profile_phase(world, KW_PHASE_MOVE);
    return crowd->pushes;
}
