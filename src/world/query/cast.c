// The first task that a moving shape meets.
#include "collide/vector.h"
#include "world/query/index.h"
#include "world/query/selection.h"

typedef struct cast_search {
    const kw_world *world;
    uint32_t groups;
    const kw_shape *shape;
    kw_vec2 pos, delta;
    kwi_box start;    // around the shape before it moves
    double inverse_x; // of `delta`, and very large where that is 0
    double inverse_y;
    kw_contact first;
    double limit; // the time of `first`, and a little more
} cast_search;

static double inverse_of(float delta) {
    const double almost_zero = 1e-100;
    return 1 / (delta != 0 ? delta : almost_zero);
}

// When the moving box first touches a box that is grown by `reach`. Above any limit if never.
KWI_INLINE double rank_by_time(const void *context, kwi_box box, float reach) {
    const cast_search *search = context;
    const double margin = (double)reach * KWI_REACH_SLACK;
    const double left = (box.left - margin - search->start.right) * search->inverse_x;
    const double right = (box.right + margin - search->start.left) * search->inverse_x;
    const double top = (box.top - margin - search->start.bottom) * search->inverse_y;
    const double bottom = (box.bottom + margin - search->start.top) * search->inverse_y;
    const double enters = kwi_most(kwi_least(left, right), kwi_least(top, bottom));
    const double leaves = kwi_least(kwi_most(left, right), kwi_most(top, bottom));
    return kwi_most(enters, 0) <= leaves ? enters : DBL_MAX;
}

static void cast_at(void *context, uint32_t slot) {
    cast_search *search = context;
    const kw_world *world = search->world;
    const kw_task *task = kwi_task_in_play(world, slot, search->groups);
    if (!task) {
        return;
    }
    const kw_shape other = kw_task_shape(world, task);
    kw_hit hit;
    if (!kw_shape_cast(search->shape, search->pos, search->delta, &other, task->pos, &hit)) {
        return;
    }
    // A platform stops only what comes onto it from above, as a one-way tile does.
    if (world->kinds[task->kind].desc.one_way && (hit.normal.y >= 0 || hit.depth > KWI_SLOP)) {
        return;
    }
    if (hit.time < search->first.time ||
        (hit.time == search->first.time &&
         kwi_runs_before(world, slot, kwi_task_slot(search->first.other)))) {
        search->first = (kw_contact){.other = task->id,
                                     .kind = task->kind,
                                     .group = task->group,
                                     .point = hit.point,
                                     .normal = hit.normal,
                                     .depth = hit.depth,
                                     .time = hit.time};
        search->limit = hit.time + FLT_EPSILON;
    }
}

bool kw_cast(const kw_world *world, uint32_t groups, kw_shape shape, kw_vec2 pos, kw_vec2 delta,
             kw_contact *contact) {
    cast_search search = {.world = world,
                          .groups = groups,
                          .shape = &shape,
                          .pos = pos,
                          .delta = delta,
                          .start = kwi_query_box(&shape, pos, kw_abs(delta.x) + kw_abs(delta.y)),
                          .inverse_x = inverse_of(delta.x),
                          .inverse_y = inverse_of(delta.y),
                          .first = {.time = FLT_MAX},
                          .limit = 1 + FLT_EPSILON};
    kwi_index_search(world, groups, rank_by_time, cast_at, &search, &search.limit);
    if (contact && !kw_id_is_null(search.first.other)) {
        *contact = search.first;
    }
    return !kw_id_is_null(search.first.other);
}
