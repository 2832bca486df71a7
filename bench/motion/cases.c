#include "cases.h"

#define SLIDERS(...)                                                                               \
    .run = bench_sliders, .parameters = &(const sliders_scene) {                                   \
        __VA_ARGS__                                                                                \
    }
#define LASER(...)                                                                                 \
    .run = bench_laser, .parameters = &(const laser_scene) {                                       \
        __VA_ARGS__                                                                                \
    }

const bench_case motion_cases[] = {
    {.name = "scene/sliders-1k",
     .target = 0.2,
     SLIDERS(1000, KW_MOTION_SLIDING, .ground = GROUND_TILES)},
    {.name = "scene/sliders-10k", SLIDERS(10000, KW_MOTION_SLIDING, .ground = GROUND_TILES)},
    {.name = "scene/sliders-on-blocks", SLIDERS(1000, KW_MOTION_SLIDING, .ground = GROUND_BLOCKS)},
    {.name = "scene/sliders-on-mask", SLIDERS(1000, KW_MOTION_SLIDING, .ground = GROUND_MASK)},
    {.name = "scene/sliders-circles", SLIDERS(1000, KW_MOTION_SLIDING, .body = BODY_CIRCLE)},
    {.name = "scene/sliders-capsules", SLIDERS(1000, KW_MOTION_SLIDING, .body = BODY_CAPSULE)},
    {.name = "scene/walkers-1k", SLIDERS(1000, KW_MOTION_WALKING, .ground = GROUND_TILES)},
    {.name = "scene/walkers-10k", SLIDERS(10000, KW_MOTION_WALKING, .ground = GROUND_TILES)},
    {.name = "scene/walkers-on-mask", SLIDERS(1000, KW_MOTION_WALKING, .ground = GROUND_MASK)},
    {.name = "scene/bouncers-1k", SLIDERS(1000, KW_MOTION_BOUNCING, .ground = GROUND_TILES)},
    {.name = "scene/moving-terrain", SLIDERS(1000, KW_MOTION_SLIDING, .moves = true)},
    {.name = "scene/moving-terrain-10k", SLIDERS(10000, KW_MOTION_SLIDING, .moves = true)},
    {.name = "scene/laser", .target = 1, LASER(20, 3, GROUND_MASK)},
    {.name = "scene/laser-200", LASER(200, 3, GROUND_MASK)},
    {.name = "scene/laser-segments", LASER(20, 0, GROUND_MASK)},
    {.name = "scene/laser-in-tiles", LASER(20, 3, GROUND_TILES)},
    {0},
};
