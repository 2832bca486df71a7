#include "stage.h"

#include <kowaza/kowaza.h>

enum { SHIP, EMITTER, BULLET };   // kinds
enum { PLAYER = 1, BULLETS = 2 }; // groups
enum { PATTERN, SEED = 1, CAPACITY = 100000 };
enum { SHIP_SPEED = 3, SHIP_RADIUS = 2, BULLET_RADIUS = 3, EMITTER_RADIUS = 9 };

// A pattern that has ended starts over once its bullets have left, or at the latest after this.
enum { SHORTEST_PAUSE = 30, LONGEST_PAUSE = 360 }; // frames

static void restart_pattern(kw_world *world) {
    stage_globals *globals = kw_globals(world);
    const double *rank = kw_world_user(world);
    kw_kill(world, globals->emitter);
    kw_clear(world, kw_of_kind(BULLET));
    *globals = (stage_globals){
        .emitter = kw_spawn(world, EMITTER, &(kw_spawn_desc){.pos = {EMITTER_X, EMITTER_Y}})};
    kw_bulletml_start(world, kw_task_get(world, globals->emitter), PATTERN,
                      &(kw_bulletml_start_desc){.rank = *rank});
}

static void update_ship(kw_world *world, kw_task *ship) {
    const kw_vec2 move = kw_vec_scale(kw_direction(world, 0), SHIP_SPEED);
    ship->pos = kw_rect_clamp(kw_camera(world), kw_vec_add(ship->pos, move));

    stage_globals *globals = kw_globals(world);
    const kw_task *emitter = kw_task_get(world, globals->emitter);
    globals->quiet_frames += !emitter || !kw_bulletml_is_running(world, emitter);
    const int32_t pause = stage_bullet_count(world) > 0 ? LONGEST_PAUSE : SHORTEST_PAUSE;
    if (globals->quiet_frames > pause || kw_pressed(world, 0, KW_A)) {
        restart_pattern(world);
    }
}

static void hit_ship(kw_world *world, kw_task *ship, const kw_contact *contact) {
    (void)ship;
    stage_globals *globals = kw_globals(world);
    globals->hits++;
    kw_kill(world, contact->other);
}

static void draw_ship(const kw_world *world, const kw_task *ship, kw_draw *draw) {
    static const kw_vec2 nose = {0, -13};
    static const kw_vec2 left_wing = {-9, 9};
    static const kw_vec2 right_wing = {9, 9};
    (void)world;
    kw_draw_triangle(draw, kw_vec_add(ship->pos, nose), kw_vec_add(ship->pos, left_wing),
                     kw_vec_add(ship->pos, right_wing), kw_rgb(0x3890E8));
    kw_draw_circle(draw, ship->pos, SHIP_RADIUS, kw_rgb(0xFFFFFF));
}

static void define_kinds(kw_world *world) {
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .shape = kw_circle(SHIP_RADIUS),
                              .group = PLAYER,
                              .hits = BULLETS,
                              .update = update_ship,
                              .hit = hit_ship,
                              .draw = draw_ship});
    kw_define(world, EMITTER,
              &(kw_kind_desc){.name = "emitter",
                              .shape = kw_circle(EMITTER_RADIUS),
                              .color = kw_rgb(0xF0C040),
                              .cull_margin = STAGE_WIDTH / 2.0F});
    kw_define(world, BULLET,
              &(kw_kind_desc){.name = "bullet",
                              .swarm = true,
                              .capacity = CAPACITY,
                              .shape = kw_circle(BULLET_RADIUS),
                              .group = BULLETS,
                              .color = kw_rgb(0xFF7098),
                              .layer = 1});
}

kw_world *stage_create(const char *path, double *rank, kw_vec2 ship_pos, kw_error *error) {
    const kw_world_desc desc = {.width = STAGE_WIDTH,
                                .height = STAGE_HEIGHT,
                                .globals_size = sizeof(stage_globals),
                                .start = restart_pattern,
                                .user = rank,
                                .bulletml_capacity = CAPACITY};
    kw_bulletml_desc pattern = {.kind = BULLET, .target = PLAYER};
    kw_buffer bytes = {0};
    kw_world *world =
        bulletml_read(path, &bytes, &pattern, error) ? kw_world_create(&desc, error) : NULL;
    if (world) {
        define_kinds(world);
        kw_define_bulletml(world, PATTERN, &pattern);
    }
    kw_buffer_free(&bytes);
    if (!world || !kw_world_start(world, SEED, NULL, error)) {
        kw_world_destroy(world);
        return NULL;
    }
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = ship_pos});
    return world;
}

kw_vec2 stage_ship_pos(const kw_world *world) {
    kw_vec2 pos = {SHIP_X, SHIP_Y};
    kw_locate(world, kw_nearest(world, pos, PLAYER), &pos);
    return pos;
}

int32_t stage_bullet_count(const kw_world *world) {
    return kw_kind_get_stats(world, BULLET).alive;
}

bool stage_check(const kw_world *world, kw_error *error) {
    const kw_bulletml_stats stats = kw_bulletml_get_stats(world);
    if (stats.stopped > 0) {
        return kw_error_set(error, stats.first_stop.code, "%s", stats.first_stop.message);
    }
    return (stats.refused == 0 && kw_kind_get_stats(world, BULLET).refused == 0) ||
           kw_error_set(error, KW_ERROR_LIMIT,
                        "the pattern has more than 100,000 bullets at once; the rest are left out");
}
