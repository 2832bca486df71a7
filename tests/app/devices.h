// A pretend keyboard and a pretend clock.
#ifndef KOWAZA_TESTS_APP_DEVICES_H
#define KOWAZA_TESTS_APP_DEVICES_H

#define SDL_MAIN_HANDLED

#include "app/input/controls.h"
#include "app/pacer.h"
#include "support/support.h"

SDL_Event key_event(SDL_Scancode key, bool down);
void press_key(kw_controls *controls, SDL_Scancode key, bool down);
void tap_key(kw_controls *controls, SDL_Scancode key);

// Starts the next frame, and gives the buttons that the player holds in it.
uint32_t next_buttons(kw_controls *controls, int32_t player);

void init_controls(kw_controls *controls, const kwi_controls_desc *desc);

typedef struct fake_time {
    double now;
    double oversleep;
    void (*while_asleep)(void); // called once
} fake_time;

kwi_wall_clock fake_clock(fake_time *time);

#endif
