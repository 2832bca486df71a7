// Drawing a whole level.
#include "draw/map/map.h"

#include <kowaza/draw_map.h>

enum { MILLISECONDS = 1000, STEPS_PER_SECOND = 60 };

bool kwi_map_painter_begin(kwi_map_painter *painter, kw_draw *draw, const kw_level *level,
                           uint32_t frame) {
    *painter = (kwi_map_painter){.draw = draw,
                                 .level = level,
                                 .cache = kwi_map_cache_of(draw, level->content->model),
                                 .time = (int64_t)frame * MILLISECONDS / STEPS_PER_SECOND,
                                 .has_parallax = true};
    return painter->cache != NULL;
}

void kwi_map_draw_background(const kwi_map_painter *painter) {
    const kwi_level_content *content = painter->level->content;
    if (content->background.a > 0) {
        kw_draw_fade(painter->draw, content->background, 1);
    }
    if (content->backdrop.tile) {
        const kwi_tile_picture picture = {.tile = content->backdrop.tile,
                                          .place = content->backdrop.place};
        kwi_map_draw_tile(painter, &picture);
    }
}

void kw_draw_level(kw_draw *draw, const kw_level *level, const kw_level_view_desc *desc) {
    KW_ASSERT(level, "kw_draw_level: the level is NULL");
    const kw_level_view_desc given = desc ? *desc : (kw_level_view_desc){0};
    kwi_map_painter painter;
    if (!kwi_map_painter_begin(&painter, draw, level, given.frame)) {
        return;
    }
    painter.has_parallax = !given.as_exported;
    if (!given.as_exported && !given.layer) {
        kwi_map_draw_background(&painter);
    }
    for (int32_t i = 0; i < level->layer_count; i++) {
        const kw_map_layer *layer = &level->layers[i];
        if (given.layer ? kwi_map_names_match(layer->name, given.layer) : layer->visible) {
            kwi_draw_push(draw);
            if (layer->content->blend != KW_BLEND_ALPHA) {
                kw_draw_set_blend(draw, layer->content->blend);
            }
            kwi_map_draw_layer(&painter, layer);
            kw_draw_pop(draw);
        }
    }
}
