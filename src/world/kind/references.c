// Definitions may name kinds and timelines that are defined after them, so those names are checked
// when the world starts.
#include "world/kind/timeline.h"

static bool is_swarm(const kw_world *world, kw_kind_ref ref) {
    const kw_kind_desc *desc = kw_kind_get(world, ref.kind);
    return desc && desc->swarm;
}

// What is wrong with a step, or NULL.
static const char *step_problem(const kw_world *world, const kw_timeline_step *step) {
    if (step->become.is_set && !is_swarm(world, step->become)) {
        return "`become` is not a swarm that is defined";
    }
    if (!step->emit.is_set) {
        return NULL;
    }
    if (!is_swarm(world, step->emit)) {
        return "`emit` is not a swarm that is defined";
    }
    if (step->emitted.value != 0 && !world->kinds[step->emit.kind].desc.has_values) {
        return "`emitted` has a `value`, so the kind in `emit` needs `has_values`";
    }
    if (step->emitted.then != 0 && !kwi_timeline_is_defined(world, step->emitted.then)) {
        return "the timeline in `emitted.then` is not defined";
    }
    return NULL;
}

static bool check_timelines(const kw_world *world, kw_error *error) {
    for (int32_t number = 0; world->timelines && number < KW_MAX_TIMELINES; number++) {
        const kwi_timeline *timeline = &world->timelines[number];
        for (int32_t i = 0; i < timeline->step_count; i++) {
            const char *problem = step_problem(world, &timeline->steps[i]);
            if (problem) {
                return kw_error_set(error, KW_ERROR_INVALID, "timeline %d: steps[%d]: %s",
                                    (int)number, (int)i, problem);
            }
        }
    }
    return true;
}

bool kwi_references_check(const kw_world *world, kw_error *error) {
    for (int32_t i = 0; i < world->kind_count; i++) {
        const kw_kind_desc *desc = &world->kinds[i].desc;
        const kw_kind_ref effect = desc->cancel_effect;
        if (effect.is_set && !(is_swarm(world, effect) && world->kinds[effect.kind].desc.looks)) {
            return kw_error_set(error, KW_ERROR_INVALID,
                                "the definition of '%s': `cancel_effect` must be a swarm that is "
                                "defined with `looks`",
                                desc->name);
        }
    }
    return check_timelines(world, error);
}
