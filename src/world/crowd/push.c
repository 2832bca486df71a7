// How far two members of a crowd push each other.
//
// Every push is worked out from where the members were before any was pushed, so none is favoured
// by running first. Each stage is a loop of its own over a batch of pairs, which keeps the loops
// free of unpredictable branches and lets compilers turn the arithmetic into vector code.
#include "world/crowd/grid.h"

enum { LANES = 64 };

// Pairs that overlap, as columns. `apart` leads from b to a.
typedef struct overlaps {
    float apart_x[LANES], apart_y[LANES];
    float moves_x[LANES], moves_y[LANES]; // the sum of their own moves
    float radius_a[LANES], radius_b[LANES];
    // The results: each one's push, as a multiple of `apart`, if they push each other, and if only
    // one pushes.
    float of_a[LANES], of_b[LANES], alone[LANES];
} overlaps;

// Two members at one spot have no direction to part in, so they take one by their slots.
static kw_vec2 any_direction(kw_pair slots) {
    const uint32_t golden_turn = 0x9E3779B9U; // of 2^32; it spreads any run of numbers evenly
    const uint32_t turn = (slots.a * slots.a + slots.b) * golden_turn;
    return kw_polar(KWI_CROWD_LEAST_RADIUS / 2, (float)turn * (KW_TAU * 0x1p-32F));
}

static void gather(const kwi_crowd_member *sorted, const kw_pair *pairs, uint32_t count,
                   overlaps *out) {
    const float least_distance = 0x1p-20F;
    for (size_t i = 0; i < count; i++) {
        const kwi_crowd_member *a = &sorted[pairs[i].a];
        const kwi_crowd_member *b = &sorted[pairs[i].b];
        const kw_vec2 moves = kw_vec_add(a->move, b->move);
        kw_vec2 apart = kw_vec_sub(a->pos, b->pos);
        if (fabsf(apart.x) + fabsf(apart.y) < least_distance) {
            apart = any_direction((kw_pair){a->slot, b->slot});
        }
        out->apart_x[i] = apart.x;
        out->apart_y[i] = apart.y;
        out->moves_x[i] = moves.x;
        out->moves_y[i] = moves.y;
        out->radius_a[i] = a->radius;
        out->radius_b[i] = b->radius;
    }
}

// When two push each other, they share the overlap, and the one with the larger area moves less. If
// they are going the same way, the one behind gives way. So a crowd queues, and its weight does not
// crush those at the front.
static void work_out(overlaps *all, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const kw_vec2 apart = {all->apart_x[i], all->apart_y[i]};
        const float distance = sqrtf(kw_vec_dot(apart, apart));
        const float inverse = 1 / distance;
        const float overlap = kw_max(all->radius_a[i] + all->radius_b[i] - distance, 0);
        const float lead = kw_vec_dot(kw_vec(all->moves_x[i], all->moves_y[i]), apart) * inverse;
        const float area_a = all->radius_a[i] * all->radius_a[i];
        const float area_b = all->radius_b[i] * all->radius_b[i];
        const float share = area_b / (area_a + area_b);
        all->of_a[i] = kw_clamp((overlap - lead) * share, 0, overlap) * inverse;
        all->of_b[i] = kw_clamp((overlap + lead) * (1 - share), 0, overlap) * inverse;
        all->alone[i] = overlap * inverse;
    }
}

KWI_INLINE void scatter(const kwi_crowd *crowd, const kw_pair *pairs, uint32_t count,
                        const overlaps *all, bool all_mutual) {
    const kwi_crowd_member *sorted = crowd->sorted;
    kw_vec2 *sums = crowd->sums;
    for (size_t i = 0; i < count; i++) {
        const uint32_t a = pairs[i].a;
        const uint32_t b = pairs[i].b;
        const kw_vec2 apart = {all->apart_x[i], all->apart_y[i]};
        const bool a_yields = all_mutual || (sorted[a].pushed_by & sorted[b].group) != 0;
        const bool b_yields = all_mutual || (sorted[b].pushed_by & sorted[a].group) != 0;
        if (a_yields) {
            const float amount = b_yields ? all->of_a[i] : all->alone[i];
            sums[a] = kw_vec_add(sums[a], kw_vec_scale(apart, amount));
        }
        if (b_yields) {
            const float amount = a_yields ? all->of_b[i] : all->alone[i];
            sums[b] = kw_vec_sub(sums[b], kw_vec_scale(apart, amount));
        }
    }
}

void kwi_crowd_push(kwi_crowd *crowd, const kw_pair *pairs, uint32_t count) {
    for (uint32_t first = 0; first < count; first += LANES) {
        const uint32_t lanes = count - first < LANES ? count - first : LANES;
        overlaps all;
        gather(crowd->sorted, pairs + first, lanes, &all);
        work_out(&all, lanes);
        if (crowd->all_mutual) {
            scatter(crowd, pairs + first, lanes, &all, true);
        } else {
            scatter(crowd, pairs + first, lanes, &all, false);
        }
    }
}

// Many pushes from one side would add up to a leap. A member may be pushed by its radius, and by as
// much again as it moves by itself, so that even a fast one can be held back.
KWI_INLINE kw_vec2 limit_push(kw_vec2 push, const kwi_crowd_member *member) {
    const float squared = kw_vec_dot(push, push);
    if (squared <= member->radius * member->radius) {
        return push;
    }
    const float most = member->radius + sqrtf(kw_vec_dot(member->move, member->move));
    return kw_vec_scale(push, kw_min(most / sqrtf(squared), 1));
}

void kwi_crowd_finish_pushes(kwi_crowd *crowd) {
    const kwi_crowd_member *sorted = crowd->sorted;
    const kw_vec2 *sums = crowd->sums;
    kw_vec2 *pushes = crowd->pushes;
    for (size_t i = 0, count = crowd->count; i < count; i++) {
        pushes[sorted[i].slot] = limit_push(sums[i], &sorted[i]);
    }
}
