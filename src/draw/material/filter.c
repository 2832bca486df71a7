// Running a material over what is already drawn. A shader cannot read the texture that it draws
// on, so the picture is copied first. Both steps are quads on the current layer, and so they see
// just what lies beneath them, in whatever order that was drawn.
#include "draw/material/material.h"

enum { SHRINKING = 4 }; // of the small scratch textures

kwi_texture *kwi_filter_scratch(kw_draw *draw, kwi_scratch which) {
    kwi_texture *target = draw->surface->queue.target;
    if (!target->scratch[which]) {
        const int32_t divisor = which == KWI_SCRATCH_COPY ? 1 : SHRINKING;
        kw_error problem;
        target->scratch[which] =
            kwi_texture_create(&draw->device, (target->width + divisor - 1) / divisor,
                               (target->height + divisor - 1) / divisor, true, &problem);
        if (!target->scratch[which]) {
            kwi_draw_report(draw, &problem);
        }
    }
    return target->scratch[which];
}

static kwi_blending blending_of(const kw_draw *draw, const kwi_filter_step *step) {
    if (step->adds) {
        return KWI_BLENDING_COVER;
    }
    // The frame stays opaque, whatever a material returns.
    return step->to == draw->frame.queue.target ? KWI_BLENDING_REPLACE_COLOR : KWI_BLENDING_REPLACE;
}

void kwi_filter_queue(kw_draw *draw, const kwi_filter_step *step) {
    kwi_queue *queue = &draw->surface->queue;
    kwi_pass pass = {.target = step->to,
                     .texture = step->from,
                     .clip = step->to_area,
                     .blending = blending_of(draw, step),
                     .smooth = true};
    if (step->material) {
        kwi_pass_bind(&pass, queue, &step->material->binding);
    }
    const kw_recti from = step->from_area;
    const kw_recti to = step->to_area;
    const float width = (float)step->from->width;
    const float height = (float)step->from->height;
    const kwi_paint paint = {.u0 = from.x / width,
                             .v0 = from.y / height,
                             .u1 = (from.x + from.w) / width,
                             .v1 = (from.y + from.h) / height,
                             .top = kw_rgb(0xFFFFFF),
                             .bottom = kw_rgb(0xFFFFFF),
                             .flags = step->adds ? KWI_PAINT_ADDS : 0};
    const kwi_quad quad = kwi_quad_of((kw_rect){to.x, to.y, to.w, to.h});
    if (kwi_queue_reserve(queue)) {
        kwi_queue_add_paint(queue, paint);
        *kwi_queue_add_quad(queue, kwi_queue_open_run(queue, draw->surface->state.layer, &pass)) =
            quad;
    }
}

void kwi_filter_run(kw_draw *draw, kwi_material *material) {
    const kw_recti area = draw->surface->state.clip;
    const bool is_usable = material && material->binding.shader && area.w > 0;
    kwi_texture *copy = is_usable ? kwi_filter_scratch(draw, KWI_SCRATCH_COPY) : NULL;
    if (!copy) {
        return;
    }
    // Filtering at the area's edge reads a pixel beyond it.
    const kw_recti around = {area.x - 1, area.y - 1, area.w + 2, area.h + 2};
    kwi_texture *target = draw->surface->queue.target;
    kwi_filter_queue(draw, &(kwi_filter_step){NULL, target, around, copy, around, false});
    kwi_filter_queue(draw, &(kwi_filter_step){material, copy, area, target, area, false});
}

void kw_draw_filter(kw_draw *draw, const char *material) {
    kwi_filter_run(draw, kwi_material_get(draw, material));
}
