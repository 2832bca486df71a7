// A slow model of every shape that shares no code with the library, and random shapes to try.
#ifndef KOWAZA_TESTS_COLLIDE_REFERENCE_H
#define KOWAZA_TESTS_COLLIDE_REFERENCE_H

#include "support/support.h"

#include <kowaza/collide.h>
#include <kowaza/random.h>

enum { SAMPLE_CELLS = 6, SAMPLE_PATH_POINTS = 4 };

// A shape, with whatever it points to. It must not be copied.
typedef struct sample {
    kw_shape shape;
    kw_vec2 pos;
    kw_mask *mask;
    kw_tiles tiles;
    uint8_t cells[SAMPLE_CELLS * SAMPLE_CELLS];
    kw_vec2 path[SAMPLE_PATH_POINTS];
} sample;

// With `whole`, every number is a small integer, so that exact touches are common.
void sample_make(sample *made, kw_random *random, kw_shape_type type, bool whole);
void sample_free(sample *made);

// The distance between two shapes when a is moved by (dx, dy) from its position. If they overlap,
// it is minus the depth of the two pixels, tiles, capsules or whole shapes that overlap most.
double reference_gap(const sample *a, double dx, double dy, const sample *b);

// The same, for a point.
double reference_point_gap(kw_vec2 point, const sample *b);

// Calls `check` on `rounds` random pairs of each pair of types, with and without vector kernels.
void for_all_pairs(int rounds, bool whole, void (*check)(sample *a, sample *b, kw_random *random));

// Fails the test, and names the pair that for_all_pairs is on.
#define assert_pair(condition) check_pair(condition, #condition, __FILE__, __LINE__)
void check_pair(bool holds, const char *text, const char *file, int line);

bool is_thin(const kw_shape *shape);

// A mask in which each pixel is solid with that probability.
kw_mask *random_mask(kw_random *random, int32_t width, int32_t height, float density);

// Tiles from rows of equal length, in which '#' is solid and '-' is one-way. Valid until the next
// call.
kw_shape tiles_from_text(const char *const *rows, int32_t count, float width, float height);

#endif
