// Rings, fans and jitter.
#include "base/series.h"
#include "base/splitmix.h"
#include "world/world.h"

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

KWI_INLINE float jitter(kw_random *random, float most) {
    return most != 0 ? kwi_random_float(random, -most, most) : 0;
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

// Leaves the angle in `vx` and the speed in `vy`, for the `launch` kernel.
KWI_INLINE void aim_bullet(const kwi_columns *columns, uint32_t row, const kw_emit_desc *desc,
                           float angle, float speed, kw_random *random) {
    float own_angle = angle + jitter(random, desc->angle_jitter);
    float own_speed = speed + jitter(random, desc->speed_jitter);
    if (!(fabsf(own_angle) <= KWI_LARGEST_DIRECT_ANGLE)) {
        own_speed = isfinite(own_angle) ? own_speed : NAN;
        own_angle = isfinite(own_angle) ? kw_angle_wrap(own_angle) : 0;
    }
    if (own_speed == 0 && desc->steering.thrust != 0) {
        own_speed = KWI_RESTING_SPEED; // thrust needs a heading
    }
    columns->x[row] = desc->pos.x + jitter(random, desc->pos_jitter.x);
    columns->y[row] = desc->pos.y + jitter(random, desc->pos_jitter.y);
    columns->vx[row] = own_angle;
    columns->vy[row] = own_speed;
}

static void aim_bullets(const kwi_swarm *swarm, const kw_emit_desc *shared, uint32_t total,
                        uint32_t first_index, kw_random *stream) {
    // Copies, which the stores to the columns cannot be taken to change.
    const kw_emit_desc desc = *shared;
    const kwi_columns columns = swarm->columns;
    const uint32_t first_row = swarm->rows;
    kw_random random = *stream;
    const uint32_t count = desc.count > 0 ? (uint32_t)desc.count : 1;
    const directions angles = spread_directions(&desc, count);
    for (uint32_t i = 0, speed_row = 0; i < total; speed_row++) {
        const float speed = desc.speed + desc.speed_step * (float)speed_row;
        for (uint32_t direction = 0; direction < count && i < total; direction++, i++) {
            const float angle = angles.first + angles.step * (float)direction;
            aim_bullet(&columns, first_row + i, &desc, angle, speed, &random);
            columns.tags[first_row + i] = first_index + i;
        }
    }
    *stream = random;
}

// How many of `wanted` bullets fit. It counts the rest.
static uint32_t claim_room(kwi_kind *kind, uint64_t wanted, bool needs_volley) {
    const kwi_swarm *swarm = kind->swarm;
    uint32_t room = (uint32_t)kind->desc.capacity - swarm->claimed;
    if (needs_volley && swarm->volleys_claimed == (uint32_t)kind->desc.volley_capacity) {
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
    const uint32_t total = claim_room(kind, (uint64_t)count * rows, *volley == NULL);
    if (total == 0) {
        return;
    }
    if (!*volley) {
        *volley = start_volley(kind, desc);
        (*volley)->stamp = ++world->volleys_started;
    }
    kwi_swarm *swarm = kind->swarm;
    kw_random *random = kind->desc.looks ? &world->looks_random : kw_rng(world);
    aim_bullets(swarm, desc, total, (*volley)->emitted, random);
    world->kernels.launch(&swarm->columns, swarm->rows, swarm->rows + total, desc->radius,
                          desc->vel);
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
