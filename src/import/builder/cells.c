// Keeping a layer's cells as runs, which can be searched.
#include "import/builder/builder.h"

#include <stdlib.h>

uint32_t *kwi_map_new_cells(kwi_map_builder *builder, const json_t *node, kw_recti block) {
    const int64_t count = (int64_t)block.w * block.h;
    builder->cell_count += count;
    if (builder->cell_count > KWI_MAP_MAX_CELLS) {
        kwi_map_fail(builder, node, KW_ERROR_LIMIT,
                     "with these %d by %d, the map's layers have more than %d cells", (int)block.w,
                     (int)block.h, KWI_MAP_MAX_CELLS);
    }
    if (builder->failed) {
        return NULL;
    }
    // The memory stays untouched, so a file that only claims to be large is refused quickly.
    uint32_t *cells = kw_arena_alloc(&builder->arena, (size_t)count * sizeof *cells);
    return kwi_map_check_memory(builder, cells != NULL) ? cells : NULL;
}

void kwi_map_add_cells(kwi_map_builder *builder, const uint32_t *cells, kw_recti block) {
    for (int32_t y = 0; y < block.h && block.w > 0 && !builder->failed; y++) {
        const uint32_t *row = cells + (size_t)y * (size_t)block.w;
        int32_t first = 0;
        int32_t end = block.w;
        while (first < end && row[first] == 0) {
            first++;
        }
        while (first < end && row[end - 1] == 0) {
            end--;
        }
        if (first < end) {
            const kwi_cell_run run = {block.y + y, block.x + first, end - first, row + first};
            kwi_map_push(builder, &builder->runs, &run, sizeof run);
        }
    }
}

kw_recti kwi_map_join(kw_recti a, kw_recti b) {
    if (a.w == 0 || b.w == 0) {
        return a.w ? a : b;
    }
    const int32_t left = a.x < b.x ? a.x : b.x;
    const int32_t top = a.y < b.y ? a.y : b.y;
    const int32_t right = a.x + a.w > b.x + b.w ? a.x + a.w : b.x + b.w;
    const int32_t bottom = a.y + a.h > b.y + b.h ? a.y + a.h : b.y + b.h;
    return (kw_recti){left, top, right - left, bottom - top};
}

static int compare_runs(const void *left, const void *right) {
    const kwi_cell_run *a = left;
    const kwi_cell_run *b = right;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

// However a tile is flipped or turned, it stays within its longer side of its cell.
static float overhang_of(const kwi_map_grid *grid, const kwi_map_tile *tile) {
    const float side = kw_max(tile->size.x, tile->size.y);
    const float scale = kw_max(tile->size.x / tile->source.w, tile->size.y / tile->source.h);
    const float shift = kw_max(kw_abs(tile->offset.x), kw_abs(tile->offset.y)) * scale;
    const bool fits = grid->orientation == KWI_ORTHOGONAL && side <= (float)grid->width &&
                      side <= (float)grid->height;
    return fits ? shift : side + shift;
}

static void measure_run(const kwi_map_builder *builder, const kwi_cell_run *run,
                        kwi_layer_content *content) {
    const kwi_map_tile *const *tiles = (const kwi_map_tile *const *)builder->tiles.data;
    uint32_t previous = 0;
    for (int32_t i = 0; i < run->count; i++) {
        const uint32_t number = run->cells[i] >> KWI_CELL_FLAG_BITS;
        if (number != 0 && number != previous) {
            const float overhang = overhang_of(&content->grid, tiles[number - 1]);
            content->overhang = kw_max(content->overhang, overhang);
            content->is_animated |= tiles[number - 1]->frame_count > 0;
            previous = number;
        }
    }
    const kw_recti cells = {run->column, run->row, run->count, 1};
    content->extent = kwi_map_join(content->extent, cells);
}

void kwi_map_take_cells(kwi_map_builder *builder, kwi_layer_content *content) {
    kwi_cell_run *runs = kwi_map_take(builder, &builder->runs, sizeof *runs, &content->run_count);
    if (!runs) {
        return;
    }
    qsort(runs, (size_t)content->run_count, sizeof *runs, compare_runs);
    content->runs = runs;
    for (int32_t i = 0; i < content->run_count; i++) {
        const kwi_cell_run *run = &runs[i];
        if (i > 0 && run[-1].row == run->row && run[-1].column + run[-1].count > run->column) {
            kwi_map_fail(builder, NULL, KW_ERROR_DAMAGED, "two chunks overlap at column %d, row %d",
                         (int)run->column, (int)run->row);
        }
        measure_run(builder, run, content);
    }
}
