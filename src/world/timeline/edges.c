// Steps that are taken at the view's edge.
//
// A bullet takes such a step just before the move that would carry it out of the view. So even a
// fast one takes it before it is culled.
#include "world/timeline/timeline.h"

// The edges that a bullet is about to cross, or is past and leaving, as kw_edge bits.
static uint32_t edges_met(kwi_box view, kw_vec2 pos, kw_vec2 move) {
    const kw_vec2 next = kw_vec_add(pos, move);
    // A bullet at rest has a tiny velocity, which takes it nowhere.
    const float least = 2 * KWI_RESTING_SPEED;
    return (move.x < -least && next.x < view.left ? KW_EDGE_LEFT : 0) |
           (move.x > least && next.x > view.right ? KW_EDGE_RIGHT : 0) |
           (move.y < -least && next.y < view.top ? KW_EDGE_TOP : 0) |
           (move.y > least && next.y > view.bottom ? KW_EDGE_BOTTOM : 0);
}

// Bounces or wraps along one axis, on which the view runs from `low` to `high`. A bullet that
// `rises` is leaving by `high`.
static void turn_back(const kw_timeline_step *step, float low, float high, bool rises, float *pos,
                      float *vel) {
    if (step->wrap) {
        *pos += rises ? low - high : high - low;
        return;
    }
    // From its mirror image, the coming move ends where a real bounce would.
    if (*pos >= low && *pos <= high) {
        *pos = 2 * (rises ? high : low) - *pos;
    }
    *vel = -*vel;
}

static void bounce_or_wrap(const kwi_swarm *swarm, uint32_t row, const kw_timeline_step *step,
                           kwi_box view, uint32_t edges) {
    const kwi_swarm_columns bullet = kwi_columns_from(&swarm->columns, row);
    if (edges & (KW_EDGE_LEFT | KW_EDGE_RIGHT)) {
        turn_back(step, view.left, view.right, edges & KW_EDGE_RIGHT, bullet.x, bullet.vx);
    }
    if (edges & (KW_EDGE_TOP | KW_EDGE_BOTTOM)) {
        turn_back(step, view.top, view.bottom, edges & KW_EDGE_BOTTOM, bullet.y, bullet.vy);
    }
}

// Whether a bullet can take the step and stay in its volley, and so keep its id: it is as it was
// before, as far as its timeline and its volley can tell.
static bool leaves_volley_alone(const kwi_track *track) {
    const kw_timeline_step *step = track->edge;
    return step->times == KW_FOREVER && step->after == 0 && step->over <= 1 && !step->steering &&
           step->follow == 0;
}

static void meet_edge(kwi_timeline_run *run, uint32_t row, kwi_box view) {
    kwi_swarm *swarm = run->swarm;
    kwi_volley *volley = kwi_swarm_volley_of_row(swarm, row);
    const kwi_track_id id = swarm->progress.starts[kwi_volley_index(swarm, volley)].track;
    const kwi_track *track = kwi_track_find(run->world, id);
    const kw_timeline_step *step = track->edge;
    const float time_scale =
        kwi_swarm_is_frozen(swarm, row) ? 0 : kwi_volley_values(swarm, volley)->time_scale;
    const kw_vec2 move = kw_vec_scale(kwi_swarm_vel(swarm, row), time_scale);
    const uint32_t edges = edges_met(view, kwi_swarm_pos(swarm, row), move) & ~step->open_edges;
    if (edges == 0) {
        return;
    }
    if (step->bounce || step->wrap) {
        bounce_or_wrap(swarm, row, step, view, edges);
    }
    kwi_rows_take_moment(run, volley, (kwi_rows){row, row + 1}, (kwi_moment){track->next, 0},
                         !leaves_volley_alone(track));
}

static bool outruns_its_velocity(const kw_volley *volley) {
    return volley->time_scale > 1 || volley->time_scale < 0;
}

// The kernel looks one velocity ahead. That finds every bullet that is leaving, unless a
// `time_scale` takes some farther than that, or backwards.
static bool kernel_finds_all_leaving(const kwi_swarm *swarm) {
    for (uint32_t i = 0; i < swarm->open.count; i++) {
        if (outruns_its_velocity(&swarm->views[swarm->open.volleys[i]])) {
            return false;
        }
    }
    const kwi_styles *styles = &swarm->styles;
    if (kwi_styles_keep_usual_time(&styles->summary)) {
        return true;
    }
    for (uint32_t i = 0; i < styles->count; i++) {
        if (styles->all[i].users > 0 && outruns_its_velocity(&styles->all[i].shared)) {
            return false;
        }
    }
    return true;
}

void kwi_timelines_meet_edges(kwi_timeline_run *run, uint32_t rows) {
    const kw_world *world = run->world;
    kwi_swarm *swarm = run->swarm;
    const kwi_progress *progress = &swarm->progress;
    kwi_progress_find_edge_rows(world, swarm);
    const kwi_box view = kwi_view_box(world, &world->kinds[swarm->kind]);
    const uint32_t end = rows < progress->edge_rows_end ? rows : progress->edge_rows_end;
    const bool uses_kernel = end > 0 && kernel_finds_all_leaving(swarm);
    for (uint32_t first = 0; first < end; first += KWI_WORD_BITS) {
        const uint32_t word = first / KWI_WORD_BITS;
        uint64_t rest =
            progress->edge_rows[word] & swarm->alive[word] & kwi_bitset_span(first, end);
        if (rest != 0 && uses_kernel) {
            rest &= world->kernels->rows_leaving(&swarm->columns, word, view);
        }
        for (; rest != 0; rest &= rest - 1) {
            meet_edge(run, first + kwi_lowest_bit(rest), view);
        }
    }
}
