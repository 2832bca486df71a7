// Showing the frame in a window: the choice of back end, scaling between bars, and recovery.
#include "draw/window.h"

#include "draw/lifetime.h"
#include "draw/sprites/sheet.h"

#include <SDL.h>
#include <math.h>

enum { TIME_PERIOD = 3600 }; // seconds; a float would be too coarse for smooth motion much later

#ifdef __EMSCRIPTEN__
#define HAS_DESKTOP_GL false
#else
#define HAS_DESKTOP_GL true
#endif

static bool is_named(const char *renderer, const char *name) {
    return renderer && SDL_strcasecmp(renderer, name) == 0;
}

bool kwi_renderer_exists(const char *name) {
    return is_named(name, "opengl") || is_named(name, "opengles") || is_named(name, "software");
}

static bool wants_software(const kwi_window_desc *desc) {
    return is_named(desc->renderer ? desc->renderer : SDL_GetHint(SDL_HINT_RENDER_DRIVER),
                    "software");
}

// Unless one is named, it tries OpenGL and then OpenGL ES, and explains why the first failed.
static bool open_opengl(kwi_graphics *device, const kwi_window_desc *desc, kw_error *error) {
    const bool embedded = !HAS_DESKTOP_GL || is_named(desc->renderer, "opengles");
    kw_error cause;
    if (kwi_gl_open(device, desc, embedded, &cause) ||
        (!embedded && !desc->renderer && kwi_gl_open(device, desc, true, NULL))) {
        return true;
    }
    return kw_error_set(error, cause.code, "drawing in software, since %s did not start: %s",
                        embedded ? "OpenGL ES 3.0" : "OpenGL 3.3", cause.message);
}

static bool open_window(kw_draw *draw, const kwi_window_desc *desc, kw_error *error) {
    if (wants_software(desc)) {
        return kwi_software_open(&draw->device, desc, error);
    }
    kw_error problem;
    if (open_opengl(&draw->device, desc, &problem)) {
        return true;
    }
    if (!kwi_software_open(&draw->device, desc, error)) {
        return false;
    }
    kwi_draw_report(draw, &problem);
    return true;
}

kw_draw *kwi_draw_create_with_window(const kw_draw_desc *desc, const kwi_window_desc *window,
                                     kw_error *error) {
    kw_draw *draw = kwi_draw_allocate(desc, error);
    if (!draw || !open_window(draw, window, error)) {
        kw_draw_destroy(draw);
        return NULL;
    }
    draw->fits_window = window->fit;
    return kwi_draw_start(draw, error);
}

SDL_Window *kwi_draw_window(const kw_draw *draw) {
    return draw->device.window;
}

// Where the frame goes in the window's pixels.
static kw_recti place_frame(const kw_draw *draw, kw_recti window) {
    const float width = (float)draw->desc.width;
    const float height = (float)draw->desc.height;
    float factor = kw_min((float)window.w / width, (float)window.h / height);
    if (!draw->fits_window && factor >= 1) {
        factor = (float)kw_floor(factor);
    }
    const int shown_width = SDL_max(kw_round(width * factor), 1);
    const int shown_height = SDL_max(kw_round(height * factor), 1);
    return (kw_recti){(window.w - shown_width) / 2, (window.h - shown_height) / 2, shown_width,
                      shown_height};
}

void kwi_draw_present(kw_draw *draw) {
    kwi_draw_finish(draw);
    const kwi_graphics *device = &draw->device;
    if (device->window) {
        const kw_recti place = place_frame(draw, device->backend->window_area(device));
        device->backend->present(device, draw->frame.queue.target, place);
    }
}

void kwi_draw_set_time(kw_draw *draw, double seconds) {
    draw->device.time = (float)fmod(seconds, TIME_PERIOD);
}

kw_vec2 kwi_draw_to_logical(const kw_draw *draw, kw_vec2 point) {
    const kwi_graphics *device = &draw->device;
    if (!device->window) {
        return point;
    }
    SDL_Point points = {0, 0};
    SDL_GetWindowSize(device->window, &points.x, &points.y);
    const kw_recti pixels = device->backend->window_area(device);
    const kw_recti place = place_frame(draw, pixels);
    const float x = point.x * pixels.w / SDL_max(points.x, 1);
    const float y = point.y * pixels.h / SDL_max(points.y, 1);
    return kw_vec((x - place.x) * draw->desc.width / place.w,
                  (y - place.y) * draw->desc.height / place.h);
}

static void release_canvas(kw_draw *draw, kwi_sheet *sheet) {
    if (sheet->canvas) {
        kwi_texture_release(&draw->device, sheet->canvas);
    }
    sheet->is_blank = true;
}

static void restore_canvas(kw_draw *draw, kwi_sheet *sheet) {
    kw_error problem;
    if (sheet->canvas && !kwi_texture_restore(&draw->device, sheet->canvas, &problem)) {
        kwi_draw_report(draw, &problem);
    }
}

bool kwi_draw_recover(kw_draw *draw, kw_error *error) {
    KW_ASSERT(draw->surface == &draw->frame, "a frame ended before kw_canvas_end");
    kwi_graphics *device = &draw->device;
    if (!kwi_device_has_shaders(device)) {
        return device->backend->restart(device, error); // its textures are in memory, and safe
    }
    kwi_queue_clear(&draw->frame.queue);
    draw->frame.state.material = NULL;
    kwi_draw_drop_device_data(draw);
    kwi_atlas_empty(&draw->atlas, device);
    kwi_texture_destroy(device, draw->retired);
    draw->retired = NULL;
    kwi_sheets_visit(draw, release_canvas);
    kwi_texture_release(device, draw->frame.queue.target);
    if (!device->backend->restart(device, error)) {
        return false;
    }
    kwi_sheets_visit(draw, restore_canvas);
    return kwi_texture_restore(device, draw->frame.queue.target, error);
}
