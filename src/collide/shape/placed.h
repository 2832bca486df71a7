// A shape at its place, and the convex pieces that it is made of: runs or cells of a mask or of
// tiles, the capsules of a path, the parts of a compound, or a simple shape whole. Any two shapes
// meet piece by piece.
#ifndef KOWAZA_COLLIDE_SHAPE_PLACED_H
#define KOWAZA_COLLIDE_SHAPE_PLACED_H

#include "collide/shape/convex.h"

// An overlap of up to this many pixels is put down to rounding.
#define KWI_SLOP (1.0 / 16)

typedef struct kwi_placed {
    const kw_shape *shape;
    kwi_vec origin;
    kwi_convex hull; // a simple shape itself; the bounds of any other
} kwi_placed;

// Two placed shapes, measured from the position of one so that distant places lose no precision.
// The one with the larger pieces is `b`.
typedef struct kwi_placed_pair {
    kwi_placed a, b;
    kwi_vec base; // what (0, 0) stands for
    bool swapped; // a is the caller's second shape
} kwi_placed_pair;

// kw_hit, before rounding.
typedef struct kwi_exact_hit {
    kwi_vec point, normal;
    double depth, time;
} kwi_exact_hit;

typedef enum kwi_side {
    KWI_SIDE_LEFT = 1,
    KWI_SIDE_RIGHT = 2,
    KWI_SIDE_TOP = 4,
    KWI_SIDE_BOTTOM = 8,
} kwi_side;

typedef struct kwi_piece {
    kwi_convex convex;
    uint32_t covered; // the kwi_side bits that have a solid neighbour; only for KWI_CUT_RIM
    bool one_way;
} kwi_piece;

// How a grid is cut into pieces.
typedef enum kwi_cut {
    KWI_CUT_RUNS,      // everything solid, in horizontal runs
    KWI_CUT_SEAMS,     // runs that are two rows high, which cover the seams between those
    KWI_CUT_RIM,       // single cells that have an open side
    KWI_CUT_PLATFORMS, // the rim, and one-way tiles
} kwi_cut;

// Which pieces to visit: at least those that something passes over on its way by delta * *limit.
typedef struct kwi_search {
    kwi_cut cut;
    kwi_vec delta;
    const double *limit; // a visitor may lower it; unused if `delta` is zero
    int64_t *work;       // if not NULL, it counts the rows and pieces that are visited
} kwi_search;

static inline void kwi_search_count(const kwi_search *search, int64_t work) {
    if (search->work) {
        *search->work += work;
    }
}

// Visitors return true to stop, and then so does the function that called them.
typedef bool (*kwi_piece_visitor)(void *context, const kwi_piece *piece);
typedef bool (*kwi_pair_visitor)(void *context, const kwi_piece *a, const kwi_piece *b);
typedef bool (*kwi_span_visitor)(void *context, int32_t y, int32_t first, int32_t last);

static inline bool kwi_is_simple(const kw_shape *shape) {
    return shape->type < KW_SHAPE_MASK;
}

static inline bool kwi_is_grid(const kw_shape *shape) {
    return shape->type == KW_SHAPE_MASK || shape->type == KW_SHAPE_TILES;
}

// Both are false if a shape can overlap nothing.
bool kwi_place_shape(kwi_placed *placed, const kw_shape *shape, kwi_vec pos);
bool kwi_place_pair(kwi_placed_pair *pair, const kw_shape *a, kw_vec2 pos_a, const kw_shape *b,
                    kw_vec2 pos_b);

kwi_placed kwi_placed_moved(const kwi_placed *placed, kwi_vec by);

// Gives the caller a hit of pair->a on pair->b. `delta` is the caller's own.
void kwi_pair_report(const kwi_placed_pair *pair, const kwi_exact_hit *exact, kwi_vec delta,
                     kw_hit *hit);

// The pieces of `placed` around `mover`, and the same for a mask or tiles only.
bool kwi_each_piece(const kwi_placed *placed, const kwi_convex *mover, const kwi_search *search,
                    kwi_piece_visitor visit, void *context);
bool kwi_each_grid_piece(const kwi_placed *placed, const kwi_convex *mover,
                         const kwi_search *search, kwi_piece_visitor visit, void *context);

// The pairs of pieces that may meet while `a` moves.
bool kwi_each_pair(const kwi_placed *a, const kwi_placed *b, const kwi_search *search,
                   kwi_pair_visitor visit, void *context);

// Exactly the pixels of an image that a shape overlaps, in spans that may repeat pixels.
bool kwi_each_span(const kw_shape *shape, kw_vec2 pos, int32_t width, int32_t height,
                   kwi_span_visitor visit, void *context);

// Whether pushing a by `normal` crosses a seam inside either shape, not its surface.
bool kwi_is_seam(const kwi_piece *a, const kwi_piece *b, kwi_vec normal);

bool kwi_placed_overlap(const kwi_placed *a, const kwi_placed *b);

// How far a contact with a mask, tiles or a path goes in search of a push that clears all of it.
typedef enum kwi_effort {
    KWI_EFFORT_LOCAL,      // with a mask or tiles, hardly at all: see local.h
    KWI_EFFORT_BOUNDED,    // until it has done work in proportion to the grid under the shape
    KWI_EFFORT_EXHAUSTIVE, // for as long as release 1 did, which rules 1 depend on
} kwi_effort;

// For shapes that overlap. Of equal pushes it takes the one that is most along `hint`.
kwi_exact_hit kwi_placed_contact(const kwi_placed *a, const kwi_placed *b, kwi_vec hint,
                                 kwi_effort effort);

// The sum of a few pushes out of the deepest pieces on b's rim. False if there are none.
bool kwi_placed_push_out(const kwi_placed *a, const kwi_placed *b, kwi_exact_hit *hit);

// Whether the shapes overlap. If so, this fills `hit`.
bool kwi_placed_find_contact(const kwi_placed *a, const kwi_placed *b, kwi_vec hint,
                             kwi_effort effort, kwi_exact_hit *hit);

// kw_shape_contact and kw_shape_cast, with a choice of effort.
bool kwi_shape_contact(const kw_shape *a, kw_vec2 pos_a, const kw_shape *b, kw_vec2 pos_b,
                       kwi_effort effort, kw_hit *hit);
bool kwi_shape_cast(const kw_shape *a, kw_vec2 pos_a, kw_vec2 delta, const kw_shape *b,
                    kw_vec2 pos_b, kwi_effort effort, kw_hit *hit);

// kwi_shape_cast, which also gives the time unrounded, so that a move can land exactly.
bool kwi_shape_cast_exactly(const kw_shape *a, kw_vec2 pos_a, kw_vec2 delta, const kw_shape *b,
                            kw_vec2 pos_b, kwi_effort effort, kw_hit *hit, double *time);

#endif
