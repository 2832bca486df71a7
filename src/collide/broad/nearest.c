// The bodies nearest to a point: search a growing square until it holds enough of them.
#include "state.h"

// A heap of bodies in the caller's array, with the farthest on top.
typedef struct ranking {
    const kw_broad *broad;
    kw_vec2 point;
    uint32_t *bodies;
    uint32_t count, capacity;
} ranking;

static double gap_to(double place, double low, double high) {
    if (place < low) {
        return low - place;
    }
    return place > high ? place - high : 0;
}

static double distance_to(const ranking *ranks, uint32_t body) {
    const kwi_columns *bodies = &ranks->broad->bodies;
    const bool is_circle = bodies->radius != NULL;
    const float x = bodies->x[body];
    const float y = bodies->y[body];
    const double dx = gap_to(ranks->point.x, x, is_circle ? x : bodies->right[body]);
    const double dy = gap_to(ranks->point.y, y, is_circle ? y : bodies->bottom[body]);
    const double distance = sqrt(dx * dx + dy * dy) - (is_circle ? bodies->radius[body] : 0);
    return distance > 0 ? distance : 0;
}

static bool is_farther(const ranking *ranks, uint32_t a, uint32_t b) {
    const double to_a = distance_to(ranks, a);
    const double to_b = distance_to(ranks, b);
    return to_a > to_b || (to_a == to_b && a > b);
}

// Puts `body` in place of the top of a heap of `count`.
static void replace_top(ranking *ranks, uint32_t count, uint32_t body) {
    uint32_t *heap = ranks->bodies;
    uint32_t place = 0;
    for (uint32_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && is_farther(ranks, heap[child + 1], heap[child]);
        if (!is_farther(ranks, heap[child], body)) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = body;
}

static void offer(ranking *ranks, uint32_t body) {
    uint32_t *heap = ranks->bodies;
    if (ranks->count < ranks->capacity) {
        uint32_t place = ranks->count++;
        for (; place > 0 && is_farther(ranks, body, heap[(place - 1) / 2]);
             place = (place - 1) / 2) {
            heap[place] = heap[(place - 1) / 2];
        }
        heap[place] = body;
    } else if (is_farther(ranks, heap[0], body)) {
        replace_top(ranks, ranks->count, body);
    }
}

static void sort_ranking(ranking *ranks) {
    for (uint32_t count = ranks->count; count > 1; count--) {
        const uint32_t last = ranks->bodies[count - 1];
        ranks->bodies[count - 1] = ranks->bodies[0];
        replace_top(ranks, count - 1, last);
    }
}

static void rank_within(kw_broad *broad, ranking *ranks, float reach, uint32_t groups) {
    const kwi_edges box =
        kwi_edges_widen(kwi_edges_around(ranks->point.x, ranks->point.y, 0), reach);
    const uint32_t count = kwi_broad_collect(broad, box, groups);
    ranks->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (distance_to(ranks, broad->candidates[i]) <= reach) {
            offer(ranks, broad->candidates[i]);
        }
    }
}

// About the distance between neighbours.
static float first_reach(kw_broad *broad, uint32_t groups) {
    if (kwi_broad_select(broad, groups, false)) {
        return INFINITY;
    }
    kwi_grid_require(broad);
    const kwi_level *fullest = &broad->grid.levels[0];
    for (uint32_t i = 1; i < broad->grid.level_count; i++) {
        if (broad->grid.levels[i].count > fullest->count) {
            fullest = &broad->grid.levels[i];
        }
    }
    const double side = fullest->width < fullest->height ? fullest->width : fullest->height;
    return side < FLT_MAX ? (float)side : INFINITY;
}

uint32_t kw_broad_query_nearest(kw_broad *broad, kw_vec2 point, float reach, uint32_t groups,
                                uint32_t *found, uint32_t capacity) {
    enum { GROWTH = 3, MAX_TRIES = 9 };
    if (!kwi_is_finite(point.x) || !kwi_is_finite(point.y) || !(reach >= 0) || capacity == 0 ||
        !(groups & broad->any_groups)) {
        return 0;
    }
    ranking ranks = {.broad = broad, .point = point, .bodies = found, .capacity = capacity};
    float tried = first_reach(broad, groups);
    for (int i = 0; i < MAX_TRIES && tried < reach && ranks.count < capacity; i++) {
        rank_within(broad, &ranks, tried, groups);
        tried *= GROWTH;
    }
    if (ranks.count < capacity) {
        rank_within(broad, &ranks, reach, groups);
    }
    sort_ranking(&ranks);
    return ranks.count;
}
