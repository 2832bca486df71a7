// The pass that every bullet goes through on every step. It moves them, culls those that have left
// the view, and lists those that may touch something.
#include <math.h>

KWI_INLINE uint64_t half_word_inside(const float *x, const float *y, kwi_box box) {
    uint32_t inside = 0;
    FOR_ALL_LANES
    for (uint32_t i = 0; i < HALF_WORD; i += LANES) {
        inside |= bits_at(to_bits(within(box, load(x + i), load(y + i))), i);
    }
    return inside;
}

static uint64_t rows_inside(const kwi_swarm_columns *columns, uint32_t word, kwi_box box) {
    const float *x = columns->x + (size_t)word * KWI_WORD_BITS;
    const float *y = columns->y + (size_t)word * KWI_WORD_BITS;
    return half_word_inside(x, y, box) | half_word_inside(x + HALF_WORD, y + HALF_WORD, box)
                                             << HALF_WORD;
}

// The scan lists words that have a row inside a circle, whose edge differs between processors. This
// narrows the entries from `first` on to the living rows in the box inside that circle.
static void narrow_list(const kwi_swarm_columns *rows, kwi_scan *scan, uint32_t first) {
    uint32_t kept = first;
    for (uint32_t i = first; i < scan->listed_count; i++) {
        const uint32_t word = scan->listed[i].word;
        const uint64_t inside = rows_inside(rows, word, scan->interest) & scan->alive[word];
        scan->listed[kept] = (kwi_listed_word){inside, word};
        kept += inside != 0;
    }
    scan->listed_count = kept;
}

static void count_culled(const kwi_swarm_columns *rows, const kwi_listed_word *culled,
                         uint32_t count, kwi_scan *scan) {
    for (uint32_t i = 0; i < count; i++) {
        for (uint64_t rest = culled[i].rows; rest != 0; rest &= rest - 1) {
            const size_t row = (size_t)culled[i].word * KWI_WORD_BITS + kwi_lowest_bit(rest);
            scan->culled++;
            scan->not_finite += !isfinite(rows->x[row]) || !isfinite(rows->y[row]);
        }
    }
}

// Returns a bit for each row that is not kept, and sets `near` if a row is inside the circle.
KWI_INLINE uint64_t scan_half_word(const kwi_swarm_columns *rows, size_t first,
                                   const kwi_scan *scan, bool flying, truths *near) {
    const lanes radius_squared = splat(scan->interest_radius_squared);
    lanes nearest = splat(INFINITY);
    uint32_t outside = 0;
    FOR_ALL_LANES
    for (uint32_t i = 0; i < HALF_WORD; i += LANES) {
        lanes x = load(rows->x + first + i);
        lanes y = load(rows->y + first + i);
        if (flying) {
            x = add(x, load(rows->vx + first + i));
            y = add(y, load(rows->vy + first + i));
            store(rows->x + first + i, x);
            store(rows->y + first + i, y);
        }
        const lanes across =
            multiply(subtract(x, splat(scan->keep_centre.x)), splat(scan->keep_scale.x));
        const lanes down =
            multiply(subtract(y, splat(scan->keep_centre.y)), splat(scan->keep_scale.y));
        outside |= bits_at(either_reaches_two(across, down), i);
        const lanes dx = subtract(x, splat(scan->interest_centre.x));
        const lanes dy = subtract(y, splat(scan->interest_centre.y));
        const lanes squared = roughly_multiply_add(dx, dx, multiply(dy, dy));
        if (LANES == 1) { // a compiler cannot vectorise a search for the least float
            *near = either(*near, at_most(squared, radius_squared));
        } else {
            nearest = least(squared, nearest);
        }
    }
    *near = either(*near, at_most(nearest, radius_squared));
    return outside;
}

// Each operation here counts, so the loop has no branch.
KWI_INLINE void scan_words(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                           kwi_scan *scan, bool flying) {
    // Copies, so that the stores below do not force them to be read again.
    const kwi_swarm_columns rows = *columns;
    const kwi_scan plan = *scan;
    kwi_listed_word culled[KWI_SCAN_WORDS + 1];
    uint32_t culled_count = 0;
    uint32_t listed_count = plan.listed_count;
    for (uint32_t i = begin; i < end; i++) {
        const uint32_t word = plan.backwards ? end - 1 - (i - begin) : i;
        const kwi_swarm_columns these = kwi_columns_from(&rows, word * KWI_WORD_BITS);
        truths near = first_lanes(0);
        uint64_t outside = scan_half_word(&these, 0, &plan, flying, &near);
        outside |= scan_half_word(&these, HALF_WORD, &plan, flying, &near) << HALF_WORD;
        const uint64_t lost = plan.alive[word] & outside;
        plan.alive[word] ^= lost;
        culled[culled_count] = (kwi_listed_word){lost, word};
        culled_count += lost != 0;
        plan.listed[listed_count].word = word;
        listed_count += to_bits(near) != 0;
    }
    scan->listed_count = listed_count;
    narrow_list(columns, scan, plan.listed_count);
    count_culled(columns, culled, culled_count, scan);
}

static void fly_and_scan(const kwi_swarm_columns *columns, uint32_t first_word, uint32_t end_word,
                         kwi_scan *scan) {
    scan_words(columns, first_word, end_word, scan, true);
}

static void scan_only(const kwi_swarm_columns *columns, uint32_t first_word, uint32_t end_word,
                      kwi_scan *scan) {
    scan_words(columns, first_word, end_word, scan, false);
}
