// Rendering what is queued, reading the result, and reporting problems.
#include "draw/context/context.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

enum { MAX_REPORTS = 256 };

void kwi_draw_tell(kw_draw *draw, const kw_error *problem) {
    if (draw->desc.report) {
        draw->desc.report(draw->desc.report_context, problem);
    } else {
        fprintf(stderr, "kowaza: %s\n", problem->message);
    }
}

void kwi_draw_report(kw_draw *draw, const kw_error *problem) {
    const uint64_t hash = kwi_hash(problem->message, strlen(problem->message), 0);
    for (size_t at = 0; at < draw->reported.size; at += sizeof hash) {
        if (memcmp(draw->reported.data + at, &hash, sizeof hash) == 0) {
            return;
        }
    }
    if (draw->reported.size == MAX_REPORTS * sizeof hash) {
        return;
    }
    kw_buffer_append(&draw->reported, &hash, sizeof hash);
    kwi_draw_tell(draw, problem);
}

void kwi_surface_flush(kw_draw *draw, kwi_surface *surface) {
    kwi_queue *queue = &surface->queue;
    kw_error problem;
    kwi_queue_sort(queue);
    if (queue->run_count > 0 && !draw->device.backend->render(&draw->device, queue, &problem)) {
        kwi_draw_report(draw, &problem);
    }
    draw->counting.uploaded_quads += (int32_t)queue->instance_count;
    draw->counting.draw_calls += (int32_t)queue->run_count;
    for (uint32_t i = 0; i < queue->run_count; i++) {
        draw->counting.sprites += (int32_t)(queue->runs[i].count - queue->runs[i].hidden);
    }
    if (queue->failed) {
        kw_error_set(&problem, KW_ERROR_MEMORY, "out of memory: part of a frame was not drawn");
        kwi_draw_report(draw, &problem);
    }
    kwi_queue_clear(queue);
}

void kw_draw_flush(kw_draw *draw) {
    kwi_surface_flush(draw, draw->surface);
}

void kwi_draw_finish(kw_draw *draw) {
    KW_ASSERT(draw->surface == &draw->frame, "a frame ended before kw_canvas_end");
    kwi_surface_flush(draw, &draw->frame);
    draw->stats.draw_calls = draw->counting.draw_calls;
    draw->stats.sprites = draw->counting.sprites;
    draw->stats.uploaded_quads = draw->counting.uploaded_quads;
    draw->stats.atlas_pages = draw->atlas.page_count;
}

bool kw_draw_read_pixels(kw_draw *draw, kw_pixels *pixels, kw_error *error) {
    kwi_draw_finish(draw);
    const kwi_texture *frame = draw->frame.queue.target;
    if (!draw->screenshot) {
        draw->screenshot =
            KW_NEW(draw->desc.allocator, kw_color, (size_t)frame->width * frame->height);
    }
    if (!draw->screenshot) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for the frame's pixels");
    }
    if (!draw->device.backend->read_texture(&draw->device, frame, draw->screenshot, error)) {
        return false;
    }
    *pixels = (kw_pixels){draw->screenshot, frame->width, frame->height, frame->width};
    return true;
}

kw_rect kw_draw_bounds(const kw_draw *draw) {
    const kwi_texture *target = draw->surface->queue.target;
    return (kw_rect){0, 0, (float)target->width, (float)target->height};
}

kw_draw_stats kw_draw_get_stats(const kw_draw *draw) {
    return draw->stats;
}
