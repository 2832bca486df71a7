// Bullets that terrain ends. Rings start at random open places in the view, and fly until they meet
// tiles, of which a tenth are solid, or the rocks of a mask, which cover a sixth of the view.
#include "scene.h"

#include <kowaza/collide.h>

#include <string.h>

enum { MAP_SIDE = 256, TILE = 16, TILE_FRAMES_IN_FLIGHT = 57, ROCK_FRAMES_IN_FLIGHT = 128 };
enum { RING = 16, ROCKS = 60, ROCK_RADIUS = 30, GROUND_SEED = 7 };

static const float SPEED = 1.5F;
static const kw_rect VIEW = {0, 0, SCENE_WIDTH, SCENE_HEIGHT};

// The view is in the middle of the map.
static const kw_vec2 MAP_CORNER = {-1408, -1680};

// The plain side's ground: a byte for each tile, or for each pixel.
static uint8_t cells[MAP_SIDE][MAP_SIDE];
static uint8_t pixels[SCENE_HEIGHT][SCENE_WIDTH];

static bool has_tiles(const plain_scene *settings) {
    return settings->ground == cells;
}

// The map reaches past the view and its margin, so this needs no test of bounds.
static inline bool touches_tiles(float x, float y) {
    const float map_x = x - MAP_CORNER.x;
    const float map_y = y - MAP_CORNER.y;
    const int32_t right = (int32_t)((map_x + BULLET_RADIUS) / TILE);
    const int32_t bottom = (int32_t)((map_y + BULLET_RADIUS) / TILE);
    for (int32_t row = (int32_t)((map_y - BULLET_RADIUS) / TILE); row <= bottom; row++) {
        for (int32_t column = (int32_t)((map_x - BULLET_RADIUS) / TILE); column <= right;
             column++) {
            if (cells[row][column] == 0) {
                continue;
            }
            const kw_vec2 nearest = kw_vec(kw_clamp(map_x, column * TILE, (column + 1) * TILE),
                                           kw_clamp(map_y, row * TILE, (row + 1) * TILE));
            if (plain_is_near(map_x, map_y, nearest, BULLET_RADIUS)) {
                return true;
            }
        }
    }
    return false;
}

static inline bool touches_rock(float x, float y) {
    return x >= 0 && x < SCENE_WIDTH && y >= 0 && y < SCENE_HEIGHT &&
           pixels[(int32_t)y][(int32_t)x] != 0;
}

static int32_t rings_a_frame(const plain_scene *settings) {
    const int32_t frames = has_tiles(settings) ? TILE_FRAMES_IN_FLIGHT : ROCK_FRAMES_IN_FLIGHT;
    return settings->size / (RING * frames) + 1;
}

static kw_vec2 open_place(const plain_scene *settings, kw_random *random) {
    kw_vec2 pos = kw_random_in_rect(random, VIEW);
    while (has_tiles(settings) ? touches_tiles(pos.x, pos.y) : touches_rock(pos.x, pos.y)) {
        pos = kw_random_in_rect(random, VIEW);
    }
    return pos;
}

static void source_update(kw_world *world, kw_task *source) {
    const plain_scene *settings = scene_settings(world);
    for (int32_t i = rings_a_frame(settings); i > 0; i--) {
        scene_emit(world, FIRST_BULLET_KIND,
                   &(kw_emit_desc){.pos = open_place(settings, kw_rng(world)),
                                   .count = RING,
                                   .ring = true,
                                   .angle = (float)i + (float)(source->age % RING),
                                   .speed = SPEED});
    }
}

static void define(kw_world *world, const plain_scene *plain, kw_shape ground, kw_shape bullet) {
    scene_define_player(world, false);
    kw_define(world, SOURCE_KIND, &(kw_kind_desc){.update = source_update});
    kw_define(world, GROUND_KIND,
              &(kw_kind_desc){.terrain = true, .shape = ground, .group = GROUND_GROUP});
    kw_define(world, FIRST_BULLET_KIND,
              &(kw_kind_desc){.swarm = true,
                              .capacity = plain->capacity,
                              .shape = bullet,
                              .group = BULLET_GROUP,
                              .solids = GROUND_GROUP});
}

void tiles_define(kw_world *world, plain_scene *plain) {
    kw_random random = {GROUND_SEED};
    for (int32_t row = 0; row < MAP_SIDE; row++) {
        for (int32_t column = 0; column < MAP_SIDE; column++) {
            cells[row][column] = kw_random_chance(&random, 0.1F);
        }
    }
    plain->ground = cells;
    const kw_tiles tiles = {
        .cells = cells[0], .columns = MAP_SIDE, .rows = MAP_SIDE, .tile_size = {TILE, TILE}};
    define(world, plain, kw_tiles_shape(&tiles), kw_circle(BULLET_RADIUS));
}

void rocks_define(kw_world *world, plain_scene *plain) {
    kw_random random = {GROUND_SEED};
    kw_mask *mask = kw_mask_create_blank(NULL, SCENE_WIDTH, SCENE_HEIGHT, NULL);
    KW_ASSERT(mask, "out of memory");
    const kw_shape rock = kw_circle(ROCK_RADIUS);
    for (int32_t i = 0; i < ROCKS; i++) {
        kw_mask_fill(mask, &rock, kw_random_in_rect(&random, VIEW));
    }
    for (int32_t y = 0; y < SCENE_HEIGHT; y++) {
        for (int32_t x = 0; x < SCENE_WIDTH; x++) {
            pixels[y][x] = kw_mask_get(mask, x, y);
        }
    }
    plain->ground = pixels;
    define(world, plain, kw_mask_shape(mask), kw_point());
    kw_mask_destroy(mask);
}

void terrain_start(kw_world *world) {
    const bool tiled = has_tiles(scene_settings(world));
    kw_spawn(world, GROUND_KIND, &(kw_spawn_desc){.pos = tiled ? MAP_CORNER : kw_vec(0, 0)});
    kw_spawn(world, SOURCE_KIND, NULL);
}

// Plain C

static inline void plain_step(plain_scene *plain, bool tiled) {
    for (int32_t i = rings_a_frame(plain); i > 0; i--) {
        const kw_vec2 pos = open_place(plain, &plain->random);
        const float angle = (float)i + (float)(plain->frame % RING);
        for (int32_t direction = 0; direction < RING; direction++) {
            plain_add(plain, pos, angle + KW_TAU / RING * (float)direction, SPEED);
        }
    }
    const kw_vec2 player = scene_player_pos(plain->frame++);
    const float reach = tiled ? PLAYER_RADIUS + BULLET_RADIUS : PLAYER_RADIUS;
    plain_bullet *bullets = plain->bullets;
    int32_t count = plain->count;
    for (int32_t i = 0; i < count;) {
        plain_bullet *bullet = &bullets[i];
        const float x = bullet->x += bullet->vx;
        const float y = bullet->y += bullet->vy;
        if (plain_is_near(x, y, player, reach)) {
            plain->totals.hits++;
            *bullet = bullets[--count];
        } else if (plain_is_outside(x, y) || (tiled ? touches_tiles(x, y) : touches_rock(x, y))) {
            *bullet = bullets[--count];
        } else {
            i++;
        }
    }
    plain->count = count;
}

void tiles_plain_step(plain_scene *plain) {
    plain_step(plain, true);
}

void rocks_plain_step(plain_scene *plain) {
    plain_step(plain, false);
}
