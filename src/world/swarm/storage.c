// The memory of a swarm.
#include "base/cpu.h"
#include "base/large.h"
#include "world/swarm/packing.h"

// Columns that lie a whole number of pages apart would fight over the same cache sets.
enum { PAGE_SIZE_BYTES = 4096, COLUMN_STAGGER = 13 * KWI_CACHE_LINE };

// Hands out the pieces of one block. With no block, it only adds up their sizes.
typedef struct block_cutter {
    uint8_t *block;
    uint64_t size;
} block_cutter;

static void *cut(block_cutter *from, size_t count, size_t item_size) {
    void *piece = from->block ? from->block + from->size : NULL;
    from->size += ((uint64_t)count * item_size / KWI_CACHE_LINE + 1) * KWI_CACHE_LINE;
    return piece;
}

#define CUT(from, type, count) ((type *)cut(from, count, sizeof(type)))

static void *cut_column(block_cutter *from, uint32_t words) {
    const size_t rows = (size_t)words * KWI_WORD_BITS + KWI_COLUMN_PADDING;
    return cut(from, kwi_align_up(rows * sizeof(float), PAGE_SIZE_BYTES) + COLUMN_STAGGER - 1, 1);
}

// What every swarm uses, and what must start as zeros.
static void cut_columns(block_cutter *from, kwi_swarm *swarm, const kwi_swarm_room *room) {
    swarm->columns.x = cut_column(from, room->words);
    swarm->columns.y = cut_column(from, room->words);
    swarm->columns.vx = cut_column(from, room->words);
    swarm->columns.vy = cut_column(from, room->words);
    swarm->columns.tags = cut_column(from, room->words);
    swarm->alive = CUT(from, uint64_t, room->words + 1);
    swarm->values = room->has_values ? cut_column(from, room->words) : NULL;
    swarm->progress.edge_rows = CUT(from, uint64_t, room->words + 1);
    swarm->open.is_open = CUT(from, uint64_t, kwi_bitset_words(room->volleys));
}

// Only the start of each of these is ever touched, and of many nothing at all.
static void cut_others(block_cutter *from, kwi_swarm *swarm, const kwi_swarm_room *room) {
    const uint32_t volley_words = kwi_bitset_words(room->volleys);
    swarm->listed = CUT(from, kwi_listed_word, room->words + 1);
    swarm->word_ranks = CUT(from, uint32_t, room->words + 1);
    swarm->settled_alive = CUT(from, uint64_t, room->words + 1);
    swarm->near = CUT(from, uint64_t, room->words);
    swarm->on_grid = CUT(from, uint64_t, room->words);
    swarm->due = CUT(from, uint64_t, volley_words);
    swarm->volleys = CUT(from, kwi_volley, room->volleys + 1);
    swarm->ranks = CUT(from, uint32_t, room->volleys + 1);
    swarm->emitted_counts = CUT(from, uint32_t, room->volleys);
    swarm->deadlines = CUT(from, uint32_t, (size_t)volley_words * KWI_WORD_BITS);
    swarm->progress.starts = CUT(from, kwi_track_start, room->volleys);
    swarm->progress.alarms = CUT(from, uint32_t, (size_t)volley_words * KWI_WORD_BITS);
    swarm->stamps = CUT(from, uint64_t, room->volleys);
    swarm->styles.all = CUT(from, kwi_style, room->volleys);
    swarm->views = CUT(from, kw_volley, room->volleys);
    swarm->open.volleys = CUT(from, uint32_t, room->volleys);
    swarm->from_x = cut_column(from, room->words);
    swarm->from_y = cut_column(from, room->words);
    for (int32_t value = 0; value < KWI_STEER_VALUES; value++) {
        swarm->steering.values[value] = cut_column(from, room->words);
    }
}

static bool allocate(const kw_allocator *allocator, kwi_swarm *swarm, const kwi_swarm_room *room) {
    block_cutter columns = {.size = KWI_CACHE_LINE}; // leaves room for alignment
    block_cutter others = {.size = KWI_CACHE_LINE};
    cut_columns(&columns, swarm, room);
    cut_others(&others, swarm, room);
    if (others.size > SIZE_MAX / 2) {
        return false;
    }
    swarm->column_memory = KWI_NEW_LARGE(allocator, (size_t)columns.size);
    swarm->other_memory = KW_ALLOC(allocator, (size_t)others.size);
    if (!swarm->column_memory || !swarm->other_memory) {
        return false;
    }
    columns = (block_cutter){.block = kwi_align_pointer(swarm->column_memory, KWI_CACHE_LINE)};
    others = (block_cutter){.block = kwi_align_pointer(swarm->other_memory, KWI_CACHE_LINE)};
    cut_columns(&columns, swarm, room);
    cut_others(&others, swarm, room);
    return true;
}

kwi_swarm *kwi_swarm_create(const kw_allocator *allocator, int32_t kind, const kw_kind_desc *desc) {
    kwi_swarm *swarm = KW_NEW(allocator, kwi_swarm, 1);
    const kwi_swarm_room room = kwi_swarm_room_for(desc);
    if (!swarm || !allocate(allocator, swarm, &room)) {
        kwi_swarm_destroy(allocator, swarm);
        return NULL;
    }
    swarm->kind = kind;
    kwi_swarm_empty(swarm);
    return swarm;
}

void kwi_swarm_destroy(const kw_allocator *allocator, kwi_swarm *swarm) {
    if (swarm) {
        kw_free(allocator, swarm->column_memory);
        kw_free(allocator, swarm->other_memory);
        kw_free(allocator, swarm);
    }
}

void *kwi_swarm_column(const kwi_swarm *swarm, int32_t index) {
    const kwi_swarm_columns *columns = &swarm->columns;
    void *const all[KWI_MOST_COLUMNS] = {columns->x,  columns->y,    columns->vx,
                                         columns->vy, columns->tags, swarm->values};
    return all[index];
}

void kwi_swarm_empty(kwi_swarm *swarm) {
    kwi_bitset_fill(swarm->alive, 0, swarm->rows, false);
    kwi_views_close(swarm);
    kwi_styles_empty(&swarm->styles);
    swarm->volley_count = 0;
    swarm->volleys[0].begin = 0;
    swarm->steering.filled = 0;
    swarm->next_deadline = swarm->ticks - 1;
    swarm->listed_count = 0;
    swarm->pulled = false;
    swarm->holds_resting = false;
    swarm->progress.in_use = false;
    kwi_swarm_adopt(swarm, 0, 0);
}

void kwi_swarm_kill_rows(kwi_swarm *swarm, uint32_t begin, uint32_t end) {
    swarm->alive_count -= kwi_bitset_count(swarm->alive, begin, end);
    kwi_bitset_fill(swarm->alive, begin, end, false);
}
