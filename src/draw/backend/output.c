#include "draw/backend/output.h"

#include <SDL.h>

void kwi_window_drop_copy(kwi_window *window) {
    if (window->copy) {
        SDL_DestroyTexture(window->copy);
        window->copy = NULL;
    }
}

void kwi_window_close(kwi_window *window) {
    kwi_window_drop_copy(window);
    if (window->renderer) {
        SDL_DestroyRenderer(window->renderer);
    }
}
