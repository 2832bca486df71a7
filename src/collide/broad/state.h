// What a broad phase holds, and what its files share.
//
// A build only copies the bodies. The first query that needs an index makes it: a selection for
// groups with few bodies, and the grid for everything else. Both give the same answers.
#ifndef KOWAZA_BROAD_STATE_H
#define KOWAZA_BROAD_STATE_H

#include "exact.h"
#include "kernels.h"

enum {
    KWI_MAX_SELECTIONS = 6,
    KWI_SELECTION_LENGTH = KWI_SIEVE_BODIES + KWI_PADDING,
    KWI_SHARED_BLOCKS = 2 * KWI_SIEVE_BLOCKS, // for the sieves of all selections
};

typedef enum kwi_body_type { KWI_CIRCLES, KWI_RECTS, KWI_BOUNDS } kwi_body_type;

// The bodies of some groups, in ascending order, if they are few.
typedef struct kwi_selection {
    kwi_sieve sieve;
    float floats[4 * KWI_SELECTION_LENGTH];
    uint32_t ids[KWI_SIEVE_BODIES + 1];
    kwi_columns bodies;
    uint32_t groups;
    uint32_t count; // above KWI_SIEVE_BODIES when there are too many
    bool has_sieve;
} kwi_selection;

struct kw_broad {
    const kw_allocator *allocator;
    const kwi_kernels *kernels;
    const kwi_shortcuts *shortcuts; // or NULL
    bool grows;
    uint32_t capacity;
    void *block;          // holds every array whose length follows the capacity
    size_t column_length; // entries
    float *body_floats, *sorted_floats;

    kwi_body_type type;
    uint32_t count;
    kwi_columns bodies;
    float magnitude;         // at least that of every coordinate
    kw_rect *rects;          // as given, for the exact tests of KWI_RECTS
    uint32_t *groups;        // 0 for a body that is left out
    uint32_t default_groups; // how many of them are known to be 1 already
    uint32_t any_groups;     // the bits that some body has
    uint32_t common_groups;  // the bits that every body has

    kwi_grid grid;
    kwi_selection *selections;
    uint32_t selection_count;
    kwi_sieve_block *blocks;
    uint32_t blocks_taken;

    // Scratch, each with room for every body.
    uint32_t *candidates;
    uint32_t *spare;

    kw_pair *pairs;
    size_t pair_count, pair_capacity;
    bool pairs_are_borrowed; // from the caller, so they cannot grow
};

// Builds the grid, unless it is built. That overwrites `candidates` and `spare`.
void kwi_grid_require(kw_broad *broad);

typedef struct kwi_cell_span {
    int64_t first;
    uint64_t count;
} kwi_cell_span;

// The cells of a level whose bodies may touch a box. It is over when no rows are left.
typedef struct kwi_walk {
    const kwi_level *level;
    kwi_cell_span columns, rows;
} kwi_walk;

kwi_walk kwi_walk_begin(const kw_broad *broad, const kwi_level *level, kwi_edges box);

// Takes the next rows, and starts to fetch their bodies.
void kwi_walk_next(const kwi_grid *grid, kwi_walk *walk, kwi_runs *next);

// Lists the slots of a level whose bodies' boxes touch `box`, and returns how many.
uint32_t kwi_level_scan(const kw_broad *broad, const kwi_level *level, kwi_edges box,
                        uint32_t *slots);

// Turns slots into the bodies among them that are in `groups`, in place. Returns how many.
uint32_t kwi_grid_bodies_of(const kw_broad *broad, uint32_t *slots, uint32_t count,
                            uint32_t groups);

// The selection of these groups, or NULL if the grid would serve better. A swarm uses one enough
// to be worth more bodies, and to push out another when all are taken.
kwi_selection *kwi_broad_select(kw_broad *broad, uint32_t groups, bool for_swarm);

// Fills a selection's sieve, unless it is filled. That may empty the others.
void kwi_sieve_require(kw_broad *broad, kwi_selection *selection);

// Fills `candidates` with the bodies in `groups` whose boxes touch `box`, in no given order.
uint32_t kwi_broad_collect(kw_broad *broad, kwi_edges box, uint32_t groups);

// Sorts the first `count` candidates.
void kwi_broad_sort_candidates(kw_broad *broad, uint32_t count);

// The exact test of a circle, or of a point, against a body whose box touches the circle's.
static inline bool kwi_broad_overlaps_disc(const kw_broad *broad, kwi_disc disc, uint32_t body) {
    if (broad->type == KWI_CIRCLES) {
        return kwi_discs_overlap(disc, kwi_columns_disc(&broad->bodies, body));
    }
    if (broad->type == KWI_BOUNDS) {
        return true;
    }
    const kw_vec2 center = kw_vec(disc.x, disc.y);
    return disc.radius == 0 ? kw_rect_contains(broad->rects[body], center)
                            : kw_rect_overlaps_circle(broad->rects[body], center, disc.radius);
}

// Answers up to KWI_GRID_BATCH circles, from `query->next` up to `end`, and gives the number of
// pairs. False, with nothing answered, if they are too large, far or crowded to be taken together.
enum { KWI_GRID_BATCH = 64 };
bool kwi_grid_answer_circles(kw_broad *broad, const kw_swarm_query *query, uint32_t end,
                             kw_pair *pairs, uint32_t capacity, uint32_t *count);

// Fills `candidates` with the bodies that a circle or a point overlaps, in ascending order.
uint32_t kwi_broad_find_disc(kw_broad *broad, kwi_disc disc, uint32_t groups);

#endif
