// The window and its OpenGL context: opening, showing a frame, and starting again after a loss.
#include "draw/backend/gl/gl.h"

#include <SDL.h>

#ifndef GL_CONTEXT_LOST
#define GL_CONTEXT_LOST 0x0507
#endif

kwi_gl *kwi_gl_enter(const kwi_graphics *device) {
    kwi_gl *gl = device->state;
    if (SDL_GL_GetCurrentContext() != gl->context) {
        SDL_GL_MakeCurrent(device->window, gl->context);
    }
    return gl;
}

// The version as 10 times the major number plus the minor.
static int wanted_version(const kwi_gl *gl) {
    return gl->embedded ? 30 : 33;
}

static void set_attributes(const kwi_gl *gl) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        gl->embedded ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, wanted_version(gl) / 10);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, wanted_version(gl) % 10);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

// A driver tells of a reset only if it was asked to, and one that cannot refuses the context.
static void *create_context(SDL_Window *window) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
    void *context = SDL_GL_CreateContext(window);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION);
    return context ? context : SDL_GL_CreateContext(window);
}

// Some systems give an older context than the one that was asked for.
static bool check_version(const kwi_gl *gl, kw_error *error) {
    GLint major = 0;
    GLint minor = 0;
    gl->call.GetIntegerv(GL_MAJOR_VERSION, &major);
    gl->call.GetIntegerv(GL_MINOR_VERSION, &minor);
    const char *version = (const char *)gl->call.GetString(GL_VERSION);
    return 10 * major + minor >= wanted_version(gl) ||
           kw_error_set(error, KW_ERROR_DEVICE, "the driver has only version %s",
                        version ? version : "unknown");
}

static void make_samplers(kwi_gl *gl) {
    for (int repeats = 0; repeats < 2; repeats++) {
        gl->call.GenSamplers(2, gl->samplers[repeats]);
        for (int smooth = 0; smooth < 2; smooth++) {
            const GLuint sampler = gl->samplers[repeats][smooth];
            const GLint filter = smooth ? GL_LINEAR : GL_NEAREST;
            const GLint wrap = repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
            gl->call.SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
            gl->call.SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
            gl->call.SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
            gl->call.SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
        }
    }
}

static bool make_white(const kwi_graphics *device, kwi_gl *gl, kw_error *error) {
    const kw_color white = kw_rgb(0xFFFFFF);
    gl->white = (kwi_texture){.width = 1, .height = 1};
    if (!kwi_gl_create_texture(device, &gl->white, error)) {
        return false;
    }
    kwi_gl_write_texture(device, &gl->white, (kw_recti){0, 0, 1, 1}, &white);
    return true;
}

static bool start_context(kwi_graphics *device, kw_error *error) {
    kwi_gl *gl = device->state;
    set_attributes(gl);
    gl->context = create_context(device->window);
    if (!gl->context) {
        kw_error_set(error, KW_ERROR_DEVICE, "%s", SDL_GetError());
    }
    SDL_GL_ResetAttributes();
    if (!gl->context || !kwi_gl_functions_load(&gl->call, error) || !check_version(gl, error)) {
        return false;
    }
#ifndef __EMSCRIPTEN__ // where the browser decides, and asking is an error
    SDL_GL_SetSwapInterval(gl->vsync);
#endif
    gl->call.GetIntegerv(GL_MAX_TEXTURE_SIZE, &device->max_texture_size);
    gl->call.Enable(GL_BLEND);
    gl->call.Disable(GL_DITHER);
    make_samplers(gl);
    kwi_gl_make_vertex_arrays(gl);
    gl->plain = kwi_gl_create_shader(device, "Kowaza's shader", NULL, error);
    return gl->plain && kwi_gl_link_present(gl, error) && make_white(device, gl, error);
}

// Deleting the context deletes all that was made in it.
static void end_context(kwi_graphics *device) {
    kwi_gl *gl = device->state;
    kw_free(device->allocator, gl->plain);
    if (gl->context) {
        SDL_GL_DeleteContext(gl->context);
    }
    *gl = (kwi_gl){.call = gl->call, .embedded = gl->embedded, .vsync = gl->vsync};
}

static bool restart(kwi_graphics *device, kw_error *error) {
    end_context(device);
    if (start_context(device, error)) {
        return true;
    }
    end_context(device);
    return kw_error_prefix(error, "OpenGL was reset, and cannot start again");
}

static void close_window(kwi_graphics *device) {
    end_context(device);
    if (device->window) {
        SDL_DestroyWindow(device->window);
    }
    kw_free(device->allocator, device->state);
    kwi_software_start(device);
}

static kw_recti window_area(const kwi_graphics *device) {
    kw_recti area = {0};
    SDL_GL_GetDrawableSize(device->window, &area.w, &area.h);
    return area;
}

static void present(const kwi_graphics *device, const kwi_texture *frame, kw_recti place) {
    const kwi_gl *gl = kwi_gl_enter(device);
    if (gl->call.GetError() == GL_CONTEXT_LOST) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
    } else if (gl->context) {
        kwi_gl_draw_to_window(device, frame, place, window_area(device));
        gl->call.Flush(); // which swapping does not do for a window that is off the screen
        SDL_GL_SwapWindow(device->window);
    }
}

bool kwi_gl_open(kwi_graphics *device, const kwi_window_desc *desc, bool embedded,
                 kw_error *error) {
    static const kwi_backend backend = {.create_texture = kwi_gl_create_texture,
                                        .release_texture = kwi_gl_release_texture,
                                        .write_texture = kwi_gl_write_texture,
                                        .clear_texture = kwi_gl_clear_texture,
                                        .read_texture = kwi_gl_read_texture,
                                        .render = kwi_gl_render,
                                        .window_area = window_area,
                                        .present = present,
                                        .restart = restart,
                                        .close = close_window,
                                        .fill_buffer = kwi_gl_fill_buffer,
                                        .destroy_buffer = kwi_gl_destroy_buffer,
                                        .create_shader = kwi_gl_create_shader,
                                        .destroy_shader = kwi_gl_destroy_shader};
    kwi_gl *gl = KW_NEW(device->allocator, kwi_gl, 1);
    if (!gl) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for drawing");
    }
    gl->embedded = embedded;
    gl->vsync = desc->vsync;
    device->backend = &backend;
    device->state = gl;
    device->name = embedded ? "opengles" : "opengl";
    set_attributes(gl); // they choose the window's pixel format too
    device->window = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      desc->width, desc->height, desc->flags | SDL_WINDOW_OPENGL);
    if (!device->window) {
        kw_error_set(error, KW_ERROR_DEVICE, "%s", SDL_GetError());
        SDL_GL_ResetAttributes();
    }
    if (!device->window || !start_context(device, error)) {
        close_window(device);
        return false;
    }
    return true;
}
