// The horde scenes on Kowaza, written as the manual advises.
#include "scene.h"

#include <kowaza/collide.h>

enum { HERO, PIERCING_SHOT, SWEPT_SHOT, ISLAND, FIRST_ENEMY };
enum { PLAYER = 1, ENEMIES = 2, HAZARDS = 4 };

KW_STATE(game_state, { int32_t hits; });
KW_STATE(enemy_state, { float speed; });
KW_STATE(island_state, { int32_t number; });

static const horde_scene *scene_of(const kw_world *world) {
    return kw_world_user(world);
}

static void hero_update(kw_world *world, kw_task *hero) {
    hero->pos = horde_player_pos(scene_of(world), kw_frame(world));
    kw_emit_desc ring = {
        .pos = hero->pos, .ring = true, .angle = horde_ring_angle(kw_frame(world))};
    if (scene_of(world)->hazard == HORDE_PIERCING_SHOTS) {
        ring.count = HORDE_PIERCING_RING;
        ring.speed = HORDE_PIERCING_SPEED;
        kw_emit(world, PIERCING_SHOT, &ring);
    } else if (scene_of(world)->hazard == HORDE_SWEPT_SHOTS) {
        ring.count = HORDE_SWEPT_RING;
        ring.speed = HORDE_SWEPT_SPEED;
        kw_emit(world, SWEPT_SHOT, &ring);
    }
}

static void island_update(kw_world *world, kw_task *island) {
    const island_state *state = kw_task_state(island);
    island->pos = horde_island_pos(scene_of(world), state->number, kw_frame(world));
}

static void enemy_update(kw_world *world, kw_task *enemy) {
    const enemy_state *state = kw_task_state(enemy);
    enemy->vel = kw_polar(state->speed, kw_aim(world, enemy->pos, PLAYER));
}

static void enemy_hit(kw_world *world, kw_task *enemy, const kw_contact *contact) {
    if (contact->group & ENEMIES) {
        enemy->pos = kw_vec_add(enemy->pos, kw_vec_scale(contact->normal, contact->depth / 2));
    } else {
        game_state *game = kw_globals(world);
        game->hits++;
    }
}

static void start(kw_world *world) {
    const horde_scene *scene = scene_of(world);
    kw_spawn(world, HERO, NULL);
    for (int32_t i = 0; i < scene->enemies; i++) {
        const horde_enemy enemy = horde_first_enemy(scene, i);
        kw_spawn(world, FIRST_ENEMY + i % scene->kinds,
                 &(kw_spawn_desc){.pos = enemy.pos, .state = &(enemy_state){enemy.speed}});
    }
    for (int32_t i = 0; scene->hazard == HORDE_ISLANDS && i < HORDE_ISLAND_COUNT; i++) {
        kw_spawn(
            world, ISLAND,
            &(kw_spawn_desc){.pos = horde_island_pos(scene, i, 0), .state = &(island_state){i}});
    }
}

static void define_shots(kw_world *world) {
    kw_kind_desc shot = {.swarm = true,
                         .shape = kw_circle(HORDE_SHOT_RADIUS),
                         .group = HAZARDS,
                         .lifetime = HORDE_PIERCING_LIFETIME,
                         .cull_margin = KW_NO_CULL};
    kw_define(world, PIERCING_SHOT, &shot);
    shot.lifetime = HORDE_SWEPT_LIFETIME;
    shot.motion = KW_MOTION_SWEPT;
    shot.solids = ENEMIES;
    kw_define(world, SWEPT_SHOT, &shot);
}

static void define_island(kw_world *world) {
    static const uint8_t flags[KW_TILE_VALUES] = {[1] = KW_TILE_SOLID};
    uint8_t cells[HORDE_ISLAND_TILES * HORDE_ISLAND_TILES];
    horde_island_cells(cells);
    const kw_tiles tiles = {.cells = cells,
                            .columns = HORDE_ISLAND_TILES,
                            .rows = HORDE_ISLAND_TILES,
                            .tile_size = {HORDE_TILE_SIZE, HORDE_TILE_SIZE},
                            .flags = flags};
    kw_define(world, ISLAND,
              &(kw_kind_desc){.terrain = true,
                              .shape = kw_tiles_shape(&tiles),
                              .group = HAZARDS,
                              .state_size = sizeof(island_state),
                              .update = island_update});
}

static void define_enemies(kw_world *world, const horde_scene *scene) {
    for (int32_t i = 0; i < scene->kinds; i++) {
        kw_define(world, FIRST_ENEMY + i,
                  &(kw_kind_desc){.shape = kw_circle(horde_first_enemy(scene, i).radius),
                                  .group = ENEMIES,
                                  .hits = scene->pushes_in_hit ? HAZARDS | ENEMIES : HAZARDS,
                                  .pushed_by = scene->pushes_in_hit ? 0 : ENEMIES,
                                  .state_size = sizeof(enemy_state),
                                  .update = enemy_update,
                                  .hit = enemy_hit});
    }
}

kw_world *horde_game_create(const horde_scene *scene, const kw_allocator *allocator,
                            kw_error *error) {
    const kw_world_desc desc = {.task_capacity = scene->enemies + 1 + HORDE_ISLAND_COUNT,
                                .globals_size = sizeof(game_state),
                                .start = start,
                                .user = (void *)scene,
                                .allocator = allocator};
    kw_world *world = kw_world_create(&desc, error);
    if (!world) {
        return NULL;
    }
    kw_define(world, HERO,
              &(kw_kind_desc){.shape = kw_circle(3), .group = PLAYER, .update = hero_update});
    define_shots(world);
    define_island(world);
    define_enemies(world, scene);
    if (!kw_world_start(world, 1, NULL, error)) {
        kw_world_destroy(world);
        return NULL;
    }
    return world;
}

int32_t horde_game_hits(const kw_world *world) {
    const game_state *game = kw_globals_const(world);
    return game->hits;
}

void horde_game_positions(const kw_world *world, kw_vec2 *positions) {
    kw_selection enemies = kw_in_groups(ENEMIES);
    for (const kw_task *enemy; (enemy = kw_next_task_const(world, &enemies));) {
        *positions++ = enemy->pos;
    }
}
