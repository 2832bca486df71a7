// What an app does differently in a web page. platform_web.c or platform_desktop.c gives it.
#ifndef KOWAZA_APP_PLATFORM_H
#define KOWAZA_APP_PLATFORM_H

#include "app/pacer.h"

#include <kowaza/app.h>

// A page's size is the browser's to choose, and its Escape key leaves fullscreen.
bool kwi_platform_is_page(void);

// Call before the window opens, once the controls are set up.
void kwi_platform_start(kw_app *app);

kwi_wall_clock kwi_platform_clock(kw_app *app);

// Call on every frame, before the controls are latched.
void kwi_platform_poll(kw_app *app);

void kwi_platform_set_fullscreen(kw_app *app, bool fullscreen);
bool kwi_platform_is_fullscreen(const kw_app *app);

#endif
