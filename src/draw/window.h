// What the app needs in order to put a drawing context on its window.
//
// A frame is kw_draw_begin, drawing calls, then kwi_draw_present. kw_draw_read_pixels works before
// and after presenting. With no window, use kw_draw_create.
#ifndef KOWAZA_DRAW_WINDOW_H
#define KOWAZA_DRAW_WINDOW_H

#include "draw/backend/output.h"

#include <kowaza/draw.h>

typedef struct kwi_window_desc {
    struct SDL_Window *window; // must outlive the context. Its size is read anew for each frame
    bool vsync;
    kwi_scaling scaling;
} kwi_window_desc;

// Takes the first accelerated renderer that works, or else the software one. NULL on failure.
KW_API kw_draw *kwi_draw_create_on_window(const kw_draw_desc *desc, const kwi_window_desc *window,
                                          kw_error *error);

// Flushes, and shows the frame scaled between black bars. With no window it only flushes.
KW_API void kwi_draw_present(kw_draw *draw);

KW_API void kwi_draw_set_scaling(kw_draw *draw, kwi_scaling scaling);

// From window points, as in mouse events, to logical pixels. A point on a bar is out of bounds.
KW_API kw_vec2 kwi_draw_to_logical(const kw_draw *draw, kw_vec2 point);

// Call between frames, after SDL_RENDER_TARGETS_RESET or SDL_RENDER_DEVICE_RESET.
KW_API bool kwi_draw_recover(kw_draw *draw, kw_error *error);

#endif
