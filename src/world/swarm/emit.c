// kw_emit. Games often emit one bullet at a time, so a few simple ones take a short way of their
// own.
#include "world/swarm/emit.h"

#include "world/swarm/launch.h"

enum { FEW_BULLETS = 5 };

// Whether `desc` asks for one row of directions, and for nothing else that launch_few leaves out.
KWI_INLINE bool is_simple(const kw_emit_desc *desc) {
    const float jitter = (fabsf(desc->angle_jitter) + fabsf(desc->speed_jitter)) +
                         (fabsf(desc->pos_jitter.x) + fabsf(desc->pos_jitter.y));
    return desc->rows <= 1 && jitter <= 0 && desc->speed >= 0 && !kwi_has_wide_angles(desc);
}

// The same as kwi_launch_rows gives, with less to set up.
KWI_INLINE void launch_few(const kwi_swarm *swarm, const kw_emit_desc *desc, uint32_t total,
                           uint32_t first_index) {
    const kwi_directions angles = kwi_spread_directions(desc);
    for (uint32_t i = 0; i < total; i++) {
        const kw_vec2 heading = kw_polar(1, angles.first + angles.step * (float)i);
        const kwi_launch launch = {desc->radius, desc->vel, KWI_RESTING_SPEED};
        const float speed = desc->speed + desc->speed_step * 0.0F;
        const kw_vec2 vel = kwi_launch_velocity(&launch, heading, speed);
        const kwi_swarm_columns row = kwi_columns_from(&swarm->columns, swarm->rows + i);
        *row.x = desc->pos.x + heading.x * launch.radius;
        *row.y = desc->pos.y + heading.y * launch.radius;
        *row.vx = vel.x;
        *row.vy = vel.y;
        *row.tags = first_index + i;
    }
}

KWI_INLINE bool stands_still(const kw_emit_desc *desc) {
    return desc->speed == 0 && desc->speed_jitter == 0 && desc->vel.x == 0 && desc->vel.y == 0;
}

kwi_moment kwi_first_moment(const kw_world *world, const kw_emit_desc *desc) {
    KWI_REQUIRE(desc->then == 0 || kwi_timeline_is_defined(world, desc->then),
                "timeline %d is not defined: see kw_define_timeline", (int)desc->then);
    return (kwi_moment){kwi_first_track(desc->then), 0};
}

KWI_INLINE void emit_to(kw_world *world, const kw_emit_desc *desc, kwi_destination *to) {
    kwi_swarm *swarm = to->kind->swarm;
    KW_ASSERT(desc->count >= 0 && desc->rows >= 0, "kw_emit: a negative count");
    KWI_REQUIRE(desc->value == 0 || swarm->values,
                "kw_emit: '%s' needs `has_values` to keep a `value`", to->kind->desc.name);
    const uint32_t count = desc->count > 0 ? (uint32_t)desc->count : 1;
    const uint32_t rows = desc->rows > 0 ? (uint32_t)desc->rows : 1;
    const uint32_t total = kwi_destination_claim(world, to, (uint64_t)count * rows);
    if (total == 0) {
        return;
    }
    if (total <= FEW_BULLETS && is_simple(desc) && kwi_resting_bullets_keep_heading(world)) {
        launch_few(swarm, desc, total, to->volley->emitted);
    } else {
        kwi_launch_rows(world, to->kind, desc, total, to->volley->emitted);
    }
    for (uint32_t i = 0; swarm->values && i < total; i++) {
        swarm->values[swarm->rows + i] = desc->value;
    }
    if (stands_still(desc) && kwi_resting_bullets_keep_heading(world)) {
        swarm->holds_resting |= !kwi_style_steers(&swarm->styles.all[to->volley->style]);
    }
    kwi_volley_take_rows(swarm, to->volley, total);
}

void kwi_emit_to(kw_world *world, const kw_emit_desc *desc, kwi_destination *to) {
    emit_to(world, desc, to);
}

kw_volley_id kw_emit(kw_world *world, int32_t kind, const kw_emit_desc *desc) {
    KW_ASSERT(world->started, "kw_emit: the world has not started; emit from `start` on");
    kwi_kind *emitted = kwi_kind_at(world, kind);
    KWI_REQUIRE(emitted->swarm, "kw_emit: '%s' is a task; use kw_spawn", emitted->desc.name);
    kwi_destination to = kwi_destination_of_emit(world, emitted, desc);
    emit_to(world, desc, &to);
    if (desc->then != 0) {
        kwi_destination_finish(world, &to, kwi_first_moment(world, desc));
    }
    return kwi_destination_id(&to);
}
