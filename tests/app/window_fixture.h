// A windowed app on SDL's dummy display and a pretend clock.
#ifndef KOWAZA_TESTS_APP_WINDOW_FIXTURE_H
#define KOWAZA_TESTS_APP_WINDOW_FIXTURE_H

#include "devices.h"

#include "app/app.h"
#include "fixture.h"

static fake_time pretend;
static scene game;

static inline kw_app *open_window(const kw_app_desc *desc, const char *flags) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    test_set_environment("SDL_VIDEODRIVER", "dummy");
    // SDL would try Direct3D on Windows, though a dummy window gives it nothing to draw on.
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "software", SDL_HINT_OVERRIDE);
    game = (scene){0};
    pretend = (fake_time){.now = 0};
    kw_app *app = open_app(desc, flags);
    app->pacer.clock = fake_clock(&pretend);
    return app;
}

static inline void send_key(SDL_Scancode key, bool down) {
    SDL_Event event = key_event(key, down);
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static inline void send_tap(SDL_Scancode key) {
    send_key(key, true);
    send_key(key, false);
}

static inline void tap_fire(void) {
    send_tap(SDL_SCANCODE_Z);
}

#endif
