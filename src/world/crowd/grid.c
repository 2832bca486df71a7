// Sorting a crowd's members into its grid.
#include "world/crowd/grid.h"

// A level takes radii up to this many times its smallest. Even the smallest members, packed without
// overlap, then stay under the limit that pairs.c sets to a run of cells.
static const float LEVEL_RANGE = 3;

size_t kwi_crowd_table_length(uint32_t capacity) {
    return 4 * (size_t)capacity + (size_t)KWI_CROWD_LEVELS * (KWI_CROWD_LEAST_KEYS + 1);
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
        length += level->size + 1;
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
    uint32_t total = 0;
    for (uint32_t i = 0; i < length; i++) {
        total += tables[i];
        tables[i] = total;
    }
    const kwi_crowd_member *members = crowd->members;
    kwi_crowd_member *sorted = crowd->sorted;
    for (uint32_t i = count; i-- > 0;) {
        sorted[--tables[keys[i]]] = members[i];
    }
}
