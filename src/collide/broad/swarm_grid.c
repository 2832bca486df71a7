// A batch of small circles against the grid.
//
// How many rows, candidates and hits one circle has is as good as random, so a loop over any of
// them would be mispredicted for most circles. Here each stage is one loop over the whole batch.
#include "base/cpu.h"
#include "state.h"

enum {
    MOST_PROBES = 16 * KWI_GRID_BATCH,
    MOST_SLOTS = 64 * KWI_GRID_BATCH, // in all their runs together
};

// Up to this many cells from the origin, doubles place a circle to a millionth of a cell.
static const double farthest_cell = 0x1p28;

// Along one axis, the cells that a circle must look in.
typedef struct cell_reach {
    double scale;  // cells a pixel
    double before; // cells from the circle's centre back to the first
    uint32_t most; // how many there can be
    double after;  // cells on to the last
} cell_reach;

typedef struct level_reach {
    cell_reach across, down;
    bool is_walked; // otherwise all its bodies are one run
} level_reach;

// `magnitude` is at least that of every coordinate of the circles.
static cell_reach reach_along(double scale, float radius, float magnitude, bool centred) {
    // A circle's box has rounded edges, which may lie a little farther out.
    const double spread = (radius + ((double)magnitude + radius) * FLT_EPSILON) * scale + 0x1p-16;
    const double before = spread + (centred ? 0.5 : 1);
    const double after = spread + (centred ? 0.5 : 0);
    const double span = before + after < MOST_PROBES ? before + after : MOST_PROBES;
    return (cell_reach){
        .scale = scale, .before = before, .after = after, .most = (uint32_t)span + 2};
}

static level_reach reach_in(const kw_broad *broad, const kwi_level *level, float radius,
                            float magnitude) {
    const bool centred = broad->type == KWI_CIRCLES;
    level_reach reach = {reach_along(level->scale_x, radius, magnitude, centred),
                         reach_along(level->scale_y, radius, magnitude, centred), false};
    const bool is_near =
        magnitude * level->scale_x < farthest_cell && magnitude * level->scale_y < farthest_cell;
    reach.is_walked = is_near && reach.across.most < MOST_PROBES && reach.down.most < MOST_PROBES &&
                      kwi_level_is_worth_walking(level, reach.across.most, reach.down.most);
    return reach;
}

// kwi_grid_cell, near the origin, and modulo 2^32.
KWI_INLINE uint32_t cell_of(double scaled) {
    const double shifted = scaled + 0x1.8p52; // doubles on both sides of this are 1 apart
    return (uint32_t)kwi_load_u64(&shifted);
}

// Keeps a probe only if its run is not empty.
KWI_INLINE kwi_probe *add_probe(kwi_probe *next, uint32_t circle, uint32_t begin, uint32_t end,
                                bool is_wanted) {
    *next = (kwi_probe){{begin, end}, circle};
    return next + (is_wanted & (begin < end));
}

KWI_INLINE kwi_probe *probe_level(kwi_probe *next, const kwi_level *level, const level_reach *reach,
                                  uint32_t circle, kw_vec2 pos) {
    const double x = pos.x * reach->across.scale;
    const double y = pos.y * reach->down.scale;
    const uint32_t left = cell_of(x - reach->across.before);
    const uint32_t columns = cell_of(x + reach->across.after) - left + 1;
    const uint32_t top = cell_of(y - reach->down.before);
    const uint32_t rows = cell_of(y + reach->down.after) - top + 1;
    const uint32_t *starts = level->starts;
    const uint32_t stride = level->stride;
    const uint32_t size = level->last_key + 1;
    uint32_t key = kwi_level_key(level, left, top);
    for (uint32_t row = 0, most = reach->down.most; row < most; row++) {
        uint32_t end_key = key + columns;
        if (end_key > size) {
            next = add_probe(next, circle, level->first, starts[end_key - size], row < rows);
            end_key = size;
        }
        next = add_probe(next, circle, starts[key], starts[end_key], row < rows);
        key = (key + stride) & (size - 1);
    }
    return next;
}

// False if there may be too many.
static bool list_probes(const kw_broad *broad, const kw_swarm_query *query, uint32_t end,
                        kwi_probe probes[MOST_PROBES], uint32_t *count) {
    float magnitude = 0;
    bool are_finite = true;
    for (uint32_t circle = query->next; circle < end; circle++) {
        const float size = fabsf(query->x[circle]) + fabsf(query->y[circle]);
        magnitude = kw_max(magnitude, size);
        are_finite &= size <= FLT_MAX;
    }
    if (!are_finite) {
        return false;
    }
    const kwi_level *levels = broad->grid.levels;
    const uint32_t level_count = broad->grid.level_count;
    level_reach reaches[KWI_MAX_LEVELS];
    uint32_t most_of_one = 0;
    for (uint32_t i = 0; i < level_count; i++) {
        reaches[i] = reach_in(broad, &levels[i], query->radius, magnitude);
        most_of_one += reaches[i].is_walked ? 2 * reaches[i].down.most : 1; // a row may wrap
    }
    kwi_probe *next = probes;
    for (uint32_t circle = query->next; circle < end; circle++) {
        if ((size_t)(next - probes) + most_of_one > MOST_PROBES) {
            return false;
        }
        const kw_vec2 pos = {query->x[circle], query->y[circle]};
        for (uint32_t i = 0; i < level_count; i++) {
            const kwi_level *level = &levels[i];
            next = reaches[i].is_walked
                       ? probe_level(next, level, &reaches[i], circle, pos)
                       : add_probe(next, circle, level->first, level->first + level->count, true);
        }
    }
    *count = (uint32_t)(next - probes);
    return true;
}

static uint64_t count_slots(const kwi_probe *probes, uint32_t count) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += probes[i].run.end - probes[i].run.begin;
    }
    return total;
}

// An insertion sort, since the pairs come in order of circle. False if a circle has too many for
// it.
static bool sort_pairs(kw_pair *pairs, uint32_t count) {
    enum { LONGEST_MOVE = 32 };
    for (size_t i = 1; i < count; i++) {
        const kw_pair pair = pairs[i];
        size_t place = i;
        while (place > 0 && (pairs[place - 1].a == pair.a) & (pairs[place - 1].b > pair.b)) {
            pairs[place] = pairs[place - 1];
            place--;
        }
        pairs[place] = pair;
        if (i - place > LONGEST_MOVE) {
            return false;
        }
    }
    return true;
}

static uint32_t keep_overlaps(const kw_broad *broad, const kw_swarm_query *query,
                              const uint32_t *slots, const uint32_t *circles, uint32_t count,
                              kw_pair *pairs) {
    const bool takes_all = broad->common_groups & query->groups;
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const kw_pair pair = {circles[i], broad->grid.ids[slots[i]]};
        const kwi_disc disc = {query->x[pair.a], query->y[pair.a], query->radius};
        const bool is_wanted = takes_all || (broad->groups[pair.b] & query->groups);
        pairs[kept] = pair;
        kept += is_wanted & kwi_broad_overlaps_disc(broad, disc, pair.b);
    }
    return kept;
}

bool kwi_grid_answer_circles(kw_broad *broad, const kw_swarm_query *query, uint32_t end,
                             kw_pair *pairs, uint32_t capacity, uint32_t *count) {
    kwi_grid_require(broad);
    kwi_probe probes[MOST_PROBES];
    uint32_t probe_count = 0;
    if (!list_probes(broad, query, end, probes, &probe_count) ||
        count_slots(probes, probe_count) > MOST_SLOTS) {
        return false;
    }
    uint32_t slots[MOST_SLOTS + KWI_PADDING];
    uint32_t circles[MOST_SLOTS + KWI_PADDING];
    const uint32_t found = broad->kernels->scan_probes(&broad->grid.sorted, query, probes,
                                                       probe_count, slots, circles);
    if (found > capacity) {
        return false;
    }
    *count = keep_overlaps(broad, query, slots, circles, found, pairs);
    return sort_pairs(pairs, *count);
}
