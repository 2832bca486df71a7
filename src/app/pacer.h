// Decides when to step and when to draw. Steps come at a fixed rate whatever the display's is, and
// a slow machine loses pictures, not steps. It sees time only through a clock, which tests fake.
#ifndef KOWAZA_APP_PACER_H
#define KOWAZA_APP_PACER_H

#include <kowaza/api.h>

enum {
    KWI_STEP_RATE = 60,
    KWI_MAX_LATE_STEPS = 5, // further behind than this is a stall, and that time is given up
};

typedef struct kwi_wall_clock {
    double (*now)(void *context); // seconds
    void (*sleep)(void *context, double seconds);
    void *context;
} kwi_wall_clock;

typedef struct kwi_pacer {
    kwi_wall_clock clock;
    double next_step;
    double draw_period; // seconds between pictures when interpolating; 0 for one after each step
    double next_draw;
    int32_t skipped_in_a_row;
    uint64_t skipped; // pictures, in all
} kwi_pacer;

kwi_wall_clock kwi_wall_clock_real(void);

void kwi_pacer_start(kwi_pacer *pacer, kwi_wall_clock clock);

// Sleeps until something is due. True for a step; false for a picture between two steps.
bool kwi_pacer_wait(kwi_pacer *pacer);

// Whether to draw after the step that has just been made. Ask once for each step.
bool kwi_pacer_should_draw(kwi_pacer *pacer);

// How far the time is from the last step to the next, from 0 to 1.
float kwi_pacer_progress(const kwi_pacer *pacer);

#endif
