#include "storm.h"

enum { PLAYER, BULLET };
enum { BULLETS = 1 };
enum { MARGIN = 32 };

kw_vec2 storm_player_pos(uint32_t frame) {
    const float orbit_radius = 300;
    const float radians_a_frame = 0.01F;
    const kw_vec2 centre = kw_vec(STORM_SIDE / 2.0F, STORM_SIDE / 2.0F);
    return kw_vec_add(centre, kw_polar(orbit_radius, radians_a_frame * (float)frame));
}

static void player_update(kw_world *world, kw_task *player) {
    const kw_kind_stats bullets = kw_kind_get_stats(world, BULLET);
    const int32_t missing = bullets.capacity - bullets.alive;
    storm_globals *globals = kw_globals(world);
    player->pos = storm_player_pos(kw_frame(world));
    globals->emitted += (uint64_t)missing;
    if (missing > 0) {
        kw_emit(world, BULLET,
                &(kw_emit_desc){.pos = STORM_SOURCE,
                                .count = missing,
                                .angle_jitter = KW_PI,
                                .speed = STORM_SPEED,
                                .speed_jitter = STORM_SPEED_JITTER});
    }
}

static void player_hit(kw_world *world, kw_task *player, const kw_contact *contact) {
    (void)player;
    (void)contact;
    storm_globals *globals = kw_globals(world);
    globals->hits++;
}

// The view and its cull margin together make up the field.
static void start(kw_world *world) {
    kw_set_camera(world, kw_vec(MARGIN, MARGIN));
    kw_spawn(world, PLAYER, NULL);
}

kw_world *storm_create(int32_t count, int32_t players, const kw_allocator *allocator,
                       kw_error *error) {
    const kw_world_desc desc = {.width = STORM_SIDE - 2 * MARGIN,
                                .height = STORM_SIDE - 2 * MARGIN,
                                .players = players,
                                .globals_size = sizeof(storm_globals),
                                .start = start,
                                .allocator = allocator};
    kw_world *world = kw_world_create(&desc, error);
    if (!world) {
        return NULL;
    }
    kw_define(world, PLAYER,
              &(kw_kind_desc){.shape = kw_circle(STORM_PLAYER_RADIUS),
                              .hits = BULLETS,
                              .update = player_update,
                              .hit = player_hit});
    kw_define(world, BULLET,
              &(kw_kind_desc){.swarm = true,
                              .capacity = count,
                              .shape = kw_circle(STORM_BULLET_RADIUS),
                              .group = BULLETS,
                              .cull_margin = MARGIN});
    if (!kw_world_start(world, STORM_SEED, NULL, error)) {
        kw_world_destroy(world);
        return NULL;
    }
    for (int32_t frame = 0; frame < STORM_WARM_FRAMES; frame++) {
        kw_world_step(world, NULL);
    }
    return world;
}
