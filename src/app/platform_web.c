// The app's side of the page that `kowaza ship` puts round it.
#include "app/platform.h"

#include "app/app.h"

// Play is always recorded there, so that the player can download it.
#define LATEST_REPLAY "/tmp/latest.kwr"

// ship/page/bridge.js gives these. The app asks and the page never calls, since no code may run
// here while the app is suspended in the middle of a frame.
double kwi_page_frame_time(void); // seconds, of the display's latest frame
void kwi_page_wait_for_frame(void);
void kwi_page_start(const char *title, int32_t width, int32_t height, const char *replay_path);
void kwi_page_add_action(uint32_t button, const char *name, bool is_named_by_game);
uint32_t kwi_page_take_touches(void); // buttons that are touched, or were since the last call
bool kwi_page_take_new_context(void);
bool kwi_page_wants_quit(void);
bool kwi_page_take_replay_request(void);
void kwi_page_download_replay(const uint8_t *bytes, size_t size); // NULL for the one at its path
void kwi_page_set_fullscreen(bool fullscreen);
bool kwi_page_is_fullscreen(void);

bool kwi_platform_is_page(void) {
    return true;
}

static bool is_named_by_game(const kw_app_desc *game, uint32_t button) {
    for (size_t i = 0; i < game->action_count; i++) {
        if (game->actions[i].button == button) {
            return true;
        }
    }
    return false;
}

void kwi_platform_start(kw_app *app) {
    if (app->options.headless) {
        return;
    }
    // Or else SDL would suspend the app too, whenever it shows a picture.
    SDL_SetHint("SDL_EMSCRIPTEN_ASYNCIFY", "0");
    // Whole factors would leave most of a phone's screen, or of a frame, empty.
    app->desc.fit = true;
    if (app->desc.define && !app->options.record && !app->options.replay) {
        app->options.record = LATEST_REPLAY;
    }
    kwi_page_start(app->desc.title, app->desc.width, app->desc.height, app->options.record);
    for (int action = 0; action < KWI_ACTION_COUNT; action++) {
        const uint32_t button = UINT32_C(1) << action;
        if (kw_controls_binding(&app->controls, 0, button, 0)) {
            kwi_page_add_action(button, kw_controls_action_name(&app->controls, button),
                                is_named_by_game(&app->desc, button));
        }
    }
}

static double frame_time(void *context) {
    (void)context;
    return kwi_page_frame_time();
}

static void wait_for_frame(void *context) {
    (void)context;
    kwi_page_wait_for_frame();
}

kwi_wall_clock kwi_platform_clock(kw_app *app) {
    app->frame_clock = (kwi_frame_clock){.frame_time = frame_time, .wait = wait_for_frame};
    return kwi_frame_clock_start(&app->frame_clock);
}

// The file of a recording that is under way has no proper end, so that one is written afresh.
static void download_replay(kw_app *app) {
    const kw_replay *replay = app->play.flag_recorder.replay;
    kw_buffer bytes = {.allocator = app->allocator};
    const bool is_written = replay && kw_replay_write(replay, app->world, &bytes);
    kwi_page_download_replay(is_written ? bytes.data : NULL, bytes.size);
    kw_buffer_free(&bytes);
}

void kwi_platform_poll(kw_app *app) {
    kwi_controls_touch(&app->controls, kwi_page_take_touches());
    if (kwi_page_take_replay_request()) {
        download_replay(app);
    }
    if (kwi_page_take_new_context()) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
    }
    if (kwi_page_wants_quit()) {
        kw_app_quit(app, 0);
    }
}

void kwi_platform_set_fullscreen(kw_app *app, bool fullscreen) {
    (void)app;
    kwi_page_set_fullscreen(fullscreen);
}

bool kwi_platform_is_fullscreen(const kw_app *app) {
    (void)app;
    return kwi_page_is_fullscreen();
}
