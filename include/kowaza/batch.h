// One shape against an array of circles or rectangles, on vector kernels and with no index to
// build. It suits a few queries a frame; for many, see broad.h. Nothing here allocates.
#ifndef KOWAZA_BATCH_H
#define KOWAZA_BATCH_H

#include <kowaza/shape.h>

KW_BEGIN_DECLS

// Both return how many of the `count` entries overlap `shape` at `pos`, and write the lowest
// `capacity` of their indices to `found`, in ascending order. Each answer is kw_shape_overlaps's,
// so an entry of zero area, or with a NaN or an infinity, overlaps nothing.
KW_API uint32_t kw_shape_query_circles(const kw_shape *shape, kw_vec2 pos, const float *x,
                                       const float *y, const float *radius, uint32_t count,
                                       uint32_t *found, uint32_t capacity);
KW_API uint32_t kw_shape_query_rects(const kw_shape *shape, kw_vec2 pos, const kw_rect *rects,
                                     uint32_t count, uint32_t *found, uint32_t capacity);

KW_END_DECLS

#endif
