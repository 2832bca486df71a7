#include "app/platform.h"

#include "app/app.h"

bool kwi_platform_is_page(void) {
    return false;
}

void kwi_platform_start(kw_app *app) {
    (void)app;
}

kwi_wall_clock kwi_platform_clock(kw_app *app) {
    (void)app;
    return kwi_wall_clock_real();
}

void kwi_platform_poll(kw_app *app) {
    (void)app;
}

void kwi_platform_set_fullscreen(kw_app *app, bool fullscreen) {
    SDL_SetWindowFullscreen(app->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

bool kwi_platform_is_fullscreen(const kw_app *app) {
    return (SDL_GetWindowFlags(app->window) & SDL_WINDOW_FULLSCREEN) != 0;
}
