// Clocks, which pause the kinds that run on them.
#include "world/core/rules.h"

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

static void note_missed_buttons(kw_world *world, uint32_t clock) {
    const kwi_core *core = &world->core;
    for (int32_t player = 0; player < world->desc.players; player++) {
        kwi_missed_buttons *missed = &world->missed[player][clock];
        const uint32_t now = core->inputs[player].buttons;
        const uint32_t before = core->previous_buttons[player];
        missed->pressed |= now & ~before;
        missed->released |= before & ~now;
    }
}

static void forget_missed_buttons(kw_world *world, uint32_t clock) {
    for (int32_t player = 0; player < world->desc.players; player++) {
        world->missed[player][clock] = (kwi_missed_buttons){0};
    }
}

static bool any_is_paused(const kw_world *world) {
    int32_t pauses = 0;
    for (uint32_t i = 0; i < KW_MAX_CLOCKS; i++) {
        pauses |= world->core.clocks[i].pause;
    }
    return pauses != 0;
}

// Which clocks are paused is fixed for the whole step, so that a task which updates also gets its
// contacts.
void kwi_clocks_begin_step(kw_world *world) {
    world->core.paused_clocks = 0;
    if (!any_is_paused(world)) {
        return;
    }
    for (uint32_t i = 0; i < KW_MAX_CLOCKS; i++) {
        kwi_clock *clock = &world->core.clocks[i];
        if (clock->pause != 0) {
            world->core.paused_clocks |= 1U << i;
        }
        // A press during hit-stop is meant for the game, so it is kept. One during an endless pause
        // is meant for a menu, and must not make the hero jump when the menu closes.
        if (clock->pause == KW_FOREVER) {
            forget_missed_buttons(world, i);
        } else if (clock->pause > 0) {
            clock->pause--;
            if (kwi_clocks_keep_presses(world)) {
                note_missed_buttons(world, i);
            }
        }
    }
}

void kwi_clocks_end_step(kw_world *world) {
    if (world->core.paused_clocks == 0) { // the same as below, for all clocks at once
        for (uint32_t i = 0; i < KW_MAX_CLOCKS; i++) {
            world->core.clocks[i].time++;
        }
        memset(world->missed, 0, (size_t)world->desc.players * sizeof *world->missed);
        return;
    }
    for (uint32_t i = 0; i < KW_MAX_CLOCKS; i++) {
        if ((world->core.paused_clocks & (1U << i)) == 0) {
            world->core.clocks[i].time++;
            forget_missed_buttons(world, i);
        }
    }
}
