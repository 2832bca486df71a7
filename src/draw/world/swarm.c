// Drawing swarms: what each bullet shows, and which way it is drawn.
#include "draw/world/swarm.h"

#include "world/swarm/swarm.h"

#include <math.h>
#include <stdio.h>

enum { MAX_DISC_RADIUS = 64, DISC_STEPS = 4, DISC_NAME_SIZE = 32, DOT_SIZE = 2 };

// A white disc, kept among the sheets under a name that no file can have. NULL on failure.
static kwi_sheet *disc_sheet(kw_draw *draw, float wanted_radius) {
    const int32_t steps = kw_round(wanted_radius * DISC_STEPS);
    char name[DISC_NAME_SIZE];
    snprintf(name, sizeof name, "\ndisc %d", steps);
    kwi_sheet *sheet = kwi_sheet_find(draw->sheets, name, &(kw_grid){0});
    if (sheet) {
        return sheet;
    }
    const float radius = (float)steps / DISC_STEPS;
    const int32_t side = 2 * (int32_t)ceilf(radius);
    kw_color *pixels = KW_NEW(draw->desc.allocator, kw_color, (size_t)side * side);
    for (int32_t y = 0; pixels && y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            const float distance =
                kw_vec_length(kw_vec(x - (side - 1) / 2.f, y - (side - 1) / 2.f));
            const float covered = kw_clamp(radius + 0.5f - distance, 0, 1);
            pixels[y * side + x] = kw_rgba(0xFFFFFF, (uint8_t)(covered * UINT8_MAX));
        }
    }
    if (pixels) {
        kw_sheet_define(draw, name, &(kw_sheet_desc){.pixels = {pixels, side, side, 0}}, NULL);
    }
    kw_free(draw->desc.allocator, pixels);
    return kwi_sheet_find(draw->sheets, name, &(kw_grid){0});
}

// Describes the simplest shapes as a picture. False for any other shape.
static bool picture_of_shape(kw_draw *draw, const kw_kind_desc *kind, kwi_bullet_picture *picture) {
    const kw_shape *shape = &kind->shape;
    *picture = (kwi_bullet_picture){
        .kind = kind, .size = {DOT_SIZE, DOT_SIZE}, .offset = shape->offset, .is_shape = true};
    const bool is_centered = shape->offset.x == 0 && shape->offset.y == 0;
    if (kind->mask_count > 0 || (kind->shape_turns && !is_centered)) {
        return false;
    }
    if (shape->type == KW_SHAPE_RECT) {
        picture->size = kw_vec_scale(shape->as.rect.half, 2);
        picture->turns = kind->shape_turns;
        return true;
    }
    if (shape->type != KW_SHAPE_CIRCLE) {
        return shape->type == KW_SHAPE_NONE || shape->type == KW_SHAPE_POINT;
    }
    const float radius = shape->as.circle.radius;
    picture->sheet = radius <= MAX_DISC_RADIUS ? disc_sheet(draw, kw_max(radius, 1)) : NULL;
    if (picture->sheet) {
        picture->size = picture->sheet->size;
    }
    return picture->sheet != NULL;
}

static bool is_laser(const kw_kind_desc *kind) {
    const kw_shape_type type = kind->shape.type;
    return kind->laser && kind->mask_count == 0 &&
           (type == KW_SHAPE_SEGMENT || type == KW_SHAPE_CAPSULE || type == KW_SHAPE_PATH);
}

// False when the bullets must be drawn one by one, along their shapes.
static bool picture_of(kw_draw *draw, const kw_kind_desc *kind, kwi_sheet *sheet,
                       kwi_bullet_picture *picture) {
    if (!sheet) {
        return picture_of_shape(draw, kind, picture);
    }
    *picture = (kwi_bullet_picture){
        .kind = kind, .sheet = sheet, .size = sheet->size, .turns = kind->faces_heading};
    return !is_laser(kind);
}

static void draw_along_shapes(kw_draw *draw, const kw_world *world, kwi_sheet *sheet,
                              const kw_bullets_const *run, float lag) {
    const kw_kind_desc *kind = kw_kind_get(world, run->volley->kind);
    kw_sprite_desc look = kwi_volley_look(kind, run->volley, lag);
    kw_color color = {0};
    if (!sheet && !kwi_kind_color(kind, look.tint, look.fade, &color)) {
        return;
    }
    for (int32_t i = 0; i < run->count; i++) {
        const kw_vec2 facing = kw_vec_scale(kw_vec(run->vx[i], run->vy[i]), run->reversed ? -1 : 1);
        const kw_shape shape = kw_bullet_shape(world, run->volley, facing);
        look.pos = kwi_bullet_position(run, i, lag);
        if (sheet) {
            kwi_draw_laser(draw, sheet, &shape, &look);
        } else {
            kw_draw_shape(draw, &shape, look.pos, 0, color);
        }
    }
}

void kwi_draw_swarm(kw_draw *draw, const kw_world *world, int32_t kind, float lag) {
    const kw_kind_desc *desc = kw_kind_get(world, kind);
    kwi_sheet *sheet = kwi_kind_sheet(draw, desc); // even with no bullets, so that it loads early
    if (kw_kind_get_stats(world, kind).alive == 0 || draw->surface->state.clip.w == 0) {
        return;
    }
    lag = kwi_kind_is_paused(world, &world->kinds[kind]) ? 0 : lag;
    kwi_bullet_picture picture;
    const bool has_picture = picture_of(draw, desc, sheet, &picture);
    if (has_picture && kwi_device_has_shaders(&draw->device) &&
        kwi_draw_swarm_instances(draw, world, kind, &picture, lag)) {
        return;
    }
    kw_selection selection = kw_of_kind(kind);
    for (kw_bullets_const run; kw_next_bullets_const(world, &selection, &run);) {
        kwi_draw_set_effects(draw, &run.volley->effects);
        if (has_picture) {
            kwi_draw_bullet_quads(draw, &run, &picture, lag);
        } else {
            draw_along_shapes(draw, world, sheet, &run, lag);
        }
    }
}
