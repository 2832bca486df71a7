// All overlapping pairs: those within each level of the grid, then those between two levels.
#include "pairs.h"
#include "base/cpu.h"
#include "state.h"

typedef struct pair_filter {
    uint32_t groups_a, groups_b;
} pair_filter;

// Leaves room for `extra` pairs.
static bool reserve_pairs(kw_broad *broad, size_t extra) {
    if (extra <= broad->pair_capacity - broad->pair_count) {
        return true;
    }
    if (broad->pairs_are_borrowed) {
        return false;
    }
    const size_t capacity = broad->pair_count + broad->pair_count / 2 + 2 * extra;
    kw_pair *pairs = KW_RESIZE(broad->allocator, broad->pairs, kw_pair, capacity);
    if (!pairs) {
        return false;
    }
    broad->pairs = pairs;
    broad->pair_capacity = capacity;
    return true;
}

// The exact test, for two entries that a kernel has put forward.
KWI_INLINE bool entries_overlap(const kwi_columns *bodies, uint32_t a, uint32_t b,
                                kwi_body_type type) {
    if (type == KWI_CIRCLES) {
        return kwi_discs_overlap(kwi_columns_disc(bodies, a), kwi_columns_disc(bodies, b));
    }
    return type == KWI_BOUNDS ||
           kwi_edges_overlap(kwi_columns_edges(bodies, a), kwi_columns_edges(bodies, b));
}

KWI_INLINE kw_pair lower_first(uint32_t a, uint32_t b) {
    return (kw_pair){a < b ? a : b, a < b ? b : a};
}

// Drops the pairs from `first` on that do not suit the groups, and turns round those that need it.
static void filter_pairs(kw_broad *broad, size_t first, pair_filter filter) {
    if ((broad->common_groups & filter.groups_a) && (broad->common_groups & filter.groups_b)) {
        return;
    }
    size_t kept = first;
    for (size_t i = first; i < broad->pair_count; i++) {
        const kw_pair pair = broad->pairs[i];
        const uint32_t a = broad->groups[pair.a];
        const uint32_t b = broad->groups[pair.b];
        const bool forwards = ((a & filter.groups_a) != 0) & ((b & filter.groups_b) != 0);
        const bool backwards = ((b & filter.groups_a) != 0) & ((a & filter.groups_b) != 0);
        broad->pairs[kept] = forwards ? pair : (kw_pair){pair.b, pair.a};
        kept += forwards | backwards;
    }
    broad->pair_count = kept;
}

KWI_INLINE void add_candidates_of_type(kw_broad *broad, uint32_t slot, uint32_t count,
                                       kwi_body_type type) {
    const kwi_columns sorted = broad->grid.sorted;
    const uint32_t *ids = broad->grid.ids;
    const uint32_t *candidates = broad->candidates;
    const uint32_t body = ids[slot];
    kw_pair *pairs = broad->pairs;
    size_t pair_count = broad->pair_count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t other = candidates[i];
        pairs[pair_count] = lower_first(body, ids[other]);
        pair_count += entries_overlap(&sorted, slot, other, type);
    }
    broad->pair_count = pair_count;
}

// Adds the pairs of one slot with the first `count` candidates, which are slots too.
static bool add_candidates(kw_broad *broad, uint32_t slot, uint32_t count) {
    if (!reserve_pairs(broad, count)) {
        return false;
    }
    if (broad->type == KWI_CIRCLES) {
        add_candidates_of_type(broad, slot, count, KWI_CIRCLES);
    } else {
        add_candidates_of_type(broad, slot, count, broad->type);
    }
    return true;
}

KWI_INLINE void add_hits(kw_broad *broad, uint32_t first, const kwi_neighbours *found,
                         kwi_body_type type) {
    const kwi_columns sorted = broad->grid.sorted;
    const uint32_t *ids = broad->grid.ids;
    kw_pair *pairs = broad->pairs;
    size_t pair_count = broad->pair_count;
    for (size_t i = 0, count = found->hit_count; i < count; i++) {
        const kw_pair slots = kwi_neighbours_pair(found, first, found->hits[i]);
        if (entries_overlap(&sorted, slots.a, slots.b, type)) {
            pairs[pair_count++] = lower_first(ids[slots.a], ids[slots.b]);
        }
    }
    broad->pair_count = pair_count;
}

static void find_neighbours(const kw_broad *broad, const kwi_level *level, uint32_t first,
                            uint32_t count, kwi_neighbours *found) {
    const kwi_columns *sorted = &broad->grid.sorted;
    const kwi_columns batch = kwi_columns_skip(sorted, first);
    broad->kernels->make_keys(level, &batch, count, found->keys);
    memset(found->tested, 0, sizeof found->tested);
    memset(found->bits, 0, sizeof found->bits);
    if (broad->shortcuts) {
        broad->shortcuts->test_side_by_side(level, sorted, first, count, found);
    }
    broad->kernels->find_neighbours(level, sorted, first, count, found);
}

static bool pair_batch(kw_broad *broad, const kwi_level *level, uint32_t first, uint32_t count) {
    const kwi_columns *sorted = &broad->grid.sorted;
    kwi_neighbours found;
    find_neighbours(broad, level, first, count, &found);
    if (!reserve_pairs(broad, found.hit_count)) {
        return false;
    }
    if (broad->type == KWI_CIRCLES) {
        add_hits(broad, first, &found, KWI_CIRCLES);
    } else {
        add_hits(broad, first, &found, broad->type);
    }
    for (uint32_t i = 0; i < found.crowded_count; i++) {
        const uint32_t body = found.crowded[i];
        const uint32_t listed = broad->kernels->scan_crowded(level, sorted, first + body,
                                                             found.keys[body], broad->candidates);
        if (!add_candidates(broad, first + body, listed)) {
            return false;
        }
    }
    return true;
}

static bool pair_within(kw_broad *broad, const kwi_level *level, pair_filter filter) {
    for (uint32_t done = 0; done < level->count; done += KWI_PAIR_BATCH) {
        const uint32_t left = level->count - done;
        const size_t first_pair = broad->pair_count;
        if (!pair_batch(broad, level, level->first + done,
                        left < KWI_PAIR_BATCH ? left : KWI_PAIR_BATCH)) {
            return false;
        }
        filter_pairs(broad, first_pair, filter);
    }
    return true;
}

// Roughly how many runs and vectors it takes to look up every body of `probes` in `level`.
static double probing_cost(const kwi_level *probes, const kwi_level *level) {
    const double rows = 2 + probes->height * level->scale_y;
    const double columns = 2 + probes->width * level->scale_x;
    const double walk = rows * (1 + columns / KWI_SHORT_RUN);
    const double sweep = 1 + (double)level->count / KWI_SHORT_RUN;
    return probes->count * (walk < sweep ? walk : sweep);
}

static size_t count_slots(const kwi_runs *runs) {
    size_t count = 0;
    for (uint32_t i = 0; i < runs->count; i++) {
        count += runs->runs[i].end - runs->runs[i].begin;
    }
    return count;
}

static bool pair_around(kw_broad *broad, uint32_t slot, const kwi_runs *around) {
    const kwi_grid *grid = &broad->grid;
    if (broad->shortcuts && broad->type == KWI_CIRCLES &&
        reserve_pairs(broad, count_slots(around) + KWI_PAIR_OVERRUN) &&
        broad->shortcuts->pair_around(grid, slot, around, broad->pairs, &broad->pair_count)) {
        return true;
    }
    const kwi_edges box = kwi_columns_edges(&grid->sorted, slot);
    const uint32_t count =
        broad->kernels->scan(&grid->sorted, around->runs, around->count, &box, broad->candidates);
    return add_candidates(broad, slot, count);
}

static bool pair_between(kw_broad *broad, const kwi_level *a, const kwi_level *b,
                         pair_filter filter) {
    const bool a_probes = probing_cost(a, b) < probing_cost(b, a);
    const kwi_level *probes = a_probes ? a : b;
    for (uint32_t slot = probes->first; slot < probes->first + probes->count; slot++) {
        const size_t first = broad->pair_count;
        const kwi_edges box = kwi_columns_edges(&broad->grid.sorted, slot);
        for (kwi_walk walk = kwi_walk_begin(broad, a_probes ? b : a, box); walk.rows.count > 0;) {
            kwi_runs around;
            kwi_walk_next(&broad->grid, &walk, &around);
            if (!pair_around(broad, slot, &around)) {
                return false;
            }
        }
        filter_pairs(broad, first, filter);
    }
    return true;
}

static bool pair_levels(kw_broad *broad, pair_filter filter) {
    kwi_grid_require(broad);
    const kwi_level *levels = broad->grid.levels;
    for (uint32_t i = 0; i < broad->grid.level_count; i++) {
        if (!pair_within(broad, &levels[i], filter)) {
            return false;
        }
        for (uint32_t j = 0; j < i; j++) {
            if (!pair_between(broad, &levels[j], &levels[i], filter)) {
                return false;
            }
        }
    }
    return true;
}

// Looks up each body of `rare` among those of `others`, so that no other pairs cost anything.
static bool pair_rare(kw_broad *broad, uint32_t rare, uint32_t others, pair_filter filter) {
    for (uint32_t body = 0; body < broad->count; body++) {
        if (!(broad->groups[body] & rare)) {
            continue;
        }
        const uint32_t count =
            kwi_broad_collect(broad, kwi_columns_edges(&broad->bodies, body), others);
        if (!reserve_pairs(broad, count)) {
            return false;
        }
        kwi_broad_sort_candidates(broad, count);
        const size_t first = broad->pair_count;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t other = broad->candidates[i];
            const bool mutual = (broad->groups[other] & rare) && (broad->groups[body] & others);
            if ((!mutual || other > body) &&
                entries_overlap(&broad->bodies, body, other, broad->type)) {
                broad->pairs[broad->pair_count++] = lower_first(body, other);
            }
        }
        filter_pairs(broad, first, filter);
    }
    return true;
}

static uint32_t count_members(const kw_broad *broad, uint32_t groups) {
    if (broad->common_groups & groups) {
        return broad->count;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < broad->count; i++) {
        count += (broad->groups[i] & groups) != 0;
    }
    return count;
}

static bool pair_groups(kw_broad *broad, pair_filter filter) {
    enum { RARITY = 8 }; // a lookup costs about as much as this many bodies in the pairing kernel
    const uint32_t count_a = count_members(broad, filter.groups_a);
    const uint32_t count_b = count_members(broad, filter.groups_b);
    if (count_a <= count_b && count_a <= broad->count / RARITY) {
        return pair_rare(broad, filter.groups_a, filter.groups_b, filter);
    }
    if (count_b <= broad->count / RARITY) {
        return pair_rare(broad, filter.groups_b, filter.groups_a, filter);
    }
    return pair_levels(broad, filter);
}

bool kw_broad_find_pairs(kw_broad *broad, uint32_t groups_a, uint32_t groups_b, kw_pair_list *list,
                         kw_error *error) {
    broad->pair_count = 0;
    *list = (kw_pair_list){0};
    if (!pair_groups(broad, (pair_filter){groups_a, groups_b})) {
        return kw_error_set(error, KW_ERROR_MEMORY, "broad phase: out of memory after %zu pairs",
                            broad->pair_count);
    }
    *list = (kw_pair_list){broad->pairs, broad->pair_count};
    return true;
}

bool kwi_broad_write_pairs(kw_broad *broad, uint32_t groups_a, uint32_t groups_b, kw_pair *pairs,
                           uint32_t capacity, uint32_t *count) {
    kw_pair *own_pairs = broad->pairs;
    const size_t own_capacity = broad->pair_capacity;
    broad->pairs = pairs;
    broad->pair_count = 0;
    broad->pair_capacity = capacity;
    broad->pairs_are_borrowed = true;
    const bool fits = pair_groups(broad, (pair_filter){groups_a, groups_b});
    *count = (uint32_t)broad->pair_count;
    broad->pairs = own_pairs;
    broad->pair_capacity = own_capacity;
    broad->pairs_are_borrowed = false;
    return fits;
}
