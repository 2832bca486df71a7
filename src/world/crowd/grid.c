// Sorting a crowd's members into its grid.
#include "world/crowd/grid.h"

// A level takes radii up to this many times its smallest. Even the smallest members, packed without
// overlap, then stay under the limit that pairs.c sets to a run of cells.
static const float LEVEL_RANGE = 3;

size_t kwi_crowd_table_length(uint32_t capacity) {
    return 4 * (size_t)capacity +
           (size_t)KWI_CROWD_LEVELS * (KWI_CROWD_LEAST_KEYS + KWI_TABLE_TAIL);
}

static uint32_t level_of(const kwi_crowd *crowd, float radius) {
    uint32_t level = 0;
    float limit = crowd->smallest_radius * LEVEL_RANGE;
    while (radius > limit && level < KWI_CROWD_LEVELS - 1) {
        limit *= LEVEL_RANGE;
        level++;
    }
    return level;
}

// Counts each level's members. If there are several levels, it leaves each member's in `keys`.
static void count_levels(kwi_crowd *crowd) {
    crowd->level_count = level_of(crowd, crowd->largest_radius) + 1;
    if (crowd->level_count == 1) {
        crowd->levels[0] =
            (kwi_crowd_level){.largest_radius = crowd->largest_radius, .count = crowd->count};
        return;
    }
    memset(crowd->levels, 0, sizeof crowd->levels);
    for (uint32_t i = 0; i < crowd->count; i++) {
        const float radius = crowd->members[i].radius;
        crowd->keys[i] = level_of(crowd, radius);
        kwi_crowd_level *level = &crowd->levels[crowd->keys[i]];
        level->largest_radius = kw_max(level->largest_radius, radius);
        level->count++;
    }
}

// Rows that follow each other in the table keep neighbours close in memory, and share no keys while
// the crowd's whole box fits. A crowd that is spread wider is hashed instead: rows that are the
// golden section of the table apart spread any shape evenly over it.
static uint32_t choose_stride(const kwi_crowd_level *level, kwi_box box) {
    enum { MARGIN = 3, MOST_OVERFILL = 2 };
    const double golden_section = 0.3819660112501051;
    const uint64_t columns = kwi_crowd_cell(level, box.right) - kwi_crowd_cell(level, box.left);
    const uint64_t rows = kwi_crowd_cell(level, box.bottom) - kwi_crowd_cell(level, box.top);
    const uint32_t hashing = (uint32_t)(level->size * golden_section) | 1;
    const bool is_compact = columns + MARGIN < hashing &&
                            (columns + MARGIN) * rows < (uint64_t)MOST_OVERFILL * level->size;
    return is_compact ? (uint32_t)columns + MARGIN : hashing;
}

// Gives each level its table, and returns the length of them all.
static uint32_t lay_out_levels(kwi_crowd *crowd) {
    uint32_t first = 0;
    uint32_t length = 0;
    for (uint32_t i = 0; i < crowd->level_count; i++) {
        kwi_crowd_level *level = &crowd->levels[i];
        level->size = KWI_CROWD_LEAST_KEYS;
        while (level->size < 2 * level->count) {
            level->size *= 2;
        }
        level->scale = level->count > 0 ? 0.5 / level->largest_radius : 0;
        level->stride = choose_stride(level, crowd->box);
        level->first = first;
        level->starts = crowd->tables + length;
        first += level->count;
        length += level->size + KWI_TABLE_TAIL;
    }
    return length;
}

static void make_keys(kwi_crowd *crowd) {
    const kwi_crowd_member *members = crowd->members;
    uint32_t *keys = crowd->keys;
    const uint32_t count = crowd->count;
    if (crowd->level_count == 1) {
        const kwi_crowd_level only = crowd->levels[0];
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = kwi_crowd_key(&only, members[i].pos);
        }
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const kwi_crowd_level *level = &crowd->levels[keys[i]];
        keys[i] = (uint32_t)(level->starts - crowd->tables) + kwi_crowd_key(level, members[i].pos);
    }
}

// Turns each key's count into where its members end.
static void find_ends(const kwi_crowd *crowd, const kwi_crowd_level *level) {
    uint32_t *tail = level->starts + level->size;
    crowd->kernels->accumulate(level->starts, level->size, level->first);
    tail[0] = level->first + level->count;
    tail[1] = UINT32_MAX;
    tail[2] = UINT32_MAX;
}

// Replaces each index in `sorted_keys` with that member's key, and copies the member into place.
static void copy_in_order(const kwi_crowd *crowd) {
    enum { LOOKAHEAD = 16 };
    const kwi_crowd own = *crowd;
    for (size_t i = 0; i < own.count; i++) {
        KWI_PREFETCH(own.members + own.sorted_keys[i + LOOKAHEAD < own.count ? i + LOOKAHEAD : i]);
        const uint32_t index = own.sorted_keys[i];
        const kwi_crowd_member *member = &own.members[index];
        own.columns.x[i] = member->pos.x;
        own.columns.y[i] = member->pos.y;
        own.columns.radius[i] = member->radius;
        own.sorted[i] = *member;
        own.sorted_keys[i] = own.keys[index];
    }
    memset(own.sums, 0, own.count * sizeof *own.sums);
}

// A counting sort. Each entry of the tables first counts up to the end of its key's members, and
// then down to their start.
void kwi_crowd_sort(kwi_crowd *crowd) {
    count_levels(crowd);
    const uint32_t length = lay_out_levels(crowd);
    make_keys(crowd);
    uint32_t *tables = crowd->tables;
    const uint32_t *keys = crowd->keys;
    const uint32_t count = crowd->count;
    memset(tables, 0, length * sizeof *tables);
    for (uint32_t i = 0; i < count; i++) {
        tables[keys[i]]++;
    }
    for (uint32_t i = 0; i < crowd->level_count; i++) {
        find_ends(crowd, &crowd->levels[i]);
    }
    uint32_t *indices = crowd->sorted_keys;
    for (uint32_t i = count; i-- > 0;) {
        indices[--tables[keys[i]]] = i;
    }
    copy_in_order(crowd);
}
