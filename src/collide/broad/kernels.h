// The inner loops, of which there is one set for each kind of processor.
//
// They only find candidates, in ascending order. Exact tests follow in code that all processors
// share, so the results cannot differ.
#ifndef KOWAZA_BROAD_KERNELS_H
#define KOWAZA_BROAD_KERNELS_H

#include "grid.h"
#include "sieve.h"

#include <kowaza/broad.h>

enum {
    KWI_PAIR_BATCH = 256, // bodies at a time
    KWI_SHORT_RUN = 8,    // slots
    KWI_TESTED_BITS = 64,
    KWI_RUNS_AT_ONCE = 32,
    KWI_PAIR_OVERRUN = 16,
    KWI_MAX_TARGETS = 4,
};

// What a batch of bodies may overlap in their own level. Each pair is seen once, because a body has
// two runs of slots: those after it in its cell and the next, and those in the three cells below.
typedef struct kwi_neighbours {
    uint32_t keys[KWI_PAIR_BATCH];
    uint64_t tested[KWI_PAIR_BATCH / KWI_TESTED_BITS]; // a bit for each body that is done
    uint32_t starts_below[KWI_PAIR_BATCH];
    uint8_t bits[KWI_PAIR_BATCH][2]; // for each run, the places that may overlap
    // Each is run * KWI_SHORT_RUN + the place in that run, where run / 2 is the body.
    uint32_t hits[2 * KWI_PAIR_BATCH * KWI_SHORT_RUN + KWI_PADDING];
    // The bodies that were skipped, for a run that is long or wraps round the table.
    uint32_t crowded[KWI_PAIR_BATCH];
    uint32_t hit_count, crowded_count;
} kwi_neighbours;

// The two slots of one of `hits`, in a batch that begins at the slot `first`.
static inline kw_pair kwi_neighbours_pair(const kwi_neighbours *found, uint32_t first,
                                          uint32_t hit) {
    const uint32_t run = hit / KWI_SHORT_RUN;
    const uint32_t slot = first + run / 2;
    const uint32_t is_below = 0 - run % 2; // a mask, as a branch would be guessed wrong
    const uint32_t start = (found->starts_below[run / 2] & is_below) | ((slot + 1) & ~is_below);
    return (kw_pair){slot, start + hit % KWI_SHORT_RUN};
}

typedef struct kwi_run {
    uint32_t begin, end;
} kwi_run;

// Rows of cells lie far apart in memory, so their runs are fetched together.
typedef struct kwi_runs {
    kwi_run runs[KWI_RUNS_AT_ONCE + 1]; // the last row may wrap round the table
    uint32_t count;
} kwi_runs;

// A run of slots, and the circle of a swarm that is to be tested against it.
typedef struct kwi_probe {
    kwi_run run;
    uint32_t circle;
} kwi_probe;

typedef struct kwi_kernels {
    // These copy bodies, and return the greatest magnitude among their numbers. It is not finite
    // if some number is not, or if some size is not above 0.
    float (*copy_circles)(const kwi_columns *to, const kw_bodies_desc *from);
    float (*copy_rects)(const kwi_columns *to, const kw_rect *from, uint32_t count);

    // The greatest width and the greatest height.
    kw_vec2 (*largest_size)(const kwi_columns *bodies, uint32_t count);
    // Sets marks[i] to all ones if body i is wider or taller than `cell`, else 0. Counts those.
    uint32_t (*mark_oversize)(const kwi_columns *bodies, uint32_t count, kw_vec2 cell,
                              uint32_t *marks);
    void (*make_keys)(const kwi_level *level, const kwi_columns *bodies, uint32_t count,
                      uint32_t *keys);
    // Turns counts, a multiple of 8 of them, into running totals that start from `total`.
    void (*accumulate)(uint32_t *counts, size_t length, uint32_t total);

    // Takes up to KWI_PAIR_BATCH slots from `first` on, whose keys are in `found`. It tests those
    // that are not tested yet, whose bits must be 0, and lists the hits of all.
    void (*find_neighbours)(const kwi_level *level, const kwi_columns *sorted, uint32_t first,
                            uint32_t count, kwi_neighbours *found);
    // Lists the neighbours of a crowded body, and returns how many.
    uint32_t (*scan_crowded)(const kwi_level *level, const kwi_columns *sorted, uint32_t slot,
                             uint32_t key, uint32_t *found);

    // These list the entries that touch a box, and count them. Only `scan` and `scan_probes`
    // read padding.
    uint32_t (*scan)(const kwi_columns *bodies, const kwi_run *runs, uint32_t run_count,
                     const kwi_edges *box, uint32_t *found);
    uint32_t (*scan_circles)(const float *x, const float *y, const float *radius, uint32_t count,
                             const kwi_edges *box, uint32_t *found);
    uint32_t (*scan_rects)(const kw_rect *rects, uint32_t count, const kwi_edges *box,
                           uint32_t *found);
    // Lists, for each probe, the slots that touch the box of its circle, and beside each the
    // circle.
    uint32_t (*scan_probes)(const kwi_columns *bodies, const kw_swarm_query *query,
                            const kwi_probe *probes, uint32_t probe_count, uint32_t *slots,
                            uint32_t *circles);
    // The points that touch any of up to KWI_MAX_TARGETS boxes.
    uint32_t (*scan_points)(const float *x, const float *y, uint32_t count, const kwi_edges *boxes,
                            uint32_t box_count, uint32_t *found);

    void (*fill_sieve)(const kwi_sieve *sieve, const kwi_columns *bodies, uint32_t count);
    // Sifts up to KWI_SIEVE_BATCH >> block_bits circles, and returns how many words it listed.
    uint32_t (*sift)(const kwi_sieve *sieve, const float *x, const float *y, uint32_t count,
                     float radius, kwi_sifted *sifted);
} kwi_kernels;

// Faster ways to pair bodies, which only AVX-512 has. What they leave goes the usual way, and the
// pairs and their order are the same.
typedef struct kwi_shortcuts {
    // Tests most of a batch ahead of `find_neighbours`.
    void (*test_side_by_side)(const kwi_level *level, const kwi_columns *sorted, uint32_t first,
                              uint32_t count, kwi_neighbours *found);
    // Adds the pairs of a circle, given room for all slots of the runs and KWI_PAIR_OVERRUN more.
    // It adds none and returns false if floats cannot tell.
    bool (*pair_around)(const kwi_grid *grid, uint32_t slot, const kwi_runs *around, kw_pair *pairs,
                        size_t *pair_count);
} kwi_shortcuts;

void kwi_test_side_by_side_avx512(const kwi_level *level, const kwi_columns *sorted, uint32_t first,
                                  uint32_t count, kwi_neighbours *found);
bool kwi_pair_around_avx512(const kwi_grid *grid, uint32_t slot, const kwi_runs *around,
                            kw_pair *pairs, size_t *pair_count);

// NULL if this processor has none.
const kwi_shortcuts *kwi_shortcuts_choose(void);

// For each number of four bits, the places of those that are set.
extern const uint32_t kwi_set_bits[16][4];

extern const kwi_kernels kwi_kernels_plain;
extern const kwi_kernels kwi_kernels_avx2;
extern const kwi_kernels kwi_kernels_neon;

// The best for this processor.
const kwi_kernels *kwi_kernels_choose(void);

#endif
