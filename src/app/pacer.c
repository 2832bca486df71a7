#include "app/pacer.h"

#include <kowaza/maths.h>
#include <kowaza/system.h>

#define STEP_PERIOD (1.0 / KWI_STEP_RATE)

static double real_now(void *context) {
    (void)context;
    return kw_time_now();
}

static void real_sleep(void *context, double seconds) {
    (void)context;
    kw_time_sleep(seconds);
}

kwi_wall_clock kwi_wall_clock_real(void) {
    return (kwi_wall_clock){.now = real_now, .sleep = real_sleep};
}

static double now(const kwi_pacer *pacer) {
    return pacer->clock.now(pacer->clock.context);
}

static void sleep_until(const kwi_pacer *pacer, double moment) {
    const double left = moment - now(pacer);
    if (left > 0) {
        pacer->clock.sleep(pacer->clock.context, left);
    }
}

void kwi_pacer_start(kwi_pacer *pacer, kwi_wall_clock clock) {
    *pacer = (kwi_pacer){.clock = clock};
    pacer->next_step = now(pacer);
    pacer->next_draw = pacer->next_step;
}

// Vertical sync normally spaces the pictures. This keeps them to the display's rate without it.
static void count_picture(kwi_pacer *pacer) {
    const double planned = pacer->next_draw + pacer->draw_period;
    const double time = now(pacer);
    pacer->next_draw = planned > time ? planned : time;
}

bool kwi_pacer_wait(kwi_pacer *pacer) {
    const bool has_time = now(pacer) < pacer->next_step;
    if (pacer->draw_period > 0 && has_time && pacer->next_draw < pacer->next_step) {
        sleep_until(pacer, pacer->next_draw);
        count_picture(pacer);
        return false;
    }
    sleep_until(pacer, pacer->next_step);
    const double time = now(pacer);
    if (time - pacer->next_step > KWI_MAX_LATE_STEPS * STEP_PERIOD) {
        pacer->next_step = time;
    }
    // Counted from the plan and not from now, so that oversleeping does not slow the game.
    pacer->next_step += STEP_PERIOD;
    return true;
}

bool kwi_pacer_should_draw(kwi_pacer *pacer) {
    const double time = now(pacer);
    if (time >= pacer->next_step && pacer->skipped_in_a_row < KWI_MAX_LATE_STEPS) {
        pacer->skipped_in_a_row++;
        pacer->skipped++;
        return false;
    }
    const bool next_picture_is_soon =
        time < pacer->next_draw && pacer->next_draw < pacer->next_step;
    pacer->skipped_in_a_row = 0;
    if (pacer->draw_period > 0 && next_picture_is_soon) {
        return false;
    }
    count_picture(pacer);
    return true;
}

float kwi_pacer_progress(const kwi_pacer *pacer) {
    return kw_clamp((float)(1 - (pacer->next_step - now(pacer)) / STEP_PERIOD), 0, 1);
}
