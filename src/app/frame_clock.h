// A clock for the pacer where a program may only wait for the display's next frame, as in a
// browser.
//
// It stands still between waits. So the pacer makes all the steps that a frame is due, draws once,
// and waits again, however slow the machine is: the browser always gets its turn.
#ifndef KOWAZA_APP_FRAME_CLOCK_H
#define KOWAZA_APP_FRAME_CLOCK_H

#include "app/pacer.h"

typedef struct kwi_frame_clock {
    double (*frame_time)(void *context); // seconds, of the display's latest frame
    void (*wait)(void *context);         // for the next one
    void *context;
    double now;
} kwi_frame_clock;

// `clock` must outlive the result.
kwi_wall_clock kwi_frame_clock_start(kwi_frame_clock *clock);

#endif
