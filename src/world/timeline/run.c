// Finding the volleys whose timelines have something to do in this step.
//
// Each volley has an alarm, so one that is waiting costs next to nothing. Neighbours that are at
// the same moment of the same track, as the volleys of one frame's emits usually are, have their
// course changed by one call of a kernel.
#include "world/timeline/timeline.h"

// Volleys that lie side by side, and are all at one moment.
typedef struct cohort {
    uint32_t first, end;
    kwi_track_start start;
} cohort;

static kwi_rows rows_of(const kwi_swarm *swarm, uint32_t first, uint32_t end) {
    return (kwi_rows){swarm->volleys[first].begin, swarm->volleys[end].begin};
}

static bool acts_at(const kwi_track *track, uint32_t time) {
    for (uint32_t i = 0; i < track->step_count; i++) {
        if (kwi_step_acts(track->steps[i].step) && kwi_step_elapsed(&track->steps[i], time) == 0) {
            return true;
        }
    }
    return false;
}

static void change_course(kwi_timeline_run *run, const kwi_track *track, uint32_t time,
                          kwi_rows rows) {
    for (uint32_t i = 0; i < track->step_count; i++) {
        const uint32_t elapsed = kwi_step_elapsed(&track->steps[i], time);
        if (elapsed != KWI_NEVER) {
            kwi_step_change_course(run, track->steps[i].step, elapsed, rows);
        }
    }
}

static void advance(kwi_timeline_run *run, const cohort *due) {
    kwi_swarm *swarm = run->swarm;
    const kwi_track *track = kwi_track_find(run->world, due->start.track);
    if (!track || due->first == due->end) {
        return;
    }
    const kwi_moment now = {due->start.track, swarm->progress.ticks - due->start.tick};
    if (acts_at(track, now.time)) {
        // Where a cohort ends depends on empty volleys, which a restore drops. So what can make new
        // volleys is done for one volley at a time.
        for (uint32_t i = due->first; i < due->end; i++) {
            kwi_rows_take_moment(run, &swarm->volleys[i], rows_of(swarm, i, i + 1), now, false);
        }
    } else {
        change_course(run, track, now.time, rows_of(swarm, due->first, due->end));
    }
    kwi_progress_set(run->world, swarm, due->first, due->end,
                     (kwi_moment){now.track, now.time + 1});
}

static void take_timed_steps(kwi_timeline_run *run) {
    kwi_swarm *swarm = run->swarm;
    kwi_progress *progress = &swarm->progress;
    const uint32_t count = swarm->volley_count;
    progress->next_alarm =
        kwi_volleys_find_due(run->world, swarm, progress->alarms, progress->ticks);
    cohort due = {0};
    for (uint32_t word = 0; word < kwi_bitset_words(count); word++) {
        for (uint64_t rest = swarm->due[word]; rest != 0; rest &= rest - 1) {
            const uint32_t index = word * KWI_WORD_BITS + kwi_lowest_bit(rest);
            const kwi_track_start start = progress->starts[index];
            if (index != due.end || start.track != due.start.track ||
                start.tick != due.start.tick) {
                advance(run, &due);
                due = (cohort){.first = index, .start = start};
            }
            due.end = index + 1;
        }
    }
    advance(run, &due);
}

void kwi_timelines_run(kw_world *world) {
    // All swarms tick first, so a bullet that moves to another swarm finds it in the same step.
    for (int32_t i = 0; i < world->swarm_count; i++) {
        kwi_swarm *swarm = world->swarms[i];
        kwi_progress *progress = &swarm->progress;
        const bool runs = !kwi_kind_is_paused(world, &world->kinds[swarm->kind]);
        progress->ticks += runs;
        progress->is_due = runs && progress->in_use && progress->next_alarm == progress->ticks;
        progress->old_rows = runs && progress->in_use ? swarm->rows : 0;
    }
    kwi_timeline_run run = {.world = world};
    for (int32_t i = 0; i < world->swarm_count; i++) {
        run.swarm = world->swarms[i];
        if (run.swarm->progress.is_due) {
            take_timed_steps(&run);
        }
        if (run.swarm->progress.old_rows > 0) {
            kwi_timelines_meet_edges(&run, run.swarm->progress.old_rows);
        }
    }
}
