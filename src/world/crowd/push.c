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

static uint32_t keep_overlapping(const kwi_crowd_member *sorted, kw_pair *pairs, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const kw_pair pair = pairs[i];
        const kw_vec2 apart = kw_vec_sub(sorted[pair.a].pos, sorted[pair.b].pos);
        const float reach = sorted[pair.a].radius + sorted[pair.b].radius;
        pairs[kept] = pair;
        kept += kw_vec_dot(apart, apart) < reach * reach;
    }
    return kept;
}

// Two members at one spot have no direction to part in, so they take one by their slots.
static kw_vec2 any_direction(kw_pair slots) {
    const uint32_t golden_turn = 0x9E3779B9U; // of 2^32; it spreads any run of numbers evenly
    const uint32_t turn = (slots.a * slots.a + slots.b) * golden_turn;
    return kw_polar(KWI_CROWD_LEAST_RADIUS / 2, (float)turn * (KW_TAU * 0x1p-32F));
}

// Fills in the columns, and turns the pairs into pairs of slots.
static void gather(const kwi_crowd *crowd, kw_pair *pairs, uint32_t count, overlaps *out) {
    const float least_distance = 0x1p-20F;
    const kwi_crowd_member *sorted = crowd->sorted;
    const kwi_crowd_mover *movers = crowd->movers;
    for (uint32_t i = 0; i < count; i++) {
        const kwi_crowd_member *a = &sorted[pairs[i].a];
        const kwi_crowd_member *b = &sorted[pairs[i].b];
        const kw_pair slots = {a->slot, b->slot};
        const kw_vec2 moves = kw_vec_add(movers[slots.a].move, movers[slots.b].move);
        kw_vec2 apart = kw_vec_sub(a->pos, b->pos);
        if (fabsf(apart.x) + fabsf(apart.y) < least_distance) {
            apart = any_direction(slots);
        }
        out->apart_x[i] = apart.x;
        out->apart_y[i] = apart.y;
        out->moves_x[i] = moves.x;
        out->moves_y[i] = moves.y;
        out->radius_a[i] = a->radius;
        out->radius_b[i] = b->radius;
        pairs[i] = slots;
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

KWI_INLINE void scatter(kwi_crowd_mover *movers, const kw_pair *slots, uint32_t count,
                        const overlaps *all, bool all_mutual) {
    for (uint32_t i = 0; i < count; i++) {
        kwi_crowd_mover *a = &movers[slots[i].a];
        kwi_crowd_mover *b = &movers[slots[i].b];
        const kw_vec2 apart = {all->apart_x[i], all->apart_y[i]};
        const bool a_yields = all_mutual || (a->pushed_by & b->group) != 0;
        const bool b_yields = all_mutual || (b->pushed_by & a->group) != 0;
        if (a_yields) {
            a->push =
                kw_vec_add(a->push, kw_vec_scale(apart, b_yields ? all->of_a[i] : all->alone[i]));
        }
        if (b_yields) {
            b->push =
                kw_vec_sub(b->push, kw_vec_scale(apart, a_yields ? all->of_b[i] : all->alone[i]));
        }
    }
}

void kwi_crowd_push(kwi_crowd *crowd, kw_pair *pairs, uint32_t count) {
    const uint32_t kept = keep_overlapping(crowd->sorted, pairs, count);
    for (uint32_t first = 0; first < kept; first += LANES) {
        const uint32_t lanes = kept - first < LANES ? kept - first : LANES;
        overlaps all;
        gather(crowd, pairs + first, lanes, &all);
        work_out(&all, lanes);
        if (crowd->all_mutual) {
            scatter(crowd->movers, pairs + first, lanes, &all, true);
        } else {
            scatter(crowd->movers, pairs + first, lanes, &all, false);
        }
    }
}
