// What a game asks of a walking task.
#include "world/task/pool.h"

static kwi_walker_state *state_of(const kw_world *world, const kw_task *task, const char *call) {
    const kwi_record *record = kwi_record_of(task);
    const kwi_kind *kind = kwi_kind_of(world, record);
    KWI_REQUIRE(kwi_kind_walks(kind), "%s: '%s' does not have KW_MOTION_WALKING", call,
                kind->desc.name);
    return kwi_task_walker(kind, record);
}

kw_ground kw_walker_ground(const kw_world *world, const kw_task *task) {
    return state_of(world, task, "kw_walker_ground")->ground;
}

void kw_walker_drop(kw_world *world, kw_task *task) {
    state_of(world, task, "kw_walker_drop")->drops = true;
}
