// Steering under rules 1. Old replays depend on every bit of it, so it must never change.
#include "world/swarm/steering.h"

static void steer_volley(const kwi_swarm *swarm, const kwi_volley *volley, const kw_volley *style) {
    const kw_steering *steering = &style->steering;
    const float time = style->time_scale;
    const kw_vec2 accel = kw_vec_scale(steering->accel, time);
    const kw_vec2 retention = kw_polar(1 - steering->drag * time, steering->turn * time);
    const float attraction = steering->attraction * time;
    const float thrust = steering->thrust * time;
    const float min_speed = kw_max(steering->min_speed, KWI_RESTING_SPEED_OF_RULES_1);
    const float max_speed = steering->max_speed > 0 ? steering->max_speed : FLT_MAX;
    for (uint32_t row = volley->begin; row < kwi_volley_end(volley); row++) {
        if (kwi_swarm_is_frozen(swarm, row)) {
            continue;
        }
        const kw_vec2 old = kwi_swarm_vel(swarm, row);
        const kw_vec2 way = kw_vec_sub(steering->target, kwi_swarm_pos(swarm, row));
        const kw_vec2 push = kw_vec_add(accel, kw_vec_scale(way, attraction));
        const float vx = push.x + (retention.x * old.x - retention.y * old.y);
        const float vy = push.y + (retention.x * old.y + retention.y * old.x);
        const float speed = kw_sqrt(vx * vx + vy * vy);
        const float at_least = min_speed < speed + thrust ? speed + thrust : min_speed;
        const float wanted = at_least < max_speed ? at_least : max_speed;
        const float factor = 0 < speed ? wanted / speed : 1;
        swarm->columns.vx[row] = vx * factor;
        swarm->columns.vy[row] = vy * factor;
    }
}

void kwi_steer_by_rules_1(const kwi_swarm *swarm) {
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const kwi_style *style = &swarm->styles.all[swarm->volleys[i].style];
        if (kwi_style_steers(style)) {
            steer_volley(swarm, &swarm->volleys[i], &style->shared);
        }
    }
}
