#include <kowaza/batch.h>

#include "exact.h"
#include "kernels.h"

enum {
    BATCH = 1024,
    WORTH_VECTORS = 48, // for fewer entries, asking about the processor takes longer than they do
};

static const kwi_kernels *kernels_for(uint32_t count) {
    return count < WORTH_VECTORS ? &kwi_kernels_plain : kwi_kernels_choose();
}

static uint32_t next_batch(uint32_t first, uint32_t count) {
    return count - first < BATCH ? count - first : BATCH;
}

static bool is_plain_circle(const kw_shape *shape) {
    return shape->type == KW_SHAPE_CIRCLE && shape->as.circle.radius > 0 && shape->offset.x == 0 &&
           shape->offset.y == 0;
}

static bool overlaps_disc(const kw_shape *shape, kw_vec2 pos, kwi_disc disc) {
    if (is_plain_circle(shape) && disc.radius > 0) {
        return kwi_discs_overlap((kwi_disc){pos.x, pos.y, shape->as.circle.radius}, disc);
    }
    return kwi_shape_overlaps_disc(shape, pos, disc);
}

static uint32_t note_hit(uint32_t index, uint32_t hits, uint32_t *found, uint32_t capacity) {
    if (hits < capacity) {
        found[hits] = index;
    }
    return hits + 1;
}

uint32_t kw_shape_query_circles(const kw_shape *shape, kw_vec2 pos, const float *x, const float *y,
                                const float *radius, uint32_t count, uint32_t *found,
                                uint32_t capacity) {
    kwi_edges box;
    if (!kwi_shape_reach(shape, pos, &box)) {
        return 0;
    }
    const kwi_kernels *kernels = kernels_for(count);
    uint32_t hits = 0;
    for (uint32_t first = 0; first < count; first += next_batch(first, count)) {
        uint32_t close[BATCH + KWI_PADDING];
        const uint32_t close_count = kernels->scan_circles(x + first, y + first, radius + first,
                                                           next_batch(first, count), &box, close);
        for (uint32_t k = 0; k < close_count; k++) {
            const uint32_t i = first + close[k];
            if (overlaps_disc(shape, pos, (kwi_disc){x[i], y[i], radius[i]})) {
                hits = note_hit(i, hits, found, capacity);
            }
        }
    }
    return hits;
}

uint32_t kw_shape_query_rects(const kw_shape *shape, kw_vec2 pos, const kw_rect *rects,
                              uint32_t count, uint32_t *found, uint32_t capacity) {
    kwi_edges box;
    if (!kwi_shape_reach(shape, pos, &box)) {
        return 0;
    }
    const kwi_kernels *kernels = kernels_for(count);
    uint32_t hits = 0;
    for (uint32_t first = 0; first < count; first += next_batch(first, count)) {
        uint32_t close[BATCH + KWI_PADDING];
        const uint32_t close_count =
            kernels->scan_rects(rects + first, next_batch(first, count), &box, close);
        for (uint32_t k = 0; k < close_count; k++) {
            const uint32_t i = first + close[k];
            if (kwi_shape_overlaps_rect(shape, pos, rects[i])) {
                hits = note_hit(i, hits, found, capacity);
            }
        }
    }
    return hits;
}
