// Rings, fans and jitter.
#include "base/series.h"
#include "base/splitmix.h"
#include "world/swarm/steering.h"
#include "world/task/pool.h"

#include <math.h>

// Volleys of up to this many bullets are launched one by one, without the kernels.
enum { FEW_BULLETS = 5 };

static kwi_volley *start_volley(kw_world *world, const kwi_kind *kind, const kw_emit_desc *desc) {
    kwi_swarm *swarm = kind->swarm;
    kw_volley values = {
        .lifetime = desc->lifetime > 0 ? desc->lifetime : kind->desc.lifetime,
        .time_scale = 1,
        .steering = desc->steering,
        .frame = desc->frame,
        .tint = desc->tint,
        .scale = desc->scale != 0 ? desc->scale : 1,
    };
    if (!kw_id_is_null(desc->steering.follow) && kwi_volleys_follow_at_once(world)) {
        // Older volleys have this same target, so the new one can share their style.
        const kwi_record *followed = kwi_tasks_find(world->tasks, desc->steering.follow);
        values.steering.target = followed ? followed->settled : desc->steering.target;
    }
    const uint32_t count = swarm->volley_count;
    const uint32_t style = kwi_styles_take(
        &swarm->styles, &values, count > 0 ? swarm->volleys[count - 1].style : KWI_NO_STYLE);
    swarm->stamps[count - swarm->settled_volleys] = ++world->volleys_started;
    return kwi_volley_append(swarm, swarm->serial, style, 0);
}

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

static void fill_rows(kw_world *world, const kwi_kind *kind, const kw_emit_desc *desc,
                      uint32_t total, uint32_t first_index) {
    const kwi_swarm_columns rows = kwi_columns_from(&kind->swarm->columns, kind->swarm->rows);
    const bool keeps_heading = kwi_resting_bullets_keep_heading(world);
    const kwi_launch launch = {desc->radius, desc->vel, keeps_heading ? KWI_RESTING_SPEED : 0};
    const bool is_simple = desc->rows <= 1 && !has_jitter(desc) && !has_wide_angles(desc);
    if (total <= FEW_BULLETS && is_simple && keeps_heading) {
        launch_few(&rows, desc, total, first_index, &launch);
        return;
    }
    lay_out(&rows, desc, total, first_index);
    add_jitter(world->kernels, &rows, desc, total,
               kind->desc.looks ? &world->looks_random : kw_rng(world));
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

// How many of `wanted` bullets fit. It counts the rest.
static uint32_t claim_room(const kw_world *world, kwi_kind *kind, uint64_t wanted,
                           bool needs_volley) {
    kwi_swarm *swarm = kind->swarm;
    uint32_t room = (uint32_t)kind->desc.capacity - swarm->claimed;
    const bool may_be_full = swarm->volley_count >= (uint32_t)kwi_kind_volley_capacity(world, kind);
    if (room > 0 && needs_volley && may_be_full && kwi_swarm_volleys_are_full(world, swarm)) {
        kind->stats.refused_volleys++;
        room = 0;
    }
    const uint32_t granted = wanted < room ? (uint32_t)wanted : room;
    kind->stats.refused += wanted - granted;
    return granted;
}

void kwi_emit_into(kw_world *world, kwi_kind *kind, const kw_emit_desc *desc, kwi_volley **volley) {
    KW_ASSERT(desc->count >= 0 && desc->rows >= 0, "kw_emit: a negative count");
    const uint32_t count = desc->count > 0 ? (uint32_t)desc->count : 1;
    const uint32_t rows = desc->rows > 0 ? (uint32_t)desc->rows : 1;
    const uint32_t total = claim_room(world, kind, (uint64_t)count * rows, *volley == NULL);
    if (total == 0) {
        return;
    }
    if (!*volley) {
        *volley = start_volley(world, kind, desc);
    }
    kwi_swarm *swarm = kind->swarm;
    fill_rows(world, kind, desc, total, (*volley)->emitted);
    if (stands_still(desc) && kwi_resting_bullets_keep_heading(world)) {
        swarm->holds_resting |= !kwi_style_steers(&swarm->styles.all[(*volley)->style]);
    }
    kwi_bitset_fill(swarm->alive, swarm->rows, swarm->rows + total, true);
    swarm->rows += total;
    swarm->alive_count += total;
    swarm->claimed += total;
    swarm->serial += total;
    (*volley)->emitted += total;
    swarm->volleys[swarm->volley_count].begin = swarm->rows;
}

kw_volley_id kw_emit(kw_world *world, int32_t kind, const kw_emit_desc *desc) {
    KW_ASSERT(world->started, "kw_emit: the world has not started; emit from `start` on");
    kwi_kind *emitted = kwi_kind_at(world, kind);
    KWI_REQUIRE(emitted->swarm, "kw_emit: '%s' is a task; use kw_spawn", emitted->desc.name);
    kwi_volley *volley = NULL;
    kwi_emit_into(world, emitted, desc, &volley);
    return (kw_volley_id){volley ? kwi_bullet_id(kind, volley->serial) : (kw_id){0, 0}};
}
