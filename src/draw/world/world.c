// Drawing a whole world through its camera.
#include "draw/world/scene.h"

static void draw_tasks(kwi_scene *s) {
    kw_selection all = kw_everything();
    for (const kw_task *task; (task = kw_next_task_const(s->world, &all));) {
        if (task->hidden) {
            continue;
        }
        if (kw_kind_get(s->world, task->kind)->y_sort) {
            kwi_scene_defer_task(s, task);
        } else {
            kwi_scene_draw_task(s, task);
        }
    }
}

static void draw_swarms(const kwi_scene *s) {
    const int32_t count = kw_kind_count(s->world);
    for (int32_t number = 0; number < count; number++) {
        const kw_kind_desc *kind = kw_kind_get(s->world, number);
        if (kind && kind->swarm) {
            kwi_scene_enter_kind(s, kind);
            kwi_draw_swarm(s->draw, s->world, number, s->lag);
        }
    }
}

void kw_draw_world(kw_draw *draw, const kw_world *world, const kw_view_desc *view) {
    const kw_view_desc given = view ? *view : (kw_view_desc){0};
    kwi_draw_push(draw);
    if (!kwi_rect_is_zero(given.area)) {
        kw_draw_clip(draw, given.area);
        kw_draw_translate(draw, kw_vec(given.area.x, given.area.y));
    }
    kwi_view *seen = kwi_view_of(draw, world);
    kwi_view_follow(seen, world, kw_frame(world), kw_camera(world));
    const float lag = kw_clamp(given.lag, 0, 1);
    const float view_width = kw_lerp(seen->width, seen->width_before, lag);
    kwi_scene s = {.draw = draw,
                   .world = world,
                   .base = draw->surface->state,
                   .camera = kw_vec_lerp(seen->camera, seen->camera_before, lag),
                   .shake = kwi_view_shake(seen),
                   .zoom = (float)kw_world_get_desc(world)->width / view_width,
                   .lag = lag,
                   .deferred = draw->deferred};
    // A `draw` callback may draw another world, which must not share this list.
    draw->deferred = (kw_buffer){.allocator = draw->desc.allocator};
    s.deferred.allocator = draw->desc.allocator;
    kwi_scene_draw_level(&s);
    draw_tasks(&s);
    kwi_scene_draw_deferred(&s);
    kw_buffer_free(&draw->deferred);
    draw->deferred = s.deferred;
    draw_swarms(&s);
    kw_draw_pop(draw);
}
