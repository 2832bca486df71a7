// The window that frames are shown in, and its renderer.
#ifndef KOWAZA_DRAW_OUTPUT_H
#define KOWAZA_DRAW_OUTPUT_H

#include <kowaza/api.h>

typedef enum kwi_scaling {
    KWI_SCALING_WHOLE, // the largest whole factor; as below when the window is too small for 1
    KWI_SCALING_FIT,   // as large as fits
} kwi_scaling;

typedef struct kwi_window {
    struct SDL_Window *handle;
    struct SDL_Renderer *renderer;
    struct SDL_Texture *copy; // the frame on its way to the window, when it cannot go directly
    int32_t copy_factor;
    kwi_scaling scaling;
} kwi_window;

void kwi_window_drop_copy(kwi_window *window);

// Destroys the renderer. The window itself belongs to the app.
void kwi_window_close(kwi_window *window);

#endif
