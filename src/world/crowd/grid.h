// The grid in which a crowd's members find their neighbours.
//
// A crowd uses the broad phase's kernels but not its grid, because a pile of thousands must not
// cost millions of tests. The order of this grid decides the order in which pushes are added up, so
// a change to it is a change to the rules of play.
//
// Members of like size make a level, whose square cells are as wide as its largest member. The
// cells have no bounds: each has the key (row * stride + column) mod the table's size, so cells
// that are side by side have consecutive keys. Far-off cells that share a key only add candidates.
#ifndef KOWAZA_WORLD_CROWD_GRID_H
#define KOWAZA_WORLD_CROWD_GRID_H

#include "collide/broad/kernels.h"
#include "world/crowd/crowd.h"

enum { KWI_CROWD_LEVELS = 8, KWI_CROWD_LEAST_KEYS = 64 };

// A task outside these limits takes no part, since its cell could not be counted in 32 bits.
#define KWI_CROWD_FARTHEST 0x1p24F
#define KWI_CROWD_LEAST_RADIUS 0x1p-6F

// A task as a circle, where its own move would take it.
typedef struct kwi_crowd_member {
    kw_vec2 pos;
    kw_vec2 move;
    float radius;
    uint32_t slot;
    uint32_t group;
    uint32_t pushed_by;
} kwi_crowd_member;

typedef struct kwi_crowd_level {
    float largest_radius;
    double scale; // cells a pixel
    uint32_t stride;
    uint32_t size;         // of its table, a power of two
    uint32_t first, count; // in `sorted`
    uint32_t *starts; // where each key's members begin in `sorted`, and then KWI_TABLE_TAIL more
} kwi_crowd_level;

typedef struct kwi_crowd_circle {
    kw_vec2 centre;
    float radius;
} kwi_crowd_circle;

// What a crowd needs to know of a kind.
typedef struct kwi_crowd_kind {
    kwi_crowd_circle circle;
    uint32_t pushed_by;
    uint32_t pushing_groups; // those that push some kind; 0 if this kind takes no part
    uint32_t clock_bit;
    bool is_off_centre;
} kwi_crowd_kind;

typedef struct kwi_crowd {
    const kwi_kernels *kernels;
    kwi_crowd_kind *kinds;
    kw_vec2 *pushes; // by slot: the result

    kwi_crowd_member *members; // in running order
    uint32_t *keys;            // by member: its entry in `tables`
    uint32_t count;
    kwi_box box; // around their positions
    float smallest_radius, largest_radius;
    bool all_mutual; // any two members push each other

    kwi_crowd_level levels[KWI_CROWD_LEVELS];
    uint32_t level_count;
    uint32_t *tables;

    // These are in the grid's order: by level, then by key, then in running order.
    kwi_crowd_member *sorted;
    kwi_columns columns; // their circles again, for the kernels
    uint32_t *sorted_keys;
    kw_vec2 *sums; // of each one's pushes so far
} kwi_crowd;

static inline uint32_t kwi_crowd_cell(const kwi_crowd_level *level, double coordinate) {
    const double above_zero = 0x1p31; // makes the conversion round down
    return (uint32_t)(int64_t)(coordinate * level->scale + above_zero);
}

static inline uint32_t kwi_crowd_key(const kwi_crowd_level *level, kw_vec2 pos) {
    return (kwi_crowd_cell(level, pos.y) * level->stride + kwi_crowd_cell(level, pos.x)) &
           (level->size - 1);
}

// The most entries that the tables of `capacity` members take.
size_t kwi_crowd_table_length(uint32_t capacity);

// Sorts `members` into the grid.
void kwi_crowd_sort(kwi_crowd *crowd);

// Finds the pairs of sorted members that may overlap, and passes them to kwi_crowd_push.
void kwi_crowd_find_pairs(kwi_crowd *crowd);

// Adds the pushes between pairs of sorted members to `sums`. A pair that is apart adds nothing.
void kwi_crowd_push(kwi_crowd *crowd, const kw_pair *pairs, uint32_t count);

// Turns `sums` into `pushes`.
void kwi_crowd_finish_pushes(kwi_crowd *crowd);

#endif
