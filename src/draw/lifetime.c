// The life of a context and of its frames.
#include "draw/lifetime.h"

#include "draw/context/kept.h"
#include "draw/map/map.h"
#include "draw/material/material.h"
#include "draw/shapes/primitives.h"
#include "draw/sprites/variant.h"
#include "draw/text/font.h"

enum {
    DEFAULT_WIDTH = 640,
    DEFAULT_HEIGHT = 480,
    ATLAS_ALLOWANCE = 4 * 2048 * 2048, // pixels that the atlas may hold beyond twice its needs
};

kw_draw *kwi_draw_allocate(const kw_draw_desc *desc, kw_error *error) {
    kw_draw_desc settled = desc ? *desc : (kw_draw_desc){0};
    settled.width = settled.width ? settled.width : DEFAULT_WIDTH;
    settled.height = settled.height ? settled.height : DEFAULT_HEIGHT;
    if (settled.width < 0 || settled.width > KW_DRAW_MAX_SIZE || settled.height < 0 ||
        settled.height > KW_DRAW_MAX_SIZE) {
        kw_error_set(error, KW_ERROR_INVALID, "a frame of %d by %d: each side must be 1 to %d",
                     settled.width, settled.height, KW_DRAW_MAX_SIZE);
        return NULL;
    }
    const kw_allocator *allocator = settled.allocator;
    kw_draw *draw = KW_NEW(allocator, kw_draw, 1);
    kwi_sheets *sheets = KW_NEW(allocator, kwi_sheets, 1);
    if (!draw || !sheets) {
        kw_free(allocator, draw);
        kw_free(allocator, sheets);
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory for drawing");
        return NULL;
    }
    draw->desc = settled;
    draw->sheets = sheets;
    draw->device = (kwi_graphics){.allocator = allocator, .smooth = settled.smooth};
    kwi_software_start(&draw->device);
    draw->surface = &draw->frame;
    kwi_queue_init(&draw->frame.queue, allocator);
    kwi_queue_init(&draw->canvas.queue, allocator);
    kwi_queue_init(&draw->recording.queue, allocator);
    draw->retired_shaders.allocator = allocator;
    draw->reported.allocator = allocator;
    draw->printed.allocator = allocator;
    draw->scratch.allocator = allocator;
    draw->palettes.allocator = allocator;
    kwi_unit_ring(KWI_COMPASS_POINTS, draw->compass);
    return draw;
}

kw_draw *kwi_draw_start(kw_draw *draw, kw_error *error) {
    draw->stats.renderer = draw->device.name;
    if (!kwi_fonts_open(draw)) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory for drawing");
    } else {
        draw->frame.queue.target =
            kwi_texture_create(&draw->device, draw->desc.width, draw->desc.height, true, error);
    }
    if (!draw->frame.queue.target) {
        kw_draw_destroy(draw);
        return NULL;
    }
    kw_draw_begin(draw, (kw_color){0});
    return draw;
}

kw_draw *kw_draw_create(const kw_draw_desc *desc, kw_error *error) {
    kw_draw *draw = kwi_draw_allocate(desc, error);
    return draw ? kwi_draw_start(draw, error) : NULL;
}

static void drop_swarm_buffers(kw_draw *draw, kwi_queue *queue) {
    kwi_device_buffer *buffers = (kwi_device_buffer *)(void *)queue->swarm_buffers.data;
    for (size_t i = 0; i < queue->swarm_buffers.size / sizeof *buffers; i++) {
        draw->device.backend->destroy_buffer(&draw->device, &buffers[i]);
    }
    kw_buffer_free(&queue->swarm_buffers);
}

void kwi_draw_drop_device_data(kw_draw *draw) {
    drop_swarm_buffers(draw, &draw->frame.queue);
    drop_swarm_buffers(draw, &draw->canvas.queue);
    kwi_kept_drop(draw, true);
    kwi_materials_drop_shaders(draw, true);
}

void kw_draw_destroy(kw_draw *draw) {
    if (!draw) {
        return;
    }
    const kw_allocator *allocator = draw->desc.allocator;
    kwi_fonts_close(draw);
    kwi_map_caches_free(draw);
    kwi_sheets_visit(draw, kwi_sheet_destroy);
    kwi_palettes_free(draw);
    kwi_materials_free(draw);
    kwi_atlas_empty(&draw->atlas, &draw->device);
    kwi_texture_destroy(&draw->device, draw->retired);
    kwi_texture_destroy(&draw->device, draw->frame.queue.target);
    kwi_draw_drop_device_data(draw);
    draw->device.backend->close(&draw->device);
    kwi_queue_free(&draw->frame.queue);
    kwi_queue_free(&draw->canvas.queue);
    kwi_queue_free(&draw->recording.queue);
    kw_buffer_free(&draw->reported);
    kw_buffer_free(&draw->printed);
    kw_buffer_free(&draw->deferred);
    kw_buffer_free(&draw->scratch);
    kw_free(allocator, draw->sheets);
    kw_free(allocator, draw->screenshot);
    kw_free(allocator, draw);
}

// Reloads, forgotten images and old glyphs leave waste in the atlas, until it starts afresh here.
static void limit_atlas(kw_draw *draw) {
    if (draw->atlas_limit == 0) {
        draw->atlas_limit = 2 * draw->atlas.area + ATLAS_ALLOWANCE;
    } else if (draw->atlas.area > draw->atlas_limit) {
        kwi_atlas_empty(&draw->atlas, &draw->device);
        draw->atlas_limit = 0;
    }
}

void kw_draw_begin(kw_draw *draw, kw_color background) {
    KW_ASSERT(draw->surface == &draw->frame, "a frame began before kw_canvas_end");
    kwi_surface_reset(&draw->frame);
    kwi_texture_destroy(&draw->device, draw->retired);
    draw->retired = NULL;
    draw->counting = (kw_draw_stats){0};
    draw->frames_begun++;
    draw->device.frame = draw->frames_begun;
    kwi_kept_drop(draw, false);
    kwi_materials_drop_shaders(draw, false);
    limit_atlas(draw);
    kwi_sheets_refresh(draw);
    background.a = UINT8_MAX;
    draw->device.backend->clear_texture(&draw->device, draw->frame.queue.target, background);
}
