// The task that is nearest to a point.
#include "world/query/index.h"

#include <math.h>

typedef struct nearest_search {
    const kw_world *world;
    kw_vec2 pos;
    uint32_t groups;
    const kw_task *nearest;
    // Distances are compared as floats. A squared distance between these two may round to the same
    // float as the nearest one so far.
    double surely_nearer, limit;
} nearest_search;

KWI_INLINE double rank_by_distance(const void *context, kwi_box box, float reach) {
    (void)reach;
    return kwi_squared_gap(box, ((const nearest_search *)context)->pos);
}

static bool wins_close_call(const kw_world *world, kw_vec2 pos, const kw_task *task,
                            const kw_task *nearest) {
    const float distance = kw_vec_distance(task->pos, pos);
    const float least = nearest ? kw_vec_distance(nearest->pos, pos) : FLT_MAX;
    if (distance != least || !nearest) {
        return distance < least;
    }
    return kwi_runs_before(world, kwi_task_slot(task->id), kwi_task_slot(nearest->id));
}

KWI_INLINE void consider(void *context, uint32_t slot) {
    const double rounding = 8 * FLT_EPSILON;
    const double underflow = (double)FLT_MIN * FLT_MIN;
    nearest_search *search = context;
    const kw_task *task = kwi_task_in_play(search->world, slot, search->groups);
    if (!task) {
        return;
    }
    const kw_vec2 way = kw_vec_sub(task->pos, search->pos);
    const double squared = (double)way.x * way.x + (double)way.y * way.y;
    if (squared < search->surely_nearer ||
        (squared <= search->limit && task != search->nearest &&
         wins_close_call(search->world, search->pos, task, search->nearest))) {
        search->nearest = task;
        search->surely_nearer = squared * (1 - rounding) - underflow;
        search->limit = squared * (1 + rounding) + underflow;
    }
}

static const kw_task *search_for_nearest(const kw_world *world, kw_vec2 pos, uint32_t groups) {
    const double farthest = (double)FLT_MAX * FLT_MAX;
    nearest_search search = {world, pos, groups, NULL, farthest / 2, farthest};
    kwi_index_search(world, groups, rank_by_distance, consider, &search, &search.limit);
    if (kwi_index_is_used(world) && kwi_roster_count(world->roster, groups) == 1) {
        world->roster->only_member = search.nearest;
        world->roster->only_member_of = groups;
    }
    return search.nearest;
}

KWI_INLINE const kw_task *find_nearest(const kw_world *world, kw_vec2 pos, uint32_t groups) {
    const float surely_in_range = 0x1p100F;
    const kw_task *only = kwi_roster_only_member(world->roster, groups);
    if (only && fabsf(only->pos.x - pos.x) + fabsf(only->pos.y - pos.y) < surely_in_range) {
        return only;
    }
    return search_for_nearest(world, pos, groups);
}

kw_id kw_nearest(const kw_world *world, kw_vec2 pos, uint32_t groups) {
    const kw_task *nearest = find_nearest(world, pos, groups);
    return nearest ? nearest->id : (kw_id){0, 0};
}

float kw_aim(const kw_world *world, kw_vec2 pos, uint32_t groups) {
    const kw_task *target = find_nearest(world, pos, groups);
    return target ? kw_atan2(target->pos.y - pos.y, target->pos.x - pos.x) : KW_PI / 2;
}
