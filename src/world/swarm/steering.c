#include "world/swarm/steering.h"

// Volleys that differ are steered one by one if they have this many rows on average. Smaller ones
// get a column for each value in which they differ, and keep those until they are twice as large.
enum { LARGE_VOLLEY = 48 };

static void fill_floats(float *floats, size_t count, float value) {
    for (size_t i = 0; i < count; i++) {
        floats[i] = value;
    }
}

static void fill_blocks(kwi_steer *steer, const float values[KWI_STEER_VALUES], uint32_t stages) {
    steer->stages = stages;
    for (int32_t value = 0; value < KWI_STEER_VALUES; value++) {
        steer->columns[value] = NULL;
        fill_floats(steer->blocks[value], KWI_STEER_BLOCK, values[value]);
    }
}

// Fills a column for the volleys from `first` to the last. It writes a few rows at a time, as the
// length of a volley is hard to predict, and the next volley writes over the excess.
static void fill_column(const kwi_swarm *swarm, uint32_t value, uint32_t first) {
    enum { AT_A_TIME = 8 };
    float *column = swarm->steering.values[value];
    for (uint32_t i = first; i < swarm->volley_count; i++) {
        const kwi_volley *volley = &swarm->volleys[i];
        const float filler = swarm->styles.all[volley->style].values[value];
        for (uint32_t row = volley->begin; row < kwi_volley_end(volley); row += AT_A_TIME) {
            fill_floats(column + row, AT_A_TIME, filler);
        }
    }
    fill_floats(column + swarm->rows, KWI_COLUMN_PADDING, 0);
}

static void fill_columns(kwi_swarm *swarm) {
    kwi_steer_columns *columns = &swarm->steering;
    const uint32_t varying = swarm->styles.summary.varying;
    for (uint32_t rest = varying; rest != 0; rest &= rest - 1) {
        const uint32_t value = kwi_lowest_bit(rest);
        fill_column(swarm, value, columns->filled >> value & 1 ? columns->volley_count : 0);
    }
    columns->filled = varying;
    columns->volley_count = swarm->volley_count;
}

void kwi_steering_restyle(kwi_swarm *swarm, uint32_t volley) {
    const kwi_volley *changed = &swarm->volleys[volley];
    const kwi_style *style = &swarm->styles.all[changed->style];
    for (uint32_t rest = swarm->steering.filled; rest != 0; rest &= rest - 1) {
        const uint32_t value = kwi_lowest_bit(rest);
        fill_floats(swarm->steering.values[value] + changed->begin,
                    kwi_volley_end(changed) - changed->begin, style->values[value]);
    }
}

static bool has_large_volleys(const kwi_swarm *swarm) {
    const uint32_t large = swarm->steering.filled != 0 ? 2 * LARGE_VOLLEY : LARGE_VOLLEY;
    return swarm->volley_count <= swarm->rows / large;
}

static void run_volley_by_volley(const kw_world *world, const kwi_swarm *swarm,
                                 kwi_steering_plan *plan) {
    uint32_t blocks_style = KWI_NO_STYLE;
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const kwi_volley *volley = &swarm->volleys[i];
        const kwi_style *style = &swarm->styles.all[volley->style];
        const bool steers = plan->steers && kwi_style_steers(style);
        if ((steers || plan->moves) && volley->style != blocks_style) {
            fill_blocks(&plan->values, style->values, style->stages);
            blocks_style = volley->style;
        }
        const uint32_t end = kwi_volley_end(volley);
        if (steers) {
            world->kernels->steer(&swarm->columns, volley->begin, end, &plan->values);
        }
        if (plan->moves) {
            world->kernels->move(&swarm->columns, volley->begin, end, &plan->values);
        }
    }
    plan->steers = false;
    plan->moved = plan->moves;
}

// Whether some style has another value than this.
static bool any_other(const kwi_style_summary *summary, kwi_steer_value which, float value) {
    return (summary->varying >> which & 1) || summary->common[which] != value;
}

// A restore would lose it, so it must have no effect on play before one either.
static void drop_homing(const kw_world *world, kwi_swarm *swarm) {
    KWI_REQUIRE(!kwi_is_pinned_to_rules_1(world),
                "the bullets of '%s' cannot have `homing`, since the world is pinned to rules 1",
                world->kinds[swarm->kind].desc.name);
    kwi_styles_drop_homing(&swarm->styles);
    swarm->steering.filled = 0;
}

void kwi_steering_begin(const kw_world *world, kwi_swarm *swarm, kwi_steering_plan *plan) {
    const kwi_style_summary *summary = &swarm->styles.summary;
    if ((summary->stages & KWI_STAGE_HOME) != 0 && !kwi_bullets_can_home(world)) {
        drop_homing(world, swarm);
    }
    if (summary->follows) {
        kwi_styles_follow(&swarm->styles, world);
        swarm->steering.filled &= ~(uint32_t)KWI_TARGET_VALUES;
    }
    plan->steers = any_other(summary, KWI_STEER_ENABLED, 0);
    plan->moves =
        !kwi_styles_keep_usual_time(summary) || swarm->may_have_frozen || swarm->holds_resting;
    plan->values.stills_resting = swarm->holds_resting;
    plan->alike = summary->varying == 0 && !swarm->may_have_frozen;
    plan->moved = false;
    if (plan->steers && !kwi_resting_bullets_keep_heading(world)) {
        kwi_steer_by_rules_1(swarm);
        plan->steers = false;
    }
    if ((!plan->steers && !plan->moves) || (plan->alike && !plan->moves)) {
        return;
    }
    if (summary->varying != 0 && has_large_volleys(swarm)) {
        swarm->steering.filled = 0;
        run_volley_by_volley(world, swarm, plan);
        return;
    }
    fill_columns(swarm);
    fill_blocks(&plan->values, summary->common, summary->stages);
    for (uint32_t rest = summary->varying; rest != 0; rest &= rest - 1) {
        plan->values.columns[kwi_lowest_bit(rest)] = swarm->steering.values[kwi_lowest_bit(rest)];
    }
}

void kwi_steering_run(const kw_world *world, const kwi_swarm *swarm, const kwi_steering_plan *plan,
                      uint32_t first_word, uint32_t end_word) {
    const kwi_swarm_kernels *kernels = world->kernels;
    const kwi_style_summary *summary = &swarm->styles.summary;
    const uint32_t begin = first_word * KWI_WORD_BITS;
    const uint32_t end = end_word * KWI_WORD_BITS;
    if (plan->steers && plan->alike) {
        kernels->steer_alike(&swarm->columns, begin, end, summary->common, summary->stages);
    } else if (plan->steers) {
        kernels->steer(&swarm->columns, begin, end, &plan->values);
    }
    if (plan->moves && !plan->moved) {
        kernels->move(&swarm->columns, begin, end, &plan->values);
    }
}
