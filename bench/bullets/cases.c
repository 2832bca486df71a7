#include "scene.h"

#define SCENE(count, ...) (&(const bullet_scene){.size = (count), __VA_ARGS__})

#define DANMAKU(count, which)                                                                      \
    SCENE(count, .variant = (which), .plain_size = sizeof(danmaku_bullet),                         \
          .define = danmaku_define, .start = danmaku_start, .plain_step = danmaku_plain_step)
#define VARIED(count)                                                                              \
    SCENE(count, .variant = DANMAKU_VARIED, .plain_size = sizeof(varied_bullet),                   \
          .define = danmaku_define, .start = danmaku_start, .plain_step = varied_plain_step)
#define FALLING(count)                                                                             \
    SCENE(count, .plain_size = sizeof(plain_bullet), .define = falling_define,                     \
          .plain_step = falling_plain_step)
#define HOMING(count)                                                                              \
    SCENE(count, .plain_size = sizeof(homing_bullet), .define = homing_define,                     \
          .plain_step = homing_plain_step)
#define TILES(count)                                                                               \
    SCENE(count, .plain_size = sizeof(plain_bullet), .define = tiles_define,                       \
          .start = terrain_start, .plain_step = tiles_plain_step)
#define ROCKS(count)                                                                               \
    SCENE(count, .plain_size = sizeof(plain_bullet), .define = rocks_define,                       \
          .start = terrain_start, .plain_step = rocks_plain_step)
#define TIMELINES(count)                                                                           \
    SCENE(count, .plain_size = sizeof(blooming_bullet), .define = timelines_define,                \
          .plain_step = timelines_plain_step)

const bench_case bullets_cases[] = {
    {"scene/danmaku-20k", 2.5, bench_bullet_scene, DANMAKU(20000, DANMAKU_USUAL), false},
    {"scene/danmaku-200k", 3, bench_bullet_scene, DANMAKU(200000, DANMAKU_USUAL), false},
    {"scene/varied-20k", 1.5, bench_bullet_scene, VARIED(20000), false},
    {"scene/many-kinds-20k", 0, bench_bullet_scene, DANMAKU(20000, DANMAKU_MANY_KINDS), false},
    {"scene/gravity-100k", 2.5, bench_bullet_scene, FALLING(100000), false},
    {"scene/homing-10k", 6, bench_bullet_scene, HOMING(10000), false},
    {"scene/tiles-50k", 2, bench_bullet_scene, TILES(50000), false},
    {"scene/mask-50k", 2.5, bench_bullet_scene, ROCKS(50000), false},
    {"scene/rollback-20k", 1.5, bench_rollback_scene, DANMAKU(20000, DANMAKU_USUAL), false},
    {"pattern/timelines-50k", 2, bench_bullet_scene, TIMELINES(50000), false},

    // Ten times the usual size, to show how time and memory grow.
    {"scene/varied-200k", 0, bench_bullet_scene, VARIED(200000), true},
    {"scene/many-kinds-200k", 0, bench_bullet_scene, DANMAKU(200000, DANMAKU_MANY_KINDS), true},
    {"scene/gravity-1m", 0, bench_bullet_scene, FALLING(1000000), true},
    {"scene/homing-100k", 0, bench_bullet_scene, HOMING(100000), true},
    {"scene/tiles-500k", 0, bench_bullet_scene, TILES(500000), true},
    {"scene/mask-500k", 0, bench_bullet_scene, ROCKS(500000), true},
    {"scene/rollback-200k", 0, bench_rollback_scene, DANMAKU(200000, DANMAKU_USUAL), true},
    {"pattern/timelines-500k", 0, bench_bullet_scene, TIMELINES(500000), true},
    {0},
};
