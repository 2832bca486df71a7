// The overlay's bar, along the foot of the picture, for dragging through the run.
#ifndef KOWAZA_APP_SCRUB_H
#define KOWAZA_APP_SCRUB_H

#include <kowaza/app.h>

// Tells of a press of the left button. True when it was on the bar, and so is not the game's.
bool kwi_scrub_press(kw_app *app);

// The button may come up in the frame in which it went down, and that click still counts.
void kwi_scrub_release(kw_app *app);

// Puts the world at the frame under the pointer, while the bar is held. Call it before stepping.
void kwi_scrub_follow(kw_app *app);

void kwi_scrub_draw(kw_app *app);

#endif
