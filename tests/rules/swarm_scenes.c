// Scenes of bullets.
#include "scenes.h"

enum { GUN, SHOT, NEEDLE, WALL, ROOM, HILLS, TARGET };

static void start_gun(kw_world *world) {
    kw_spawn(world, GUN, &(kw_spawn_desc){.pos = {160, 120}});
}

// Rings that start at rest, or are stopped by drag or by braking, and are then pushed and aimed.

static void stop_and_push(kw_world *world, kw_task *gun) {
    const kw_steering steerings[] = {{.drag = 0}, {.drag = 1}, {.thrust = -0.5F}, {.thrust = 0.1F}};
    const float speeds[] = {0, 2, 2, 0};
    for (size_t i = 0; gun->age == 0 && i < KW_COUNT(speeds); i++) {
        const kw_emit_desc ring = {.pos = gun->pos,
                                   .count = 5,
                                   .ring = true,
                                   .radius = 20,
                                   .speed = speeds[i],
                                   .steering = steerings[i]};
        kw_emit(world, SHOT, &ring);
        kw_emit(world, NEEDLE, &ring);
    }
    kw_selection all = kw_everything();
    for (kw_bullets run; gun->age == 20 && kw_next_bullets(world, &all, &run);) {
        kw_volley_get(world, run.volley->id)->steering =
            (kw_steering){.thrust = 0.1F, .turn = 0.02F};
    }
    if (gun->age == 12 || gun->age == 40) {
        kw_reaim(world, kw_of_kind(NEEDLE), kw_vec(10, 10), 0);
    }
}

static void define_bullets(kw_world *world) {
    kw_define(world, SHOT, &(kw_kind_desc){.swarm = true, .shape = kw_circle(2), .group = SHOTS});
    kw_define(world, NEEDLE,
              &(kw_kind_desc){.swarm = true,
                              .shape = kw_capsule(kw_vec(-6, 0), kw_vec(6, 0), 1),
                              .shape_turns = true,
                              .group = SHOTS});
}

static void define_resting(kw_world *world) {
    kw_define(
        world, GUN,
        &(kw_kind_desc){
            .update = stop_and_push, .shape = kw_circle(16), .hits = SHOTS, .hit = note_contact});
    define_bullets(world);
}

const sample_scene resting_scene = {"resting", 60, 10, define_resting, start_gun};

// A large swarm is filled one bullet at a time, past the 8,192 volleys of rules 1.

static void emit_one_by_one(kw_world *world, kw_task *gun) {
    for (int32_t i = 0; gun->age < 5 && i < 3000; i++) {
        kw_emit(world, SHOT,
                &(kw_emit_desc){.pos = gun->pos,
                                .angle = (float)i,
                                .speed = 1,
                                .angle_jitter = 1,
                                .lifetime = i % 500 == 0 ? 30 : 4});
    }
}

static void define_one_by_one(kw_world *world) {
    kw_define(world, GUN, &(kw_kind_desc){.update = emit_one_by_one});
    kw_define(world, SHOT, &(kw_kind_desc){.swarm = true, .capacity = 20000});
}

const sample_scene one_by_one_scene = {"one-by-one", 20, 12, define_one_by_one, start_gun};

// A field pulls swept bullets and swept tasks across a thin wall.

static void emit_into_field(kw_world *world, kw_task *gun) {
    const kw_vec2 pos = {20 + (float)gun->age, 120};
    kw_emit(world, SHOT, &(kw_emit_desc){.pos = pos, .speed = 0.5F, .count = 2, .spread = 2});
    kw_spawn(world, TARGET, &(kw_spawn_desc){.pos = pos});
}

static void define_pulled(kw_world *world) {
    kw_define(world, GUN, &(kw_kind_desc){.update = emit_into_field});
    kw_define(world, SHOT,
              &(kw_kind_desc){.swarm = true,
                              .shape = kw_circle(1),
                              .group = SHOTS,
                              .lifetime = 9,
                              .motion = KW_MOTION_SWEPT,
                              .solids = SOLIDS});
    kw_define(world, TARGET,
              &(kw_kind_desc){
                  .shape = kw_circle(1), .group = FOES, .motion = KW_MOTION_SWEPT, .lifetime = 6});
    kw_define(world, WALL,
              &(kw_kind_desc){.shape = kw_rectangle(2, 200),
                              .group = SOLIDS,
                              .hits = SHOTS | FOES,
                              .hit = note_contact});
}

static void start_pulled(kw_world *world) {
    start_gun(world);
    kw_spawn(world, WALL, &(kw_spawn_desc){.pos = {145, 120}});
    kw_field_add(
        world,
        &(kw_field){.pos = {300, 120}, .groups = SHOTS | FOES, .strength = 1e9F, .max_pull = 50});
}

const sample_scene pulled_scene = {"pulled", 60, 20, define_pulled, start_pulled};

// Many small volleys, which are steered, home, freeze, slow down, convert and graze.

static kw_steering nth_steering(int32_t nth, kw_id target) {
    const kw_steering all[] = {{.drag = 0},
                               {.accel = {0, 0.05F}},
                               {.turn = 0.04F, .drag = 0.01F},
                               {.attraction = 0.002F, .follow = target, .max_speed = 3},
                               {.thrust = 0.08F, .max_speed = 4},
                               {.thrust = -0.1F, .min_speed = 0.5F},
                               {.attraction = 0.001F, .target = {40, 40}, .turn = -0.01F}};
    return all[(size_t)nth % KW_COUNT(all)];
}

static void emit_small_volleys(kw_world *world, kw_task *gun) {
    const kw_id target = kw_nearest(world, gun->pos, HEROES);
    for (int32_t nth = gun->age * 3; nth < gun->age * 3 + 3; nth++) {
        const kw_volley_id id = kw_emit(world, nth % 4 ? SHOT : NEEDLE,
                                        &(kw_emit_desc){.pos = gun->pos,
                                                        .count = 1 + nth % 5,
                                                        .spread = 1,
                                                        .rows = 1 + (nth % 11 == 0),
                                                        .speed_step = 0.3F,
                                                        .angle = (float)nth,
                                                        .speed = 2,
                                                        .speed_jitter = 1,
                                                        .lifetime = 15 + nth % 30,
                                                        .steering = nth_steering(nth, target),
                                                        .tint = kw_rgb((uint32_t)nth),
                                                        .frame = nth % 3});
        if (nth % 6 == 1) {
            kw_volley_get(world, id)->time_scale = (float)(nth % 4) * 0.4F;
        }
    }
    const kw_selection near = kw_in_area(SHOTS, kw_circle(30), kw_vec(190, 120));
    if (gun->age % 12 == 5) {
        kw_freeze(world, near, true);
    } else if (gun->age % 24 == 11) {
        kw_freeze(world, kw_everything(), false);
    } else if (gun->age % 30 == 20) {
        kw_convert(world, near, NEEDLE, NULL);
    } else if (gun->age % 30 == 27) {
        kw_reaim(world, near, gun->pos, 2);
    }
}

static void take_bullet(kw_world *world, kw_task *target, const kw_contact *contact) {
    note_contact(world, target, contact);
    if (!contact->sensor) {
        kw_kill(world, contact->other);
    }
}

static void define_volleys(kw_world *world) {
    kw_define(world, GUN, &(kw_kind_desc){.update = emit_small_volleys});
    kw_define(world, TARGET,
              &(kw_kind_desc){.shape = kw_circle(5),
                              .sensor = kw_circle(18),
                              .group = HEROES,
                              .hits = SHOTS,
                              .hit = take_bullet,
                              .lifetime = 90});
    define_bullets(world);
}

static void start_volleys(kw_world *world) {
    start_gun(world);
    kw_spawn(world, TARGET, &(kw_spawn_desc){.pos = {110, 150}, .vel = {1, 0}});
    kw_field_add(world, &(kw_field){.pos = {120, 80},
                                    .groups = SHOTS,
                                    .strength = 3,
                                    .range = 50,
                                    .falloff = KW_FALLOFF_LINEAR,
                                    .accelerates = true});
}

const sample_scene volleys_scene = {"volleys", 120, 31, define_volleys, start_volleys};

// Slow bullets and fast swept ones end on tiles, and on a mask that scrolls and is carved.

static void shoot_at_terrain(kw_world *world, kw_task *gun) {
    kw_emit_desc ring = {.pos = gun->pos, .count = 3, .ring = true, .speed = 5, .angle_jitter = 3};
    kw_emit(world, SHOT, &ring);
    ring.speed = 27;
    kw_emit(world, NEEDLE, &ring);
    kw_selection hills = kw_of_kind(HILLS);
    if (gun->age % 16 == 15) {
        kw_terrain_carve(world, kw_next_task(world, &hills), kw_circle(9),
                         kw_vec(100 + (float)gun->age, 165));
    }
}

static void define_shot_terrain(kw_world *world) {
    kw_define(world, GUN, &(kw_kind_desc){.update = shoot_at_terrain});
    kw_define(world, SHOT, &(kw_kind_desc){.swarm = true, .shape = kw_circle(2), .solids = SOLIDS});
    kw_define(world, NEEDLE,
              &(kw_kind_desc){.swarm = true,
                              .shape = kw_rectangle(3, 2),
                              .solids = SOLIDS,
                              .motion = KW_MOTION_SWEPT});
    define_room(world, ROOM);
    define_hills(world, HILLS);
}

static void start_shot_terrain(kw_world *world) {
    start_gun(world);
    kw_spawn(world, ROOM, NULL);
    kw_spawn(world, HILLS, &(kw_spawn_desc){.pos = {80, 100}, .vel = {0.25F, 0}});
}

const sample_scene shot_terrain_scene = {"shot-terrain", 100, 40, define_shot_terrain,
                                         start_shot_terrain};
