#include "devices.h"

SDL_Event key_event(SDL_Scancode key, bool down) {
    return (SDL_Event){
        .key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = {.scancode = key}}};
}

void press_key(kw_controls *controls, SDL_Scancode key, bool down) {
    const SDL_Event event = key_event(key, down);
    kwi_controls_handle(controls, &event);
}

void tap_key(kw_controls *controls, SDL_Scancode key) {
    press_key(controls, key, true);
    press_key(controls, key, false);
}

uint32_t next_buttons(kw_controls *controls, int32_t player) {
    kwi_controls_latch(controls);
    return kw_controls_input(controls, player).buttons;
}

void init_controls(kw_controls *controls, const kwi_controls_desc *desc) {
    kw_error error;
    assert_ok(kwi_controls_init(controls, desc, &error), &error);
}

static double fake_now(void *context) {
    return ((const fake_time *)context)->now;
}

static void fake_sleep(void *context, double seconds) {
    fake_time *time = context;
    time->now += seconds + time->oversleep;
    if (time->while_asleep) {
        time->while_asleep();
        time->while_asleep = NULL;
    }
}

kwi_wall_clock fake_clock(fake_time *time) {
    return (kwi_wall_clock){.now = fake_now, .sleep = fake_sleep, .context = time};
}
