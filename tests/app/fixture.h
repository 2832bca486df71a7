// Running an app inside a test.
#ifndef KOWAZA_TESTS_APP_FIXTURE_H
#define KOWAZA_TESTS_APP_FIXTURE_H

#include "scene.h"
#include "support/support.h"

// `flags` are separated by single spaces. One app at a time. NULL as kw_app_create gives it.
kw_app *try_app(const kw_app_desc *desc, const char *flags, int *status);
kw_app *open_app(const kw_app_desc *desc, const char *flags);

void run_frames(kw_app *app, int frames);
uint64_t app_hash(kw_app *app);
uint32_t app_frame(kw_app *app);
const scene_globals *app_globals(kw_app *app);

// The pixel at (x, y) of a PNG in the working folder, as 0xRRGGBB.
uint32_t pixel_of(const char *png, int x, int y);

#endif
