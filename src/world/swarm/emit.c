// Rings, fans and jitter.
#include "world/swarm/emit.h"

#include "base/series.h"
#include "base/splitmix.h"
#include "world/swarm/steering.h"

#include <math.h>

// Volleys of up to this many bullets are launched one by one, without the kernels.
enum { FEW_BULLETS = 5 };

// The angle of the first direction, and from one to the next.
typedef struct directions {
    float first, step;
} directions;

static directions spread_directions(const kw_emit_desc *desc, uint32_t count) {
    if (desc->ring) {
        return (directions){desc->angle, KW_TAU / (float)count};
    }
    if (count == 1) {
        return (directions){desc->angle, 0};
    }
    return (directions){desc->angle - desc->spread / 2, desc->spread / (float)(count - 1)};
}

// Leaves each bullet's angle in `vx` and its speed in `vy`, for the `launch` kernel.
static void lay_out(const kwi_swarm_columns *rows, const kw_emit_desc *desc, uint32_t total,
                    uint32_t first_index) {
    const uint32_t count = desc->count > 0 ? (uint32_t)desc->count : 1;
    const directions angles = spread_directions(desc, count);
    const kw_vec2 pos = desc->pos;
    for (uint32_t done = 0, speed_row = 0; done < total; done += count, speed_row++) {
        const float speed = desc->speed + desc->speed_step * (float)speed_row;
        const int32_t length = (int32_t)(total - done < count ? total - done : count);
        for (int32_t direction = 0; direction < length; direction++) {
            const size_t row = (size_t)done + (size_t)direction;
            rows->x[row] = pos.x;
            rows->y[row] = pos.y;
            rows->vx[row] = angles.first + angles.step * (float)direction;
            rows->vy[row] = speed;
        }
    }
    for (uint32_t row = 0; row < total; row++) {
        rows->tags[row] = first_index + row;
    }
}

// Each bullet in turn draws once for each jitter that is not 0. The columns can still be done one
// at a time, since the stream can be entered at any draw.
static void add_jitter(const kwi_swarm_kernels *kernels, const kwi_swarm_columns *rows,
                       const kw_emit_desc *desc, uint32_t total, kw_random *random) {
    const float amounts[] = {desc->angle_jitter, desc->speed_jitter, desc->pos_jitter.x,
                             desc->pos_jitter.y};
    float *const columns[] = {rows->vx, rows->vy, rows->x, rows->y};
    uint32_t draws = 0;
    for (size_t i = 0; i < KW_COUNT(amounts); i++) {
        draws += amounts[i] != 0;
    }
    kw_random first_draw = *random;
    for (size_t i = 0; i < KW_COUNT(amounts); i++) {
        if (amounts[i] != 0) {
            kernels->jitter(columns[i], total, amounts[i], first_draw, draws);
            kwi_random_skip(&first_draw, 1);
        }
    }
    kwi_random_skip(random, (uint64_t)draws * total);
}

static bool has_wide_angles(const kw_emit_desc *desc) {
    const float widest = kw_abs(desc->angle) + kw_abs(desc->spread) + kw_abs(desc->angle_jitter);
    return !(widest < KWI_LARGEST_DIRECT_ANGLE / 2);
}

// Brings angles into the range that the kernel takes.
static void wrap_angles(const kwi_swarm_columns *rows, uint32_t total) {
    for (uint32_t row = 0; row < total; row++) {
        const float angle = rows->vx[row];
        if (!(kw_abs(angle) <= KWI_LARGEST_DIRECT_ANGLE)) {
            rows->vx[row] = isfinite(angle) ? kw_angle_wrap(angle) : 0;
            rows->vy[row] = isfinite(angle) ? rows->vy[row] : NAN;
        }
    }
}

// Under rules 1, only a volley with thrust got a heading when it was emitted at rest.
static void give_headings_by_rules_1(const kwi_swarm_columns *rows, uint32_t total) {
    for (uint32_t row = 0; row < total; row++) {
        rows->vy[row] = rows->vy[row] == 0 ? KWI_RESTING_SPEED_OF_RULES_1 : rows->vy[row];
    }
}

static bool has_jitter(const kw_emit_desc *desc) {
    return desc->angle_jitter != 0 || desc->speed_jitter != 0 || desc->pos_jitter.x != 0 ||
           desc->pos_jitter.y != 0;
}

// The same as the kernels give for one row of directions with no jitter, with less to set up.
static void launch_few(const kwi_swarm_columns *rows, const kw_emit_desc *desc, uint32_t total,
                       uint32_t first_index, const kwi_launch *launch) {
    const directions angles = spread_directions(desc, desc->count > 0 ? (uint32_t)desc->count : 1);
    const float speed = desc->speed + desc->speed_step * 0.0F;
    for (uint32_t row = 0; row < total; row++) {
        const kw_vec2 heading = kwi_unit_vector(angles.first + angles.step * (float)row);
        const kw_vec2 vel = kwi_launch_velocity(launch, heading, speed);
        rows->x[row] = desc->pos.x + heading.x * launch->radius;
        rows->y[row] = desc->pos.y + heading.y * launch->radius;
        rows->vx[row] = vel.x;
        rows->vy[row] = vel.y;
        rows->tags[row] = first_index + row;
    }
}

// A timeline goes on from a speed below 0 with the heading of the emit. Without one, such a bullet
// simply faces the way that it flies, as in release 1.
static void mark_reversed(const kwi_swarm_columns *rows, uint32_t total) {
    for (uint32_t row = 0; row < total; row++) {
        rows->tags[row] |= rows->vy[row] < 0 ? KWI_TAG_REVERSED : 0;
    }
}

static void fill_rows(kw_world *world, const kwi_kind *kind, const kw_emit_desc *desc,
                      uint32_t total, uint32_t first_index) {
    const kwi_swarm_columns rows = kwi_columns_from(&kind->swarm->columns, kind->swarm->rows);
    const bool keeps_heading = kwi_resting_bullets_keep_heading(world);
    const kwi_launch launch = {desc->radius, desc->vel, keeps_heading ? KWI_RESTING_SPEED : 0};
    const bool is_simple = desc->rows <= 1 && !has_jitter(desc) && !has_wide_angles(desc);
    if (total <= FEW_BULLETS && is_simple && keeps_heading && desc->speed >= 0) {
        launch_few(&rows, desc, total, first_index, &launch);
        return;
    }
    lay_out(&rows, desc, total, first_index);
    add_jitter(world->kernels, &rows, desc, total,
               kind->desc.looks ? &world->looks_random : kw_rng(world));
    if (desc->then != 0) {
        mark_reversed(&rows, total);
    }
    if (has_wide_angles(desc)) {
        wrap_angles(&rows, total);
    }
    if (!keeps_heading && desc->steering.thrust != 0) {
        give_headings_by_rules_1(&rows, total);
    }
    world->kernels->launch(&rows, total, &launch);
}

static bool stands_still(const kw_emit_desc *desc) {
    return desc->speed == 0 && desc->speed_jitter == 0 && desc->vel.x == 0 && desc->vel.y == 0;
}

kwi_moment kwi_first_moment(const kw_world *world, const kw_emit_desc *desc) {
    KWI_REQUIRE(desc->then == 0 || kwi_timeline_is_defined(world, desc->then),
                "timeline %d is not defined: see kw_define_timeline", (int)desc->then);
    return (kwi_moment){kwi_first_track(desc->then), 0};
}

void kwi_emit_to(kw_world *world, const kw_emit_desc *desc, kwi_destination *to) {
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
    fill_rows(world, to->kind, desc, total, to->volley->emitted);
    for (uint32_t i = 0; swarm->values && i < total; i++) {
        swarm->values[swarm->rows + i] = desc->value;
    }
    if (stands_still(desc) && kwi_resting_bullets_keep_heading(world)) {
        swarm->holds_resting |= !kwi_style_steers(&swarm->styles.all[to->volley->style]);
    }
    kwi_volley_take_rows(swarm, to->volley, total);
}

kw_volley_id kw_emit(kw_world *world, int32_t kind, const kw_emit_desc *desc) {
    KW_ASSERT(world->started, "kw_emit: the world has not started; emit from `start` on");
    kwi_kind *emitted = kwi_kind_at(world, kind);
    KWI_REQUIRE(emitted->swarm, "kw_emit: '%s' is a task; use kw_spawn", emitted->desc.name);
    kwi_destination to = kwi_destination_of_emit(world, emitted, desc);
    kwi_emit_to(world, desc, &to);
    if (desc->then != 0) {
        kwi_destination_finish(world, &to, kwi_first_moment(world, desc));
    }
    return kwi_destination_id(&to);
}
