#include "world/core/state.h"

static void check_clock(int32_t clock) {
    KW_ASSERT(clock >= 0 && clock < KW_MAX_CLOCKS, "no such clock");
}

void kw_clock_pause(kw_world *world, int32_t clock, int32_t frames) {
    check_clock(clock);
    int32_t *pause = &world->core.clocks[clock].pause;
    if (*pause >= 0 && (frames == KW_FOREVER || frames > *pause)) {
        *pause = frames;
    }
}

void kw_clock_resume(kw_world *world, int32_t clock) {
    check_clock(clock);
    world->core.clocks[clock].pause = 0;
}

bool kw_clock_is_paused(const kw_world *world, int32_t clock) {
    check_clock(clock);
    return world->core.clocks[clock].pause != 0;
}

uint32_t kw_clock_time(const kw_world *world, int32_t clock) {
    check_clock(clock);
    return world->core.clocks[clock].time;
}

// Fixed for the whole step, so that a pause never parts a task's update from its contacts.
void kwi_clocks_begin_step(kw_world *world) {
    world->core.paused_clocks = 0;
    for (uint32_t i = 0; i < KW_MAX_CLOCKS; i++) {
        kwi_clock *clock = &world->core.clocks[i];
        if (clock->pause != 0) {
            world->core.paused_clocks |= 1U << i;
        }
        if (clock->pause > 0) {
            clock->pause--;
        }
    }
}

void kwi_clocks_end_step(kw_world *world) {
    for (uint32_t i = 0; i < KW_MAX_CLOCKS; i++) {
        if ((world->core.paused_clocks & (1U << i)) == 0) {
            world->core.clocks[i].time++;
        }
    }
}
