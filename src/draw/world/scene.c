// Looking at a world through its camera.
#include "draw/world/scene.h"

void kwi_scene_enter(const kwi_scene *scene, int32_t layer, kw_blend blend, float parallax) {
    kwi_state *state = &scene->draw->surface->state;
    *state = scene->base;
    state->layer = layer;
    state->blend = blend;
    const float zoom = parallax == 1 ? 1 : scene->zoom;
    const kw_vec2 scroll = kw_vec_scale(scene->camera, (1 - parallax) * zoom);
    kw_draw_translate(scene->draw, kw_vec_sub(scene->shake, scroll));
    // Things that stand still side by side must cross into the next pixel together.
    if (!scene->draw->device.smooth) {
        const kw_vec2 origin = state->transform.origin;
        state->transform.origin = kw_vec(kwi_snap(origin.x), kwi_snap(origin.y));
    }
    if (zoom != 1) {
        kw_draw_scale(scene->draw, kw_vec(zoom, zoom));
    }
}

void kwi_scene_enter_kind(const kwi_scene *scene, const kw_kind_desc *kind) {
    if (kind->screen) {
        kwi_state *state = &scene->draw->surface->state;
        *state = scene->base;
        state->layer = kind->layer;
        state->blend = kind->blend;
    } else {
        kwi_scene_enter(scene, kind->layer, kind->blend, kind->parallax);
    }
    if (kind->material) {
        kw_draw_set_material(scene->draw, kind->material);
    }
}

void kwi_scene_draw_task(const kwi_scene *scene, const kw_task *task) {
    kw_draw *draw = scene->draw;
    const kw_kind_desc *kind = kw_kind_get(scene->world, task->kind);
    kwi_scene_enter_kind(scene, kind);
    if (scene->lag > 0) {
        const kw_vec2 back = kw_vec_sub(kw_task_previous_pos(task), task->pos);
        kw_draw_translate(draw, kw_vec_scale(back, scene->lag));
    }
    if (kind->draw) {
        const int32_t depth = draw->surface->depth;
        kind->draw(scene->world, task, draw);
        KW_ASSERT(draw->surface->depth == depth, "a draw callback must pop what it pushes");
    } else {
        kw_draw_task(draw, scene->world, task);
    }
}
