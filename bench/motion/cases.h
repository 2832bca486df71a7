// Scenes of movement and exact collision.
#ifndef KOWAZA_BENCH_MOTION_CASES_H
#define KOWAZA_BENCH_MOTION_CASES_H

#include "bench.h"

#include <kowaza/world.h>

typedef enum ground_type {
    GROUND_TILES,
    GROUND_BLOCKS, // a task for each solid tile
    GROUND_MASK,
} ground_type;

typedef enum body_type { BODY_BOX, BODY_CIRCLE, BODY_CAPSULE } body_type;

typedef struct sliders_scene {
    int32_t count;
    kw_motion motion;
    ground_type ground;
    body_type body;
    bool moves; // the ground scrolls, and platforms go to and fro over it
} sliders_scene;

typedef struct laser_scene {
    int32_t count;
    float radius; // 0 for a segment
    ground_type ground;
} laser_scene;

bool bench_sliders(const void *parameters, bool quick, bench_result *result, kw_error *error);
bool bench_laser(const void *parameters, bool quick, bench_result *result, kw_error *error);

#endif
