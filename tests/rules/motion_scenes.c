// Scenes of sliding and bouncing.
#include "scenes.h"

enum { ROOM, HILLS, FLOOR, RAMP, PLATFORM, BOX, BALL, CAPSULE };

// A walker keeps its speed across in `hp`.
static void walk(kw_world *world, kw_task *walker) {
    (void)world;
    walker->vel = kw_vec((float)walker->hp, walker->vel.y + 0.4F);
}

static void define_sliders(kw_world *world, void (*update)(kw_world *world, kw_task *task)) {
    const kw_shape shapes[] = {kw_rectangle(12, 16), kw_circle(8),
                               kw_capsule(kw_vec(0, -3), kw_vec(0, 3), 5)};
    for (int32_t kind = BOX; kind <= CAPSULE; kind++) {
        kw_define(world, kind,
                  &(kw_kind_desc){.shape = shapes[kind - BOX],
                                  .motion = KW_MOTION_SLIDING,
                                  .solids = SOLIDS,
                                  .hits = SOLIDS,
                                  .update = update,
                                  .hit = note_contact});
    }
}

static void define_ramp(kw_world *world) {
    const kw_vec2 corners[] = {{0, 0}, {64, 0}, {64, -32}};
    kw_define(world, RAMP, &(kw_kind_desc){.shape = kw_polygon(corners, 3), .group = SOLIDS});
}

// Each shape walks along a floor to the foot of a ramp, from the left and from the right.

static void define_ramps(kw_world *world) {
    kw_define(world, FLOOR, &(kw_kind_desc){.shape = kw_rectangle(640, 20), .group = SOLIDS});
    define_ramp(world);
    define_sliders(world, walk);
}

static void start_ramps(kw_world *world) {
    kw_spawn(world, FLOOR, &(kw_spawn_desc){.pos = {160, 210}});
    kw_spawn(world, RAMP, &(kw_spawn_desc){.pos = {200, 200}});
    kw_spawn(world, RAMP, &(kw_spawn_desc){.pos = {120, 200}, .flip = KW_FLIP_X});
    for (int32_t kind = BOX; kind <= CAPSULE; kind++) {
        kw_spawn(world, kind, &(kw_spawn_desc){.pos = {160, 192}, .hp = 2});
        kw_spawn(world, kind, &(kw_spawn_desc){.pos = {160, 192}, .hp = -2});
    }
}

const sample_scene ramps_scene = {"ramps", 70, 18, define_ramps, start_ramps};

// Fast bouncing balls and sliding boxes are solid to each other.

static void define_fast_solids(kw_world *world) {
    define_room(world, ROOM);
    kw_define(world, BALL,
              &(kw_kind_desc){.shape = kw_circle(5),
                              .motion = KW_MOTION_BOUNCING,
                              .group = FOES,
                              .solids = SOLIDS | FOES,
                              .hits = FOES,
                              .hit = note_contact});
    kw_define(world, BOX,
              &(kw_kind_desc){.shape = kw_rectangle(10, 10),
                              .motion = KW_MOTION_SLIDING,
                              .group = FOES,
                              .solids = SOLIDS | FOES});
}

static void start_fast_solids(kw_world *world) {
    kw_spawn(world, ROOM, NULL);
    for (int32_t pair = 0; pair < 5; pair++) {
        const int32_t kind = pair == 2 ? BOX : BALL;
        const float y = 26 + 19 * (float)pair;
        const float speed = 15 + 12 * (float)pair;
        kw_spawn(world, kind, &(kw_spawn_desc){.pos = {105, y}, .vel = {speed, (float)pair}});
        kw_spawn(world, kind, &(kw_spawn_desc){.pos = {205, y}, .vel = {-speed, 0}});
    }
}

const sample_scene fast_solids_scene = {"fast-solids", 90, 30, define_fast_solids,
                                        start_fast_solids};

// Sliders run and jump on tiles, one-way ledges, a slope, hills and moving platforms.

static void run_and_jump(kw_world *world, kw_task *walker) {
    if (walker->blocked & (walker->hp > 0 ? KW_BLOCKED_RIGHT : KW_BLOCKED_LEFT)) {
        walker->hp = -walker->hp;
    }
    walk(world, walker);
    if ((walker->blocked & KW_BLOCKED_BELOW) && walker->hp != 0 && walker->age % 23 == 0) {
        walker->vel.y = -7;
    }
}

static void swing(kw_world *world, kw_task *platform) {
    (void)world;
    const float speed = 1.5F * kw_cos((float)platform->age * 0.06F);
    platform->vel = kw_vec(speed * (float)(platform->hp & 1), speed * (float)(platform->hp >> 1));
}

static void define_platforms(kw_world *world) {
    define_room(world, ROOM);
    define_hills(world, HILLS);
    define_ramp(world);
    kw_define(world, PLATFORM,
              &(kw_kind_desc){.shape = kw_rectangle(40, 8), .group = SOLIDS, .update = swing});
    define_sliders(world, run_and_jump);
}

static void start_platforms(kw_world *world) {
    kw_spawn(world, ROOM, NULL);
    kw_spawn(world, HILLS, &(kw_spawn_desc){.pos = {150, 155}});
    kw_spawn(world, RAMP, &(kw_spawn_desc){.pos = {32, 224}});
    for (int32_t i = 0; i < 3; i++) {
        const float x = 100 + 50 * (float)i;
        kw_spawn(world, PLATFORM, &(kw_spawn_desc){.pos = {x, 150}, .hp = i + 1});
        kw_spawn(world, BOX + i, &(kw_spawn_desc){.pos = {x, 130}});
        kw_spawn(world, BOX + i, &(kw_spawn_desc){.pos = {x + 30, 40}, .hp = i - 3});
        kw_spawn(world, BOX + i, &(kw_spawn_desc){.pos = {30, 150 + 20 * (float)i}, .hp = i + 1});
    }
}

const sample_scene platforms_scene = {"platforms", 200, 80, define_platforms, start_platforms};

// Sliders dart about among tilted ramps and platforms that squeeze them against the walls.

static void dart(kw_world *world, kw_task *slider) {
    if (slider->age % 6 == 0) {
        const kw_vec2 direction = kw_random_direction(kw_rng(world));
        slider->vel = kw_vec_scale(direction, (float)slider->hp);
    }
}

static void define_crowded_room(kw_world *world) {
    define_room(world, ROOM);
    define_ramp(world);
    kw_define(world, PLATFORM,
              &(kw_kind_desc){.shape = kw_box(60, 14, 0.3F), .group = SOLIDS, .update = swing});
    define_sliders(world, dart);
}

static void start_crowded_room(kw_world *world) {
    kw_spawn(world, ROOM, NULL);
    for (int32_t i = 0; i < 24; i++) {
        const kw_vec2 pos = kw_random_in_rect(kw_rng(world), (kw_rect){30, 30, 260, 180});
        const int32_t kind = i < 9 ? RAMP + i % 2 : BOX + i % 3;
        kw_spawn(
            world, kind,
            &(kw_spawn_desc){.pos = pos, .hp = i < 9 ? 3 : i - 6, .flip = (kw_flip)(i / 2 % 4)});
    }
}

const sample_scene crowded_room_scene = {"crowded-room", 150, 60, define_crowded_room,
                                         start_crowded_room};
