#include "world/swarm/swarm.h"
#include "base/cpu.h"
#include "base/large.h"

// Rows are packed once there is more than one dead bullet, or volley, to this many living ones.
enum { LIVING_PER_GAP = 8 };

// Columns that lie a whole number of pages apart would fight over the same cache sets.
enum { PAGE_SIZE_BYTES = 4096, COLUMN_STAGGER = 13 * KWI_CACHE_LINE };

void *kwi_swarm_column(const kwi_swarm *swarm, int32_t index) {
    const kwi_swarm_columns *columns = &swarm->columns;
    void *const all[KWI_COLUMN_COUNT] = {columns->x, columns->y, columns->vx, columns->vy,
                                         columns->tags};
    return all[index];
}

static bool allocate_columns(const kw_allocator *allocator, kwi_swarm *swarm, uint32_t words) {
    const size_t rows = (size_t)words * KWI_WORD_BITS + KWI_COLUMN_PADDING;
    const size_t stride = kwi_align_up(rows * sizeof(float), PAGE_SIZE_BYTES) + COLUMN_STAGGER;
    const size_t size = KWI_COLUMN_COUNT * stride + KWI_CACHE_LINE;
    swarm->memory = KWI_NEW_LARGE(allocator, size);
    if (!swarm->memory) {
        return false;
    }
    uint8_t *first = kwi_align_pointer(swarm->memory, KWI_CACHE_LINE);
    swarm->columns = (kwi_swarm_columns){.x = (float *)first,
                                         .y = (float *)(first + stride),
                                         .vx = (float *)(first + 2 * stride),
                                         .vy = (float *)(first + 3 * stride),
                                         .tags = (uint32_t *)(first + 4 * stride)};
    return true;
}

kwi_swarm *kwi_swarm_create(const kw_allocator *allocator, int32_t kind, const kw_kind_desc *desc) {
    kwi_swarm *swarm = KW_NEW(allocator, kwi_swarm, 1);
    if (!swarm) {
        return NULL;
    }
    const uint32_t capacity = (uint32_t)desc->capacity;
    const uint32_t words = kwi_bitset_words(capacity + capacity / LIVING_PER_GAP);
    const size_t volleys = (size_t)desc->volley_capacity;
    swarm->kind = kind;
    swarm->alive = KW_NEW(allocator, uint64_t, words);
    swarm->listed = KW_NEW(allocator, kwi_listed_word, words + 1);
    swarm->volleys = KW_NEW(allocator, kwi_volley, volleys + volleys / LIVING_PER_GAP);
    if (!swarm->alive || !swarm->listed || !swarm->volleys ||
        !allocate_columns(allocator, swarm, words)) {
        kwi_swarm_destroy(allocator, swarm);
        return NULL;
    }
    return swarm;
}

void kwi_swarm_destroy(const kw_allocator *allocator, kwi_swarm *swarm) {
    if (swarm) {
        kw_free(allocator, swarm->memory);
        kw_free(allocator, swarm->alive);
        kw_free(allocator, swarm->listed);
        kw_free(allocator, swarm->volleys);
        kw_free(allocator, swarm);
    }
}

void kwi_swarm_empty(kwi_swarm *swarm) {
    kwi_bitset_fill(swarm->alive, 0, swarm->rows, false);
    swarm->rows = 0;
    swarm->alive_count = 0;
    swarm->claimed = 0;
    swarm->volley_count = 0;
    swarm->volleys_claimed = 0;
    swarm->serial = 0;
    swarm->may_have_frozen = false;
    swarm->listed_count = 0;
}

void kwi_swarm_kill_rows(kwi_swarm *swarm, uint32_t begin, uint32_t end) {
    swarm->alive_count -= kwi_bitset_count(swarm->alive, begin, end);
    kwi_bitset_fill(swarm->alive, begin, end, false);
}

// Moves each volley's start up to its first living bullet, and counts those that have one.
static uint32_t trim_volleys(const kwi_swarm *swarm) {
    uint32_t living = 0;
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        kwi_volley *volley = &swarm->volleys[i];
        if (volley->begin < volley->end && !kwi_bitset_has(swarm->alive, volley->begin)) {
            volley->begin = kwi_bitset_find(swarm->alive, volley->begin, volley->end, true);
        }
        living += volley->begin < volley->end;
    }
    return living;
}

static bool any_frozen(const kwi_swarm *swarm) {
    uint32_t all_tags = 0;
    for (uint32_t row = 0; row < swarm->rows; row++) {
        all_tags |= swarm->columns.tags[row];
    }
    return (all_tags & KWI_TAG_FROZEN) != 0;
}

void kwi_swarm_adopt(kwi_swarm *swarm, uint32_t rows, uint32_t volleys, uint64_t serial) {
    kwi_bitset_fill(swarm->alive, 0, rows, true);
    swarm->rows = rows;
    swarm->alive_count = rows;
    swarm->claimed = rows;
    swarm->volley_count = volleys;
    swarm->volleys_claimed = volleys;
    swarm->serial = serial;
    swarm->may_have_frozen = any_frozen(swarm);
}

static void close_gaps(kwi_swarm *swarm, const kwi_swarm_kernels *kernels) {
    uint32_t row = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        kwi_volley volley = swarm->volleys[i];
        const uint32_t count = kernels->count(swarm->alive, volley.begin, volley.end);
        volley.begin = row;
        row += count;
        volley.end = row;
        swarm->volleys[kept] = volley;
        kept += count > 0;
    }
    swarm->volley_count = kept;
    for (int32_t index = 0; index < KWI_COLUMN_COUNT; index++) {
        void *column = kwi_swarm_column(swarm, index);
        kernels->pack(column, column, swarm->alive, kwi_bitset_words(swarm->rows),
                      &kernels->pack_table);
    }
    kwi_bitset_fill(swarm->alive, 0, row, true);
    kwi_bitset_fill(swarm->alive, row, swarm->rows, false);
    swarm->rows = row;
    swarm->may_have_frozen = swarm->may_have_frozen && any_frozen(swarm);
}

static bool has_many_gaps(uint32_t used, uint32_t living) {
    return used - living > living / LIVING_PER_GAP;
}

void kwi_swarm_settle(kwi_swarm *swarm, const kwi_swarm_kernels *kernels) {
    if (swarm->claimed == swarm->alive_count) {
        return;
    }
    swarm->claimed = swarm->alive_count;
    swarm->volleys_claimed = trim_volleys(swarm);
    if (has_many_gaps(swarm->rows, swarm->alive_count) ||
        has_many_gaps(swarm->volley_count, swarm->volleys_claimed)) {
        close_gaps(swarm, kernels);
    }
}

kwi_volley *kwi_swarm_volley_of_row(const kwi_swarm *swarm, uint32_t row) {
    // Halves without a branch, which would be guessed wrong half the time.
    kwi_volley *first = swarm->volleys;
    for (uint32_t count = swarm->volley_count; count > 1; count -= count / 2) {
        first += (size_t)(first[count / 2 - 1].end <= row) * (count / 2);
    }
    return first;
}

bool kwi_volley_find(const kw_world *world, kw_id id, kwi_bullet *found) {
    const int32_t kind = kwi_bullet_kind(id);
    if (!kwi_id_is_bullet(id) || kind >= world->kind_count || !world->kinds[kind].swarm) {
        return false;
    }
    kwi_swarm *swarm = world->kinds[kind].swarm;
    const uint64_t bits = kwi_id_bits(id);
    uint32_t low = 0;
    uint32_t high = swarm->volley_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        kwi_volley *volley = &swarm->volleys[middle];
        const uint64_t first = kwi_id_bits(volley->volley.id.first);
        if (bits < first) {
            high = middle;
        } else if (bits - first >= volley->emitted) {
            low = middle + 1;
        } else {
            *found = (kwi_bullet){swarm, volley, volley->begin};
            return true;
        }
    }
    return false;
}

bool kwi_bullet_find(const kw_world *world, kw_id id, kwi_bullet *found) {
    if (!kwi_volley_find(world, id, found)) {
        return false;
    }
    const uint32_t *tags = found->swarm->columns.tags;
    const uint64_t index = kwi_id_bits(id) - kwi_id_bits(found->volley->volley.id.first);
    uint32_t low = found->volley->begin;
    uint32_t high = found->volley->end;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if ((tags[middle] & KWI_TAG_INDEX) < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    found->row = low;
    return low < found->volley->end && (tags[low] & KWI_TAG_INDEX) == index &&
           kwi_bitset_has(found->swarm->alive, low);
}

kw_bullets kwi_swarm_run(const kwi_bullet *first, uint32_t count) {
    const kwi_swarm_columns *columns = &first->swarm->columns;
    return (kw_bullets){.count = (int32_t)count,
                        .x = columns->x + first->row,
                        .y = columns->y + first->row,
                        .vx = columns->vx + first->row,
                        .vy = columns->vy + first->row,
                        .first = kwi_swarm_id(first->swarm, first->volley, first->row),
                        .volley = &first->volley->volley};
}

kw_volley *kw_volley_get(kw_world *world, kw_volley_id id) {
    kwi_bullet found;
    if (!kwi_volley_find(world, id.first, &found)) {
        return NULL;
    }
    const uint32_t end = found.volley->end;
    const bool any_alive = kwi_bitset_find(found.swarm->alive, found.row, end, true) < end;
    return any_alive ? &found.volley->volley : NULL;
}

kw_id kw_bullet_id(const kw_bullets *bullets, int32_t index) {
    KW_ASSERT(index >= 0 && index < bullets->count, "kw_bullet_id: no such bullet in this run");
    return kwi_id_from_bits(kwi_id_bits(bullets->first) + (uint64_t)index);
}

bool kw_bullet_get(kw_world *world, kw_id id, kw_bullets *bullet) {
    kwi_bullet found;
    if (!kwi_bullet_find(world, id, &found)) {
        return false;
    }
    *bullet = kwi_swarm_run(&found, 1);
    return true;
}

kw_shape kw_bullet_shape(const kw_world *world, const kw_volley *volley, kw_vec2 vel) {
    const kwi_kind *kind = kwi_kind_at(world, volley->kind);
    const float angle = kind->desc.shape_turns ? kw_vec_angle(vel) : 0;
    return kwi_kind_shape(kind, kwi_kind_frame(kind, volley->frame, volley->age), angle,
                          KW_FLIP_NONE);
}
