// Many circles of one size against the bodies of some groups.
//
// Against a handful of bodies, a vector pass drops the circles that are far from all of them.
// Against up to a thousand there is the sieve. Beyond that there is the grid.
#include "base/cpu.h"
#include "state.h"

typedef struct pair_buffer {
    kw_pair *pairs;
    uint32_t count, capacity;
} pair_buffer;

// Each function here that returns a circle's index gives the first that it did not answer.

static bool answer_circle(kw_broad *broad, const kw_swarm_query *query, uint32_t circle,
                          pair_buffer *out) {
    const kwi_disc disc = {query->x[circle], query->y[circle], query->radius};
    const uint32_t count = kwi_broad_find_disc(broad, disc, query->groups);
    if (count > out->capacity - out->count) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        out->pairs[out->count++] = (kw_pair){circle, broad->candidates[i]};
    }
    return true;
}

static uint32_t answer_from_grid(kw_broad *broad, const kw_swarm_query *query, uint32_t end,
                                 pair_buffer *out) {
    uint32_t count = 0;
    if (kwi_grid_answer_circles(broad, query, end, out->pairs + out->count,
                                out->capacity - out->count, &count)) {
        out->count += count;
        return end;
    }
    uint32_t circle = query->next;
    while (circle < end && answer_circle(broad, query, circle, out)) {
        circle++;
    }
    return circle;
}

KWI_INLINE bool overlaps_member(const kw_broad *broad, const kwi_selection *few, kwi_disc disc,
                                uint32_t member, bool circles) {
    if (circles) {
        return kwi_discs_overlap(disc, kwi_columns_disc(&few->bodies, member));
    }
    const kwi_edges box = kwi_edges_around(disc.x, disc.y, disc.radius);
    const bool touches = kwi_is_finite(disc.x) && kwi_is_finite(disc.y) &&
                         kwi_edges_touch(box, kwi_columns_edges(&few->bodies, member));
    if (broad->type == KWI_BOUNDS) {
        return touches;
    }
    return touches && kwi_broad_overlaps_disc(broad, disc, few->ids[member]);
}

static uint32_t take_back_circle(pair_buffer *out, uint32_t count, uint32_t circle) {
    while (count > 0 && out->pairs[count - 1].a == circle) {
        count--;
    }
    out->count = count;
    return circle;
}

static uint32_t answer_close_ones(const kw_broad *broad, const kwi_selection *few,
                                  const kw_swarm_query *query, uint32_t end, pair_buffer *out) {
    kwi_edges boxes[KWI_MAX_TARGETS];
    for (uint32_t i = 0; i < few->count; i++) {
        boxes[i] = kwi_edges_widen(kwi_columns_edges(&few->bodies, i), query->radius);
    }
    const uint32_t first = query->next;
    uint32_t close[KWI_SIEVE_BATCH + KWI_PADDING];
    const uint32_t count = broad->kernels->scan_points(query->x + first, query->y + first,
                                                       end - first, boxes, few->count, close);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t circle = first + close[i];
        const kwi_disc disc = {query->x[circle], query->y[circle], query->radius};
        for (uint32_t member = 0; member < few->count; member++) {
            if (!overlaps_member(broad, few, disc, member, broad->type == KWI_CIRCLES)) {
                continue;
            }
            if (out->count == out->capacity) {
                return take_back_circle(out, out->count, circle);
            }
            out->pairs[out->count++] = (kw_pair){circle, few->ids[member]};
        }
    }
    return end;
}

KWI_INLINE uint32_t answer_sifted(const kw_broad *broad, const kwi_selection *few,
                                  kw_swarm_query query, uint32_t end, bool circles,
                                  pair_buffer *out) {
    kwi_sifted sifted;
    const uint32_t word_count =
        broad->kernels->sift(&few->sieve, query.x + query.next, query.y + query.next,
                             end - query.next, query.radius, &sifted);
    const uint32_t block_bits = few->sieve.block_bits;
    pair_buffer own = *out;
    for (uint32_t i = 0; i < word_count; i++) {
        const uint32_t set = sifted.words[i] / KWI_SIEVE_WORDS;
        const uint32_t word = sifted.words[i] % KWI_SIEVE_WORDS;
        const uint32_t circle = query.next + (set >> block_bits);
        const uint32_t block = set & ((1U << block_bits) - 1);
        const kwi_disc disc = {query.x[circle], query.y[circle], query.radius};
        uint64_t bits = sifted.sets[set].words[word];
        do {
            const uint32_t member = block * KWI_BLOCK_BODIES + word * 64 + kwi_lowest_bit(bits);
            const bool overlaps = overlaps_member(broad, few, disc, member, circles);
            if (own.count < own.capacity) {
                own.pairs[own.count] = (kw_pair){circle, few->ids[member]};
                own.count += overlaps;
            } else if (overlaps) {
                return take_back_circle(out, own.count, circle);
            }
            bits &= bits - 1;
        } while (bits);
    }
    out->count = own.count;
    return end;
}

static uint32_t answer_batch(kw_broad *broad, const kwi_selection *few, const kw_swarm_query *query,
                             uint32_t end, pair_buffer *out) {
    if (!few) {
        return answer_from_grid(broad, query, end, out);
    }
    if (few->count <= KWI_MAX_TARGETS) {
        return answer_close_ones(broad, few, query, end, out);
    }
    if (broad->type == KWI_CIRCLES) {
        return answer_sifted(broad, few, *query, end, true, out);
    }
    return answer_sifted(broad, few, *query, end, false, out);
}

uint32_t kw_broad_query_swarm(kw_broad *broad, kw_swarm_query *query, kw_pair *pairs,
                              uint32_t capacity) {
    const bool is_usable = kwi_is_finite(query->radius) && query->radius >= 0;
    if (!is_usable || !(query->groups & broad->any_groups)) {
        query->next = query->count;
        return 0;
    }
    kwi_selection *few = kwi_broad_select(broad, query->groups, true);
    uint32_t batch = few ? KWI_SIEVE_BATCH : KWI_GRID_BATCH;
    if (few && few->count > KWI_MAX_TARGETS) {
        kwi_sieve_require(broad, few);
        batch >>= few->sieve.block_bits;
    }
    pair_buffer out = {pairs, 0, capacity};
    while (query->next < query->count) {
        const uint32_t left = query->count - query->next;
        const uint32_t end = query->next + (left < batch ? left : batch);
        query->next = answer_batch(broad, few, query, end, &out);
        if (query->next < end) {
            KW_ASSERT(out.count > 0, "the capacity is too small for the pairs of one circle");
            break;
        }
    }
    return out.count;
}
