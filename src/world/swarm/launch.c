#include "world/swarm/launch.h"

#include "base/splitmix.h"
#include "world/swarm/steering.h"

// Leaves each bullet's angle in `vx` and its speed in `vy`, for the `launch` kernel.
static void lay_out(const kwi_swarm_columns *rows, const kw_emit_desc *desc, uint32_t total,
                    uint32_t first_index) {
    const uint32_t count = desc->count > 0 ? (uint32_t)desc->count : 1;
    const kwi_directions angles = kwi_spread_directions(desc);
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

// A timeline goes on from a speed below 0 with the heading of the emit. Without one, such a bullet
// simply faces the way that it flies, as in release 1.
static void mark_reversed(const kwi_swarm_columns *rows, uint32_t total) {
    for (uint32_t row = 0; row < total; row++) {
        rows->tags[row] |= rows->vy[row] < 0 ? KWI_TAG_REVERSED : 0;
    }
}

void kwi_launch_rows(kw_world *world, const kwi_kind *kind, const kw_emit_desc *desc,
                     uint32_t total, uint32_t first_index) {
    const kwi_swarm_columns rows = kwi_columns_from(&kind->swarm->columns, kind->swarm->rows);
    const bool keeps_heading = kwi_resting_bullets_keep_heading(world);
    const kwi_launch launch = {desc->radius, desc->vel, keeps_heading ? KWI_RESTING_SPEED : 0};
    lay_out(&rows, desc, total, first_index);
    add_jitter(world->kernels, &rows, desc, total,
               kind->desc.looks ? &world->looks_random : kw_rng(world));
    if (desc->then != 0) {
        mark_reversed(&rows, total);
    }
    if (kwi_has_wide_angles(desc)) {
        wrap_angles(&rows, total);
    }
    if (!keeps_heading && desc->steering.thrust != 0) {
        give_headings_by_rules_1(&rows, total);
    }
    world->kernels->launch(&rows, total, &launch);
}
