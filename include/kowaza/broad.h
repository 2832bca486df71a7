// The broad phase: finds which of many bodies overlap each other, an area, a point or a ray.
//
// Give it every body again each frame. It needs no bounds and no cell size. A body is named by its
// index in the arrays of the last build, and every answer depends on that build alone: not on
// earlier ones, the capacity or the processor. Queries finish the index as they need it, so one
// thread at a time may use a broad phase. Lengths are pixels.
#ifndef KOWAZA_BROAD_H
#define KOWAZA_BROAD_H

#include <kowaza/allocator.h>
#include <kowaza/error.h>
#include <kowaza/shape.h>

KW_BEGIN_DECLS

// A query finds the bodies that share a bit with its `groups`. This names them all.
#define KW_ALL_GROUPS 0xFFFFFFFFU

enum { KW_BROAD_MAX_BODIES = 1 << 26 };

typedef struct kw_broad kw_broad;

typedef struct kw_broad_desc {
    // The most bodies. Their memory is taken at once, and only kw_broad_find_pairs allocates
    // afterwards. With 0, builds allocate as they need to.
    uint32_t capacity;
    const kw_allocator *allocator;
} kw_broad_desc;

// Arrays of `count` bodies. Set exactly one of: `x`, `y` and `radius`; `rects`; `bounds`.
typedef struct kw_bodies_desc {
    uint32_t count;
    // Circles, tested exactly, as kw_shape_overlaps does.
    const float *x, *y, *radius;
    // Half-open rectangles, tested as kw_rect_overlaps does. One of zero area overlaps nothing.
    const kw_rect *rects;
    // Boxes around shapes of any kind, which you go on to test yourself. They are closed and may
    // have no width or height. A query finds those that touch its own box, by kw_rect_touches.
    const kw_rect *bounds;
    // Group bits. NULL puts every body in group 1. A body with no bits is never found.
    const uint32_t *groups;
} kw_bodies_desc;

typedef struct kw_pair {
    uint32_t a, b;
} kw_pair;

typedef struct kw_pair_list {
    const kw_pair *pairs;
    size_t count;
} kw_pair_list;

// Many circles of one size, such as bullets.
typedef struct kw_swarm_query {
    const float *x, *y; // `count` centres
    uint32_t count;
    float radius;    // 0 makes them points
    uint32_t groups; // the bodies to find
    uint32_t next;   // the first circle that is not yet answered; start at 0
} kw_swarm_query;

// An empty broad phase. `desc` may be NULL. NULL when out of memory, or when the capacity is above
// KW_BROAD_MAX_BODIES.
KW_API kw_broad *kw_broad_create(const kw_broad_desc *desc, kw_error *error);

// NULL is ignored.
KW_API void kw_broad_destroy(kw_broad *broad);

// Replaces all bodies with copies of these, in a time that follows their count.
// A body with a NaN or infinite number is left out and the others work as usual; the result is then
// false, with KW_ERROR_INVALID. A body of negative size is left out silently.
// KW_ERROR_LIMIT (past the capacity) and KW_ERROR_MEMORY leave the broad phase empty.
KW_API bool kw_broad_build(kw_broad *broad, const kw_bodies_desc *bodies, kw_error *error);

// Lists, once each, the overlapping pairs whose `a` is in `groups_a` and whose `b` is in
// `groups_b`. Where either way round would do, `a` is the lower index. The list is not sorted, but
// the same build gives the same order. It belongs to `broad`, and lasts until the next build or
// the next call of this function. False, with an empty list, when out of memory.
KW_API bool kw_broad_find_pairs(kw_broad *broad, uint32_t groups_a, uint32_t groups_b,
                                kw_pair_list *list, kw_error *error);

// These return how many bodies overlap the area, point or shape, and write the lowest `capacity`
// of their indices to `found`, in ascending order. A NaN or infinite query finds nothing.
// Among `bounds`, the area is closed too, and may have no width or height.
KW_API uint32_t kw_broad_query_rect(kw_broad *broad, kw_rect area, uint32_t groups, uint32_t *found,
                                    uint32_t capacity);
KW_API uint32_t kw_broad_query_point(kw_broad *broad, kw_vec2 point, uint32_t groups,
                                     uint32_t *found, uint32_t capacity);
KW_API uint32_t kw_broad_query_shape(kw_broad *broad, const kw_shape *shape, kw_vec2 pos,
                                     uint32_t groups, uint32_t *found, uint32_t capacity);

// Writes pairs of a circle's index (`a`) and a body that it overlaps (`b`), ascending by `a` and
// then by `b`, and returns how many. It answers whole circles from `query->next` on while they fit,
// and advances `next`: call it until that reaches `query->count`. `capacity` must hold the pairs of
// any one circle, which the number of bodies always does. A NaN or infinite circle finds nothing.
KW_API uint32_t kw_broad_query_swarm(kw_broad *broad, kw_swarm_query *query, kw_pair *pairs,
                                     uint32_t capacity);

// Finds the first body that a ray meets on its way to `from + delta`, by the rules of kw_ray_cast;
// of equals, the lowest index. On a hit it fills `body` and `hit`, either of which may be NULL.
KW_API bool kw_broad_cast_ray(kw_broad *broad, kw_vec2 from, kw_vec2 delta, uint32_t groups,
                              uint32_t *body, kw_hit *hit);

// Finds the bodies nearest to `point`, up to `capacity` of them and no farther than `reach`, which
// may be INFINITY. Distance is to a body's edge, and 0 inside it. Writes them nearest first (of
// equals, the lowest index first), and returns how many it wrote.
KW_API uint32_t kw_broad_query_nearest(kw_broad *broad, kw_vec2 point, float reach, uint32_t groups,
                                       uint32_t *found, uint32_t capacity);

KW_END_DECLS

#endif
