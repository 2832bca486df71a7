#include "duel.h"

enum { SHIP, SHOT }; // kinds; the second player's shots are SHOT + 1

KW_STATE(pilot, { int32_t player; });
KW_STATE(globals, { int32_t scores[DUEL_PLAYERS]; });

static uint32_t shots_of(int32_t player) {
    return 1U << player;
}

static void fly(kw_world *world, kw_task *ship) {
    const int32_t player = ((const pilot *)kw_task_state(ship))->player;
    ship->hits = shots_of(1 - player);
    ship->fade = kw_approach(ship->fade, 0, 0.05f);
    ship->pos.x = kw_clamp(ship->pos.x + 2 * kw_direction(world, player).x, 8, DUEL_WIDTH - 8);
    if (kw_held(world, player, KW_A) && ship->age % 12 == 0) {
        kw_emit(world, SHOT + player,
                &(kw_emit_desc){.pos = ship->pos,
                                .count = 3,
                                .spread = 0.6f,
                                .radius = 10,
                                .angle = ship->angle - KW_PI / 2,
                                .angle_jitter = 0.05f,
                                .speed = 1.5f,
                                .frame = 1 - player});
    }
}

static void flinch(kw_world *world, kw_task *ship, const kw_contact *contact) {
    kw_kill(world, contact->other);
    ship->fade = 0.4f;
    ((globals *)kw_globals(world))->scores[contact->kind - SHOT]++;
}

static void start(kw_world *world) {
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {40, DUEL_HEIGHT - 14}, .state = &(pilot){0}});
    kw_spawn(world, SHIP,
             &(kw_spawn_desc){.pos = {DUEL_WIDTH - 40, 14},
                              .angle = KW_PI,
                              .tint = kw_rgb(0xFFA0B8),
                              .state = &(pilot){1}});
}

kw_world *duel_create(uint64_t seed, kw_error *error) {
    const kw_world_desc desc = {.name = "duel",
                                .width = DUEL_WIDTH,
                                .height = DUEL_HEIGHT,
                                .players = DUEL_PLAYERS,
                                .globals_size = sizeof(globals),
                                .start = start};
    kw_world *world = kw_world_create(&desc, error);
    if (!world) {
        return NULL;
    }
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .sprite = "ship.png",
                              .shape = kw_circle(6),
                              .state_size = sizeof(pilot),
                              .update = fly,
                              .hit = flinch});
    for (int32_t player = 0; player < DUEL_PLAYERS; player++) {
        kw_define(world, SHOT + player,
                  &(kw_kind_desc){.swarm = true,
                                  .sprite = "orb.png",
                                  .frame_width = 8,
                                  .shape = kw_circle(3),
                                  .group = shots_of(player)});
    }
    if (!kw_world_start(world, seed, NULL, error)) {
        kw_world_destroy(world);
        return NULL;
    }
    return world;
}

int32_t duel_score(const kw_world *world, int32_t player) {
    return ((const globals *)kw_globals_const(world))->scores[player];
}
