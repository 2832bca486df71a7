// Handing an app's parts to its game.
#include "app/app.h"

kw_world *kw_app_world(kw_app *app) {
    return app->world;
}

kw_controls *kw_app_controls(kw_app *app) {
    return &app->controls;
}

kw_vfs *kw_app_vfs(kw_app *app) {
    return app->vfs;
}

kw_assets *kw_app_assets(kw_app *app) {
    return app->assets;
}

kw_audio *kw_app_audio(kw_app *app) {
    return app->audio;
}

kw_draw *kw_app_draw(kw_app *app) {
    return app->draw;
}

kw_scope *kw_app_scope(kw_app *app) {
    return &app->scope;
}

const kw_allocator *kw_app_allocator(kw_app *app) {
    return app->allocator;
}

void *kw_app_user(const kw_app *app) {
    return app->desc.user;
}

kw_app_info kw_app_get_info(const kw_app *app) {
    const uint32_t flags = app->window ? SDL_GetWindowFlags(app->window) : SDL_WINDOW_INPUT_FOCUS;
    kw_app_info info = app->info;
    info.headless = app->options.headless;
    info.unattended =
        app->options.headless || app->options.replay || kwi_has_head_start(&app->options);
    info.fullscreen = app->window && kwi_platform_is_fullscreen(app);
    info.focused = (flags & SDL_WINDOW_INPUT_FOCUS) != 0;
    info.skipped_draws = app->pacer.skipped;
    return info;
}
