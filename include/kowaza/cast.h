// Moving shapes and rays: what they hit first, and when. Nothing is too fast or too thin.
// Every type of shape works on either side. Nothing here allocates.
#ifndef KOWAZA_CAST_H
#define KOWAZA_CAST_H

#include <kowaza/shape.h>

KW_BEGIN_DECLS

// Moves `a` from `pos_a` by `delta` while `b` stays. If both move, pass a's move minus b's.
// On a hit it fills `hit` (which may be NULL): a touches b at pos_a + delta * hit->time.
//
// A shape that starts touching or overlapping hits at time 0, with the depth, if it moves deeper.
// If it moves away, along the surface or not at all, it misses; it can still hit another part of
// a mask, tiles or a path later on. Seams between solid tiles or pixels are never hit. A one-way
// tile stops only a shape that moves down and starts above it.
KW_API bool kw_shape_cast(const kw_shape *a, kw_vec2 pos_a, kw_vec2 delta, const kw_shape *b,
                          kw_vec2 pos_b, kw_hit *hit);

// Casts a point from `from` to `from + delta`. Unlike a moving shape, a ray that starts inside
// (deeper than the surface) always hits, at time 0.
KW_API bool kw_ray_cast(kw_vec2 from, kw_vec2 delta, const kw_shape *shape, kw_vec2 pos,
                        kw_hit *hit);

// Where a move ended, and which sides were stopped or now rest against something that they were
// not leaving. A slope of up to 45 degrees is a floor or a ceiling; a steeper one is a wall. A
// wedge also stops the side that it closes on, so two steep slopes make a floor.
typedef struct kw_move {
    kw_vec2 pos;
    bool floor, ceiling;
    bool wall_left, wall_right;
} kw_move;

// Moves a character by `delta` through `terrain` (tiles, a mask or any other shape), sliding
// along what it meets. One that starts outside the terrain ends outside it. A `delta` that is not
// finite moves nothing.
KW_API kw_move kw_shape_move(const kw_shape *shape, kw_vec2 pos, kw_vec2 delta,
                             const kw_shape *terrain, kw_vec2 terrain_pos);

KW_END_DECLS

#endif
