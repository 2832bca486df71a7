// Following a target, and zooming.
#include "world/level/level.h"

#include <kowaza/camera.h>

#include <math.h>

float kw_camera_zoom(const kw_world *world) {
    return kwi_camera_zoom(world);
}

void kw_set_camera_zoom(kw_world *world, float zoom) {
    if (!kwi_camera_can_zoom(world) || isnan(zoom)) {
        return;
    }
    const kw_rect before = kw_camera(world);
    zoom = kw_clamp(zoom, 1.0F / KW_MAX_ZOOM, KW_MAX_ZOOM);
    world->core.zoom = zoom == 1 ? 0 : zoom;
    const kw_rect after = kw_camera(world);
    kw_set_camera(world,
                  kw_vec(before.x + (before.w - after.w) / 2, before.y + (before.h - after.h) / 2));
}

// These two work along one axis, and give the new start of the view.
static float follow(float start, float size, float target, float dead_zone, float lag) {
    const float off_centre = target - (start + size / 2);
    const float way = off_centre - kw_clamp(off_centre, -dead_zone / 2, dead_zone / 2);
    return start + way * (1 - lag);
}

static float keep_within(float start, float size, float bounds_start, float bounds_size) {
    if (bounds_size < size) {
        return bounds_start + (bounds_size - size) / 2;
    }
    return kw_clamp(start, bounds_start, bounds_start + bounds_size - size);
}

void kw_camera_follow(kw_world *world, kw_vec2 target, const kw_camera_desc *desc) {
    if (!isfinite(target.x) || !isfinite(target.y)) {
        return;
    }
    kw_camera_desc given = desc ? *desc : (kw_camera_desc){.cut = false};
    const uint32_t first_frame = world->levels ? world->levels->state.entered_frame : 0;
    if (given.cut || world->core.frame == first_frame) {
        given.dead_zone = kw_vec(0, 0);
        given.lag = 0;
    }
    const kw_rect view = kw_camera(world);
    const kw_vec2 dead_zone = kw_vec_scale(given.dead_zone, 1 / kwi_camera_zoom(world));
    const float lag = kw_clamp(given.lag, 0, 1);
    kw_vec2 corner = {follow(view.x, view.w, target.x, kw_abs(dead_zone.x), lag),
                      follow(view.y, view.h, target.y, kw_abs(dead_zone.y), lag)};
    kw_rect bounds = given.bounds;
    if (bounds.w == 0 && bounds.h == 0 && !given.unbounded && kw_level_current(world)) {
        bounds = kw_level_current(world)->bounds;
    }
    if (bounds.w > 0 || bounds.h > 0) {
        corner = kw_vec(keep_within(corner.x, view.w, bounds.x, bounds.w),
                        keep_within(corner.y, view.h, bounds.y, bounds.h));
    }
    kw_set_camera(world, corner);
}
