// What the kernels share, on top of the operations that each processor's file defines.
#include "world/core/bitset.h"
#include "world/swarm/kernels.h"

// Goes before a loop of a fixed, small number of rounds over lanes. With one lane the loop must be
// left whole, for the compiler to vectorise.
#if LANES == 1
#define FOR_ALL_LANES KWI_INDEPENDENT
#else
#define FOR_ALL_LANES KWI_UNROLL
#endif

enum { HALF_WORD = KWI_WORD_BITS / 2 };

#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
static const uint32_t single_bits[HALF_WORD] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),
                                                FOUR_BITS(12), FOUR_BITS(16), FOUR_BITS(20),
                                                FOUR_BITS(24), FOUR_BITS(28)};

// `truth`, which is 0 or 1, as the bit at `place`. Unlike a shift, this vectorises everywhere.
KWI_INLINE uint32_t bit_at(uint32_t truth, uint32_t place) {
    return (0 - truth) & single_bits[place];
}

// One bit for each lane, moved up to `place`.
KWI_INLINE uint32_t bits_at(uint32_t bits, uint32_t place) {
    return LANES == 1 ? bit_at(bits, place) : bits << place;
}

// Whether rare work must be done. With one lane a branch would keep the loop from being vectorised.
KWI_INLINE bool may_be_any(truths which) {
    return LANES == 1 || to_bits(which) != 0;
}

KWI_INLINE lanes squared_length(lanes x, lanes y) {
    return add(multiply(x, x), multiply(y, y));
}

KWI_INLINE truths within(kwi_box box, lanes x, lanes y) {
    const truths across = both(at_most(splat(box.left), x), at_most(x, splat(box.right)));
    const truths down = both(at_most(splat(box.top), y), at_most(y, splat(box.bottom)));
    return both(across, down);
}

// Those of the first `count` lanes that are not frozen.
KWI_INLINE truths movable(const uint32_t *tags, uint32_t count) {
    return both(first_lanes(count), top_bit_clear(tags));
}

// Adds `change` to the lanes at `values` that are `active`.
KWI_INLINE void add_where(truths active, float *values, lanes change) {
    const lanes old = load(values);
    store(values, choose(active, add(old, change), old));
}
