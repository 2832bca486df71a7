// The layers behind each stage, which scroll at different speeds, and the shaders over them.
#include "game.h"

enum { MAX_LAYERS = 5 };

#define BOSS_DIMMING 0.4f

typedef struct scenery_layer {
    const char *image;
    float y;
    float pace; // as a share of the ground's speed
} scenery_layer;

static const scenery_layer layers[STAGE_COUNT][MAX_LAYERS] = {
    [PASTURE] = {{"pasture-sky.png", 0, 0},
                 {"pasture-clouds.png", 30, 0.08f},
                 {"pasture-far.png", 160, 0.18f},
                 {"pasture-near.png", 212, 0.5f},
                 {"pasture-ground.png", 284, 1}},
    [CAVE] = {{"cave-sky.png", 0, 0}, {"cave-far.png", 0, 0.25f}, {"cave-near.png", 0, 0.55f}},
    [CITY] = {{"city-sky.png", 0, 0},
              {"city-clouds.png", 40, 0.1f},
              {"city-far.png", 184, 0.22f},
              {"city-near.png", 190, 0.55f},
              {"city-ground.png", 284, 1}},
};

void scenery_draw(kw_draw *draw, int32_t stage, float distance) {
    for (int32_t i = 0; i < MAX_LAYERS && layers[stage][i].image; i++) {
        const scenery_layer *layer = &layers[stage][i];
        kw_draw_backdrop(draw, layer->image,
                         &(kw_backdrop_desc){.area = {0, layer->y, FIELD_WIDTH, FIELD_HEIGHT},
                                             .scroll = {kw_floor(distance * layer->pace), 0},
                                             .one_row = true});
    }
}

// A boss dims the lights, so that its bullets are easy to see.
static void dim_lights(kw_world *world, kw_task *task) {
    const game_state *game = kw_globals(world);
    task->fade = kw_approach(task->fade, game->mode == MODE_BOSS ? BOSS_DIMMING : 0, 0.01f);
}

static void warp_around_boss(const kw_world *world, kw_draw *draw, float amount) {
    const game_state *game = kw_globals_const(world);
    kw_vec2 center;
    if (amount > 0 && kw_locate(world, game->boss, &center)) {
        kw_material_set_vec(draw, "warp.glsl", "center", center);
        kw_material_set(draw, "warp.glsl", "amount", amount);
        kw_material_set(draw, "warp.glsl", "time", (float)game->stage_age / SECOND);
        kw_draw_filter(draw, "warp.glsl");
    }
}

static void draw_stage(const kw_world *world, const kw_task *task, kw_draw *draw) {
    const game_state *game = kw_globals_const(world);
    scenery_draw(draw, game->stage, game->distance);
    kw_draw_fade(draw, kw_rgb(0x0B0820), task->fade);
    if (kw_draw_has_materials(draw)) {
        warp_around_boss(world, draw, task->fade / BOSS_DIMMING);
        kw_draw_set_layer(draw, LAYER_GLOW);
        kw_draw_bloom(draw, &(kw_bloom_desc){.threshold = 0.8f, .strength = 0.7f, .radius = 18});
    }
}

void scenery_define(kw_world *world) {
    kw_define(world, SCENERY,
              &(kw_kind_desc){.name = "scenery",
                              .looks = true,
                              .screen = true,
                              .update = dim_lights,
                              .draw = draw_stage,
                              .layer = LAYER_SCENERY});
}
