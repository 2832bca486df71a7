#include "world/core/profile.h"

void kw_world_set_profile(kw_world *world, kw_profile *profile) {
    world->timing = (kwi_timing){.profile = profile};
}

const char *kw_phase_name(kw_phase phase) {
    static const char *const names[KW_PHASE_COUNT] = {"update",   "push", "move",  "bullets",
                                                      "contacts", "late", "remove"};
    KW_ASSERT((unsigned)phase < KW_PHASE_COUNT, "kw_phase_name: no such phase");
    return names[phase];
}

void kwi_profile_begin_step(kw_world *world) {
    kw_profile *profile = world->timing.profile;
    if (profile) {
        // A step begins by removing what the game killed since the last one.
        world->timing = (kwi_timing){profile, true, KW_PHASE_REMOVE, KWI_NO_KIND, kw_time_now()};
    }
}

void kwi_profile_switch(kw_world *world, kw_phase phase, int32_t kind) {
    kwi_timing *timing = &world->timing;
    const double now = kw_time_now();
    timing->profile->phase_seconds[timing->phase] += now - timing->since;
    if (timing->kind != KWI_NO_KIND) {
        timing->profile->kind_seconds[timing->kind] += now - timing->since;
    }
    timing->phase = phase;
    timing->kind = kind;
    timing->since = now;
}

void kwi_profile_end_step(kw_world *world) {
    if (world->timing.is_running) {
        kwi_profile_switch(world, KW_PHASE_REMOVE, KWI_NO_KIND);
        world->timing.profile->steps++;
        world->timing.is_running = false;
    }
}
