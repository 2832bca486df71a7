// Looping over the bullets of a selection.
#include "world/query/bullet_selection.h"

// The entries of `cursor` for bullets. A limit is stored plus 1, so that 0 means "not yet begun".
enum { SWARM_PLACE = KWI_TASK_CURSOR_SIZE, VOLLEY_PLACE, VOLLEY_LIMIT, ROW_PLACE, STAMP_LIMIT };

_Static_assert(STAMP_LIMIT * sizeof(uint32_t) + sizeof(uint64_t) <=
                   sizeof(((kw_selection *)0)->cursor),
               "the stamp takes the last two entries");

// Volleys with this stamp or a later one were emitted during the loop.
static uint64_t stamp_limit(const kw_world *world, kw_selection *selection) {
    uint32_t *stored = selection->cursor + STAMP_LIMIT;
    if (kwi_load_u64(stored) == 0) {
        kwi_store_u64(stored, world->volleys_started + 1);
    }
    return kwi_load_u64(stored);
}

// Chooses the volleys of a swarm that the loop will look at.
static void begin_swarm(const kw_world *world, kw_selection *selection, const kwi_swarm *swarm) {
    uint32_t first = 0;
    uint32_t end = 0;
    kwi_bullet found;
    if (!kwi_selection_admits(selection, swarm->kind, world->kinds[swarm->kind].desc.group)) {
        end = 0;
    } else if (selection->by != KWI_BY_VOLLEY) {
        end = swarm->volley_count;
    } else if (kwi_volley_find(world, selection->volley.first, &found)) {
        first = (uint32_t)(found.volley - swarm->volleys);
        end = first + 1;
    }
    const uint64_t limit = stamp_limit(world, selection);
    while (end > first && swarm->volleys[end - 1].stamp >= limit) {
        end--;
    }
    selection->cursor[VOLLEY_PLACE] = first;
    selection->cursor[VOLLEY_LIMIT] = end + 1;
    selection->cursor[ROW_PLACE] = 0;
}

static bool row_in_area(const kw_world *world, const kw_selection *selection,
                        const kwi_bullet *bullet, uint32_t row, kwi_box reachable) {
    const kw_vec2 pos = kwi_swarm_pos(bullet->swarm, row);
    const kw_vec2 vel = kwi_swarm_vel(bullet->swarm, row);
    return kwi_box_holds(reachable, pos) &&
           kwi_selection_overlaps(selection, kw_bullet_shape(world, &bullet->volley->volley, vel),
                                  pos);
}

// Whether `row` is alive, and belongs to the same run as the row before it.
static bool continues_run(const kwi_swarm *swarm, uint32_t row, kwi_run_end ending) {
    const uint32_t *tags = swarm->columns.tags;
    if (!kwi_bitset_has(swarm->alive, row)) {
        return false;
    }
    if (ending == KWI_RUN_SAME_FREEZE) {
        return ((tags[row] ^ tags[row - 1]) & KWI_TAG_FROZEN) == 0;
    }
    return ending == KWI_RUN_LONGEST ||
           (tags[row] & KWI_TAG_INDEX) == (tags[row - 1] & KWI_TAG_INDEX) + 1;
}

// These move `bullet` on to the start of its volley's next run, and return the run's length.
static uint32_t run_in_area(const kw_world *world, const kw_selection *selection,
                            kwi_run_end ending, kwi_bullet *bullet) {
    const kwi_swarm *swarm = bullet->swarm;
    const uint32_t end = bullet->volley->end;
    const kwi_box reachable =
        kwi_box_grow(kwi_box_of_rect(kw_shape_bounds(&selection->area, selection->area_pos)),
                     world->kinds[swarm->kind].reach);
    while (bullet->row < end && !(kwi_bitset_has(swarm->alive, bullet->row) &&
                                  row_in_area(world, selection, bullet, bullet->row, reachable))) {
        bullet->row++;
    }
    uint32_t row = bullet->row + (bullet->row < end);
    while (row < end && continues_run(swarm, row, ending) &&
           row_in_area(world, selection, bullet, row, reachable)) {
        row++;
    }
    return row - bullet->row;
}

static uint32_t run_in_volley(const kw_world *world, const kw_selection *selection,
                              kwi_run_end ending, kwi_bullet *bullet) {
    if (selection->by == KWI_BY_AREA) {
        return run_in_area(world, selection, ending, bullet);
    }
    const kwi_swarm *swarm = bullet->swarm;
    const uint32_t end = bullet->volley->end;
    bullet->row = kwi_bitset_find(swarm->alive, bullet->row, end, true);
    if (ending == KWI_RUN_LONGEST || (ending == KWI_RUN_SAME_FREEZE && !swarm->may_have_frozen)) {
        return kwi_bitset_find(swarm->alive, bullet->row, end, false) - bullet->row;
    }
    uint32_t row = bullet->row + (bullet->row < end);
    while (row < end && continues_run(swarm, row, ending)) {
        row++;
    }
    return row - bullet->row;
}

uint32_t kwi_next_run(const kw_world *world, kw_selection *selection, kwi_run_end ending,
                      kwi_bullet *first) {
    uint32_t *cursor = selection->cursor;
    for (; cursor[SWARM_PLACE] < (uint32_t)world->swarm_count; cursor[SWARM_PLACE]++) {
        kwi_swarm *swarm = world->swarms[cursor[SWARM_PLACE]];
        if (cursor[VOLLEY_LIMIT] == 0) {
            begin_swarm(world, selection, swarm);
        }
        for (; cursor[VOLLEY_PLACE] + 1 < cursor[VOLLEY_LIMIT] &&
               cursor[VOLLEY_PLACE] < swarm->volley_count;
             cursor[VOLLEY_PLACE]++) {
            kwi_volley *volley = &swarm->volleys[cursor[VOLLEY_PLACE]];
            const uint32_t row =
                cursor[ROW_PLACE] > volley->begin ? cursor[ROW_PLACE] : volley->begin;
            *first = (kwi_bullet){swarm, volley, row};
            const uint32_t length =
                row < volley->end ? run_in_volley(world, selection, ending, first) : 0;
            if (length > 0) {
                cursor[ROW_PLACE] = first->row + length;
                return length;
            }
        }
        cursor[VOLLEY_LIMIT] = 0;
    }
    return 0;
}

bool kw_next_bullets(kw_world *world, kw_selection *selection, kw_bullets *bullets) {
    kwi_bullet first;
    const uint32_t length = kwi_next_run(world, selection, KWI_RUN_CONSECUTIVE, &first);
    if (length > 0) {
        *bullets = kwi_swarm_run(&first, length);
    }
    return length > 0;
}

bool kw_next_bullets_const(const kw_world *world, kw_selection *selection,
                           kw_bullets_const *bullets) {
    kwi_bullet first;
    const uint32_t length = kwi_next_run(world, selection, KWI_RUN_SAME_FREEZE, &first);
    if (length == 0) {
        return false;
    }
    const kw_bullets run = kwi_swarm_run(&first, length);
    const bool still = kwi_swarm_is_frozen(first.swarm, first.row) ||
                       kwi_kind_is_paused(world, &world->kinds[first.swarm->kind]);
    *bullets = (kw_bullets_const){.count = run.count,
                                  .x = run.x,
                                  .y = run.y,
                                  .vx = run.vx,
                                  .vy = run.vy,
                                  .time_scale = still ? 0 : run.volley->time_scale,
                                  .volley = run.volley};
    return true;
}
