#include "world/swarm/styles.h"

#include "world/task/pool.h"

#include <math.h>

enum {
    ALL_VALUES = (1 << KWI_STEER_VALUES) - 1,
    STRAIGHT_VALUES = 1 << KWI_STEER_ENABLED | 1 << KWI_STEER_TIME,
};

static bool changes_speed(const kw_steering *steering) {
    return steering->thrust != 0 || steering->min_speed != 0 || steering->max_speed != 0;
}

static uint32_t stages_of(const kw_steering *steering) {
    return (steering->drag != 0 || steering->turn != 0 ? KWI_STAGE_ROTATE : 0) |
           (steering->attraction != 0 ? KWI_STAGE_ATTRACT : 0) |
           (changes_speed(steering) ? KWI_STAGE_SPEED : 0) |
           (steering->homing > 0 ? KWI_STAGE_HOME : 0);
}

// One target can serve volleys that have no attraction too, and 0 times it must be 0 for them.
static float finite_coordinate(float coordinate) {
    const float farthest = 0x1p64F;
    return isnan(coordinate) ? 0 : kw_clamp(coordinate, -farthest, farthest);
}

static void work_out_target(kwi_style *style) {
    style->values[KWI_STEER_TARGET_X] = finite_coordinate(style->shared.steering.target.x);
    style->values[KWI_STEER_TARGET_Y] = finite_coordinate(style->shared.steering.target.y);
}

static void work_out_homing(kwi_style *style) {
    const float nearly_half_a_turn = 3.14F; // beyond half a turn the sine would change its sign
    const float most = style->shared.steering.homing * style->shared.time_scale;
    const kw_vec2 turn = most > 0 ? kw_polar(1, kw_min(most, nearly_half_a_turn)) : kw_vec(1, 0);
    style->values[KWI_STEER_HOMING_COS] = turn.x;
    style->values[KWI_STEER_HOMING_SIN] = turn.y;
}

static void work_out(kwi_style *style) {
    const kw_steering *steering = &style->shared.steering;
    const float time = style->shared.time_scale;
    const float keep = 1 - steering->drag * time;
    const kw_vec2 retention =
        steering->turn != 0 ? kw_polar(keep, steering->turn * time) : kw_vec(keep, 0);
    style->stages = stages_of(steering);
    const bool steers = style->stages != 0 || steering->accel.x != 0 || steering->accel.y != 0;
    float *values = style->values;
    values[KWI_STEER_ACCEL_X] = steering->accel.x * time + 0.0F; // adding 0 turns -0 into 0
    values[KWI_STEER_ACCEL_Y] = steering->accel.y * time + 0.0F;
    values[KWI_STEER_KEEP] = retention.x;
    values[KWI_STEER_TURN] = retention.y;
    values[KWI_STEER_ATTRACTION] = steering->attraction * time;
    values[KWI_STEER_THRUST] = steering->thrust * time;
    values[KWI_STEER_MIN_SPEED] =
        changes_speed(steering) ? kw_max(steering->min_speed, KWI_RESTING_SPEED) : 0;
    values[KWI_STEER_MAX_SPEED] = steering->max_speed > 0 ? steering->max_speed : INFINITY;
    values[KWI_STEER_ENABLED] = steers && time != 0;
    values[KWI_STEER_TIME] = time;
    work_out_homing(style);
    work_out_target(style);
}

// A bit for each value that changes what the style's bullets do.
static uint32_t values_that_matter(const kwi_style *style) {
    if (!kwi_style_steers(style)) {
        return STRAIGHT_VALUES;
    }
    const bool has_target = (style->stages & (KWI_STAGE_ATTRACT | KWI_STAGE_HOME)) != 0;
    return has_target ? ALL_VALUES : ALL_VALUES & ~KWI_TARGET_VALUES;
}

static void compare_values(kwi_style_summary *summary, const kwi_style *style, uint32_t which) {
    for (uint32_t rest = which & ~summary->varying; rest != 0; rest &= rest - 1) {
        const uint32_t value = kwi_lowest_bit(rest);
        if (!(summary->seen >> value & 1)) {
            summary->common[value] = style->values[value];
        }
        const bool differs =
            kwi_load_u32(&summary->common[value]) != kwi_load_u32(&style->values[value]);
        summary->varying |= (uint32_t)differs << value;
    }
    summary->seen |= which;
}

static bool follows_a_task(const kwi_style *style) {
    return kwi_style_steers(style) && !kw_id_is_null(style->shared.steering.follow);
}

static void sum_up(kwi_style_summary *summary, const kwi_style *style) {
    compare_values(summary, style, values_that_matter(style));
    summary->stages |= kwi_style_steers(style) ? style->stages : 0;
    summary->follows |= follows_a_task(style);
}

void kwi_styles_empty(kwi_styles *styles) {
    *styles = (kwi_styles){.all = styles->all, .first_free = KWI_NO_STYLE};
}

uint32_t kwi_styles_add(kwi_styles *styles, const kw_volley *volley) {
    uint32_t index = styles->first_free;
    if (index == KWI_NO_STYLE) {
        index = styles->count++;
    } else {
        styles->first_free = styles->all[index].next_free;
    }
    kwi_style *style = &styles->all[index];
    style->shared = *volley;
    style->users = 1;
    work_out(style);
    sum_up(&styles->summary, style);
    return index;
}

static void add_to_free_list(kwi_styles *styles, uint32_t style) {
    styles->all[style].next_free = styles->first_free;
    styles->first_free = style;
}

void kwi_styles_release(kwi_styles *styles, uint32_t style) {
    if (--styles->all[style].users == 0) {
        add_to_free_list(styles, style);
    }
}

void kwi_styles_sweep(kwi_styles *styles) {
    uint32_t count = styles->count;
    while (count > 0 && styles->all[count - 1].users == 0) {
        count--;
    }
    kwi_styles_empty(styles);
    styles->count = count;
    for (uint32_t i = count; i-- > 0;) {
        if (styles->all[i].users == 0) {
            add_to_free_list(styles, i);
        } else {
            sum_up(&styles->summary, &styles->all[i]);
        }
    }
}

void kwi_styles_drop_homing(kwi_styles *styles) {
    for (uint32_t i = 0; i < styles->count; i++) {
        styles->all[i].shared.steering.homing = 0;
        work_out(&styles->all[i]);
    }
    kwi_styles_sweep(styles);
}

void kwi_styles_follow(kwi_styles *styles, const kw_world *world) {
    kwi_style_summary *summary = &styles->summary;
    summary->seen &= ~(uint32_t)KWI_TARGET_VALUES;
    summary->varying &= ~(uint32_t)KWI_TARGET_VALUES;
    for (uint32_t i = 0; i < styles->count; i++) {
        kwi_style *style = &styles->all[i];
        if (style->users == 0) {
            continue;
        }
        kw_steering *steering = &style->shared.steering;
        const kwi_record *followed =
            follows_a_task(style) ? kwi_tasks_find(world->tasks, steering->follow) : NULL;
        if (followed) {
            steering->target = followed->task.pos;
            work_out_target(style);
        }
        compare_values(summary, style, values_that_matter(style) & KWI_TARGET_VALUES);
    }
}
