// Cutting a timeline into tracks, and finding what a track does when.
#include "world/kind/timeline.h"

typedef struct track_cutter {
    kwi_track *tracks;
    kwi_timed_step *next_step;
    kwi_track_id first;
    uint32_t last; // the place of the track that is being filled
    uint32_t time; // at which the latest step begins for the last time
} track_cutter;

static uint32_t repeats_of(const kw_timeline_step *step) {
    if (step->times == KW_FOREVER) {
        return KWI_NEVER;
    }
    return step->times > 1 ? (uint32_t)step->times - 1 : 0;
}

static void add_to_track(track_cutter *cutter, kwi_timed_step timed) {
    *cutter->next_step++ = timed;
    cutter->tracks[cutter->last].step_count++;
}

static void add_timed_step(track_cutter *cutter, const kw_timeline_step *step) {
    const uint32_t repeats = repeats_of(step);
    const uint32_t period = (uint32_t)step->after;
    cutter->time += period;
    add_to_track(cutter, (kwi_timed_step){step, cutter->time, period, repeats});
    cutter->time += repeats == KWI_NEVER ? 0 : repeats * period;
}

static void end_track(track_cutter *cutter, const kw_timeline_step *edge, uint32_t next) {
    kwi_track *track = &cutter->tracks[cutter->last];
    track->edge = edge;
    track->edge_start = cutter->time + (uint32_t)edge->after;
    track->next = cutter->first + next;
}

// Each time that the step is taken starts a track. One that is taken for ever leads back to itself.
static void add_edge_step(track_cutter *cutter, const kw_timeline_step *step) {
    const bool forever = step->times == KW_FOREVER;
    for (uint32_t left = forever ? 1 : repeats_of(step) + 1; left > 0; left--) {
        end_track(cutter, step, cutter->last + 1);
        cutter->tracks[++cutter->last] = (kwi_track){.steps = cutter->next_step};
        cutter->time = 0;
        add_to_track(cutter, (kwi_timed_step){.step = step});
    }
    if (forever) {
        end_track(cutter, step, cutter->last);
    }
}

bool kwi_timeline_cut_tracks(kw_world *world, int32_t number) {
    kwi_timeline *timeline = &world->timelines[number];
    size_t most = 1;
    for (int32_t i = 0; i < timeline->step_count; i++) {
        const kw_timeline_step *step = &timeline->steps[i];
        most += step->at_edge && step->times > 1 ? (size_t)step->times : 1;
    }
    track_cutter cutter = {.tracks = kwi_definitions_new(world, most, sizeof(kwi_track)),
                           .next_step = kwi_definitions_new(world, most, sizeof(kwi_timed_step)),
                           .first = kwi_first_track(number)};
    if (!cutter.tracks || !cutter.next_step) {
        return false;
    }
    cutter.tracks[0] = (kwi_track){.steps = cutter.next_step};
    for (int32_t i = 0; i < timeline->step_count; i++) {
        if (timeline->steps[i].at_edge) {
            add_edge_step(&cutter, &timeline->steps[i]);
        } else {
            add_timed_step(&cutter, &timeline->steps[i]);
        }
    }
    timeline->tracks = cutter.tracks;
    timeline->track_count = cutter.last + 1;
    return true;
}

// How often a step has been repeated by `time`, which is not before its start.
static uint32_t repeats_by(const kwi_timed_step *timed, uint32_t time) {
    if (timed->repeats == 0) {
        return 0;
    }
    const uint32_t periods = (time - timed->start) / timed->period;
    return periods < timed->repeats ? periods : timed->repeats;
}

uint32_t kwi_step_elapsed(const kwi_timed_step *timed, uint32_t time) {
    if (time < timed->start) {
        return KWI_NEVER;
    }
    const uint32_t elapsed = time - timed->start - repeats_by(timed, time) * timed->period;
    return elapsed < kwi_step_duration(timed->step) ? elapsed : KWI_NEVER;
}

static uint32_t next_event_of_step(const kwi_timed_step *timed, uint32_t time) {
    if (time < timed->start) {
        return timed->start;
    }
    if (kwi_step_elapsed(timed, time) != KWI_NEVER) {
        return time;
    }
    const uint32_t done = repeats_by(timed, time);
    return done < timed->repeats ? timed->start + (done + 1) * timed->period : KWI_NEVER;
}

uint32_t kwi_track_next_event(const kwi_track *track, uint32_t time) {
    uint32_t soonest = track->edge && time <= track->edge_start ? track->edge_start : KWI_NEVER;
    for (uint32_t i = 0; i < track->step_count; i++) {
        const uint32_t event = next_event_of_step(&track->steps[i], time);
        soonest = event < soonest ? event : soonest;
    }
    return soonest;
}
