// Part of kernels_template.h: filling a sieve, and passing circles through it.

KWI_INLINE void add_to_axis(kwi_sieve_axis *axis, int32_t first, int32_t last, uint32_t body) {
    const uint64_t bit = (uint64_t)1 << (body % 64);
    axis->started[first].words[body / 64] |= bit;
    axis->unfinished[last].words[body / 64] |= bit;
}

// Carries each start to all later strips, and each end to all earlier ones.
KWI_INLINE void spread_axis(kwi_sieve_axis *axis) {
    kwi_body_set started = {{0}};
    kwi_body_set unfinished = {{0}};
    for (size_t strip = 0; strip < KWI_SIEVE_STRIPS; strip++) {
        const size_t mirrored = KWI_SIEVE_STRIPS - 1 - strip;
        for (size_t i = 0; i < KWI_SIEVE_WORDS; i++) {
            started.words[i] |= axis->started[strip].words[i];
            unfinished.words[i] |= axis->unfinished[mirrored].words[i];
        }
        axis->started[strip] = started;
        axis->unfinished[mirrored] = unfinished;
    }
}

static void fill_sieve(const kwi_sieve *sieve, const kwi_columns *bodies, uint32_t count) {
    const kwi_strips across = sieve->x_strips;
    const kwi_strips down = sieve->y_strips;
    const size_t block_count = (size_t)1 << sieve->block_bits;
    memset(sieve->blocks, 0, block_count * sizeof *sieve->blocks);
    for (uint32_t i = 0; i < count; i++) {
        kwi_sieve_block *block = &sieve->blocks[i / KWI_BLOCK_BODIES];
        const uint32_t bit = i % KWI_BLOCK_BODIES;
        const kwi_edges box = kwi_columns_edges(bodies, i);
        add_to_axis(&block->x, kwi_strip_of(across, box.left), kwi_strip_of(across, box.right),
                    bit);
        add_to_axis(&block->y, kwi_strip_of(down, box.top), kwi_strip_of(down, box.bottom), bit);
    }
    for (size_t i = 0; i < block_count; i++) {
        spread_axis(&sieve->blocks[i].x);
        spread_axis(&sieve->blocks[i].y);
    }
}

KWI_INLINE void find_strips(kwi_strips strips, const float *places, uint32_t count, float offset,
                            int32_t *found) {
    for (size_t i = 0; i < count; i++) {
        found[i] = kwi_strip_of(strips, places[i] + offset);
    }
}

static uint32_t sift(const kwi_sieve *sieve, const float *x, const float *y, uint32_t count,
                     float radius, kwi_sifted *sifted) {
    int32_t left[KWI_SIEVE_BATCH], right[KWI_SIEVE_BATCH];
    int32_t top[KWI_SIEVE_BATCH], bottom[KWI_SIEVE_BATCH];
    find_strips(sieve->x_strips, x, count, -radius, left);
    find_strips(sieve->x_strips, x, count, radius, right);
    find_strips(sieve->y_strips, y, count, -radius, top);
    find_strips(sieve->y_strips, y, count, radius, bottom);

    const kwi_sieve_block *blocks = sieve->blocks;
    const uint32_t block_bits = sieve->block_bits;
    uint32_t listed = 0;
    for (uint32_t set = 0; set < count << block_bits; set++) {
        const uint32_t i = set >> block_bits;
        const kwi_sieve_block *block = &blocks[set - (i << block_bits)];
        const uint32_t filled = sets_intersect(
            &sifted->sets[set], &block->x.started[right[i]], &block->x.unfinished[left[i]],
            &block->y.started[bottom[i]], &block->y.unfinished[top[i]]);
        listed += list_four(sifted->words + listed, filled, set * KWI_SIEVE_WORDS);
    }
    return listed;
}
