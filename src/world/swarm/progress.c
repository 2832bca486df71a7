// How far each volley has come on its timeline, and when it next has something to do.
#include "world/swarm/swarm.h"

// Until now no volley had a timeline, so nothing was kept.
static void start_keeping_progress(kwi_swarm *swarm) {
    swarm->progress.in_use = true;
    swarm->progress.next_alarm = swarm->progress.ticks;
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        kwi_progress_clear(swarm, i);
    }
}

static void mark_edge_rows(kwi_swarm *swarm, uint32_t index) {
    kwi_progress *progress = &swarm->progress;
    const kwi_volley *volley = &swarm->volleys[index];
    const uint32_t end = kwi_volley_end(volley);
    kwi_bitset_fill(progress->edge_rows, volley->begin, end, true);
    progress->edge_rows_end = end > progress->edge_rows_end ? end : progress->edge_rows_end;
}

static bool waits_for_edge(const kwi_track *track, uint32_t next_time) {
    return track && track->edge && next_time > track->edge_start;
}

void kwi_progress_set(const kw_world *world, kwi_swarm *swarm, uint32_t first, uint32_t end,
                      kwi_moment next) {
    kwi_progress *progress = &swarm->progress;
    const kwi_track *track = kwi_track_find(world, next.track);
    const uint32_t event = track ? kwi_track_next_event(track, next.time) : KWI_NEVER;
    const bool has_ended = !track || (event == KWI_NEVER && !track->edge);
    if (!progress->in_use) {
        if (has_ended) {
            return;
        }
        start_keeping_progress(swarm);
    }
    const uint32_t next_tick = progress->ticks + 1;
    const uint32_t wait = event == KWI_NEVER ? KWI_NEVER : event - next.time;
    const kwi_track_start start = {has_ended ? 0 : next.track, next_tick - next.time};
    for (uint32_t i = first; i < end; i++) {
        progress->starts[i] = start;
        progress->alarms[i] = next_tick + wait;
        if (waits_for_edge(track, next.time)) {
            mark_edge_rows(swarm, i);
        }
    }
    if (wait < progress->next_alarm - next_tick) {
        progress->next_alarm = next_tick + wait;
    }
}

void kwi_progress_find_edge_rows(const kw_world *world, kwi_swarm *swarm) {
    kwi_progress *progress = &swarm->progress;
    if (progress->edge_packings == swarm->packings) {
        return;
    }
    kwi_bitset_fill(progress->edge_rows, 0, progress->edge_rows_end, false);
    progress->edge_rows_end = 0;
    progress->edge_packings = swarm->packings;
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const kwi_moment next = kwi_progress_next(swarm, i);
        if (waits_for_edge(kwi_track_find(world, next.track), next.time)) {
            mark_edge_rows(swarm, i);
        }
    }
}

void kwi_progress_drop_empty(kwi_swarm *swarm, const uint32_t *ranks) {
    kwi_progress *progress = &swarm->progress;
    uint32_t kept = 0;
    for (uint32_t i = 0; progress->in_use && i < swarm->volley_count; i++) {
        progress->starts[kept] = progress->starts[i];
        progress->alarms[kept] = progress->alarms[i];
        kept += ranks[i] != ranks[i + 1];
    }
}
