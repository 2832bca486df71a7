// Part of kernels_template.h: bodies against their neighbours in one level.

// One body, in every lane.
typedef struct lane_body {
    lanes x, y, radius; // of a circle
    lane_boxes box;     // of anything else
} lane_body;

KWI_INLINE lane_body body_at(const kwi_columns *sorted, size_t slot, float slack, bool circles) {
    lane_body body = {0};
    if (circles) {
        body.x = lanes_all(sorted->x[slot]);
        body.y = lanes_all(sorted->y[slot]);
        body.radius = lanes_add(lanes_all(sorted->radius[slot]), lanes_all(slack));
    } else {
        body.box = boxes_all((kwi_edges){sorted->x[slot], sorted->y[slot], sorted->right[slot],
                                         sorted->bottom[slot]});
    }
    return body;
}

KWI_INLINE uint32_t circles_may_touch(const lane_body *body, const kwi_columns *sorted, size_t i) {
    const lanes dx = lanes_sub(body->x, lanes_load(sorted->x + i));
    const lanes dy = lanes_sub(body->y, lanes_load(sorted->y + i));
    const lanes reach = lanes_add(body->radius, lanes_load(sorted->radius + i));
    const lanes squared = lanes_add(lanes_mul(dx, dx), lanes_mul(dy, dy));
    return flags_bits(lanes_at_most(squared, lanes_mul(reach, reach)));
}

KWI_INLINE uint32_t may_touch(const lane_body *body, const kwi_columns *sorted, size_t i,
                              bool circles) {
    return circles ? circles_may_touch(body, sorted, i)
                   : boxes_touch(body->box, boxes_at(sorted, i, false));
}

// Vectors test the whole of a short run whatever its length, which takes no branch.
KWI_INLINE uint8_t test_short_run(const lane_body *body, const kwi_columns *sorted, size_t start,
                                  uint32_t length, bool circles) {
    const uint32_t tested = LANES == 1 ? length : KWI_SHORT_RUN;
    uint32_t bits = 0;
    for (uint32_t i = 0; i < tested; i += LANES) {
        bits |= may_touch(body, sorted, start + i, circles) << i;
    }
    return (uint8_t)(bits & ((1U << length) - 1));
}

// Lists the places of the set bits. Taking four at a time, wanted or not, saves wrong guesses.
KWI_INLINE uint32_t list_bits(const uint8_t *bytes, uint32_t byte_count, uint32_t *list) {
    const uint64_t never_empty = (uint64_t)1 << 63;
    uint32_t filled[2 * KWI_PAIR_BATCH / sizeof(uint64_t)]; // where the words that are not 0 start
    uint32_t filled_count = 0;
    for (uint32_t byte = 0; byte < byte_count; byte += sizeof(uint64_t)) {
        filled[filled_count] = byte;
        filled_count += kwi_load_u64(bytes + byte) != 0;
    }
    uint32_t count = 0;
    for (uint32_t next = 0; next < filled_count; next++) {
        const uint32_t byte = filled[next];
        uint64_t word = kwi_load_u64(bytes + byte);
        uint32_t *out = list + count;
        count += kwi_count_bits(word);
        do {
            for (size_t i = 0; i < 4; i++) {
                *out++ = 8 * byte + kwi_lowest_bit(word | never_empty);
                word &= word - 1;
            }
        } while (word);
    }
    return count;
}

// Results go to fixed places, so that no body has to wait for the one before it. False if the body
// is crowded.
KWI_INLINE bool test_body(const kwi_level *level, const kwi_columns *sorted, uint32_t first,
                          size_t i, bool circles, kwi_neighbours *found) {
    const uint32_t slot = first + (uint32_t)i;
    const uint32_t *own = level->starts + found->keys[i];
    const uint32_t *below = level->starts + kwi_level_key_below(level, found->keys[i]);
    const uint32_t start_below = below[0];
    const uint32_t length_ahead = own[2] - (slot + 1);
    const uint32_t length_below = below[3] - start_below;
    if (length_ahead > KWI_SHORT_RUN || length_below > KWI_SHORT_RUN) {
        return false;
    }
    const lane_body body = body_at(sorted, slot, kwi_level_slack(level), circles);
    found->starts_below[i] = start_below;
    found->bits[i][0] = test_short_run(&body, sorted, slot + 1, length_ahead, circles);
    found->bits[i][1] = test_short_run(&body, sorted, start_below, length_below, circles);
    return true;
}

KWI_INLINE void test_batch(kwi_level level, kwi_columns sorted, uint32_t first, uint32_t count,
                           bool circles, kwi_neighbours *found) {
    uint32_t crowded_count = 0;
    for (uint32_t from = 0; from < count; from += KWI_TESTED_BITS) {
        const uint32_t absent = count - from < KWI_TESTED_BITS ? from + KWI_TESTED_BITS - count : 0;
        uint64_t rest = ~found->tested[from / KWI_TESTED_BITS] & (UINT64_MAX >> absent);
        for (; rest != 0; rest &= rest - 1) {
            const uint32_t i = from + kwi_lowest_bit(rest);
            if (!test_body(&level, &sorted, first, i, circles, found)) {
                found->crowded[crowded_count++] = i;
            }
        }
    }
    found->crowded_count = crowded_count;
    found->hit_count = list_bits((const uint8_t *)found->bits, 2 * count, found->hits);
}

static void find_neighbours(const kwi_level *level, const kwi_columns *sorted, uint32_t first,
                            uint32_t count, kwi_neighbours *found) {
    if (sorted->radius) {
        test_batch(*level, *sorted, first, count, true, found);
    } else {
        test_batch(*level, *sorted, first, count, false, found);
    }
}

KWI_INLINE uint32_t scan_run(const lane_body *body, const kwi_columns *sorted, uint32_t begin,
                             uint32_t end, uint32_t *found) {
    uint32_t count = 0;
    for (uint32_t i = begin; i < end; i += LANES) {
        const uint32_t bits = may_touch(body, sorted, i, sorted->radius != NULL);
        count += list_lanes(found + count, first_lanes(bits, end - i), i);
    }
    return count;
}

// Scans from the slot `begin` up to `end_key`, which may lie past the table's end.
KWI_INLINE uint32_t scan_keys(const lane_body *body, const kwi_level *level,
                              const kwi_columns *sorted, uint32_t begin, uint32_t end_key,
                              uint32_t *found) {
    const uint32_t size = level->last_key + 1;
    if (end_key <= size) {
        return scan_run(body, sorted, begin, level->starts[end_key], found);
    }
    const uint32_t count = scan_run(body, sorted, begin, level->starts[size], found);
    return count +
           scan_run(body, sorted, level->first, level->starts[end_key - size], found + count);
}

static uint32_t scan_crowded(const kwi_level *level, const kwi_columns *sorted, uint32_t slot,
                             uint32_t key, uint32_t *found) {
    const kwi_columns in = *sorted;
    const lane_body body = body_at(&in, slot, kwi_level_slack(level), in.radius != NULL);
    const uint32_t below = kwi_level_key_below(level, key);
    const uint32_t count = scan_keys(&body, level, &in, slot + 1, key + 2, found);
    return count + scan_keys(&body, level, &in, level->starts[below], below + 3, found + count);
}
