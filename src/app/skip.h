// --skip-to and --take-over: getting to a late frame without playing up to it.
//
// A skipped frame is an ordinary one that is not paced, drawn or heard, so the game's own loop and
// its `update` see every frame. Inputs that are taken over count as live play, so they go into
// recordings and can be rewound.
#ifndef KOWAZA_APP_SKIP_H
#define KOWAZA_APP_SKIP_H

#include <kowaza/app.h>
#include <kowaza/replay.h>

// Starts the world as the replay at `path` did, and queues its inputs. On failure nothing changes.
bool kwi_take_over_begin(kw_app *app, const char *path, kw_error *error);
void kwi_take_over_end(kw_app *app);

// The inputs for the coming step. NULL once the player has the controls.
const kw_input *kwi_take_over_inputs(const kw_app *app);

// Call it after each step, so that a rewind from the end on does not bring the inputs back.
void kwi_take_over_end_if_done(kw_app *app);

// Call it before each frame. It tells whether that frame is skipped.
bool kwi_skip_continues(kw_app *app);

#endif
