// The loops over a swarm's columns. Every set of them gives the same bits.
#ifndef KOWAZA_WORLD_SWARM_KERNELS_H
#define KOWAZA_WORLD_SWARM_KERNELS_H

#include <kowaza/random.h>
#include <kowaza/system.h>

#include "world/core/box.h"

// A bullet's tag: its place in its volley, and flags.
enum { KWI_TAG_INDEX_BITS = 24, KWI_TAG_INDEX = (1 << KWI_TAG_INDEX_BITS) - 1 };
enum { KWI_TAG_SENSOR_SHIFT = KWI_TAG_INDEX_BITS, KWI_TAG_SENSOR_COUNT = 7 };
#define KWI_TAG_FROZEN 0x80000000U

// Kernels may read and rewrite, unchanged, this many rows past the end of their range.
enum { KWI_COLUMN_PADDING = 64 };

typedef struct kwi_swarm_columns {
    float *x, *y, *vx, *vy;
    uint32_t *tags;
} kwi_swarm_columns;

// Bullets among one word of 64 rows that may touch something.
typedef struct kwi_listed_word {
    uint64_t rows;
    uint32_t word;
} kwi_listed_word;

typedef struct kwi_scan {
    // A bullet dies unless (pos - keep_centre) * keep_scale is between -2 and 2 on both axes.
    kw_vec2 keep_centre, keep_scale;
    // Living bullets inside the box are listed. The circle holds the box with room to spare.
    kwi_box interest;
    kw_vec2 interest_centre;
    float interest_radius_squared;
    uint64_t *alive;
    kwi_listed_word *listed; // room for `words` + 1
    uint32_t words;
    bool backwards;
    uint32_t listed_count; // this and what follows are results
    uint32_t culled;
    bool may_have_non_finite;
} kwi_scan;

// kw_steering, worked out for one step.
typedef struct kwi_steer {
    kw_vec2 accel;
    kw_vec2 retention; // multiplies the velocity as a complex number
    kw_vec2 target;
    float attraction;
    float thrust;
    float min_speed, max_speed;
} kwi_steer;

// kw_field, worked out for one step.
typedef struct kwi_pull {
    kw_vec2 centre;
    kw_vec2 weights;
    kwi_box area; // relative to the centre
    float strength;
    float max_pull;
    float range_squared;
    bool linear;
    bool accelerates;
} kwi_pull;

// For each 8 bits, the places of the set ones, four bits each, lowest first.
typedef struct kwi_pack_table {
    uint32_t places[256];
} kwi_pack_table;

// A pack may write this many bytes past what it packed.
enum { KWI_PACK_OVERRUN = 64 };

// Those that take a range of rows leave frozen bullets alone.
typedef struct kwi_swarm_kernels {
    void (*fly)(const kwi_swarm_columns *columns, kwi_scan *scan); // adds velocity, then scans
    void (*scan)(const kwi_swarm_columns *columns, kwi_scan *scan);
    void (*move)(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end, float time_scale);
    void (*steer)(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                  const kwi_steer *steer);
    void (*pull)(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                 const kwi_pull *pull);
    // Adds up to `most`, either way, to each value, using every `stride`th draw of a stream.
    void (*jitter)(float *values, uint32_t count, float most, kw_random random, uint32_t stride);
    // Takes bullets whose `vx` is an angle within +-KWI_LARGEST_DIRECT_ANGLE and whose `vy` is a
    // speed, and gives them that velocity, `radius` along their way.
    void (*launch)(const kwi_swarm_columns *columns, uint32_t count, float radius, kw_vec2 vel);
    uint32_t (*count)(const uint64_t *alive, uint32_t begin, uint32_t end);
    // Copies the living 4-byte values of a column to `out`, which may be the column, and returns
    // how many.
    uint32_t (*pack)(void *out, const void *column, const uint64_t *alive, uint32_t words,
                     const kwi_pack_table *table);
    kwi_pack_table pack_table;
} kwi_swarm_kernels;

// Each replaces the kernels that it has.
void kwi_swarm_kernels_use_plain(kwi_swarm_kernels *kernels);
void kwi_swarm_kernels_use_avx2(kwi_swarm_kernels *kernels);
void kwi_swarm_kernels_use_avx512(kwi_swarm_kernels *kernels);
void kwi_swarm_kernels_use_neon(kwi_swarm_kernels *kernels);

void kwi_swarm_kernels_choose(kwi_swarm_kernels *kernels, kw_simd simd);

// The plain pull, on one thing.
void kwi_pull_one(const kwi_pull *pull, kw_vec2 *pos, kw_vec2 *vel);

#endif
