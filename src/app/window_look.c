// The window's icon, and the mouse cursor over it.
#include "app/app.h"

static void set_icon(SDL_Window *window, kw_pixels pixels) {
    enum { BITS_PER_PIXEL = 32 };
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        (void *)pixels.data, pixels.width, pixels.height, BITS_PER_PIXEL,
        pixels.stride * (int)sizeof(kw_color), SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window, surface); // copies it, and ignores NULL
    SDL_FreeSurface(surface);
}

// The icon is loaded in a headless run too, so that a test finds a missing one.
bool kwi_app_dress_window(kw_app *app, kw_error *error) {
    kw_app_show_cursor(app, !app->desc.hide_cursor);
    if (!app->desc.icon) {
        return true;
    }
    const kw_image icon = kw_image_load(app->assets, app->desc.icon, NULL, error);
    if (!icon.asset.bits) {
        return kw_error_prefix(error, "the window's icon");
    }
    if (app->window) {
        set_icon(app->window, kw_image_pixels(app->assets, icon));
    }
    kw_asset_release(app->assets, icon.asset);
    return true;
}

void kw_app_show_cursor(kw_app *app, bool shown) {
    if (app->window) {
        SDL_ShowCursor(shown ? SDL_ENABLE : SDL_DISABLE);
    }
}
