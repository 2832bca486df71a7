// Rings, fans and jitter.
#include "base/series.h"
#include "base/splitmix.h"
#include "world/swarm/swarm.h"

#include <math.h>

static kwi_volley *start_volley(const kwi_kind *kind, const kw_emit_desc *desc) {
    kwi_swarm *swarm = kind->swarm;
    kwi_volley *volley = &swarm->volleys[swarm->volley_count++];
    swarm->volleys_claimed++;
    *volley = (kwi_volley){.begin = swarm->rows, .end = swarm->rows};
    volley->volley = (kw_volley){
        .id = {kwi_bullet_id(swarm->kind, swarm->serial)},
        .kind = swarm->kind,
        .lifetime = desc->lifetime > 0 ? desc->lifetime : kind->desc.lifetime,
        .time_scale = 1,
        .steering = desc->steering,
        .frame = desc->frame,
        .tint = desc->tint,
        .scale = desc->scale != 0 ? desc->scale : 1,
    };
    return volley;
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

static void mend_odd_bullets(const kwi_swarm_columns *rows, const kw_emit_desc *desc,
                             uint32_t total) {
    const float widest = kw_abs(desc->angle) + kw_abs(desc->spread) + kw_abs(desc->angle_jitter);
    if (widest < KWI_LARGEST_DIRECT_ANGLE / 2 && desc->steering.thrust == 0) {
        return;
    }
    for (uint32_t row = 0; row < total; row++) {
        const float angle = rows->vx[row];
        if (!(kw_abs(angle) <= KWI_LARGEST_DIRECT_ANGLE)) {
            rows->vx[row] = isfinite(angle) ? kw_angle_wrap(angle) : 0;
            rows->vy[row] = isfinite(angle) ? rows->vy[row] : NAN;
        }
        if (rows->vy[row] == 0 && desc->steering.thrust != 0) {
            rows->vy[row] = KWI_RESTING_SPEED; // thrust needs a heading
        }
    }
}

static void fill_rows(const kw_world *world, const kwi_swarm *swarm, const kw_emit_desc *desc,
                      uint32_t total, uint32_t first_index, kw_random *random) {
    const kwi_swarm_columns *all = &swarm->columns;
    const uint32_t first = swarm->rows;
    const kwi_swarm_columns rows = {all->x + first, all->y + first, all->vx + first,
                                    all->vy + first, all->tags + first};
    lay_out(&rows, desc, total, first_index);
    add_jitter(world->kernels, &rows, desc, total, random);
    mend_odd_bullets(&rows, desc, total);
    world->kernels->launch(&rows, total, desc->radius, desc->vel);
}

// How many of `wanted` bullets fit. It counts the rest.
static uint32_t claim_room(const kw_world *world, kwi_kind *kind, uint64_t wanted,
                           bool needs_volley) {
    const kwi_swarm *swarm = kind->swarm;
    uint32_t room = (uint32_t)kind->desc.capacity - swarm->claimed;
    if (needs_volley && swarm->volleys_claimed == (uint32_t)kwi_kind_volley_capacity(world, kind)) {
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
        *volley = start_volley(kind, desc);
        (*volley)->stamp = ++world->volleys_started;
    }
    kwi_swarm *swarm = kind->swarm;
    kw_random *random = kind->desc.looks ? &world->looks_random : kw_rng(world);
    fill_rows(world, swarm, desc, total, (*volley)->emitted, random);
    kwi_bitset_fill(swarm->alive, swarm->rows, swarm->rows + total, true);
    swarm->rows += total;
    swarm->alive_count += total;
    swarm->claimed += total;
    swarm->serial += total;
    (*volley)->emitted += total;
    (*volley)->end = swarm->rows;
}

kw_volley_id kw_emit(kw_world *world, int32_t kind, const kw_emit_desc *desc) {
    KW_ASSERT(world->started, "kw_emit: the world has not started; emit from `start` on");
    kwi_kind *emitted = kwi_kind_at(world, kind);
    KWI_REQUIRE(emitted->swarm, "kw_emit: '%s' is a task; use kw_spawn", emitted->desc.name);
    kwi_volley *volley = NULL;
    kwi_emit_into(world, emitted, desc, &volley);
    return volley ? volley->volley.id : (kw_volley_id){{0, 0}};
}
