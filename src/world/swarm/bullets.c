// What is asked of one bullet, or of a run of them.
#include "world/swarm/swarm.h"

bool kwi_bullet_find(const kw_world *world, kw_id id, kwi_bullet *found) {
    if (!kwi_volley_find(world, id, found)) {
        return false;
    }
    const uint32_t *tags = found->swarm->columns.tags;
    const uint64_t index = kwi_bullet_serial(id) - found->volley->serial;
    uint32_t row = found->volley->begin;
    for (uint32_t count = kwi_volley_end(found->volley) - row; count > 1; count -= count / 2) {
        row += ((tags[row + count / 2] & KWI_TAG_INDEX) <= index) * (count / 2);
    }
    found->row = row;
    return (tags[row] & KWI_TAG_INDEX) == index && kwi_bitset_has(found->swarm->alive, row);
}

kw_bullets kwi_swarm_run(const kwi_bullet *first, uint32_t count) {
    const kwi_swarm_columns rows = kwi_columns_from(&first->swarm->columns, first->row);
    return (kw_bullets){.count = (int32_t)count,
                        .x = rows.x,
                        .y = rows.y,
                        .vx = rows.vx,
                        .vy = rows.vy,
                        .first = kwi_swarm_id(first->swarm, first->volley, first->row),
                        .volley = kwi_volley_view(first->swarm, first->volley),
                        .values = first->swarm->values ? first->swarm->values + first->row : NULL};
}

kw_id kw_bullet_id(const kw_bullets *bullets, int32_t index) {
    KW_ASSERT(index >= 0 && index < bullets->count, "kw_bullet_id: no such bullet in this run");
    return kwi_id_from_bits(kwi_id_bits(bullets->first) + (uint64_t)index);
}

bool kw_bullet_get(kw_world *world, kw_id id, kw_bullets *bullet) {
    kwi_bullet found;
    if (!kwi_bullet_find(world, id, &found)) {
        return false;
    }
    *bullet = kwi_swarm_run(&found, 1);
    return true;
}

static kw_shape shape_of(const kwi_kind *kind, int32_t frame, int32_t age, kw_vec2 vel) {
    const float angle = kind->desc.shape_turns ? kw_vec_angle(vel) : 0;
    const int32_t mask = kind->masks.frames > 1 ? kwi_kind_frame(kind, frame, age) : 0;
    return kwi_kind_shape(kind, mask, angle, KW_FLIP_NONE);
}

kw_shape kw_bullet_shape(const kw_world *world, const kw_volley *volley, kw_vec2 vel) {
    return shape_of(kwi_kind_at(world, volley->kind), volley->frame, volley->age, vel);
}

kw_shape kwi_bullet_shape(const kw_world *world, const kwi_bullet *bullet) {
    const kwi_swarm *swarm = bullet->swarm;
    return shape_of(&world->kinds[swarm->kind], kwi_volley_values(swarm, bullet->volley)->frame,
                    kwi_volley_age(swarm, bullet->volley), kwi_swarm_heading(swarm, bullet->row));
}

kw_vec2 kwi_bullet_last_move(const kwi_bullet *bullet) {
    const kwi_swarm *swarm = bullet->swarm;
    const uint32_t row = bullet->row;
    if (swarm->pulled) {
        return kw_vec_sub(kwi_swarm_pos(swarm, row),
                          kw_vec(swarm->from_x[row], swarm->from_y[row]));
    }
    const float time_scale = kwi_volley_values(swarm, bullet->volley)->time_scale;
    return kw_vec_scale(kwi_swarm_vel(swarm, row),
                        kwi_swarm_is_frozen(swarm, row) ? 0 : time_scale);
}
