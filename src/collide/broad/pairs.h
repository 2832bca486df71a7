// Finding pairs without allocating, as a world's step must.
#ifndef KOWAZA_BROAD_PAIRS_H
#define KOWAZA_BROAD_PAIRS_H

#include <kowaza/broad.h>

// As kw_broad_find_pairs, into the caller's array. False when the pairs may not fit.
bool kwi_broad_write_pairs(kw_broad *broad, uint32_t groups_a, uint32_t groups_b, kw_pair *pairs,
                           uint32_t capacity, uint32_t *count);

#endif
