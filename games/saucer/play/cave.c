// The cave of the second stage: one bit for each pixel, which shots and bombs carve away.
#include "game.h"

enum { BOULDER_GAP = 20, PILLAR_GAP = 640, CHAMBER_LENGTH = 800, MOUTH_LENGTH = 700 };

#define SHOT_BITE 10.f // pixels

static const kw_task *find_rock(const kw_world *world) {
    kw_selection rocks = kw_of_kind(ROCK);
    return kw_next_task_const(world, &rocks);
}

bool is_ground(const kw_world *world, kw_vec2 pos) {
    const kw_task *rock = find_rock(world);
    return rock ? pos.y >= FIELD_HEIGHT || kw_terrain_at(world, rock, pos) : pos.y >= GROUND_Y;
}

void cave_blast(kw_world *world, kw_vec2 pos, float radius) {
    const kw_task *rock = find_rock(world);
    if (rock) {
        kw_terrain_carve(world, rock, kw_circle(radius), pos);
    }
}

// A boulder that reaches from beyond the top or the bottom of the field to `tip`.
static void add_boulder(kw_world *world, const kw_task *rock, kw_vec2 tip, float outwards) {
    const float radius = kw_random_float(kw_rng(world), 14, 26);
    const kw_shape shape =
        kw_capsule(kw_vec(0, outwards * radius), kw_vec(0, outwards * FIELD_HEIGHT), radius);
    kw_terrain_fill(world, rock, shape, kw_vec_add(rock->pos, tip), 1);
}

static void add_pillar(kw_world *world, const kw_task *rock, float x) {
    for (int32_t y = 0; y < FIELD_HEIGHT; y += BOULDER_GAP / 2) {
        const kw_vec2 centre = kw_vec_add(kw_vec(x, y), kw_random_in_circle(kw_rng(world), 5));
        const float radius = 13 + 0.14f * kw_abs(y - FIELD_HEIGHT / 2.f);
        kw_terrain_fill(world, rock, kw_circle(radius), kw_vec_add(rock->pos, centre), 1);
    }
}

// A winding tunnel, barred by pillars, between a wide mouth and the boss's chamber.
void cave_dig(kw_world *world) {
    const game_state *game = kw_globals(world);
    const kw_spawn_desc desc = {.parent = game->scene, .pos = {-game->distance, 0}};
    const kw_task *rock = kw_task_get(world, kw_spawn(world, ROCK, &desc));
    kw_terrain_carve(world, rock, kw_rectangle(2 * CAVE_LENGTH, 2 * FIELD_HEIGHT), rock->pos);
    for (int32_t x = 0; x <= CAVE_LENGTH; x += BOULDER_GAP) {
        const float depth = kw_smoothstep((float)x / MOUTH_LENGTH) *
                            kw_smoothstep((CAVE_LENGTH - CHAMBER_LENGTH - x) / 300.f);
        const float bend = 36 * depth * kw_sin(x * 0.006f);
        const float wall = 20 + depth * (36 + 10 * kw_sin(x * 0.017f));
        const kw_vec2 rough = kw_random_in_circle(kw_rng(world), 9);
        add_boulder(world, rock, kw_vec(x, wall + bend + rough.x), -1);
        add_boulder(world, rock, kw_vec(x, FIELD_HEIGHT - wall + bend + rough.y / 2), 1);
    }
    for (int32_t x = 2 * PILLAR_GAP; x < CAVE_LENGTH - CHAMBER_LENGTH; x += PILLAR_GAP) {
        add_pillar(world, rock, x);
    }
}

static void scroll(kw_world *world, kw_task *rock) {
    const game_state *game = kw_globals(world);
    rock->vel.x = -game->distance - rock->pos.x;
}

static void chip(kw_world *world, kw_task *rock, const kw_contact *contact) {
    kw_kill(world, contact->other);
    kw_terrain_carve(world, rock, kw_circle(SHOT_BITE), contact->point);
    sparkle(world, contact->point, 2, kw_rgb(0xB47BEB));
}

// Outlines of three widths give the rock a lit rim, around fresh holes too.
static void draw_rock(const kw_world *world, const kw_task *rock, kw_draw *draw) {
    const kw_shape shape = kw_task_shape(world, rock);
    kw_draw_task(draw, world, rock);
    kw_draw_shape(draw, &shape, rock->pos, 6, kw_rgba(0x9A6AD8, 70));
    kw_draw_shape(draw, &shape, rock->pos, 3, kw_rgba(0xB47BEB, 130));
    kw_draw_shape(draw, &shape, rock->pos, 1, kw_rgb(0xD8B8F8));
}

void cave_define(kw_world *world) {
    kw_mask *blank = kw_mask_create_blank(NULL, CAVE_LENGTH, FIELD_HEIGHT, NULL);
    kw_define(world, ROCK,
              &(kw_kind_desc){.name = "rock",
                              .terrain = true,
                              .shape = kw_mask_shape(blank),
                              .group = WALLS,
                              .hits = SHOTS,
                              .update = scroll,
                              .hit = chip,
                              .draw = draw_rock,
                              .sprite = "rock.png",
                              .layer = LAYER_ROCK});
    kw_mask_destroy(blank);
}
