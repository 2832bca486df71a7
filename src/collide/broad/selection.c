// Picks out groups with few bodies, so that queries for them pay nothing for the others.
#include "state.h"

static void fill_selection(const kw_broad *broad, uint32_t groups, kwi_selection *selection) {
    const uint32_t total = broad->count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < total && count <= KWI_SIEVE_BODIES; i++) {
        selection->ids[count] = i;
        count += (broad->groups[i] & groups) != 0;
    }
    selection->groups = groups;
    selection->count = count;
    selection->has_sieve = false;
    if (count <= KWI_SIEVE_BODIES) {
        selection->bodies =
            kwi_columns_over(selection->floats, KWI_SELECTION_LENGTH, broad->type == KWI_CIRCLES);
        kwi_columns_gather(&selection->bodies, &broad->bodies, selection->ids, count);
    }
}

static kwi_selection *find_selection(kw_broad *broad, uint32_t groups, bool for_swarm) {
    for (uint32_t i = 0; i < broad->selection_count; i++) {
        if (broad->selections[i].groups == groups) {
            return &broad->selections[i];
        }
    }
    if (broad->selection_count < KWI_MAX_SELECTIONS) {
        broad->selection_count++;
    } else if (!for_swarm) {
        return NULL;
    }
    kwi_selection *selection = &broad->selections[broad->selection_count - 1];
    fill_selection(broad, groups, selection);
    return selection;
}

kwi_selection *kwi_broad_select(kw_broad *broad, uint32_t groups, bool for_swarm) {
    const uint32_t most = for_swarm ? KWI_SIEVE_BODIES : KWI_BLOCK_BODIES;
    if ((broad->common_groups & groups) && broad->count > most) {
        return NULL;
    }
    kwi_selection *selection = find_selection(broad, groups & broad->any_groups, for_swarm);
    return selection && selection->count <= most ? selection : NULL;
}

// The second lowest and second highest values seen, which one stray body cannot drag away.
typedef struct trimmed_range {
    float lowest, low, high, highest;
} trimmed_range;

static void widen_range(trimmed_range *range, float low, float high) {
    range->low = kw_min(range->low, kw_max(range->lowest, low));
    range->lowest = kw_min(range->lowest, low);
    range->high = kw_max(range->high, kw_min(range->highest, high));
    range->highest = kw_max(range->highest, high);
}

static kwi_strips strips_over(trimmed_range range) {
    const float length = range.high - range.low;
    const float margin = length / 8; // for the bodies that were trimmed or not sampled
    const kwi_strips strips = {range.low - margin, KWI_SIEVE_STRIPS / (length + 2 * margin)};
    if (kwi_is_finite(strips.origin) && kwi_is_finite(strips.scale) && strips.scale > 0) {
        return strips;
    }
    return (kwi_strips){kwi_make_finite(range.low) - 1, 1};
}

static void take_blocks(kw_broad *broad, kwi_selection *selection) {
    uint32_t bits = 0;
    while ((uint32_t)KWI_BLOCK_BODIES << bits < selection->count) {
        bits++;
    }
    if (broad->blocks_taken + (1U << bits) > KWI_SHARED_BLOCKS) {
        for (uint32_t i = 0; i < broad->selection_count; i++) {
            broad->selections[i].has_sieve = false;
        }
        broad->blocks_taken = 0;
    }
    selection->sieve.blocks = broad->blocks + broad->blocks_taken;
    selection->sieve.block_bits = bits;
    broad->blocks_taken += 1U << bits;
}

void kwi_sieve_require(kw_broad *broad, kwi_selection *selection) {
    enum { SAMPLE_SIZE = 24 };
    if (selection->has_sieve) {
        return;
    }
    trimmed_range across = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    trimmed_range down = across;
    const uint32_t step = (selection->count / SAMPLE_SIZE) | 1;
    for (uint32_t i = 0; i < selection->count; i += step) {
        const kwi_edges box = kwi_columns_edges(&selection->bodies, i);
        widen_range(&across, box.left, box.right);
        widen_range(&down, box.top, box.bottom);
    }
    take_blocks(broad, selection);
    selection->sieve.x_strips = strips_over(across);
    selection->sieve.y_strips = strips_over(down);
    broad->kernels->fill_sieve(&selection->sieve, &selection->bodies, selection->count);
    selection->has_sieve = true;
}
