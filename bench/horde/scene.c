// What both sides of a horde scene start from.
#include "scene.h"

static const float AREA_PER_ENEMY = 400;
static const float WALKING_SPEED = 0.5F;

float horde_field_size(const horde_scene *scene) {
    return kw_sqrt(AREA_PER_ENEMY * (float)scene->enemies);
}

horde_enemy horde_first_enemy(const horde_scene *scene, int32_t number) {
    const float size = horde_field_size(scene);
    kw_random place = {(uint64_t)number};
    horde_enemy enemy = {.radius = HORDE_RADIUS, .speed = WALKING_SPEED};
    enemy.pos.x = kw_random_float(&place, 0, size);
    enemy.pos.y = kw_random_float(&place, 0, size);
    if (scene->kinds > 1) {
        kw_random kind = {(uint64_t)(scene->enemies + number % scene->kinds)};
        const float least_radius = 2 * HORDE_RADIUS - HORDE_LARGEST_RADIUS;
        enemy.radius = kw_random_float(&kind, least_radius, HORDE_LARGEST_RADIUS);
        enemy.speed *= kw_random_float(&kind, 0.5F, 1.5F);
    }
    return enemy;
}

kw_vec2 horde_player_pos(const horde_scene *scene, uint32_t frame) {
    const float frames_a_lap = 600;
    const float phase = (float)frame * (KW_TAU / frames_a_lap);
    const float middle = horde_field_size(scene) / 2;
    const kw_vec2 reach = {300, 150};
    return kw_vec(middle + reach.x * kw_sin(phase), middle + reach.y * kw_sin(2 * phase));
}

float horde_ring_angle(uint32_t frame) {
    const float turn = 0.1F;
    return (float)frame * turn;
}

// Each island circles a point of a 4 by 4 lattice.
kw_vec2 horde_island_pos(const horde_scene *scene, int32_t island, uint32_t frame) {
    enum { LATTICE = 4, ORBIT = 60, FRAMES_A_RADIAN = 50 };
    const int32_t row = island / LATTICE;
    const kw_vec2 point = kw_vec_scale(kw_vec((float)(island % LATTICE), (float)row),
                                       horde_field_size(scene) / LATTICE);
    return kw_vec_add(point, kw_polar(ORBIT, (float)island + (float)frame / FRAMES_A_RADIAN));
}

void horde_island_cells(uint8_t cells[HORDE_ISLAND_TILES * HORDE_ISLAND_TILES]) {
    const float solid_share = 0.3F;
    kw_random random = {1};
    for (int32_t i = 0; i < HORDE_ISLAND_TILES * HORDE_ISLAND_TILES; i++) {
        cells[i] = kw_random_float(&random, 0, 1) < solid_share;
    }
}
