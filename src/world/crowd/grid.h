// The grid in which a crowd's members find their neighbours.
//
// A crowd does not use the broad phase, because a pile of thousands must not cost millions of
// tests. The order of this grid decides the order in which pushes are added up, so a change to it
// is a change to the rules of play.
//
// Members of like size make a level, whose square cells are as wide as its largest member. The
// cells have no bounds: each has the key (row * stride + column) mod the table's size, so cells
// that are side by side have consecutive keys. Far-off cells that share a key only add candidates.
#ifndef KOWAZA_WORLD_CROWD_GRID_H
#define KOWAZA_WORLD_CROWD_GRID_H

#include "world/crowd/crowd.h"

enum { KWI_CROWD_LEVELS = 8, KWI_CROWD_LEAST_KEYS = 64 };

// A task outside these limits takes no part, since its cell could not be counted in 32 bits.
#define KWI_CROWD_FARTHEST 0x1p24F
#define KWI_CROWD_LEAST_RADIUS 0x1p-6F

// A task as a circle, where its own move would take it.
typedef struct kwi_crowd_member {
    kw_vec2 pos;
    float radius;
    uint32_t slot;
} kwi_crowd_member;

typedef struct kwi_crowd_level {
    float largest_radius;
    double scale; // cells a pixel
    uint32_t stride;
    uint32_t size;         // of its table, a power of two
    uint32_t first, count; // in `sorted`
    uint32_t *starts;      // where each key's members begin in `sorted`, and then where they end
} kwi_crowd_level;

typedef struct kwi_crowd_circle {
    kw_vec2 centre;
    float radius;
} kwi_crowd_circle;

typedef struct kwi_crowd {
    uint32_t pushing_groups;   // that push some kind
    kwi_crowd_circle *circles; // by kind
    kwi_crowd_mover *movers;   // by slot

    kwi_crowd_member *members; // in running order
    uint32_t count;
    kwi_box box; // around their positions
    float smallest_radius, largest_radius;
    bool all_mutual; // any two members push each other

    kwi_crowd_level levels[KWI_CROWD_LEVELS];
    uint32_t level_count;
    kwi_crowd_member *sorted; // by level, then by key, then in running order
    uint32_t *keys;           // by member: its entry in `tables`
    uint32_t *tables;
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

// Adds the pushes between those of the pairs that overlap. It overwrites the pairs.
void kwi_crowd_push(kwi_crowd *crowd, kw_pair *pairs, uint32_t count);

#endif
