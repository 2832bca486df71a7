// The loops over a swarm's columns. Every set of them gives the same bits.
#ifndef KOWAZA_WORLD_SWARM_KERNELS_H
#define KOWAZA_WORLD_SWARM_KERNELS_H

#include <kowaza/random.h>
#include <kowaza/system.h>
#include <kowaza/tiles.h>

#include "world/core/box.h"

// A bullet at rest keeps a speed this small, and with it its heading. Adding it to a position
// changes nothing, unless that is within 2^-16 pixels of 0: see `holds_resting` in swarm.h.
#define KWI_RESTING_SPEED 0x1p-40F

// A bullet's tag: its place in its volley, and flags.
enum { KWI_TAG_INDEX_BITS = 24, KWI_TAG_INDEX = (1 << KWI_TAG_INDEX_BITS) - 1 };
enum { KWI_TAG_SENSOR_SHIFT = KWI_TAG_INDEX_BITS, KWI_TAG_SENSOR_COUNT = 7 };
#define KWI_TAG_FROZEN 0x80000000U
// Its speed is below 0, so its heading is against its velocity. Only a world with timelines has
// this flag, in place of the last sensor's.
#define KWI_TAG_REVERSED 0x40000000U

// Kernels may read and rewrite, unchanged, this many rows past the end of their range.
enum { KWI_COLUMN_PADDING = 64 };

typedef struct kwi_swarm_columns {
    float *x, *y, *vx, *vy;
    uint32_t *tags;
} kwi_swarm_columns;

static inline kwi_swarm_columns kwi_columns_from(const kwi_swarm_columns *all, uint32_t row) {
    return (kwi_swarm_columns){all->x + row, all->y + row, all->vx + row, all->vy + row,
                               all->tags + row};
}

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
    kwi_listed_word *listed; // room for one more than there are words
    bool backwards;
    uint32_t listed_count; // this and what follows are results
    uint32_t culled;
    uint32_t not_finite; // of the culled
} kwi_scan;

// A scan takes at most this many words at a time.
enum { KWI_SCAN_WORDS = 256 };

// The numbers that say how a bullet moves in one step: its volley's steering and time scale.
typedef enum kwi_steer_value {
    KWI_STEER_ACCEL_X,
    KWI_STEER_ACCEL_Y,
    KWI_STEER_KEEP, // this and the next multiply the velocity as a complex number
    KWI_STEER_TURN,
    KWI_STEER_ATTRACTION,
    KWI_STEER_TARGET_X,
    KWI_STEER_TARGET_Y,
    KWI_STEER_THRUST,
    KWI_STEER_MIN_SPEED,
    KWI_STEER_MAX_SPEED,
    KWI_STEER_HOMING_COS, // this and the next are of the largest turn towards the target
    KWI_STEER_HOMING_SIN,
    KWI_STEER_ENABLED, // 0 for a bullet that flies straight
    KWI_STEER_TIME,
    KWI_STEER_VALUES,
} kwi_steer_value;

// The parts of steering that can be left out. For a bullet that does not use a stage, running it
// changes no bit, so the result never depends on what the other bullets need.
typedef enum kwi_steer_stage {
    KWI_STAGE_ROTATE = 1,
    KWI_STAGE_ATTRACT = 2,
    KWI_STAGE_SPEED = 4,
    KWI_STAGE_HOME = 8,
} kwi_steer_stage;

enum { KWI_STEER_BLOCK = 64 };

typedef struct kwi_steer {
    uint32_t stages;
    bool stills_resting; // a bullet at rest does not move at all
    // Each value has a column, with an entry for each row, or else is the same for all rows, and
    // fills its block.
    const float *columns[KWI_STEER_VALUES];
    float blocks[KWI_STEER_VALUES][KWI_STEER_BLOCK];
} kwi_steer;

// A volley as a swarm keeps it. Its rows end where those of the next one begin.
typedef struct kwi_volley {
    uint64_t serial;  // of its first bullet
    uint32_t begin;   // its first row
    uint32_t emitted; // serials that it took
    uint32_t style;
    uint32_t birth; // the swarm's `ticks` when its age was 0
} kwi_volley;

typedef struct kwi_launch {
    float radius;
    kw_vec2 vel;
    float resting_speed;
} kwi_launch;

// The velocity of a new bullet.
static inline kw_vec2 kwi_launch_velocity(const kwi_launch *launch, kw_vec2 heading, float speed) {
    const kw_vec2 vel = kw_vec_add(launch->vel, kw_vec_scale(heading, speed));
    const bool rests = (vel.x == 0) & (vel.y == 0) & (launch->resting_speed != 0);
    return kw_vec(rests ? heading.x * launch->resting_speed : vel.x,
                  rests ? heading.y * launch->resting_speed : vel.y);
}

// Turns bullets part of the way to a heading.
typedef struct kwi_turn {
    bool aims; // the heading is the way to `point`, or else to the right
    kw_vec2 point;
    kw_vec2 rotation; // a unit vector, by whose angle that heading is turned
    float share;
} kwi_turn;

// Tiles or a mask, as the kernels read them.
typedef struct kwi_grid_probe {
    kw_vec2 origin;
    int32_t columns, rows;
    const uint8_t *cells; // of a mask: the first row of its first strip
    uint32_t pitch;       // of a mask: the rows from one strip to the next
    const uint8_t *flags; // this and the rest are of tiles
    kw_vec2 cell_size;
    kw_vec2 half; // of the box around a bullet, in cells; below a half
} kwi_grid_probe;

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

typedef void kwi_scan_kernel(const kwi_swarm_columns *columns, uint32_t first_word,
                             uint32_t end_word, kwi_scan *scan);

// Those that take a range of rows leave frozen bullets alone.
typedef struct kwi_swarm_kernels {
    kwi_scan_kernel *fly; // adds velocity, then scans
    kwi_scan_kernel *scan;
    // The rows of one word that are inside the box, living or not.
    uint64_t (*rows_inside)(const kwi_swarm_columns *columns, uint32_t word, kwi_box box);
    void (*move)(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                 const kwi_steer *steer);
    void (*steer)(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                  const kwi_steer *steer);
    // A faster `steer`, for whole words of rows that all steer alike and are not frozen.
    void (*steer_alike)(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                        const float values[KWI_STEER_VALUES], uint32_t stages);
    void (*pull)(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                 const kwi_pull *pull);
    // Adds up to `most`, either way, to each value, using every `stride`th draw of a stream.
    void (*jitter)(float *values, uint32_t count, float most, kw_random random, uint32_t stride);
    // Takes bullets whose `vx` is an angle within +-KWI_LARGEST_DIRECT_ANGLE and whose `vy` is a
    // speed, and gives them that velocity, `radius` along their way. One that would stand still
    // gets `resting_speed` instead.
    void (*launch)(const kwi_swarm_columns *columns, uint32_t count, const kwi_launch *launch);
    // These three take frozen bullets too. Each speed, with its sign, becomes speed * keep + gain.
    void (*change_speed)(const kwi_swarm_columns *columns, uint32_t count, float keep, float gain);
    void (*turn_by)(const kwi_swarm_columns *columns, uint32_t count, kw_vec2 rotation);
    void (*turn_to)(const kwi_swarm_columns *columns, uint32_t count, const kwi_turn *turn);
    // The rows of one word that adding their velocity leaves outside the box, living or not.
    uint64_t (*rows_leaving)(const kwi_swarm_columns *columns, uint32_t word, kwi_box box);
    // The rows of one word whose box is on a solid tile, or whose position is on a solid pixel.
    uint64_t (*rows_on_tiles)(const kwi_swarm_columns *columns, uint32_t word,
                              const kwi_grid_probe *grid);
    uint64_t (*rows_on_mask)(const kwi_swarm_columns *columns, uint32_t word,
                             const kwi_grid_probe *grid);
    // Counts the living rows before each of `count` volleys. `word_ranks` is room to work in.
    void (*rank)(const uint64_t *alive, const kwi_volley *volleys, uint32_t count,
                 uint32_t *word_ranks, uint32_t *ranks);
    // Sets the bit in `due` of each deadline that is `now`, in whole words, and returns the steps
    // from the next one to the soonest of the others.
    uint32_t (*find_due)(const uint32_t *deadlines, uint32_t count, uint32_t now, uint64_t *due);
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
void kwi_swarm_kernels_use_wasm(kwi_swarm_kernels *kernels);

void kwi_swarm_kernels_choose(kwi_swarm_kernels *kernels, kw_simd simd);

// The plain pull, on one thing.
void kwi_pull_one(const kwi_pull *pull, kw_vec2 *pos, kw_vec2 *vel);

#endif
