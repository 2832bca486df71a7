#include "app/frame_clock.h"

#include <math.h>

static double now(void *context) {
    const kwi_frame_clock *clock = context;
    return clock->now;
}

// Wakes on the frame that is nearest to the moment, even if that comes a little before it. On a
// 60 Hz display every frame is that near to a step, and the least jitter would otherwise give one
// frame no step and the next one two.
static void sleep_for(void *context, double seconds) {
    kwi_frame_clock *clock = context;
    const double moment = clock->now + seconds;
    double time = clock->frame_time(clock->context);
    double slack = 0;
    do {
        const double before = time;
        clock->wait(clock->context);
        time = clock->frame_time(clock->context);
        slack = fmin(time - before, 1.0 / KWI_STEP_RATE) / 2;
    } while (time + slack < moment);
    clock->now = fmax(time, moment);
}

kwi_wall_clock kwi_frame_clock_start(kwi_frame_clock *clock) {
    clock->wait(clock->context);
    clock->now = clock->frame_time(clock->context);
    return (kwi_wall_clock){.now = now, .sleep = sleep_for, .context = clock};
}
