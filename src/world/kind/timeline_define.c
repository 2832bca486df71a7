// Checking and keeping the definition of a timeline.
#include "world/kind/timeline.h"

#include <math.h>

// Over 190 days at 60 frames a second, and far from the overflow of a track's time.
enum { MOST_FRAMES = 1000000000 };

enum { ALL_EDGES = KW_EDGE_BOTTOM | KW_EDGE_TOP | KW_EDGE_LEFT | KW_EDGE_RIGHT };

// Each of these returns what is wrong with a step, or NULL.

static const char *timing_problem(const kw_timeline_step *step) {
    if (step->after < 0 || step->over < 0 || step->times < KW_FOREVER) {
        return "`after`, `over` and `times` cannot be negative, but for KW_FOREVER as `times`";
    }
    if ((step->times > 1 || step->times == KW_FOREVER) && !step->at_edge && step->after == 0) {
        return "a step that is repeated needs `after` or `at_edge`";
    }
    if (!step->at_edge && (step->bounce || step->wrap || step->open_edges != 0)) {
        return "`bounce`, `wrap` and `open_edges` need `at_edge`";
    }
    if (step->bounce && step->wrap) {
        return "a bullet cannot both bounce and wrap";
    }
    return step->open_edges > ALL_EDGES ? "`open_edges` is not a set of kw_edge bits" : NULL;
}

static bool is_valid_change(kw_change change) {
    if (change.mode == KW_CHANGE_NONE) {
        return change.value == 0;
    }
    return (uint32_t)change.mode <= KW_CHANGE_BY && isfinite(change.value);
}

static const char *action_problem(const kw_timeline_step *step) {
    if (!is_valid_change(step->speed) || !is_valid_change(step->angle)) {
        return "`speed` and `angle` take KW_TO or KW_BY, of a finite number";
    }
    if (step->aim != 0 && step->angle.mode == KW_CHANGE_TO) {
        return "with `aim`, `angle` is an offset, and takes KW_BY";
    }
    if ((uint32_t)step->ease > KW_EASE_OUT_BACK) {
        return "`ease` is not a kw_ease";
    }
    if (!kwi_kind_ref_is_valid(step->emit) || !kwi_kind_ref_is_valid(step->become)) {
        return "`emit` and `become` take KW_KIND(number)";
    }
    if (step->emitted.count < 0 || step->emitted.rows < 0) {
        return "`emitted` has a negative count";
    }
    if (!step->emit.is_set && (step->emitted.count != 0 || step->emitted.speed != 0)) {
        return "`emitted` needs a kind in `emit`";
    }
    return NULL;
}

static const char *order_problem(const kw_timeline_step *before, const kw_timeline_step *step) {
    if (before->vanish) {
        return "it is never reached, since the bullet vanishes in the step before";
    }
    if (before->times == KW_FOREVER && (before->at_edge || !step->at_edge)) {
        return "it is never reached, since the step before is taken for ever";
    }
    return NULL;
}

static bool check_steps(const kw_timeline_step *steps, int32_t count, kw_error *error) {
    int64_t length = 0;
    int64_t frames = 0;
    for (int32_t i = 0; i < count; i++) {
        const kw_timeline_step *step = &steps[i];
        const char *problem = timing_problem(step);
        problem = problem ? problem : action_problem(step);
        problem = problem || i == 0 ? problem : order_problem(step - 1, step);
        if (problem) {
            return kw_error_set(error, KW_ERROR_INVALID, "steps[%d]: %s", (int)i, problem);
        }
        const int64_t times = step->times > 1 ? step->times : 1;
        length += step->at_edge ? times : 1;
        frames += times * step->after;
        if (length > KW_MAX_TIMELINE_STEPS) {
            return kw_error_set(error, KW_ERROR_LIMIT,
                                "it has more than %d steps, counting each time at an edge",
                                KW_MAX_TIMELINE_STEPS);
        }
        if (frames > MOST_FRAMES) {
            return kw_error_set(error, KW_ERROR_LIMIT, "it lasts more than %d frames", MOST_FRAMES);
        }
    }
    return true;
}

// The world's own copy of the steps, and of what they point at. NULL when out of memory.
static const kw_timeline_step *copy_steps(kw_world *world, const kw_timeline_step *steps,
                                          int32_t count) {
    kw_timeline_step *copies = kwi_definitions_new(world, (size_t)count, sizeof(kw_timeline_step));
    kw_steering *steerings = kwi_definitions_new(world, (size_t)count, sizeof(kw_steering));
    if (!copies || !steerings) {
        return NULL;
    }
    for (int32_t i = 0; i < count; i++) {
        copies[i] = steps[i];
        if (steps[i].steering) {
            steerings[i] = *steps[i].steering;
            copies[i].steering = &steerings[i];
        }
    }
    return copies;
}

static bool keep_timeline(kw_world *world, int32_t number, const kw_timeline_step *steps,
                          int32_t count) {
    if (!world->timelines) {
        world->timelines = kwi_definitions_new(world, KW_MAX_TIMELINES, sizeof(kwi_timeline));
    }
    const kw_timeline_step *copies = copy_steps(world, steps, count);
    if (!world->timelines || !copies) {
        return false;
    }
    world->timelines[number] = (kwi_timeline){.steps = copies, .step_count = count};
    return kwi_timeline_cut_tracks(world, number) &&
           kwi_timeline_compute_digest(world, &world->timelines[number]);
}

static bool add_timeline(kw_world *world, int32_t number, const kw_timeline_step *steps,
                         int32_t count, kw_error *error) {
    if (number < 1 || number >= KW_MAX_TIMELINES) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "its number must be from 1 to %d, since a `then` of 0 means none",
                            KW_MAX_TIMELINES - 1);
    }
    if (kwi_timeline_is_defined(world, number)) {
        return kw_error_set(error, KW_ERROR_INVALID, "its number is taken");
    }
    if (count < 1 || !steps) {
        return kw_error_set(error, KW_ERROR_INVALID, "it has no steps");
    }
    return check_steps(steps, count, error) &&
           (keep_timeline(world, number, steps, count) ||
            kw_error_set(error, KW_ERROR_MEMORY, "out of memory"));
}

void kw_define_timeline(kw_world *world, int32_t timeline, const kw_timeline_step *steps,
                        int32_t count) {
    KW_ASSERT(!world->sealed, "kw_define_timeline: the world has already started");
    if (world->first_error.code == KW_OK &&
        !add_timeline(world, timeline, steps, count, &world->first_error)) {
        kw_error_prefix(&world->first_error, "timeline %d", (int)timeline);
    }
}
