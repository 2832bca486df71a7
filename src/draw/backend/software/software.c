// The back end that draws in memory. If it has a window, SDL's renderer only shows the finished
// frame there, with whatever the machine has for scaling it.
#include "draw/backend/backend.h"
#include "draw/backend/software/raster.h"

#include <SDL.h>

typedef struct display {
    SDL_Renderer *renderer;
    SDL_Texture *copy; // of the frame
} display;

static bool create_texture(const kwi_graphics *device, kwi_texture *texture, kw_error *error) {
    // Left as it comes: only the parts that were written are ever sampled.
    texture->pixels =
        KW_RESIZE(device->allocator, NULL, kw_color, (size_t)texture->width * texture->height);
    return texture->pixels ||
           kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a texture of %d by %d",
                        texture->width, texture->height);
}

static void release_texture(const kwi_graphics *device, kwi_texture *texture) {
    kw_free(device->allocator, texture->pixels);
    texture->pixels = NULL;
}

static void write_texture(const kwi_graphics *device, kwi_texture *texture, kw_recti area,
                          const kw_color *pixels) {
    (void)device;
    for (int32_t y = 0; y < area.h; y++) {
        memcpy(texture->pixels + (size_t)(area.y + y) * texture->width + area.x,
               pixels + (size_t)y * area.w, (size_t)area.w * sizeof *pixels);
    }
}

static void clear_texture(const kwi_graphics *device, kwi_texture *target, kw_color color) {
    (void)device;
    kw_color *pixels = target->pixels;
    const size_t count = (size_t)target->width * target->height;
    for (size_t i = 0; i < count; i++) {
        pixels[i] = color;
    }
}

static bool read_texture(const kwi_graphics *device, const kwi_texture *target, kw_color *pixels,
                         kw_error *error) {
    (void)device;
    (void)error;
    memcpy(pixels, target->pixels, (size_t)target->width * target->height * sizeof *pixels);
    return true;
}

static bool render(const kwi_graphics *device, const kwi_queue *queue, kw_error *error) {
    (void)device;
    (void)error;
    for (uint32_t i = 0; i < queue->run_count; i++) {
        kwi_raster_run(queue, &queue->runs[i]);
    }
    return true;
}

static kw_recti window_area(const kwi_graphics *device) {
    const display *shown = device->state;
    kw_recti area = {0};
    SDL_GetRendererOutputSize(shown->renderer, &area.w, &area.h);
    return area;
}

static void present(const kwi_graphics *device, const kwi_texture *frame, kw_recti place) {
    display *shown = device->state;
    if (!shown->copy) {
        shown->copy = SDL_CreateTexture(shown->renderer, SDL_PIXELFORMAT_RGBA32,
                                        SDL_TEXTUREACCESS_STREAMING, frame->width, frame->height);
    }
    const bool is_whole = place.w % frame->width == 0 && place.h % frame->height == 0;
    SDL_UpdateTexture(shown->copy, NULL, frame->pixels, frame->width * (int)sizeof(kw_color));
    SDL_SetTextureBlendMode(shown->copy, SDL_BLENDMODE_NONE);
    SDL_SetTextureScaleMode(shown->copy, device->smooth || !is_whole ? SDL_ScaleModeLinear
                                                                     : SDL_ScaleModeNearest);
    SDL_SetRenderDrawColor(shown->renderer, 0, 0, 0, UINT8_MAX);
    SDL_RenderClear(shown->renderer);
    SDL_RenderCopy(shown->renderer, shown->copy, NULL,
                   &(SDL_Rect){place.x, place.y, place.w, place.h});
    SDL_RenderPresent(shown->renderer);
}

static bool restart(kwi_graphics *device, kw_error *error) {
    (void)error;
    display *shown = device->state;
    if (shown && shown->copy) {
        SDL_DestroyTexture(shown->copy);
        shown->copy = NULL;
    }
    return true;
}

static void close_display(kwi_graphics *device) {
    display *shown = device->state;
    if (shown && shown->renderer) {
        SDL_DestroyRenderer(shown->renderer);
    }
    if (device->window) {
        SDL_DestroyWindow(device->window);
    }
    kw_free(device->allocator, shown);
    kwi_software_start(device);
}

void kwi_software_start(kwi_graphics *device) {
    static const kwi_backend backend = {.create_texture = create_texture,
                                        .release_texture = release_texture,
                                        .write_texture = write_texture,
                                        .clear_texture = clear_texture,
                                        .read_texture = read_texture,
                                        .render = render,
                                        .window_area = window_area,
                                        .present = present,
                                        .restart = restart,
                                        .close = close_display};
    device->backend = &backend;
    device->state = NULL;
    device->window = NULL;
    device->name = "software";
    device->max_texture_size = INT32_MAX;
}

// SDL's software renderer is asked for by its index. Under sdl2-compat, a renderer that is named in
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

static SDL_Renderer *open_renderer(SDL_Window *window, bool vsync) {
    const Uint32 flags = SDL_RENDERER_ACCELERATED | (vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, flags);
    return renderer ? renderer
                    : SDL_CreateRenderer(window, find_software_renderer(), SDL_RENDERER_SOFTWARE);
}

bool kwi_software_open(kwi_graphics *device, const kwi_window_desc *desc, kw_error *error) {
    display *shown = KW_NEW(device->allocator, display, 1);
    if (!shown) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for drawing");
    }
    device->state = shown;
    device->window = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      desc->width, desc->height, desc->flags);
    shown->renderer = device->window ? open_renderer(device->window, desc->vsync) : NULL;
    if (!shown->renderer) {
        kw_error_set(error, KW_ERROR_DEVICE,
                     "cannot open a window (%s); to run without one, use --headless",
                     SDL_GetError());
        close_display(device);
        return false;
    }
    return true;
}
