// Charging a step's time to its phases and kinds. Time goes to the last phase and kind that were
// named, so nothing has to mark where its work ends.
#ifndef KOWAZA_WORLD_CORE_PROFILE_H
#define KOWAZA_WORLD_CORE_PROFILE_H

#include "world/core/state.h"

enum { KWI_NO_KIND = -1 };

void kwi_profile_begin_step(kw_world *world);
void kwi_profile_end_step(kw_world *world);
void kwi_profile_switch(kw_world *world, kw_phase phase, int32_t kind);

static inline void kwi_profile_phase(kw_world *world, kw_phase phase) {
    if (world->timing.is_running) {
        kwi_profile_switch(world, phase, KWI_NO_KIND);
    }
}

static inline void kwi_profile_kind(kw_world *world, int32_t kind) {
    if (world->timing.is_running && kind != world->timing.kind) {
        kwi_profile_switch(world, world->timing.phase, kind);
    }
}

#endif
