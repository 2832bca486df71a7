// Bullets that come from other bullets: copies, offspring, and the effect of a cancelled one.
#include "world/swarm/transfer.h"

kw_volley kwi_volley_inherited(const kw_world *world, const kwi_swarm *from,
                               const kwi_volley *volley, int32_t kind) {
    kw_volley values = *kwi_volley_values(from, volley);
    values.age = kwi_volley_age(from, volley);
    const int32_t lifetime = world->kinds[kind].desc.lifetime;
    if (kind != from->kind && lifetime > 0) {
        values.lifetime = kwi_lifetime_from(values.age, lifetime);
    }
    return values;
}

uint32_t kwi_bullet_marks(const kw_world *world, const kwi_swarm *from, uint32_t row,
                          int32_t kind) {
    return kwi_sensor_bits_carried(world, from->columns.tags[row],
                                   world->kinds[from->kind].desc.group,
                                   world->kinds[kind].desc.group);
}

void kwi_bullet_copy(kw_world *world, const kwi_swarm *from, uint32_t row, kwi_destination *to) {
    if (kwi_destination_claim(world, to, 1) == 0) {
        return;
    }
    kwi_swarm *swarm = to->kind->swarm;
    const kwi_swarm_columns copy = kwi_columns_from(&swarm->columns, swarm->rows);
    const uint32_t flags = from->columns.tags[row] & (KWI_TAG_FROZEN | from->reversed_bit);
    *copy.x = from->columns.x[row];
    *copy.y = from->columns.y[row];
    *copy.vx = from->columns.vx[row];
    *copy.vy = from->columns.vy[row];
    *copy.tags = to->volley->emitted | flags | kwi_bullet_marks(world, from, row, swarm->kind);
    if (swarm->values) {
        swarm->values[swarm->rows] = kwi_swarm_value(from, row);
    }
    swarm->may_have_frozen |= (flags & KWI_TAG_FROZEN) != 0;
    swarm->holds_resting |= from->holds_resting;
    kwi_volley_take_rows(swarm, to->volley, 1);
}

void kwi_bullet_emit(kw_world *world, const kwi_swarm *from, uint32_t row, kw_emit_desc desc,
                     bool relative, kwi_destination *to) {
    desc.pos = kw_vec_add(desc.pos, kwi_swarm_pos(from, row));
    if (relative) {
        desc.angle += kw_vec_angle(kwi_swarm_heading(from, row));
    }
    if (desc.value == 0 && to->kind->swarm->values) {
        desc.value = kwi_swarm_value(from, row);
    }
    kwi_emit_to(world, &desc, to);
}

// Leaves the effect at each living bullet of one volley.
static void leave_effects(kw_world *world, const kwi_swarm *swarm, const kwi_volley *volley,
                          uint32_t begin, uint32_t end, kwi_cancel_effects *effects) {
    kwi_kind *effect = &world->kinds[world->kinds[swarm->kind].desc.cancel_effect.kind];
    const kw_volley *look = kwi_volley_values(swarm, volley);
    const kw_emit_desc desc = {.tint = look->tint, .scale = look->scale};
    if (effects->source != volley) {
        *effects = (kwi_cancel_effects){volley, kwi_destination_of_emit(world, effect, &desc)};
    }
    for (uint32_t row = begin; row < end; row++) {
        if (kwi_bitset_has(swarm->alive, row)) {
            kwi_bullet_emit(world, swarm, row, desc, effect->desc.faces_heading, &effects->to);
        }
    }
}

void kwi_bullets_cancel(kw_world *world, kwi_swarm *swarm, uint32_t begin, uint32_t end,
                        kwi_cancel_effects *effects) {
    if (world->kinds[swarm->kind].desc.cancel_effect.is_set) {
        kwi_cancel_effects of_this_run = {.source = NULL};
        const kwi_volley *volley = kwi_swarm_volley_of_row(swarm, begin);
        for (uint32_t row = begin; row < end; volley++) {
            const uint32_t stop = kwi_volley_end(volley) < end ? kwi_volley_end(volley) : end;
            leave_effects(world, swarm, volley, row, stop, effects ? effects : &of_this_run);
            row = stop;
        }
    }
    kwi_swarm_kill_rows(swarm, begin, end);
}
