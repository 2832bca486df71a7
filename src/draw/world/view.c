// The camera between two steps, and screen shake. Neither is part of a world's state.
#include "draw/world/world.h"

#include <string.h>

static float strength_now(const kwi_shake *shake) {
    if (shake->elapsed >= shake->steps) {
        return 0;
    }
    return shake->strength * (1 - (float)shake->elapsed / (float)shake->steps);
}

void kw_draw_shake(kw_draw *draw, float strength, int32_t steps) {
    for (size_t i = 0; i < KWI_VIEW_COUNT; i++) {
        kwi_shake *shake = &draw->views[i].shake;
        if (steps > 0 && strength >= strength_now(shake)) {
            *shake = (kwi_shake){kw_min(strength, KW_DRAW_MAX_SIZE), steps, 0, true};
        }
    }
}

kw_vec2 kwi_view_shake(const kwi_view *view) {
    // Turning by the golden angle never repeats, and jumps across the centre on each step.
    const float golden_angle = 2.3999632f;
    const int32_t period = 1024;
    return kw_polar(strength_now(&view->shake), golden_angle * (view->shake.elapsed % period));
}

kwi_view *kwi_view_of(kw_draw *draw, const void *world) {
    kwi_view *views = draw->views;
    size_t index = 0;
    while (index < KWI_VIEW_COUNT - 1 && views[index].world != world) {
        index++;
    }
    // A new world joins the shake that is under way, and not one that a spare view never showed.
    const kwi_view found = views[index].world == world ? views[index] : views[0];
    memmove(&views[1], &views[0], index * sizeof *views);
    views[0] = found;
    return &views[0];
}

void kwi_view_follow(kwi_view *view, const void *world, uint32_t frame, kw_rect camera) {
    const kw_vec2 corner = kw_vec(camera.x, camera.y);
    const bool is_same_world = view->world == world;
    const int64_t steps = is_same_world ? (int64_t)frame - view->frame : 0;
    // A jump of half the view is a cut to another place, and not a movement.
    const bool has_moved_on = steps == 1 && kw_vec_distance(view->camera, corner) < camera.w / 2;
    const bool is_unchanged = is_same_world && steps == 0 && view->camera.x == corner.x &&
                              view->camera.y == corner.y && view->width == camera.w;
    if (!is_unchanged) {
        view->camera_before = has_moved_on ? view->camera : corner;
        view->width_before = has_moved_on ? view->width : camera.w;
    }
    kwi_shake *shake = &view->shake;
    if (!shake->is_new) {
        const bool is_over = steps < 0 || steps >= shake->steps - shake->elapsed;
        shake->elapsed = is_over ? shake->steps : shake->elapsed + (int32_t)steps;
    }
    shake->is_new = false;
    view->world = world;
    view->frame = frame;
    view->camera = corner;
    view->width = camera.w;
}
