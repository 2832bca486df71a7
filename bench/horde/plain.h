// The horde scenes in plain C: arrays of structs, and one uniform grid that a counting sort fills
// on each frame. It knows the field's bounds, and that there is one player.
#ifndef KOWAZA_BENCH_HORDE_PLAIN_H
#define KOWAZA_BENCH_HORDE_PLAIN_H

#include "scene.h"

typedef struct plain_enemy {
    kw_vec2 pos, vel;
    kw_vec2 push;
    float radius, speed;
} plain_enemy;

typedef struct plain_shot {
    kw_vec2 pos, vel;
    int32_t frames_left;
} plain_shot;

// An enemy's place when the grid was filled.
typedef struct plain_entry {
    kw_vec2 pos;
    float radius;
    int32_t enemy;
} plain_entry;

enum { PLAIN_MOST_SHOTS = HORDE_SWEPT_RING * HORDE_SWEPT_LIFETIME };

typedef struct plain_horde {
    horde_scene scene;
    uint32_t frame;
    int32_t hits;
    plain_enemy *enemies;
    plain_shot shots[PLAIN_MOST_SHOTS];
    int32_t shot_count;
    uint8_t island[HORDE_ISLAND_TILES * HORDE_ISLAND_TILES];

    float largest_radius;
    float cells_a_pixel;
    int32_t side;    // in cells, with an empty one at each end
    int32_t *starts; // where each cell's entries begin
    int32_t *cells;  // by enemy
    plain_entry *entries;
} plain_horde;

// The column or row that holds a coordinate. What is outside the field is in the nearest cell.
static inline int32_t plain_cell(const plain_horde *horde, float coordinate) {
    return (int32_t)kw_clamp(coordinate * horde->cells_a_pixel + 1, 1, (float)(horde->side - 2));
}

plain_horde *plain_horde_create(const horde_scene *scene);
void plain_horde_destroy(plain_horde *horde);
void plain_horde_step(plain_horde *horde);

// Fires, moves the scene's hazards, and counts their hits among the grid's entries.
void plain_hazards_step(plain_horde *horde, kw_vec2 player);

#endif
