// The horde scenes. Enemies walk at a player who flies a figure of eight, push each other apart,
// and count how often a hazard touches them. game.c plays a scene on Kowaza, and plain.c in plain
// C.
#ifndef KOWAZA_BENCH_HORDE_SCENE_H
#define KOWAZA_BENCH_HORDE_SCENE_H

#include <kowaza/world.h>

typedef enum horde_hazard {
    HORDE_PIERCING_SHOTS, // slow shots that go through enemies
    HORDE_SWEPT_SHOTS,    // fast shots that end at the first enemy on their way
    HORDE_ISLANDS,        // drifting tile maps
} horde_hazard;

typedef struct horde_scene {
    int32_t enemies;
    int32_t kinds;      // of enemy; with more than one, they differ in radius and speed
    bool pushes_in_hit; // rather than by `pushed_by`
    horde_hazard hazard;
} horde_scene;

enum {
    HORDE_MOST_KINDS = 200,
    HORDE_RADIUS = 6, // of an enemy, on average
    HORDE_LARGEST_RADIUS = 8,
    HORDE_SHOT_RADIUS = 3,
    HORDE_PIERCING_RING = 20, // shots a frame, from the player
    HORDE_PIERCING_SPEED = 5,
    HORDE_PIERCING_LIFETIME = 100,
    HORDE_SWEPT_RING = 200,
    HORDE_SWEPT_SPEED = 40,
    HORDE_SWEPT_LIFETIME = 15,
    HORDE_ISLAND_COUNT = 16,
    HORDE_ISLAND_TILES = 12, // across and down
    HORDE_TILE_SIZE = 16,
};

// What the two sides compare.
typedef struct horde_enemy {
    kw_vec2 pos;
    float radius, speed;
} horde_enemy;

// The side of the square in which the enemies start.
float horde_field_size(const horde_scene *scene);

// The enemy of that number as it starts. Its kind is its number modulo `scene->kinds`.
horde_enemy horde_first_enemy(const horde_scene *scene, int32_t number);

kw_vec2 horde_player_pos(const horde_scene *scene, uint32_t frame);
float horde_ring_angle(uint32_t frame);
kw_vec2 horde_island_pos(const horde_scene *scene, int32_t island, uint32_t frame);

// 1 for a solid tile, and 0 for an empty one.
void horde_island_cells(uint8_t cells[HORDE_ISLAND_TILES * HORDE_ISLAND_TILES]);

// The scene on Kowaza. `allocator` may be NULL.
kw_world *horde_game_create(const horde_scene *scene, const kw_allocator *allocator,
                            kw_error *error);
int32_t horde_game_hits(const kw_world *world);
void horde_game_positions(const kw_world *world, kw_vec2 *positions);

#endif
