// Showing the frame in a window: the choice of renderer, scaling between bars, and recovery.
#include "draw/window.h"

#include "draw/lifetime.h"
#include "draw/sprites/sheet.h"

#include <SDL.h>

enum { MAX_COPY_FACTOR = 4 };

// The software renderer is asked for by its index. Under sdl2-compat, a renderer that is named in
// SDL_RENDER_DRIVER would win over the flag SDL_RENDERER_SOFTWARE, even after it has failed.
static int find_software_renderer(void) {
    for (int i = 0; i < SDL_GetNumRenderDrivers(); i++) {
        SDL_RendererInfo info;
        if (SDL_GetRenderDriverInfo(i, &info) == 0 && SDL_strcmp(info.name, "software") == 0) {
            return i;
        }
    }
    return -1;
}

static SDL_Renderer *open_renderer(const kwi_window_desc *desc) {
    // Naming a driver would otherwise turn batching off.
    SDL_SetHintWithPriority(SDL_HINT_RENDER_BATCHING, "1", SDL_HINT_DEFAULT);
    const Uint32 vsync = desc->vsync ? SDL_RENDERER_PRESENTVSYNC : 0;
    SDL_Renderer *renderer = SDL_CreateRenderer(desc->window, -1, SDL_RENDERER_ACCELERATED | vsync);
    return renderer
               ? renderer
               : SDL_CreateRenderer(desc->window, find_software_renderer(), SDL_RENDERER_SOFTWARE);
}

kw_draw *kwi_draw_create_on_window(const kw_draw_desc *desc, const kwi_window_desc *window,
                                   kw_error *error) {
    kw_draw *draw = kwi_draw_allocate(desc, error);
    if (!draw) {
        return NULL;
    }
    SDL_Renderer *renderer = open_renderer(window);
    draw->window =
        (kwi_window){.handle = window->window, .renderer = renderer, .scaling = window->scaling};
    SDL_RendererInfo info;
    if (!renderer || SDL_GetRendererInfo(renderer, &info) != 0) {
        kw_error_set(error, KW_ERROR_DEVICE, "cannot draw on the window: %s", SDL_GetError());
        kw_draw_destroy(draw);
        return NULL;
    }
    // A renderer that is not up to the drawing only shows frames that were drawn in memory.
    if (kwi_gpu_is_capable(renderer)) {
        draw->device.gpu = renderer;
        draw->stats.renderer = info.name;
        if (info.max_texture_width > 0 && info.max_texture_height > 0) {
            draw->device.max_texture_size =
                SDL_min(info.max_texture_width, info.max_texture_height);
        }
    }
    return kwi_draw_start(draw, error);
}

// The window's size in pixels, which on a dense display is more than its size in points.
static SDL_Point output_size(const kwi_window *window) {
    SDL_Point size = {0, 0};
    SDL_Texture *target = SDL_GetRenderTarget(window->renderer);
    SDL_SetRenderTarget(window->renderer, NULL);
    SDL_GetRendererOutputSize(window->renderer, &size.x, &size.y);
    SDL_SetRenderTarget(window->renderer, target);
    return size;
}

// Where the frame goes in a window of that many pixels.
static SDL_Rect place_frame(const kw_draw *draw, SDL_Point output) {
    const float width = (float)draw->desc.width;
    const float height = (float)draw->desc.height;
    float factor = kw_min((float)output.x / width, (float)output.y / height);
    if (draw->window.scaling == KWI_SCALING_WHOLE && factor >= 1) {
        factor = (float)kw_floor(factor);
    }
    const int shown_width = SDL_max(kw_round(width * factor), 1);
    const int shown_height = SDL_max(kw_round(height * factor), 1);
    return (SDL_Rect){(output.x - shown_width) / 2, (output.y - shown_height) / 2, shown_width,
                      shown_height};
}

static SDL_Texture *get_copy(kw_draw *draw, int access, int32_t factor) {
    kwi_window *window = &draw->window;
    if (!window->copy || window->copy_factor != factor) {
        kwi_window_drop_copy(window);
        window->copy = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGBA32, access,
                                         draw->desc.width * factor, draw->desc.height * factor);
        window->copy_factor = factor;
    }
    return window->copy;
}

static void copy_texture(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *place,
                         bool smooth) {
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    SDL_SetTextureScaleMode(texture, smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    SDL_RenderCopy(renderer, texture, NULL, place);
}

// Enlarging by a whole factor first, and filtering only the rest, keeps pixels sharp and even.
static SDL_Texture *enlarge(kw_draw *draw, SDL_Texture *frame, int32_t factor) {
    SDL_Texture *copy = get_copy(draw, SDL_TEXTUREACCESS_TARGET, SDL_min(factor, MAX_COPY_FACTOR));
    if (!copy || SDL_SetRenderTarget(draw->window.renderer, copy) != 0) {
        return frame;
    }
    copy_texture(draw->window.renderer, frame, NULL, false);
    return copy;
}

static SDL_Texture *upload(kw_draw *draw, const kwi_texture *frame) {
    SDL_Texture *copy = get_copy(draw, SDL_TEXTUREACCESS_STREAMING, 1);
    if (copy) {
        SDL_UpdateTexture(copy, NULL, frame->pixels, frame->width * (int)sizeof(kw_color));
    }
    return copy;
}

void kwi_draw_present(kw_draw *draw) {
    kwi_draw_finish(draw);
    SDL_Renderer *renderer = draw->window.renderer;
    if (!renderer) {
        return;
    }
    SDL_SetRenderTarget(renderer, NULL);
    const SDL_Rect place = place_frame(draw, output_size(&draw->window));
    const kwi_texture *frame = draw->frame.queue.target;
    const bool is_whole = place.w % frame->width == 0 && place.h % frame->height == 0;
    SDL_Texture *shown = draw->device.gpu ? frame->gpu : upload(draw, frame);
    if (draw->device.gpu && !is_whole && !draw->device.smooth && place.w > frame->width) {
        shown = enlarge(draw, shown, place.w / frame->width + 1);
        SDL_SetRenderTarget(renderer, NULL);
    }
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, UINT8_MAX);
    SDL_RenderClear(renderer);
    if (shown) {
        copy_texture(renderer, shown, &place, draw->device.smooth || !is_whole);
    }
    SDL_RenderPresent(renderer);
}

void kwi_draw_set_scaling(kw_draw *draw, kwi_scaling scaling) {
    draw->window.scaling = scaling;
}

kw_vec2 kwi_draw_to_logical(const kw_draw *draw, kw_vec2 point) {
    if (!draw->window.renderer) {
        return point;
    }
    SDL_Point points = {0, 0};
    SDL_GetWindowSize(draw->window.handle, &points.x, &points.y);
    const SDL_Point pixels = output_size(&draw->window);
    const SDL_Rect place = place_frame(draw, pixels);
    const float x = point.x * pixels.x / SDL_max(points.x, 1);
    const float y = point.y * pixels.y / SDL_max(points.y, 1);
    return kw_vec((x - place.x) * draw->desc.width / place.w,
                  (y - place.y) * draw->desc.height / place.h);
}

static void restore_canvas(kw_draw *draw, kwi_sheet *sheet) {
    kw_error problem;
    if (sheet->canvas && !kwi_texture_restore(&draw->device, sheet->canvas, &problem)) {
        kwi_draw_report(draw, &problem);
    }
    sheet->is_blank = true;
}

bool kwi_draw_recover(kw_draw *draw, kw_error *error) {
    KW_ASSERT(draw->surface == &draw->frame, "a frame ended before kw_canvas_end");
    kwi_window_drop_copy(&draw->window);
    if (!draw->device.gpu) {
        return true;
    }
    kwi_queue_clear(&draw->frame.queue);
    kwi_atlas_empty(&draw->atlas, &draw->device);
    kwi_sheets_visit(draw, restore_canvas);
    return kwi_texture_restore(&draw->device, draw->frame.queue.target, error);
}
