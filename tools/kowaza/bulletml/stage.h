// The little game that `kowaza bulletml play` shows: an emitter, its bullets, and a ship to steer.
#ifndef KOWAZA_TOOL_BULLETML_STAGE_H
#define KOWAZA_TOOL_BULLETML_STAGE_H

#include "commands.h"

#include <kowaza/script.h>

KW_STATE(stage_globals, {
    int32_t hits; // on the ship, since the pattern last started
    int32_t quiet_frames;
    kw_id emitter;
});

// A started world that runs the file. `rank` must outlive it. NULL on failure.
kw_world *stage_create(const char *path, double *rank, kw_vec2 ship_pos, kw_error *error);

kw_vec2 stage_ship_pos(const kw_world *world);
int32_t stage_bullet_count(const kw_world *world);

// False, with the cause, once a script has been stopped or a bullet has found no room.
bool stage_check(const kw_world *world, kw_error *error);

#endif
