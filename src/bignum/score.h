// What the arithmetic and the text of scores share.
#ifndef KOWAZA_BIGNUM_SCORE_H
#define KOWAZA_BIGNUM_SCORE_H

#include <kowaza/score.h>

enum { KWI_SCORE_BASE = 1000000000, KWI_SCORE_GROUP_DIGITS = 9 };

// A score may come from a damaged or edited file, so its groups are only ever read through this.
static inline uint32_t kwi_score_group(const kw_score *score, size_t index) {
    const uint32_t group = score->groups[index];
    return group < KWI_SCORE_BASE ? group : KWI_SCORE_BASE - 1;
}

#endif
