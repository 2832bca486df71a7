// The level that a world has in play, and the tasks that stand in for its tiles and objects.
#include "draw/world/scene.h"

// The layers of the picture for a map's layers that do not name one.
enum { BACKGROUND_LAYER = INT32_MIN, LAYER_BEHIND = -100, LAYER_IN_FRONT = 100 };

static bool begin_painter(kwi_map_painter *painter, kw_draw *draw, const kw_world *world) {
    const kw_level *level = kw_level_current(world);
    // Tiles keep the time of clock 0, so they stand still in a pause as most things do.
    return level && kwi_map_painter_begin(painter, draw, level, kw_clock_time(world, 0));
}

static void draw_layer(kwi_scene *scene, const kw_map_layer *layer, int32_t usual_layer) {
    const bool is_sorted = kw_property_bool(layer->properties, "y_sort", false);
    const int32_t number = kw_property_int(layer->properties, "layer", is_sorted ? 0 : usual_layer);
    kwi_scene_enter(scene, number, layer->content->blend, 0);
    scene->painter.collect = is_sorted ? kwi_scene_defer_tile : NULL;
    kwi_map_draw_layer(&scene->painter, layer);
}

void kwi_scene_draw_level(kwi_scene *scene) {
    if (!begin_painter(&scene->painter, scene->draw, scene->world)) {
        return;
    }
    const kwi_level_plan *plan = kwi_level_current_plan(scene->world);
    scene->painter.tile_is_task = plan->tile_is_task;
    scene->painter.object_is_task = plan->object_is_task;
    scene->painter.context = scene;
    kwi_scene_enter(scene, BACKGROUND_LAYER, KW_BLEND_ALPHA, 0);
    kwi_map_draw_background(&scene->painter);
    for (int32_t i = 0; i < plan->level->layer_count; i++) {
        if (plan->level->layers[i].visible) {
            draw_layer(scene, &plan->level->layers[i],
                       i <= plan->last_layer_behind ? LAYER_BEHIND : LAYER_IN_FRONT);
        }
    }
}

bool kwi_draw_level_task(kw_draw *draw, const kw_world *world, const kw_task *task,
                         const kw_sprite_desc *look) {
    const kwi_level_spawn *spawn = kwi_level_spawn_of(world, task);
    if (!spawn || !spawn->tile) {
        // The map's layers show its ground. A trigger is not seen, unless its kind has a colour.
        return spawn && spawn->shape.type != KW_SHAPE_NONE &&
               kwi_color_is_zero(kw_kind_get(world, task->kind)->color);
    }
    kwi_map_painter painter;
    if (begin_painter(&painter, draw, world)) {
        // The picture is flipped and turned as the editor had it, so only a change applies.
        const int flip = (int)look->flip ^ (int)spawn->flip;
        kwi_draw_push(draw);
        kw_draw_translate(draw, look->pos);
        if (look->angle != spawn->angle) {
            kw_draw_rotate(draw, look->angle - spawn->angle);
        }
        kw_draw_scale(draw, kw_vec(flip & KW_FLIP_X ? -look->scale.x : look->scale.x,
                                   flip & KW_FLIP_Y ? -look->scale.y : look->scale.y));
        kwi_map_draw_tile(&painter,
                          &(kwi_tile_picture){spawn->tile, spawn->picture, look->tint, look->fade});
        kw_draw_pop(draw);
    }
    return true;
}
