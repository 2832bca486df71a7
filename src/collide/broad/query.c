// Area, point and shape queries: collect candidates, test them exactly, and sort what is left.
#include "state.h"

uint32_t kwi_broad_collect(kw_broad *broad, kwi_edges box, uint32_t groups) {
    if (!(groups & broad->any_groups)) {
        return 0;
    }
    uint32_t *candidates = broad->candidates;
    const kwi_selection *few = kwi_broad_select(broad, groups, false);
    if (few) {
        const kwi_run all = {0, few->count};
        const uint32_t count = broad->kernels->scan(&few->bodies, &all, 1, &box, candidates);
        for (uint32_t i = 0; i < count; i++) {
            candidates[i] = few->ids[candidates[i]];
        }
        return count;
    }
    kwi_grid_require(broad);
    uint32_t count = 0;
    for (uint32_t i = 0; i < broad->grid.level_count; i++) {
        count += kwi_level_scan(broad, &broad->grid.levels[i], box, candidates + count);
    }
    return kwi_grid_bodies_of(broad, candidates, count, groups);
}

static void insertion_sort(uint32_t *values, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t value = values[i];
        uint32_t place = i;
        for (; place > 0 && values[place - 1] > value; place--) {
            values[place] = values[place - 1];
        }
        values[place] = value;
    }
}

static void sort_by_byte(uint32_t *to, const uint32_t *from, uint32_t count, uint32_t shift) {
    uint32_t ends[UINT8_MAX + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        ends[(uint8_t)(from[i] >> shift)]++;
    }
    for (size_t byte = 1; byte < KW_COUNT(ends); byte++) {
        ends[byte] += ends[byte - 1];
    }
    for (uint32_t i = count; i-- > 0;) {
        to[--ends[(uint8_t)(from[i] >> shift)]] = from[i];
    }
}

// qsort may allocate.
void kwi_broad_sort_candidates(kw_broad *broad, uint32_t count) {
    enum { SHORT_LIST = 64 };
    if (count <= SHORT_LIST) {
        insertion_sort(broad->candidates, count);
        return;
    }
    for (uint32_t shift = 0; shift <= kwi_highest_bit(broad->count); shift += 16) {
        sort_by_byte(broad->spare, broad->candidates, count, shift);
        sort_by_byte(broad->candidates, broad->spare, count, shift + 8);
    }
}

static uint32_t hand_over(const kw_broad *broad, uint32_t count, uint32_t *found,
                          uint32_t capacity) {
    for (uint32_t i = 0; i < count && i < capacity; i++) {
        found[i] = broad->candidates[i];
    }
    return count;
}

static bool rect_overlaps_body(const kw_broad *broad, kw_rect area, uint32_t body) {
    if (broad->type == KWI_CIRCLES) {
        const kwi_disc disc = kwi_columns_disc(&broad->bodies, body);
        return kw_rect_overlaps_circle(area, kw_vec(disc.x, disc.y), disc.radius);
    }
    return broad->type == KWI_BOUNDS || kw_rect_overlaps(area, broad->rects[body]);
}

uint32_t kw_broad_query_rect(kw_broad *broad, kw_rect area, uint32_t groups, uint32_t *found,
                             uint32_t capacity) {
    if (!kwi_rect_is_finite(area) || area.w < 0 || area.h < 0) {
        return 0;
    }
    const uint32_t count = kwi_broad_collect(broad, kwi_edges_of_rect(area), groups);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t body = broad->candidates[i];
        broad->candidates[kept] = body;
        kept += rect_overlaps_body(broad, area, body);
    }
    kwi_broad_sort_candidates(broad, kept);
    return hand_over(broad, kept, found, capacity);
}

uint32_t kwi_broad_find_disc(kw_broad *broad, kwi_disc disc, uint32_t groups) {
    if (!kwi_is_finite(disc.x) || !kwi_is_finite(disc.y)) {
        return 0;
    }
    const kwi_edges box = kwi_edges_around(disc.x, disc.y, disc.radius);
    const uint32_t count = kwi_broad_collect(broad, box, groups);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t body = broad->candidates[i];
        broad->candidates[kept] = body;
        kept += kwi_broad_overlaps_disc(broad, disc, body);
    }
    kwi_broad_sort_candidates(broad, kept);
    return kept;
}

uint32_t kw_broad_query_point(kw_broad *broad, kw_vec2 point, uint32_t groups, uint32_t *found,
                              uint32_t capacity) {
    const uint32_t count = kwi_broad_find_disc(broad, (kwi_disc){point.x, point.y, 0}, groups);
    return hand_over(broad, count, found, capacity);
}

static bool shape_overlaps_body(const kw_broad *broad, const kw_shape *shape, kw_vec2 pos,
                                uint32_t body) {
    if (broad->type == KWI_CIRCLES) {
        return kwi_shape_overlaps_disc(shape, pos, kwi_columns_disc(&broad->bodies, body));
    }
    return broad->type == KWI_BOUNDS || kwi_shape_overlaps_rect(shape, pos, broad->rects[body]);
}

uint32_t kw_broad_query_shape(kw_broad *broad, const kw_shape *shape, kw_vec2 pos, uint32_t groups,
                              uint32_t *found, uint32_t capacity) {
    kwi_edges box;
    if (!kwi_shape_reach(shape, pos, &box)) {
        return 0;
    }
    const uint32_t count = kwi_broad_collect(broad, box, groups);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t body = broad->candidates[i];
        broad->candidates[kept] = body;
        kept += shape_overlaps_body(broad, shape, pos, body);
    }
    kwi_broad_sort_candidates(broad, kept);
    return hand_over(broad, kept, found, capacity);
}
