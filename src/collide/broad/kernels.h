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
    KWI_PAIR_BATCH = 512, // bodies at a time
    KWI_MAX_TARGETS = 4,
};

// The body in `slot` may overlap those in `first` + i, for each bit i of `lanes`.
typedef struct kwi_touch {
    uint32_t slot, first, lanes;
} kwi_touch;

typedef struct kwi_kernels {
    // These copy bodies, and return false if some number is not finite or some size not above 0.
    bool (*copy_circles)(const kwi_columns *to, const kw_bodies_desc *from);
    bool (*copy_rects)(const kwi_columns *to, const kw_rect *from, uint32_t count);

    // The greatest width and the greatest height.
    kw_vec2 (*largest_size)(const kwi_columns *bodies, uint32_t count);
    // Sets marks[i] to all ones if body i is wider or taller than `cell`, else 0. Counts those.
    uint32_t (*mark_oversize)(const kwi_columns *bodies, uint32_t count, kw_vec2 cell,
                              uint32_t *marks);
    void (*make_keys)(const kwi_level *level, const kwi_columns *bodies, uint32_t count,
                      uint32_t *keys);

    // Finds the pairs within a level for slots from *slot on, and advances it. Returns how many
    // touches it wrote: at most 2 * KWI_PAIR_BATCH + KWI_PADDING more than the level has bodies.
    uint32_t (*pair_level)(const kwi_level *level, const kwi_columns *sorted, uint32_t *slot,
                           kwi_touch *touches);

    // These list the entries that touch a box, and return how many. Only `scan` reads padding.
    uint32_t (*scan)(const kwi_columns *bodies, uint32_t begin, uint32_t end, const kwi_edges *box,
                     uint32_t *found);
    uint32_t (*scan_circles)(const float *x, const float *y, const float *radius, uint32_t count,
                             const kwi_edges *box, uint32_t *found);
    uint32_t (*scan_rects)(const kw_rect *rects, uint32_t count, const kwi_edges *box,
                           uint32_t *found);
    // The points that touch any of up to KWI_MAX_TARGETS boxes.
    uint32_t (*scan_points)(const float *x, const float *y, uint32_t count, const kwi_edges *boxes,
                            uint32_t box_count, uint32_t *found);

    void (*fill_sieve)(kwi_sieve *sieve, const kwi_columns *bodies, uint32_t count);
    // Sifts up to KWI_SIEVE_BATCH circles, and returns how many words it listed.
    uint32_t (*sift)(const kwi_sieve *sieve, const float *x, const float *y, uint32_t count,
                     float radius, kwi_sifted *sifted);
} kwi_kernels;

// For each number of four bits, the places of those that are set.
extern const uint32_t kwi_set_bits[16][4];

extern const kwi_kernels kwi_kernels_plain;
extern const kwi_kernels kwi_kernels_avx2;
extern const kwi_kernels kwi_kernels_neon;

// The best for this processor.
const kwi_kernels *kwi_kernels_choose(void);

#endif
