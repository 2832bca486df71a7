// Drawing the part of one layer that is in sight, in the order in which its editor would.
#include "draw/map/map.h"

typedef struct layer_painter {
    const kwi_map_painter *map;
    const kw_map_layer *layer;
    kw_vec2 offset; // with parallax
    kw_rect seen;   // in the layer's own coordinates
    int32_t hint;   // for kwi_map_cell
} layer_painter;

// From `first` to `last`, both included.
typedef struct span {
    int32_t first, last;
} span;

static const kwi_map_tile *frame_at(const kwi_map_tile *tile, int64_t time) {
    if (tile->frame_count == 0) {
        return tile;
    }
    const int64_t length = tile->frames[tile->frame_count - 1].end;
    int32_t low = 0;
    int32_t high = length > 0 ? tile->frame_count - 1 : 0;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (tile->frames[middle].end <= time % length) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return tile->frames[low].tile;
}

void kwi_map_draw_tile(const kwi_map_painter *painter, const kwi_tile_picture *picture) {
    kw_draw *draw = painter->draw;
    const kwi_map_tile *tile = frame_at(picture->tile, painter->time);
    if (tile->image == KWI_NO_IMAGE) {
        return;
    }
    const kwi_placement *place = &picture->place;
    const kw_vec2 far_side = kw_vec_add(place->origin, place->across);
    const kwi_quad quad = {{place->origin, far_side, kw_vec_add(far_side, place->down),
                            kw_vec_add(place->origin, place->down)}};
    const kwi_cell *cell = kwi_map_tile_cell(painter, tile);
    const kw_color missing = kw_rgb(0xFF00FF);
    const kw_color ink = kwi_draw_ink(draw, cell ? picture->tint : missing, picture->fade);
    kwi_draw_quad(draw, &quad, cell, ink, !draw->device.smooth);
}

static void paint(const layer_painter *p, const kwi_map_tile *tile, kwi_placement place,
                  float opacity) {
    place.origin = kw_vec_add(place.origin, p->offset);
    const kwi_tile_picture picture = {tile, place, p->layer->tint, 1 - opacity * p->layer->opacity};
    if (p->map->collect) {
        p->map->collect(p->map->context, &picture);
    } else {
        kwi_map_draw_tile(p->map, &picture);
    }
}

static bool is_task(const kwi_map_painter *painter, const kwi_map_tile *tile) {
    return painter->tile_is_task && painter->tile_is_task[tile->index];
}

static void paint_cell(layer_painter *p, int32_t column, int32_t row) {
    const kwi_layer_content *content = p->layer->content;
    const uint32_t cell = kwi_map_cell(content, column, row, &p->hint);
    if (cell && !is_task(p->map, kwi_cell_tile(content, cell))) {
        paint(p, kwi_cell_tile(content, cell), kwi_map_place_cell(content, column, row, cell), 1);
    }
}

static span within(span cells, int32_t first, int32_t last) {
    return (span){cells.first > first ? cells.first : first, cells.last < last ? cells.last : last};
}

// The steps of `pitch` pixels that come within `margin` of a stretch.
static span steps_near(float start, float size, float margin, float pitch) {
    const float far = 1 << 24; // beyond every cell, and safe to add and subtract
    return (span){kw_floor(kw_clamp((start - margin) / pitch, -far, far)),
                  kw_floor(kw_clamp((start + size + margin) / pitch, -far, far))};
}

static void paint_row(layer_painter *p, span columns, int32_t row) {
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

static void paint_rows(layer_painter *p, kw_vec2 margin, kw_vec2 pitch) {
    const kwi_layer_content *content = p->layer->content;
    const kw_recti all = content->extent;
    const span columns =
        within(steps_near(p->seen.x, p->seen.w, margin.x, pitch.x), all.x, all.x + all.w - 1);
    const span rows =
        within(steps_near(p->seen.y, p->seen.h, margin.y, pitch.y), all.y, all.y + all.h - 1);
    for (int32_t i = 0; i <= rows.last - rows.first; i++) {
        paint_row(p, columns, content->grid.bottom_to_top ? rows.last - i : rows.first + i);
    }
}

// On an isometric map, column + row grows down the screen, and column - row to the right.
static void paint_diagonals(layer_painter *p, kw_vec2 margin, kw_vec2 pitch) {
    const kwi_layer_content *content = p->layer->content;
    const kw_recti all = content->extent;
    const int32_t last_column = all.x + all.w - 1;
    const int32_t last_row = all.y + all.h - 1;
    const span across =
        steps_near(p->seen.x - content->grid.origin_x, p->seen.w, margin.x, pitch.x);
    const span sums = within(steps_near(p->seen.y, p->seen.h, margin.y, pitch.y), all.x + all.y,
                             last_column + last_row);
    for (int32_t sum = sums.first; sum <= sums.last; sum++) {
        span columns = {(sum + across.first) / 2 - 1, (sum + across.last) / 2 + 1};
        columns = within(within(columns, all.x, last_column), sum - last_row, sum - all.y);
        for (int32_t column = columns.first; column <= columns.last; column++) {
            paint_cell(p, column, sum - column);
        }
    }
}

static void paint_cells(layer_painter *p) {
    const kwi_layer_content *content = p->layer->content;
    const kwi_map_grid *grid = &content->grid;
    kw_vec2 margin = {content->overhang, content->overhang};
    if (grid->orientation != KWI_ORTHOGONAL) {
        // Such cells are larger than their pitch, and shifted.
        margin = kw_vec_add(margin, kw_vec((float)grid->width, (float)grid->height));
    }
    if (grid->orientation == KWI_ISOMETRIC) {
        paint_diagonals(p, margin, kwi_map_pitch(grid));
    } else {
        paint_rows(p, margin, kwi_map_pitch(grid));
    }
}

static void paint_loose_tiles(const layer_painter *p) {
    const kwi_map_painter *map = p->map;
    const kwi_layer_content *content = p->layer->content;
    const ptrdiff_t first_object = p->layer->objects - map->level->objects;
    uint32_t count = 0;
    const uint32_t *found = kwi_map_loose_in(map, content, p->seen, &count);
    for (uint32_t i = 0; i < count; i++) {
        const kwi_loose_tile *loose = &content->loose[found[i]];
        const bool is_left_out =
            loose->object == KWI_NO_OBJECT
                ? is_task(map, loose->tile)
                : map->object_is_task && map->object_is_task[first_object + loose->object];
        if (!is_left_out && loose->opacity > 0) {
            paint(p, loose->tile, loose->place, loose->opacity);
        }
    }
}

static void paint_image(const layer_painter *p) {
    enum { MOST_COPIES = 1 << 22 }; // more would each be smaller than a pixel
    const kwi_layer_content *content = p->layer->content;
    const kwi_loose_tile *image = &content->loose[0];
    const kw_vec2 size = image->tile->size;
    const span once = {0, 0};
    const span columns = content->repeats_x ? steps_near(p->seen.x, p->seen.w, 0, size.x) : once;
    const span rows = content->repeats_y ? steps_near(p->seen.y, p->seen.h, 0, size.y) : once;
    if ((int64_t)(columns.last - columns.first + 1) * (rows.last - rows.first + 1) > MOST_COPIES) {
        return;
    }
    kwi_placement place = image->place;
    for (int32_t row = rows.first; row <= rows.last; row++) {
        for (int32_t column = columns.first; column <= columns.last; column++) {
            place.origin = kw_vec(column * size.x, row * size.y);
            paint(p, image->tile, place, 1);
        }
    }
}

static kw_vec2 offset_of(const kwi_map_painter *painter, const kw_map_layer *layer, kw_rect seen) {
    kw_vec2 offset = layer->offset;
    if (painter->has_parallax) {
        const kw_vec2 origin = painter->level->content->parallax_origin;
        offset.x += (seen.x + seen.w / 2 - origin.x) * (1 - layer->parallax.x);
        offset.y += (seen.y + seen.h / 2 - origin.y) * (1 - layer->parallax.y);
    }
    if (painter->draw->device.smooth) {
        return offset;
    }
    // All the tiles of a layer must cross into the next pixel together.
    const float zoom = kwi_draw_zoom(painter->draw);
    return kw_vec(kwi_snap(offset.x * zoom) / zoom, kwi_snap(offset.y * zoom) / zoom);
}

void kwi_map_draw_layer(const kwi_map_painter *painter, const kw_map_layer *layer) {
    const kwi_layer_content *content = layer->content;
    const kw_rect seen = kwi_draw_visible(painter->draw);
    if (seen.w <= 0 || seen.h <= 0 || layer->opacity == 0) {
        return;
    }
    layer_painter p = {.map = painter, .layer = layer, .offset = offset_of(painter, layer, seen)};
    p.seen = (kw_rect){seen.x - p.offset.x, seen.y - p.offset.y, seen.w, seen.h};
    if (content->run_count > 0 && !content->is_int_grid) {
        paint_cells(&p);
    }
    if (content->is_image) {
        paint_image(&p);
    } else if (content->loose_count > 0) {
        paint_loose_tiles(&p);
    }
}
