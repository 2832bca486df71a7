// Passes over a swarm's volleys. They are plain C, and are among the kernels so that they can use
// the processor's vectors and its instruction for counting bits.

static void rank_volleys(const uint64_t *alive, const kwi_volley *volleys, uint32_t count,
                         uint32_t *word_ranks, uint32_t *ranks) {
    const uint32_t last_word = volleys[count - 1].begin / KWI_WORD_BITS;
    uint32_t living = 0;
    for (uint32_t word = 0; word <= last_word; word++) {
        word_ranks[word] = living;
        living += kwi_count_bits(alive[word]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t word = volleys[i].begin / KWI_WORD_BITS;
        const uint64_t before = (UINT64_C(1) << (volleys[i].begin % KWI_WORD_BITS)) - 1;
        ranks[i] = word_ranks[word] + kwi_count_bits(alive[word] & before);
    }
}

KWI_INLINE uint64_t due_in_half_word(const uint32_t *deadlines, uint32_t now) {
    uint32_t due = 0;
    for (uint32_t i = 0; i < HALF_WORD; i++) {
        due |= bit_at(deadlines[i] == now, i);
    }
    return due;
}

static uint32_t find_due(const uint32_t *deadlines, uint32_t count, uint32_t now, uint64_t *due) {
    for (uint32_t word = 0; word < kwi_bitset_words(count); word++) {
        const uint32_t *first = deadlines + (size_t)word * KWI_WORD_BITS;
        due[word] = due_in_half_word(first, now) | due_in_half_word(first + HALF_WORD, now)
                                                       << HALF_WORD;
    }
    uint32_t soonest = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const uint32_t wait = deadlines[i] - (now + 1); // wraps round for those that are due
        soonest = wait < soonest ? wait : soonest;
    }
    return soonest;
}
