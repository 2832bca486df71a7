// How one task looks: a sprite, a laser, terrain, or its bare shape.
#include "draw/world/world.h"

kwi_sheet *kwi_kind_sheet(kw_draw *draw, const kw_kind_desc *kind) {
    const kw_grid grid = {.frame_width = kind->frame_width, .frame_height = kind->frame_height};
    return kind->sprite ? kwi_sheet_get(draw, kind->sprite, &grid) : NULL;
}

bool kwi_kind_color(const kw_kind_desc *kind, kw_color tint, float fade, kw_color *color) {
    const kw_color white = kw_rgb(0xFFFFFF);
    *color = kwi_modulate(kwi_color_is_zero(kind->color) ? white : kind->color,
                          kwi_color_is_zero(tint) ? white : tint);
    color->a = kwi_fade_alpha(color->a, fade);
    return color->a > 0;
}

float kwi_kind_fade(const kw_kind_desc *kind, int32_t age, int32_t lifetime, float fade) {
    if (kind->fade_out <= 0 || lifetime <= 0) {
        return fade;
    }
    const float left = kw_clamp(((float)lifetime - (float)age) / (float)kind->fade_out, 0, 1);
    return 1 - (1 - kw_clamp(fade, 0, 1)) * left;
}

bool kwi_draw_laser(kw_draw *draw, kwi_sheet *sheet, const kw_shape *shape,
                    const kw_sprite_desc *look) {
    kw_vec2 ends[2];
    kw_strip_desc strip = {ends,        2,          sheet->size.y * look->scale.y,
                           look->frame, look->tint, look->fade};
    if (shape->type == KW_SHAPE_SEGMENT) {
        ends[0] = shape->as.segment.from;
        ends[1] = shape->as.segment.to;
    } else if (shape->type == KW_SHAPE_CAPSULE) {
        const kw_vec2 along = kw_vec_sub(shape->as.capsule.to, shape->as.capsule.from);
        const kw_vec2 cap = kw_vec_scale(kw_vec_normalize(along), shape->as.capsule.radius);
        ends[0] = kw_vec_sub(shape->as.capsule.from, cap);
        ends[1] = kw_vec_add(shape->as.capsule.to, cap);
    } else if (shape->type == KW_SHAPE_PATH) {
        strip.points = shape->as.path.points;
        strip.count = shape->as.path.count;
    } else {
        return false;
    }
    if (strip.width != 0) {
        kwi_draw_push(draw);
        kw_draw_translate(draw, kw_vec_add(look->pos, shape->offset));
        kwi_draw_sheet_strip(draw, sheet, &strip);
        kw_draw_pop(draw);
    }
    return true;
}

// A trail starts at its head, and a sprite points right.
static void draw_trail(kw_draw *draw, kwi_sheet *sheet, kw_shape trail,
                       const kw_sprite_desc *look) {
    kw_vec2 tail_first[KW_MAX_TRAIL];
    const int32_t count = trail.as.path.count;
    for (int32_t i = 0; i < count; i++) {
        tail_first[i] = trail.as.path.points[count - 1 - i];
    }
    trail.as.path.points = tail_first;
    kwi_draw_laser(draw, sheet, &trail, look);
}

// Draws what follows the task's shape. False when a plain sprite is wanted after all.
static bool draw_along_shape(kw_draw *draw, const kw_kind_desc *kind, kwi_sheet *sheet,
                             const kw_shape *shape, const kw_sprite_desc *look) {
    const kw_vec2 corner = kw_vec_add(look->pos, shape->offset);
    if (shape->type == KW_SHAPE_TILES) {
        kwi_draw_tiles(draw, shape->as.tiles, corner, sheet, look);
        return true;
    }
    if (shape->type == KW_SHAPE_MASK && kind->terrain) {
        kwi_draw_mask(draw, shape->as.mask, corner, sheet, look);
        return true;
    }
    if (kind->laser && kind->trail > 0 && shape->type == KW_SHAPE_PATH) {
        draw_trail(draw, sheet, *shape, look);
        return true;
    }
    return kind->laser && kwi_draw_laser(draw, sheet, shape, look);
}

static void draw_task(kw_draw *draw, const kw_world *world, const kw_task *task,
                      const kw_effects *effects) {
    const kw_kind_desc *kind = kw_kind_get(world, task->kind);
    kwi_sheet *sheet = kwi_kind_sheet(draw, kind);
    kw_sprite_desc look = {.pos = task->pos,
                           .frame = kw_task_frame(world, task),
                           .angle = task->angle,
                           .scale = task->scale,
                           .flip = task->flip,
                           .tint = task->tint,
                           .fade = kwi_kind_fade(kind, task->age, kind->lifetime, task->fade),
                           .effects = *effects};
    if (!sheet && kwi_draw_level_task(draw, world, task, &look)) {
        return;
    }
    if (!sheet) {
        const kw_shape shape = kw_task_shape(world, task);
        kw_color color;
        if (kwi_kind_color(kind, look.tint, look.fade, &color)) {
            kw_draw_shape(draw, &shape, task->pos, 0, color);
        }
        return;
    }
    if (kind->terrain || kind->laser || kind->shape.type == KW_SHAPE_TILES) {
        const kw_shape shape = kw_task_shape(world, task);
        if (draw_along_shape(draw, kind, sheet, &shape, &look)) {
            return;
        }
    }
    if (kind->clips) {
        look.origin = kwi_sheet_origin(draw, sheet, look.frame);
    }
    if (kind->faces_heading) {
        look.angle += kw_vec_angle(task->vel);
    }
    // A task's scale starts at 1, so here zero means that it has shrunk away.
    if (look.scale.x != 0 || look.scale.y != 0) {
        kwi_draw_sheet(draw, sheet, &look);
    }
}

void kw_draw_task(kw_draw *draw, const kw_world *world, const kw_task *task) {
    const kw_effects effects = kw_task_effects(world, task);
    kwi_draw_set_effects(draw, &effects);
    draw_task(draw, world, task, &effects);
    kwi_draw_set_effects(draw, &(kw_effects){.palette = 0});
}
