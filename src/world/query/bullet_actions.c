// What can be done to all the bullets of a selection.
#include "world/query/bullet_selection.h"
#include "world/swarm/transfer.h"

static int32_t count_whole_swarms(const kw_world *world, const kw_selection *selection) {
    uint32_t count = 0;
    for (int32_t i = 0; i < world->swarm_count; i++) {
        const kwi_swarm *swarm = world->swarms[i];
        if (kwi_selection_admits(selection, swarm->kind, world->kinds[swarm->kind].desc.group)) {
            count += swarm->alive_count;
        }
    }
    return (int32_t)count;
}

int32_t kwi_count_bullets(const kw_world *world, kw_selection *selection) {
    int32_t count = 0;
    if (selection->by != KWI_BY_AREA && selection->by != KWI_BY_VOLLEY &&
        !kwi_bullet_loop_has_begun(selection)) {
        return count_whole_swarms(world, selection);
    }
    kwi_bullet first;
    for (uint32_t length; (length = kwi_next_run(world, selection, KWI_RUN_LONGEST, &first));) {
        count += (int32_t)length;
    }
    return count;
}

void kwi_clear_bullets(kw_world *world, kw_selection *selection) {
    kwi_cancel_effects effects = {.source = NULL};
    kwi_bullet first;
    for (uint32_t length; (length = kwi_next_run(world, selection, KWI_RUN_LONGEST, &first));) {
        kwi_bullets_cancel(world, first.swarm, first.row, first.row + length, &effects);
    }
}

void kw_freeze(kw_world *world, kw_selection selection, bool frozen) {
    kwi_bullet first;
    for (uint32_t length; (length = kwi_next_run(world, &selection, KWI_RUN_LONGEST, &first));) {
        uint32_t *tags = first.swarm->columns.tags + first.row;
        for (uint32_t i = 0; i < length; i++) {
            tags[i] = frozen ? tags[i] | KWI_TAG_FROZEN : tags[i] & ~KWI_TAG_FROZEN;
        }
        first.swarm->may_have_frozen |= frozen;
    }
}

void kw_reaim(kw_world *world, kw_selection selection, kw_vec2 target, float speed) {
    kwi_bullet first;
    for (uint32_t length; (length = kwi_next_run(world, &selection, KWI_RUN_LONGEST, &first));) {
        const kw_bullets run = kwi_swarm_run(&first, length);
        for (int32_t i = 0; i < run.count; i++) {
            const kw_vec2 old = kw_vec(run.vx[i], run.vy[i]);
            const kw_vec2 way = kw_vec_sub(target, kw_vec(run.x[i], run.y[i]));
            // One that is on the target keeps its heading.
            const kw_vec2 heading = kw_vec_normalize(way.x == 0 && way.y == 0 ? old : way);
            const float wanted = speed != 0 ? speed : kw_vec_length(old);
            run.vx[i] = heading.x * wanted;
            run.vy[i] = heading.y * wanted;
            first.swarm->columns.tags[first.row + (uint32_t)i] &= ~first.swarm->reversed_bit;
        }
    }
}
