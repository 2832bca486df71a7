// Drawing the part of one layer that is in sight, in the order in which its editor would.
#include "draw/map/layer.h"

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

void kwi_layer_paint(const kwi_layer_painter *p, const kwi_map_tile *tile, kwi_placement place,
                     float opacity) {
    place.origin = kw_vec_add(place.origin, p->offset);
    const kwi_tile_picture picture = {tile, place, p->layer->tint, 1 - opacity * p->layer->opacity};
    if (p->map->collect) {
        p->map->collect(p->map->context, &picture);
    } else {
        kwi_map_draw_tile(p->map, &picture);
    }
}

static void paint_loose_tiles(const kwi_layer_painter *p) {
    const kwi_map_painter *map = p->map;
    const kwi_layer_content *content = p->layer->content;
    const ptrdiff_t first_object = p->layer->objects - map->level->objects;
    uint32_t count = 0;
    const uint32_t *found = kwi_map_loose_in(map, content, p->seen, &count);
    for (uint32_t i = 0; i < count; i++) {
        const kwi_loose_tile *loose = &content->loose[found[i]];
        const bool is_left_out =
            loose->object == KWI_NO_OBJECT
                ? kwi_map_tile_is_task(map, loose->tile)
                : map->object_is_task && map->object_is_task[first_object + loose->object];
        if (!is_left_out && loose->opacity > 0) {
            kwi_layer_paint(p, loose->tile, loose->place, loose->opacity);
        }
    }
}

static void paint_image(const kwi_layer_painter *p) {
    enum { MOST_COPIES = 1 << 22 }; // more would each be smaller than a pixel
    const kwi_layer_content *content = p->layer->content;
    const kwi_loose_tile *image = &content->loose[0];
    const kw_vec2 size = image->tile->size;
    const kwi_steps once = {0, 0};
    const kwi_steps columns =
        content->repeats_x ? kwi_steps_near(p->seen.x, p->seen.w, 0, size.x) : once;
    const kwi_steps rows =
        content->repeats_y ? kwi_steps_near(p->seen.y, p->seen.h, 0, size.y) : once;
    if ((int64_t)(columns.last - columns.first + 1) * (rows.last - rows.first + 1) > MOST_COPIES) {
        return;
    }
    kwi_placement place = image->place;
    for (int32_t row = rows.first; row <= rows.last; row++) {
        for (int32_t column = columns.first; column <= columns.last; column++) {
            place.origin = kw_vec(column * size.x, row * size.y);
            kwi_layer_paint(p, image->tile, place, 1);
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
    kwi_layer_painter p = {
        .map = painter, .layer = layer, .offset = offset_of(painter, layer, seen)};
    p.seen = (kw_rect){seen.x - p.offset.x, seen.y - p.offset.y, seen.w, seen.h};
    if (content->run_count > 0 && !content->is_int_grid) {
        kwi_layer_paint_cells(&p);
    }
    if (content->is_image) {
        paint_image(&p);
    } else if (content->loose_count > 0) {
        paint_loose_tiles(&p);
    }
}
