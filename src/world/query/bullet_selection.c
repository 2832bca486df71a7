// Looping over the bullets of a selection.
#include "world/query/bullet_selection.h"

// The entries of `cursor` for bullets. A limit is stored plus 1, so that 0 means "not yet begun".
enum { SWARM_PLACE = KWI_TASK_CURSOR_SIZE, VOLLEY_PLACE, ROW_PLACE, ROW_LIMIT, STAMP_LIMIT };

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

bool kwi_bullet_loop_has_begun(const kw_selection *selection) {
    return kwi_load_u64(selection->cursor + STAMP_LIMIT) != 0;
}

// Chooses the rows of a swarm that the loop will look at.
static void begin_swarm(const kw_world *world, kw_selection *selection, const kwi_swarm *swarm) {
    uint32_t first = 0;
    uint32_t end = 0;
    kwi_bullet found;
    if (!kwi_selection_admits(selection, swarm->kind, world->kinds[swarm->kind].desc.group)) {
        end = 0;
    } else if (selection->by != KWI_BY_VOLLEY) {
        end = swarm->volley_count;
    } else if (kwi_volley_find(world, selection->volley.first, &found)) {
        first = kwi_volley_index(swarm, found.volley);
        end = first + 1;
    }
    const uint64_t limit = stamp_limit(world, selection);
    while (end > first && end > swarm->settled_volleys &&
           swarm->stamps[end - 1 - swarm->settled_volleys] >= limit) {
        end--;
    }
    selection->cursor[VOLLEY_PLACE] = first;
    selection->cursor[ROW_PLACE] = swarm->volleys[first].begin;
    selection->cursor[ROW_LIMIT] = swarm->volleys[end].begin + 1;
}

// Moves the cursor on to the volley of `row`, which is usually the same one or the next.
static kwi_volley *volley_at(kw_selection *selection, const kwi_swarm *swarm, uint32_t row) {
    const uint32_t place = selection->cursor[VOLLEY_PLACE];
    kwi_volley *volley = &swarm->volleys[place < swarm->volley_count ? place : 0];
    volley += kwi_volley_end(volley) <= row;
    if (row < volley->begin || kwi_volley_end(volley) <= row) {
        volley = kwi_swarm_volley_of_row(swarm, row);
    }
    selection->cursor[VOLLEY_PLACE] = kwi_volley_index(swarm, volley);
    return volley;
}

static bool is_in_area(const kw_world *world, kw_selection *selection, kwi_swarm *swarm,
                       uint32_t row) {
    const kwi_bullet bullet = {swarm, volley_at(selection, swarm, row), row};
    return kwi_selection_overlaps(selection, kwi_bullet_shape(world, &bullet),
                                  kwi_swarm_pos(swarm, row));
}

// No bullet whose position is outside this box overlaps the selection's area.
static kwi_box reach_of_area(const kw_world *world, const kw_selection *selection,
                             const kwi_swarm *swarm) {
    return kwi_box_grow(kwi_box_of_rect(kw_shape_bounds(&selection->area, selection->area_pos)),
                        world->kinds[swarm->kind].reach);
}

// The first living row in [begin, end) that is in the selection's area, or `end`.
static uint32_t find_in_area(const kw_world *world, kw_selection *selection, kwi_swarm *swarm,
                             uint32_t begin, uint32_t end) {
    const kwi_box reach = reach_of_area(world, selection, swarm);
    for (uint32_t from = begin; from < end; from = kwi_bitset_next_word(from)) {
        const uint32_t word = from / KWI_WORD_BITS;
        uint64_t near = swarm->alive[word] & kwi_bitset_span(from, end) &
                        world->kernels->rows_inside(&swarm->columns, word, reach);
        for (; near != 0; near &= near - 1) {
            const uint32_t row = word * KWI_WORD_BITS + kwi_lowest_bit(near);
            if (is_in_area(world, selection, swarm, row)) {
                return row;
            }
        }
    }
    return end;
}

// Whether `row` is alive, and belongs to the same run as the row before it.
static bool continues_run(const kwi_swarm *swarm, uint32_t row, kwi_run_end ending) {
    const uint32_t *tags = swarm->columns.tags;
    if (!kwi_bitset_has(swarm->alive, row)) {
        return false;
    }
    if (ending == KWI_RUN_SAME_FLAGS) {
        return ((tags[row] ^ tags[row - 1]) & (KWI_TAG_FROZEN | swarm->reversed_bit)) == 0;
    }
    return ending == KWI_RUN_LONGEST ||
           (tags[row] & KWI_TAG_INDEX) == (tags[row - 1] & KWI_TAG_INDEX) + 1;
}

// Where the run that starts at `first` ends, at `limit` at the latest.
static uint32_t find_run_end(const kw_world *world, kw_selection *selection, kwi_run_end ending,
                             const kwi_bullet *first, uint32_t limit) {
    kwi_swarm *swarm = first->swarm;
    const uint32_t end = ending == KWI_RUN_LONGEST ? limit : kwi_volley_end(first->volley);
    uint32_t row = first->row + 1;
    if (selection->by == KWI_BY_AREA) {
        const kwi_box reach = reach_of_area(world, selection, swarm);
        while (row < end && continues_run(swarm, row, ending) &&
               kwi_box_holds(reach, kwi_swarm_pos(swarm, row)) &&
               is_in_area(world, selection, swarm, row)) {
            row++;
        }
        return row;
    }
    const bool may_have_flags = swarm->may_have_frozen || swarm->reversed_bit != 0;
    if (ending == KWI_RUN_LONGEST || (ending == KWI_RUN_SAME_FLAGS && !may_have_flags)) {
        return kwi_bitset_find(swarm->alive, row, end, false);
    }
    while (row < end && continues_run(swarm, row, ending)) {
        row++;
    }
    return row;
}

uint32_t kwi_next_run(const kw_world *world, kw_selection *selection, kwi_run_end ending,
                      kwi_bullet *first) {
    uint32_t *cursor = selection->cursor;
    for (; cursor[SWARM_PLACE] < (uint32_t)world->swarm_count; cursor[SWARM_PLACE]++) {
        kwi_swarm *swarm = world->swarms[cursor[SWARM_PLACE]];
        if (cursor[ROW_LIMIT] == 0) {
            begin_swarm(world, selection, swarm);
        }
        const uint32_t end = cursor[ROW_LIMIT] <= swarm->rows ? cursor[ROW_LIMIT] - 1 : swarm->rows;
        const uint32_t row = selection->by == KWI_BY_AREA && cursor[ROW_PLACE] < end
                                 ? find_in_area(world, selection, swarm, cursor[ROW_PLACE], end)
                                 : kwi_bitset_find(swarm->alive, cursor[ROW_PLACE], end, true);
        if (row < end) {
            *first = (kwi_bullet){swarm, volley_at(selection, swarm, row), row};
            cursor[ROW_PLACE] = find_run_end(world, selection, ending, first, end);
            return cursor[ROW_PLACE] - row;
        }
        cursor[ROW_LIMIT] = 0;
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
    const uint32_t length = kwi_next_run(world, selection, KWI_RUN_SAME_FLAGS, &first);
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
                                  .volley = run.volley,
                                  .values = run.values,
                                  .reversed = kwi_swarm_is_reversed(first.swarm, first.row)};
    return true;
}
