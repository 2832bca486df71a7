// Questions about the nearest task: by distance, or along a cast.
#include "world/query/selection.h"

// Play must not be able to find decoration.
static const kw_task *next_in_play(const kw_world *world, kw_selection *selection) {
    const kw_task *task = kw_next_task_const(world, selection);
    while (task && world->kinds[task->kind].desc.looks) {
        task = kw_next_task_const(world, selection);
    }
    return task;
}

kw_id kw_nearest(const kw_world *world, kw_vec2 pos, uint32_t groups) {
    kw_selection selection = kw_in_groups(groups);
    kw_id nearest = {0, 0};
    float least_distance = FLT_MAX;
    for (const kw_task *task; (task = next_in_play(world, &selection));) {
        const float distance = kw_vec_distance(task->pos, pos);
        if (distance < least_distance) {
            least_distance = distance;
            nearest = task->id;
        }
    }
    return nearest;
}

float kw_aim(const kw_world *world, kw_vec2 pos, uint32_t groups) {
    const kw_task *target = kw_task_get_const(world, kw_nearest(world, pos, groups));
    return target ? kw_vec_angle(kw_vec_sub(target->pos, pos)) : KW_PI / 2;
}

bool kw_cast(const kw_world *world, uint32_t groups, kw_shape shape, kw_vec2 pos, kw_vec2 delta,
             kw_contact *contact) {
    kw_selection selection = kw_in_groups(groups);
    kw_contact first = {.time = FLT_MAX};
    for (const kw_task *task; (task = next_in_play(world, &selection));) {
        const kw_shape other = kw_task_shape(world, task);
        kw_hit hit;
        if (kw_shape_cast(&shape, pos, delta, &other, task->pos, &hit) && hit.time < first.time) {
            first = (kw_contact){.other = task->id,
                                 .kind = task->kind,
                                 .group = task->group,
                                 .point = hit.point,
                                 .normal = hit.normal,
                                 .depth = hit.depth,
                                 .time = hit.time};
        }
    }
    if (contact && !kw_id_is_null(first.other)) {
        *contact = first;
    }
    return !kw_id_is_null(first.other);
}
