// Rings, fans and jitter.
#include "world/world.h"

static kwi_volley *start_volley(const kwi_kind *kind, const kw_emit_desc *desc) {
    kwi_swarm *swarm = kind->swarm;
    kwi_volley *volley = &swarm->volleys[swarm->volley_count++];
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

static float jitter(kw_random *random, float most) {
    return most != 0 ? kw_random_float(random, -most, most) : 0;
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

static void place_bullet(const kwi_columns *columns, uint32_t row, const kw_emit_desc *desc,
                         float angle, float speed, kw_random *random) {
    const kw_vec2 heading = kw_polar(1, angle + jitter(random, desc->angle_jitter));
    float own_speed = speed + jitter(random, desc->speed_jitter);
    if (own_speed == 0 && desc->steering.thrust != 0) {
        own_speed = KWI_RESTING_SPEED; // thrust needs a heading
    }
    columns->x[row] = desc->pos.x + heading.x * desc->radius + jitter(random, desc->pos_jitter.x);
    columns->y[row] = desc->pos.y + heading.y * desc->radius + jitter(random, desc->pos_jitter.y);
    columns->vx[row] = desc->vel.x + heading.x * own_speed;
    columns->vy[row] = desc->vel.y + heading.y * own_speed;
}

// How many of `wanted` bullets fit. It counts the rest.
static uint32_t claim_room(kwi_kind *kind, uint64_t wanted, bool needs_volley) {
    const kwi_swarm *swarm = kind->swarm;
    uint32_t room = (uint32_t)kind->desc.capacity - swarm->claimed;
    if (needs_volley && swarm->volley_count == (uint32_t)kind->desc.volley_capacity) {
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
    }
    kwi_swarm *swarm = kind->swarm;
    kw_random *random = kind->desc.looks ? &world->looks_random : kw_rng(world);
    const directions angles = spread_directions(desc, count);
    for (uint32_t i = 0; i < total; i++) {
        const uint32_t speed_row = i / count;
        const float angle = angles.first + angles.step * (float)(i % count);
        const float speed = desc->speed + desc->speed_step * (float)speed_row;
        place_bullet(&swarm->columns, swarm->rows + i, desc, angle, speed, random);
        swarm->columns.tags[swarm->rows + i] = (*volley)->emitted + i;
    }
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
    KW_ASSERT(emitted->swarm, "kw_emit: this kind is a task; use kw_spawn");
    kwi_volley *volley = NULL;
    kwi_emit_into(world, emitted, desc, &volley);
    return volley ? volley->volley.id : (kw_volley_id){{0, 0}};
}
