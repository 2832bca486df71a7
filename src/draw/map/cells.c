// Finding the cells of a layer that are in sight. Where it can, this hands them over in chunks that
// the device keeps from frame to frame.
#include "draw/map/layer.h"

#include "base/hash.h"
#include "draw/context/kept.h"

enum { CHUNK = 32 }; // cells along a side

static void paint_cell(kwi_layer_painter *p, int32_t column, int32_t row) {
    const kwi_layer_content *content = p->layer->content;
    const uint32_t cell = kwi_map_cell(content, column, row, &p->hint);
    if (cell && !kwi_map_tile_is_task(p->map, kwi_cell_tile(content, cell))) {
        kwi_layer_paint(p, kwi_cell_tile(content, cell),
                        kwi_map_place_cell(content, column, row, cell), 1);
    }
}

static kwi_steps within(kwi_steps cells, int32_t first, int32_t last) {
    return (kwi_steps){cells.first > first ? cells.first : first,
                       cells.last < last ? cells.last : last};
}

static void paint_row(kwi_layer_painter *p, kwi_steps columns, int32_t row) {
    const kwi_map_grid *grid = &p->layer->content->grid;
    if (!grid->staggers_columns) {
        for (int32_t i = 0; i <= columns.last - columns.first; i++) {
            paint_cell(p, grid->right_to_left ? columns.last - i : columns.first + i, row);
        }
        return;
    }
    // The columns that are shifted down lie in front of the others.
    const bool starts_shifted = kwi_map_is_shifted(grid, columns.first);
    for (int32_t column = columns.first + starts_shifted; column <= columns.last; column += 2) {
        paint_cell(p, column, row);
    }
    for (int32_t column = columns.first + !starts_shifted; column <= columns.last; column += 2) {
        paint_cell(p, column, row);
    }
}

static void paint_rows(kwi_layer_painter *p, kw_vec2 margin, kw_vec2 pitch) {
    const kwi_layer_content *content = p->layer->content;
    const kw_recti all = content->extent;
    const kwi_steps columns =
        within(kwi_steps_near(p->seen.x, p->seen.w, margin.x, pitch.x), all.x, all.x + all.w - 1);
    const kwi_steps rows =
        within(kwi_steps_near(p->seen.y, p->seen.h, margin.y, pitch.y), all.y, all.y + all.h - 1);
    for (int32_t i = 0; i <= rows.last - rows.first; i++) {
        paint_row(p, columns, content->grid.bottom_to_top ? rows.last - i : rows.first + i);
    }
}

// On an isometric map, column + row grows down the screen, and column - row to the right.
static void paint_diagonals(kwi_layer_painter *p, kw_vec2 margin, kw_vec2 pitch) {
    const kwi_layer_content *content = p->layer->content;
    const kw_recti all = content->extent;
    const int32_t last_column = all.x + all.w - 1;
    const int32_t last_row = all.y + all.h - 1;
    const kwi_steps across =
        kwi_steps_near(p->seen.x - content->grid.origin_x, p->seen.w, margin.x, pitch.x);
    const kwi_steps sums = within(kwi_steps_near(p->seen.y, p->seen.h, margin.y, pitch.y),
                                  all.x + all.y, last_column + last_row);
    for (int32_t sum = sums.first; sum <= sums.last; sum++) {
        kwi_steps columns = {(sum + across.first) / 2 - 1, (sum + across.last) / 2 + 1};
        columns = within(within(columns, all.x, last_column), sum - last_row, sum - all.y);
        for (int32_t column = columns.first; column <= columns.last; column++) {
            paint_cell(p, column, sum - column);
        }
    }
}

// Tiles that overlap must be drawn in order, so only a layer without any is cut into chunks.
static bool suits_chunks(const kwi_layer_painter *p) {
    const kwi_layer_content *content = p->layer->content;
    return content->grid.orientation == KWI_ORTHOGONAL && content->overhang == 0 &&
           !p->map->collect;
}

typedef struct chunk {
    const kwi_layer_painter *layer;
    int32_t x, y; // in chunks
} chunk;

// Paints either the animated tiles of a chunk or the others, in the layer's own coordinates.
static void paint_chunk(const chunk *c, bool animated) {
    kwi_layer_painter p = {.map = c->layer->map, .layer = c->layer->layer};
    const kwi_layer_content *content = p.layer->content;
    const kw_rect seen = kwi_draw_visible(p.map->draw);
    const kw_vec2 pitch = kwi_map_pitch(&content->grid);
    const kwi_steps columns =
        within(kwi_steps_near(seen.x, seen.w, 0, pitch.x), c->x * CHUNK, (c->x + 1) * CHUNK - 1);
    const kwi_steps rows =
        within(kwi_steps_near(seen.y, seen.h, 0, pitch.y), c->y * CHUNK, (c->y + 1) * CHUNK - 1);
    for (int32_t row = rows.first; row <= rows.last; row++) {
        for (int32_t column = columns.first; column <= columns.last; column++) {
            const uint32_t cell = kwi_map_cell(content, column, row, &p.hint);
            if (cell && (kwi_cell_tile(content, cell)->frame_count > 0) == animated) {
                paint_cell(&p, column, row);
            }
        }
    }
}

static void paint_still_tiles(const void *context) {
    paint_chunk(context, false);
}

// A hash of all that a layer's chunks depend on, besides their place.
static uint64_t key_of_layer(const kwi_layer_painter *p) {
    const kwi_map_cache *cache = p->map->cache;
    const kw_map_layer *layer = p->layer;
    const uint64_t numbers[] = {cache->picture_key, cache->assets_version,
                                (uint64_t)layer->content->index};
    uint64_t key = kwi_hash(numbers, sizeof numbers, 0);
    key = kwi_hash(&layer->tint, sizeof layer->tint, key);
    key = kwi_hash(&layer->opacity, sizeof layer->opacity, key);
    const bool *left_out = p->map->tile_is_task;
    return left_out ? kwi_hash(left_out, (size_t)cache->tile_count, key) : key;
}

static int32_t chunk_of(int32_t cell) {
    return kw_floor((float)cell / CHUNK);
}

static void paint_chunks(const kwi_layer_painter *p) {
    kw_draw *draw = p->map->draw;
    const kwi_layer_content *content = p->layer->content;
    const kw_recti all = content->extent;
    const kw_vec2 size = kw_vec_scale(kwi_map_pitch(&content->grid), CHUNK);
    const kwi_steps across = within(kwi_steps_near(p->seen.x, p->seen.w, 0, size.x),
                                    chunk_of(all.x), chunk_of(all.x + all.w - 1));
    const kwi_steps down = within(kwi_steps_near(p->seen.y, p->seen.h, 0, size.y), chunk_of(all.y),
                                  chunk_of(all.y + all.h - 1));
    const uint64_t key = key_of_layer(p);
    kwi_draw_push(draw);
    kw_draw_translate(draw, p->offset);
    for (int32_t y = down.first; y <= down.last; y++) {
        for (int32_t x = across.first; x <= across.last; x++) {
            const chunk c = {p, x, y};
            const int32_t place[] = {x, y};
            kwi_draw_kept(draw, &(kwi_kept_desc){kwi_hash(place, sizeof place, key),
                                                 !draw->device.smooth, paint_still_tiles, &c});
        }
    }
    for (int32_t y = down.first; content->is_animated && y <= down.last; y++) {
        for (int32_t x = across.first; x <= across.last; x++) {
            paint_chunk(&(chunk){p, x, y}, true);
        }
    }
    kw_draw_pop(draw);
}

void kwi_layer_paint_cells(kwi_layer_painter *p) {
    const kwi_layer_content *content = p->layer->content;
    const kwi_map_grid *grid = &content->grid;
    kw_vec2 margin = {content->overhang, content->overhang};
    if (grid->orientation != KWI_ORTHOGONAL) {
        // Such cells are larger than their pitch, and shifted.
        margin = kw_vec_add(margin, kw_vec((float)grid->width, (float)grid->height));
    }
    if (suits_chunks(p)) {
        paint_chunks(p);
    } else if (grid->orientation == KWI_ISOMETRIC) {
        paint_diagonals(p, margin, kwi_map_pitch(grid));
    } else {
        paint_rows(p, margin, kwi_map_pitch(grid));
    }
}
