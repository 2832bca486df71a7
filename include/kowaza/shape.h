// Shapes, and whether and how two of them overlap. Every type works against every other.
//
// A shape is a plain value with no position of its own: each call takes one beside it. Shapes that
// only touch do not overlap. Rectangles, pixels and tiles are half-open, so a point on a shared
// edge belongs to the one on the right or below. A shape of zero area overlaps nothing, except a
// point or a segment. Nor does one with a NaN or an infinity in it or in its position.
//
// Nothing here allocates, and every result is the same on every compiler and processor.
#ifndef KOWAZA_SHAPE_H
#define KOWAZA_SHAPE_H

#include <kowaza/maths.h>
#include <kowaza/picture.h>

KW_BEGIN_DECLS

typedef struct kw_compound kw_compound; // see compound.h
typedef struct kw_mask kw_mask;         // see mask.h
typedef struct kw_tiles kw_tiles;       // see tiles.h

enum { KW_POLYGON_MAX = 8 }; // corners

typedef enum kw_shape_type {
    KW_SHAPE_NONE, // overlaps nothing
    KW_SHAPE_POINT,
    KW_SHAPE_RECT,
    KW_SHAPE_CIRCLE,
    KW_SHAPE_SEGMENT,
    KW_SHAPE_CAPSULE,
    KW_SHAPE_BOX,
    KW_SHAPE_POLYGON,
    KW_SHAPE_MASK, // this type and those after it hold a pointer
    KW_SHAPE_TILES,
    KW_SHAPE_PATH,
    KW_SHAPE_COMPOUND,
} kw_shape_type;

// Lengths are pixels. Points are measured from the shape's origin: its position plus `offset`.
typedef struct kw_shape {
    kw_shape_type type;
    kw_vec2 offset;
    union {
        struct {
            kw_vec2 half; // half the width and height
        } rect;
        struct {
            float radius;
        } circle;
        struct {
            kw_vec2 from, to;
        } segment;
        struct {
            kw_vec2 from, to;
            float radius;
        } capsule;
        struct {
            kw_vec2 half;
            kw_vec2 axis; // the direction of its width, of length 1
        } box;
        struct {
            int32_t count;
            kw_vec2 points[KW_POLYGON_MAX]; // convex, in either winding
        } polygon;
        const kw_mask *mask;
        const kw_tiles *tiles;
        struct {
            const kw_vec2 *points;
            int32_t count;
            float radius;
        } path;
        const kw_compound *compound;
    } as;
} kw_shape;

// Where and how a shape `a` meets a shape `b`.
typedef struct kw_hit {
    kw_vec2 point;  // on the surface of b
    kw_vec2 normal; // of length 1, from b towards a: the way to push a out
    float depth;    // how far a must go along the normal to only touch b; 0 if it does already
    float time;     // for a cast, the part of the move that comes before the hit, 0 to 1; else 0
} kw_hit;

// Centred on their origin.
KW_API kw_shape kw_point(void);
KW_API kw_shape kw_rectangle(float width, float height);
KW_API kw_shape kw_circle(float radius);
KW_API kw_shape kw_box(float width, float height, float angle); // a rotated rectangle

// A line with no thickness, and one with round ends: a straight laser.
KW_API kw_shape kw_segment(kw_vec2 from, kw_vec2 to);
KW_API kw_shape kw_capsule(kw_vec2 from, kw_vec2 to, float radius);

// The convex hull of 3 to KW_POLYGON_MAX points in any order, which are copied. Asserts the count.
KW_API kw_shape kw_polygon(const kw_vec2 *points, int32_t count);

// A chain of capsules: a curved laser. It borrows `points`, which may change between calls.
KW_API kw_shape kw_path(const kw_vec2 *points, int32_t count, float radius);

// These borrow their argument. The origin is the top left corner of the first pixel or tile.
KW_API kw_shape kw_mask_shape(const kw_mask *mask);
KW_API kw_shape kw_tiles_shape(const kw_tiles *tiles);

// The same as kw_mask_shape, offset by half the mask's size so that it is centred, as sprites are.
KW_API kw_shape kw_mask_shape_centered(const kw_mask *mask);

// The shape with `offset` added to its own: kw_shape_offset(kw_circle(4), kw_vec(0, -12)).
KW_API kw_shape kw_shape_offset(kw_shape shape, kw_vec2 offset);

// The shape flipped, then rotated by `angle`, about its position, so its offset turns too. A
// rectangle becomes a box unless the angle is 0. A shape that holds a pointer comes back unchanged.
KW_API kw_shape kw_shape_transform(const kw_shape *shape, float angle, kw_flip flip);

// Whether the type is known, every number is finite, no size is negative, a polygon is convex and
// no pointer is NULL. Any bytes may be checked as long as the type holds no pointer.
KW_API bool kw_shape_is_valid(const kw_shape *shape);

// A rectangle that holds the shape, rounded outwards. A point or a segment can lie on its far
// edges, so compare bounds with kw_rect_touches. A shape that can overlap nothing gives an empty
// one at `pos`, even if that is NaN or infinite.
KW_API kw_rect kw_shape_bounds(const kw_shape *shape, kw_vec2 pos);

KW_API bool kw_shape_overlaps(const kw_shape *a, kw_vec2 pos_a, const kw_shape *b, kw_vec2 pos_b);

// The same answer as kw_shape_overlaps. When it is true, it fills `hit` (which may be NULL).
// Between convex shapes the push is the shortest that parts them. With a mask, tiles or a path it
// is one that clears all of it: never into the next tile, and across a mask's slope, not its steps.
KW_API bool kw_shape_contact(const kw_shape *a, kw_vec2 pos_a, const kw_shape *b, kw_vec2 pos_b,
                             kw_hit *hit);

KW_END_DECLS

#endif
