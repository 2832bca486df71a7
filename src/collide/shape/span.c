// Turns a shape into the pixels that it overlaps, by the same test that collisions use.
#include "collide/shape/minkowski.h"
#include "collide/shape/placed.h"

typedef struct raster {
    int32_t width, height;
    kwi_span_visitor visit;
    void *context;
} raster;

static bool overlaps_pixels(const kwi_convex *convex, int32_t y, int32_t first, int32_t last) {
    kwi_convex pixels;
    kwi_convex_from_bounds(&pixels, (kwi_bounds){{first, y}, {last + 1, y + 1}});
    return kwi_convex_overlaps(convex, &pixels);
}

// Narrows a range to the pixels that are overlapped, which a convex shape leaves no gaps between.
static bool narrow_span(const kwi_convex *convex, int32_t y, int32_t *first, int32_t *last) {
    if (*first > *last || !overlaps_pixels(convex, y, *first, *last)) {
        return false;
    }
    while (*first < *last && !overlaps_pixels(convex, y, *first, *first)) {
        ++*first;
    }
    while (*first < *last && !overlaps_pixels(convex, y, *last, *last)) {
        --*last;
    }
    return true;
}

static bool visit_spans(void *context, const kwi_piece *piece) {
    const raster *image = context;
    const kwi_convex *convex = &piece->convex;
    const double margin = 1e-6; // against rounding in the estimated span
    const int32_t top = kwi_floor_between(convex->bounds.low.y, 0, image->height);
    const int32_t bottom = kwi_floor_between(convex->bounds.high.y, -1, image->height - 1);
    for (int32_t y = top; y <= bottom; y++) {
        double left;
        double right;
        if (!kwi_convex_span(convex, y - margin, y + 1 + margin, &left, &right)) {
            continue;
        }
        int32_t first = kwi_floor_between(left - margin, 0, image->width);
        int32_t last = kwi_floor_between(right + margin, -1, image->width - 1);
        if (narrow_span(convex, y, &first, &last) && image->visit(image->context, y, first, last)) {
            return true;
        }
    }
    return false;
}

bool kwi_each_span(const kw_shape *shape, kw_vec2 pos, int32_t width, int32_t height,
                   kwi_span_visitor visit, void *context) {
    kwi_placed placed;
    if (width < 1 || height < 1 || !kwi_place_shape(&placed, shape, kwi_vec_of(pos))) {
        return false;
    }
    kwi_convex area;
    kwi_convex_from_bounds(&area, (kwi_bounds){{0, 0}, {width, height}});
    raster image = {width, height, visit, context};
    return kwi_each_piece(&placed, &area, &(kwi_search){.cut = KWI_CUT_RUNS}, visit_spans, &image);
}
