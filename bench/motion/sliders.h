// Bodies that fall, walk, hop and turn at walls, in a level of several storeys.
#ifndef KOWAZA_BENCH_MOTION_SLIDERS_H
#define KOWAZA_BENCH_MOTION_SLIDERS_H

#include "cases.h"

enum { TILE = 16, STOREY_ROWS = 8, STOREYS = 8, LEVEL_ROWS = STOREYS * STOREY_ROWS + 1 };
enum { BODY_WIDTH = 12, BODY_HEIGHT = 14, HOP_PERIOD = 64 };
// Every stretch of a storey has one platform, which bodies can jump through from below.
enum { STRETCH_COLUMNS = 16, PLATFORM_WIDTH = 64, PLATFORM_SWING = 96, PLATFORM_HEIGHT = 40 };

#define GRAVITY 0.3F
#define HOP_SPEED 5.3F

typedef struct level {
    int32_t columns;
    uint8_t *cells; // 1 for solid
    int32_t stretches;
} level;

typedef struct body {
    kw_vec2 pos, vel;
    float pace;       // its speed across, with its sign
    int32_t phase;    // of its hops
    uint32_t blocked; // kw_blocked bits
} body;

// The level's width follows the number of bodies. Both are false when out of memory.
bool level_create(level *made, int32_t body_count);
void level_destroy(level *made);

// A body in the air under the ceiling of a storey.
body level_place_body(const level *in, kw_random *random);

// Where the level's top left is after a number of frames, if it moves.
float level_scroll(int32_t frame);

// The top left of a platform within the level, after a number of frames.
kw_vec2 level_platform(int32_t storey, int32_t stretch, int32_t frame);

// What a body does in a frame, before it moves.
static inline void body_think(kw_vec2 *vel, float *pace, int32_t beat, uint32_t blocked) {
    if (blocked & (*pace > 0 ? KW_BLOCKED_RIGHT : KW_BLOCKED_LEFT)) {
        *pace = -*pace;
    }
    vel->x = *pace;
    vel->y = (blocked & KW_BLOCKED_BELOW) && beat % HOP_PERIOD == 0 ? -HOP_SPEED : vel->y + GRAVITY;
}

// The scene in plain C.
typedef struct sliders_peer {
    const sliders_scene *scene;
    const level *ground;
    body *bodies;
    int32_t count;
    int32_t frame;
} sliders_peer;

void sliders_peer_step(sliders_peer *peer);

// The scene as a world, with a task for each of the peer's bodies. Their ids go to `ids`.
kw_world *sliders_world_create(const sliders_peer *like, kw_id *ids, kw_error *error);

// A task of that world as the peer would have it.
body sliders_world_body(const kw_world *world, kw_id id);

#endif
