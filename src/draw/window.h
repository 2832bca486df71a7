// What the app needs in order to draw in a window.
//
// A frame is kw_draw_begin, drawing calls, then kwi_draw_present. kw_draw_read_pixels works before
// and after presenting. With no window, use kw_draw_create.
#ifndef KOWAZA_DRAW_WINDOW_H
#define KOWAZA_DRAW_WINDOW_H

#include "draw/backend/backend.h"

// Whether a kwi_window_desc may name that renderer.
KW_API bool kwi_renderer_exists(const char *name);

// Opens a window, which the context owns, since each back end needs one of its own sort. If OpenGL
// does not start, that is reported, and the software renderer is used. NULL on failure.
KW_API kw_draw *kwi_draw_create_with_window(const kw_draw_desc *desc, const kwi_window_desc *window,
                                            kw_error *error);

KW_API struct SDL_Window *kwi_draw_window(const kw_draw *draw);

// Flushes, and shows the frame scaled between black bars. With no window it only flushes.
KW_API void kwi_draw_present(kw_draw *draw);

// Sets what materials see as `kw_time`.
KW_API void kwi_draw_set_time(kw_draw *draw, double seconds);

// From window points, as in mouse events, to logical pixels. A point on a bar is out of bounds.
KW_API kw_vec2 kwi_draw_to_logical(const kw_draw *draw, kw_vec2 point);

// Call between frames, after SDL_RENDER_TARGETS_RESET or SDL_RENDER_DEVICE_RESET.
KW_API bool kwi_draw_recover(kw_draw *draw, kw_error *error);

#endif
