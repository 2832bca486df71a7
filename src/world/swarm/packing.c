// Finishing a step's deaths, and packing dead rows away when there are many.
#include "world/swarm/packing.h"

// Rows are packed once there is more than one dead bullet to this many living ones. Packing costs
// more when the volleys are small, so it is then put off for longer.
enum { LIVING_PER_GAP = 8, LIVING_PER_GAP_IN_SMALL_VOLLEYS = 4, SMALL_VOLLEY = 16 };

// The most volleys, empty ones included, that a swarm keeps from one step to the next.
static uint32_t most_kept_volleys(const kw_kind_desc *desc) {
    const uint32_t capacity = (uint32_t)desc->volley_capacity;
    return capacity + capacity / LIVING_PER_GAP_IN_SMALL_VOLLEYS;
}

kwi_swarm_room kwi_swarm_room_for(const kw_kind_desc *desc) {
    const uint32_t capacity = (uint32_t)desc->capacity;
    const uint32_t rows = capacity + capacity / LIVING_PER_GAP_IN_SMALL_VOLLEYS;
    const uint32_t volleys = most_kept_volleys(desc) + (uint32_t)desc->volley_capacity;
    return (kwi_swarm_room){kwi_bitset_words(rows), volleys < rows ? volleys : rows,
                            desc->has_values};
}

static bool any_frozen(const kwi_swarm *swarm) {
    uint32_t all_tags = 0;
    for (size_t row = 0; row < swarm->rows; row++) {
        all_tags |= swarm->columns.tags[row];
    }
    return (all_tags & KWI_TAG_FROZEN) != 0;
}

// For a swarm whose first `rows` rows are now all alive.
static void start_without_gaps(kwi_swarm *swarm, uint32_t rows) {
    kwi_bitset_fill(swarm->alive, 0, rows, true);
    swarm->rows = rows;
    swarm->alive_count = rows;
    swarm->claimed = rows;
    swarm->volleys[swarm->volley_count].begin = rows;
    swarm->settled_volleys = swarm->volley_count;
    swarm->empty_volleys = 0;
    swarm->knows_empty_volleys = true;
    swarm->packings++;
}

void kwi_swarm_adopt(kwi_swarm *swarm, uint32_t rows, uint64_t serial) {
    start_without_gaps(swarm, rows);
    swarm->serial = serial;
    swarm->may_have_frozen = any_frozen(swarm);
}

const uint32_t *kwi_swarm_rank_volleys(const kw_world *world, const kwi_swarm *swarm) {
    world->kernels->rank(swarm->alive, swarm->volleys, swarm->volley_count + 1, swarm->word_ranks,
                         swarm->ranks);
    return swarm->ranks;
}

// Empty volleys lie among the others at random, so this has no branch on them.
static void drop_empty_volleys(const kw_world *world, kwi_swarm *swarm) {
    const uint32_t *ranks = kwi_swarm_rank_volleys(world, swarm);
    kwi_progress_drop_empty(swarm, ranks);
    kwi_volley *volleys = swarm->volleys;
    uint32_t *deadlines = swarm->deadlines;
    kwi_style *styles = swarm->styles.all;
    const uint32_t count = swarm->volley_count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_empty = ranks[i] == ranks[i + 1];
        styles[volleys[i].style].users -= is_empty;
        volleys[kept] = volleys[i];
        volleys[kept].begin = ranks[i];
        deadlines[kept] = deadlines[i];
        kept += !is_empty;
    }
    swarm->volley_count = kept;
    kwi_styles_sweep(&swarm->styles);
}

static void pack_column(const kw_world *world, const kwi_swarm *swarm, void *column) {
    const kwi_swarm_kernels *kernels = world->kernels;
    kernels->pack(column, column, swarm->alive, kwi_bitset_words(swarm->rows),
                  &kernels->pack_table);
}

static void close_gaps(const kw_world *world, kwi_swarm *swarm) {
    kwi_steer_columns *steering = &swarm->steering;
    const uint32_t filled_volleys = steering->filled != 0 ? steering->volley_count : 0;
    const uint32_t filled_rows =
        kwi_bitset_count(swarm->alive, 0, swarm->volleys[filled_volleys].begin);
    kwi_views_close(swarm);
    drop_empty_volleys(world, swarm);
    for (int32_t index = 0; index < kwi_swarm_column_count(swarm); index++) {
        pack_column(world, swarm, kwi_swarm_column(swarm, index));
    }
    steering->filled &= swarm->styles.summary.varying;
    for (uint32_t rest = steering->filled; rest != 0; rest &= rest - 1) {
        pack_column(world, swarm, steering->values[kwi_lowest_bit(rest)]);
    }
    kwi_bitset_fill(swarm->alive, swarm->alive_count, swarm->rows, false);
    start_without_gaps(swarm, swarm->alive_count);
    steering->volley_count = kwi_volley_index(swarm, kwi_swarm_volley_of_row(swarm, filled_rows));
    swarm->may_have_frozen = swarm->may_have_frozen && any_frozen(swarm);
}

static bool has_many_gaps(const kwi_swarm *swarm, const kw_kind_desc *desc) {
    const bool small_volleys = swarm->volley_count > swarm->rows / SMALL_VOLLEY;
    const uint32_t living_per_gap =
        small_volleys ? LIVING_PER_GAP_IN_SMALL_VOLLEYS : LIVING_PER_GAP;
    return swarm->rows - swarm->alive_count > swarm->alive_count / living_per_gap ||
           swarm->volley_count > most_kept_volleys(desc);
}

// Each volley has a bullet, so with as many volleys as bullets, the bullets run out first.
static bool volleys_can_run_out(const kw_world *world, const kwi_kind *kind) {
    return kwi_kind_volley_capacity(world, kind) < kind->desc.capacity;
}

void kwi_swarm_free_dead(kw_world *world, kwi_swarm *swarm) {
    const kwi_kind *kind = &world->kinds[swarm->kind];
    swarm->claimed = swarm->alive_count;
    swarm->holds_resting &= swarm->alive_count > 0;
    swarm->settled_volleys = swarm->volley_count;
    if (has_many_gaps(swarm, &kind->desc)) {
        close_gaps(world, swarm);
    } else if (volleys_can_run_out(world, kind)) {
        // Counting the empty volleys takes a pass over all of them, so it waits until it matters.
        const size_t words = swarm->rows / KWI_WORD_BITS + 1;
        memcpy(swarm->settled_alive, swarm->alive, words * sizeof *swarm->alive);
        swarm->knows_empty_volleys = false;
    }
}

static void count_empty_volleys(const kw_world *world, kwi_swarm *swarm) {
    world->kernels->rank(swarm->settled_alive, swarm->volleys, swarm->settled_volleys + 1,
                         swarm->word_ranks, swarm->ranks);
    uint32_t empty = 0;
    for (size_t i = 0; i < swarm->settled_volleys; i++) {
        empty += swarm->ranks[i] == swarm->ranks[i + 1];
    }
    swarm->empty_volleys = empty;
    swarm->knows_empty_volleys = true;
}

bool kwi_swarm_volleys_are_full(const kw_world *world, kwi_swarm *swarm) {
    const kwi_kind *kind = &world->kinds[swarm->kind];
    const uint32_t capacity = (uint32_t)kwi_kind_volley_capacity(world, kind);
    if (swarm->volley_count - swarm->empty_volleys < capacity ||
        !volleys_can_run_out(world, kind)) {
        return false;
    }
    if (!swarm->knows_empty_volleys) {
        count_empty_volleys(world, swarm);
    }
    return swarm->volley_count - swarm->empty_volleys >= capacity;
}
