// The window, its drawing context and its events.
#include "draw/window.h"
#include "app/app.h"

#include <string.h>

#define DISPLAY_SHARE 0.9f // the rest is left for the title bar

// SDL falls back on these when there is no display, and nobody would ever see the game.
static bool driver_is_blind(void) {
    const char *chosen = SDL_getenv("SDL_VIDEODRIVER");
    const char *driver = SDL_GetCurrentVideoDriver();
    const bool was_chosen = chosen && chosen[0];
    return !was_chosen && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
                           strcmp(driver, "evdev") == 0);
}

static bool start_sdl(kw_app *app, kw_error *error) {
    SDL_SetMainReady();
    SDL_SetHintWithPriority("SDL_WINDOWS_DPI_SCALING", "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority("SDL_IME_SHOW_UI", "1", SDL_HINT_DEFAULT); // its list of candidates
    SDL_SetHintWithPriority("SDL_IME_SUPPORT_EXTENDED_TEXT", "1", SDL_HINT_DEFAULT);
    const bool has_video = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    app->subsystems = has_video ? SDL_INIT_VIDEO : 0;
    if (!has_video || driver_is_blind()) {
        return kw_error_set(error, KW_ERROR_DEVICE,
                            "cannot open a window (%s); to run without one, use --headless",
                            has_video ? "there is no display" : SDL_GetError());
    }
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {
        app->subsystems |= SDL_INIT_GAMECONTROLLER;
    } else {
        kw_error problem;
        kw_error_set(&problem, KW_ERROR_DEVICE, "pads will not work: %s", SDL_GetError());
        kwi_app_report(app, &problem);
    }
    SDL_StopTextInput(); // or a Japanese input method would take Z, X, C and the other letters
    return true;
}

static int32_t choose_scale(const kw_app *app, int32_t wanted) {
    if (wanted > 0) {
        return wanted < KWI_MAX_SCALE ? wanted : KWI_MAX_SCALE;
    }
    SDL_Rect room;
    const int display = app->window ? SDL_GetWindowDisplayIndex(app->window) : 0;
    if (SDL_GetDisplayUsableBounds(display, &room) != 0) {
        return 1;
    }
    const float fitting = kw_min((float)room.w / app->desc.width, (float)room.h / app->desc.height);
    return kw_floor(kw_clamp(fitting * DISPLAY_SHARE, 1, KWI_MAX_SCALE));
}

static kwi_window_desc describe_window(const kw_app *app) {
    const kwi_options *options = &app->options;
    const int32_t scale = choose_scale(app, options->scale ? options->scale : app->desc.scale);
    const bool fullscreen = !kwi_platform_is_page() &&
                            (options->fullscreen || (app->desc.fullscreen && !options->windowed));
    const uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN |
                           (fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    return (kwi_window_desc){.title = app->desc.title,
                             .width = app->desc.width * scale,
                             .height = app->desc.height * scale,
                             .flags = flags,
                             .renderer = options->renderer,
                             .vsync = true,
                             .fit = app->desc.fit};
}

bool kwi_app_open_window(kw_app *app, kw_error *error) {
    kwi_platform_start(app);
    const kw_draw_desc desc = {.width = app->desc.width,
                               .height = app->desc.height,
                               .assets = app->assets,
                               .smooth = app->desc.smooth,
                               .report = kwi_app_report,
                               .report_context = app,
                               .allocator = app->allocator};
    if (app->options.headless) {
        app->draw = kw_draw_create(&desc, error);
        return app->draw != NULL;
    }
    if (!start_sdl(app, error)) {
        return false;
    }
    const kwi_window_desc window = describe_window(app);
    app->draw = kwi_draw_create_with_window(&desc, &window, error);
    app->window = app->draw ? kwi_draw_window(app->draw) : NULL;
    return app->draw != NULL;
}

// A display no faster than the steps has no room for pictures between them.
static void follow_display_rate(kw_app *app) {
    SDL_DisplayMode mode;
    const bool is_known =
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(app->window), &mode) == 0;
    const bool interpolate = app->desc.interpolate && !app->picture.game_draws && is_known &&
                             mode.refresh_rate > KWI_STEP_RATE + 1;
    app->pacer.draw_period = interpolate ? 1.0 / mode.refresh_rate : 0;
}

// The window shows only now: `setup` may have resized it.
void kwi_app_show_window(kw_app *app) {
    SDL_ShowWindow(app->window);
    kwi_pacer_start(&app->pacer, app->pacer.clock.now ? app->pacer.clock : kwi_platform_clock(app));
    follow_display_rate(app);
}

void kwi_app_close_window(kw_app *app) {
    kw_draw_destroy(app->draw);
    kwi_pads_close(&app->controls);
    SDL_QuitSubSystem(app->subsystems);
    if (app->subsystems && !SDL_WasInit(0)) {
        SDL_Quit();
    }
}

bool kwi_app_is_visible(const kw_app *app) {
    return !(SDL_GetWindowFlags(app->window) & SDL_WINDOW_MINIMIZED);
}

// Returns whether the key was the app's. A key that the game has bound is the game's.
static bool handle_key(kw_app *app, const SDL_KeyboardEvent *event) {
    const SDL_Scancode key = event->keysym.scancode;
    const bool down = event->type == SDL_KEYDOWN;
    const bool is_alt_enter = down && key == SDL_SCANCODE_RETURN && (event->keysym.mod & KMOD_ALT);
    const bool is_taken = key < (int)KWI_KEY_COUNT && kwi_bindings_use(&app->controls, key);
    if (!is_alt_enter && (is_taken || kw_controls_is_rebinding(&app->controls))) {
        return false;
    }
    if (is_alt_enter || (down && key == SDL_SCANCODE_F11)) {
        if (!event->repeat) {
            kw_app_set_fullscreen(app, !kw_app_get_info(app).fullscreen);
        }
        return true;
    }
    if (down && !event->repeat && key == SDL_SCANCODE_ESCAPE && !kwi_platform_is_page()) {
        kw_app_quit(app, 0);
        return true;
    }
    return kwi_overlay_handle_key(app, key, down, event->repeat) && down;
}

static void point_at(kw_app *app, int x, int y) {
    app->controls.pointer = kwi_draw_to_logical(app->draw, kw_vec(x, y));
}

static void handle_event(kw_app *app, const SDL_Event *event) {
    if (kwi_typing_handle(&app->typing, event)) {
        if (app->typing.status != KW_TEXT_ENTRY_TYPING) {
            kwi_app_follow_typing(app);
        }
        return;
    }
    kw_error error;
    switch (event->type) {
    case SDL_QUIT:
        kw_app_quit(app, 0);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (handle_key(app, &event->key)) {
            return;
        }
        break;
    case SDL_MOUSEMOTION:
        point_at(app, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
        point_at(app, event->button.x, event->button.y);
        if (event->button.button == SDL_BUTTON_LEFT && kwi_scrub_press(app)) {
            return;
        }
        break;
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT) {
            kwi_scrub_release(app);
        }
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_MOVED) {
            follow_display_rate(app);
        } else if (event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED) {
            // On Windows, SDL turns the input method off only for a window that has the focus.
            kwi_app_follow_typing(app);
        }
        break;
    case SDL_RENDER_TARGETS_RESET:
    case SDL_RENDER_DEVICE_RESET:
        if (!kwi_draw_recover(app->draw, &error)) {
            kwi_app_fail(app, &error);
        }
        break;
    default:
        break;
    }
    kwi_controls_handle(&app->controls, event);
}

void kwi_app_poll_events(kw_app *app) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        handle_event(app, &event);
    }
    kwi_platform_poll(app);
}

// A flag on the command line wins over the settings that a game loads in `setup`.
void kw_app_set_fullscreen(kw_app *app, bool fullscreen) {
    const bool flag_wins = !app->was_set_up && (app->options.fullscreen || app->options.windowed);
    if (app->window && !flag_wins) {
        kwi_platform_set_fullscreen(app, fullscreen);
    }
}

void kw_app_set_scale(kw_app *app, int32_t scale) {
    const bool flag_wins = !app->was_set_up && app->options.scale;
    if (!app->window || flag_wins || kwi_platform_is_page()) {
        return;
    }
    const int32_t chosen = choose_scale(app, scale);
    const int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY(SDL_GetWindowDisplayIndex(app->window));
    SDL_SetWindowSize(app->window, app->desc.width * chosen, app->desc.height * chosen);
    SDL_SetWindowPosition(app->window, centre, centre);
}
