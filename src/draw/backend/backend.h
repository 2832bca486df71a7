// The interface of a back end, which turns queued quads into pixels. There are two: OpenGL, and a
// software renderer that follows the same rules.
#ifndef KOWAZA_DRAW_BACKEND_H
#define KOWAZA_DRAW_BACKEND_H

#include "draw/backend/queue.h"

typedef struct kwi_upload_part {
    const void *data;
    size_t size; // bytes
} kwi_upload_part;

// A table is read by shaders, in entries of 16 bytes. It is uploaded in whole rows, so its memory
// must be readable for one row past its end.
enum { KWI_TABLE_ENTRY = 16, KWI_TABLE_WIDTH = 1024 };
enum { KWI_TABLE_ROW_BYTES = KWI_TABLE_ENTRY * KWI_TABLE_WIDTH, KWI_MAX_COLUMNS = 5 };

typedef struct kwi_upload {
    kwi_upload_part columns[KWI_MAX_COLUMNS]; // they go into the buffer one after another
    kwi_upload_part table;
} kwi_upload;

static inline kwi_upload kwi_queue_as_upload(const kwi_queue *queue) {
    return (kwi_upload){
        .columns = {{queue->instances, queue->instance_count * sizeof(kwi_instance)}},
        .table = {queue->paints, queue->paint_count * sizeof(kwi_paint)}};
}

typedef struct kwi_backend {
    bool (*create_texture)(const kwi_graphics *device, kwi_texture *texture, kw_error *error);
    // Frees the storage, and leaves the texture fit for `create_texture`.
    void (*release_texture)(const kwi_graphics *device, kwi_texture *texture);
    void (*write_texture)(const kwi_graphics *device, kwi_texture *texture, kw_recti area,
                          const kw_color *pixels);
    void (*clear_texture)(const kwi_graphics *device, kwi_texture *target, kw_color color);
    bool (*read_texture)(const kwi_graphics *device, const kwi_texture *target, kw_color *pixels,
                         kw_error *error);

    // Draws a sorted queue, with one draw call for each run. It draws all that it can.
    bool (*render)(const kwi_graphics *device, const kwi_queue *queue, kw_error *error);

    // The window's size in pixels, which on a dense display is more than its size in points.
    kw_recti (*window_area)(const kwi_graphics *device);
    // Shows the frame at `place` in the window, between black bars.
    void (*present)(const kwi_graphics *device, const kwi_texture *frame, kw_recti place);
    // Starts afresh after the device was lost. All that was made on it has been released.
    bool (*restart)(kwi_graphics *device, kw_error *error);
    // Closes the window too.
    void (*close)(kwi_graphics *device);

    // The rest are NULL in a back end that has no shaders.

    // Replaces what a buffer holds. False when that is too much for the device.
    bool (*fill_buffer)(const kwi_graphics *device, kwi_device_buffer *buffer,
                        const kwi_upload *upload);
    void (*destroy_buffer)(const kwi_graphics *device, kwi_device_buffer *buffer);
    // Compiles a material. The message for a mistake starts with `name` and the line.
    kwi_shader *(*create_shader)(const kwi_graphics *device, const char *name, const char *source,
                                 kw_error *error);
    void (*destroy_shader)(const kwi_graphics *device, kwi_shader *shader);
} kwi_backend;

struct kwi_graphics {
    const kwi_backend *backend;
    void *state; // the back end's own
    const char *name;
    const kw_allocator *allocator;
    struct SDL_Window *window; // NULL when there is none
    int32_t max_texture_size;
    bool smooth;
    uint64_t frame; // how many have begun
    float time;     // seconds, for materials
};

static inline bool kwi_device_has_shaders(const kwi_graphics *device) {
    return device->backend->create_shader != NULL;
}

typedef struct kwi_window_desc {
    const char *title;
    int32_t width, height; // in points
    uint32_t flags;        // SDL's
    const char *renderer;  // NULL for the first that works
    bool vsync;
    bool fit; // as large as fits; otherwise by the largest whole factor, if there is one
} kwi_window_desc;

// Makes a device draw in memory, with no window.
void kwi_software_start(kwi_graphics *device);

// Each opens a window for such a device, and on failure leaves it as it was. The first takes
// OpenGL 3.3 core, or with `embedded`, OpenGL ES 3.0, which in a browser is WebGL 2.
bool kwi_gl_open(kwi_graphics *device, const kwi_window_desc *desc, bool embedded, kw_error *error);
bool kwi_software_open(kwi_graphics *device, const kwi_window_desc *desc, kw_error *error);

#endif
