// Drawing swarms. The bullets of a run differ only in where they are and where they are going.
#include "draw/world/world.h"

#include "draw/world/instances.h"

#include <math.h>
#include <stdio.h>

enum { MAX_DISC_RADIUS = 64, DISC_STEPS = 4, DISC_NAME_SIZE = 32, DOT_SIZE = 2 };

static kw_vec2 position_of(const kw_bullets_const *run, int32_t i, float back) {
    return kw_vec(run->x[i] - run->vx[i] * back, run->y[i] - run->vy[i] * back);
}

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

// Describes the simplest shapes as instances, all but their ink. False for any other shape.
static bool instances_of_shape(kw_draw *draw, const kw_kind_desc *kind, kwi_instances *s) {
    const kw_shape *shape = &kind->shape;
    *s = (kwi_instances){.offset = shape->offset, .half = {DOT_SIZE / 2.f, DOT_SIZE / 2.f}};
    const bool is_centered = shape->offset.x == 0 && shape->offset.y == 0;
    if (kind->mask_count > 0 || (kind->shape_turns && !is_centered)) {
        return false;
    }
    if (shape->type == KW_SHAPE_RECT) {
        s->half = shape->as.rect.half;
        s->turns = kind->shape_turns;
        return true;
    }
    if (shape->type != KW_SHAPE_CIRCLE) {
        return shape->type == KW_SHAPE_NONE || shape->type == KW_SHAPE_POINT;
    }
    const float radius = shape->as.circle.radius;
    kwi_sheet *disc = radius <= MAX_DISC_RADIUS ? disc_sheet(draw, kw_max(radius, 1)) : NULL;
    if (disc) {
        s->cell = kwi_sheet_cell(draw, disc, 0);
        s->half = kw_vec_scale(disc->size, 0.5f);
    }
    return s->cell != NULL;
}

static kw_sprite_desc look_of(const kw_kind_desc *kind, const kw_volley *volley) {
    const int32_t animated = kind->clips ? kw_clip_frame(kind->clips, volley->age)
                                         : kw_animation_frame(&kind->animation, volley->age);
    const int64_t frame = (int64_t)animated + volley->frame;
    return (kw_sprite_desc){.frame = (int32_t)frame,
                            .scale = {volley->scale, volley->scale},
                            .tint = volley->tint,
                            .fade = kwi_kind_fade(kind, volley->age, volley->lifetime, 0)};
}

static void draw_bare_swarm(kw_draw *draw, const kw_world *world, int32_t number, float lag) {
    const kw_kind_desc *kind = kw_kind_get(world, number);
    kwi_instances s;
    const bool has_instances = instances_of_shape(draw, kind, &s);
    kw_selection selection = kw_of_kind(number);
    for (kw_bullets_const run; kw_next_bullets_const(world, &selection, &run);) {
        const kw_sprite_desc look = look_of(kind, run.volley);
        const float back = lag * run.time_scale;
        kw_color color;
        if (!kwi_kind_color(kind, look.tint, look.fade, &color)) {
            continue;
        }
        if (has_instances) {
            s.ink = kwi_draw_ink(draw, color, 0);
            kwi_instances_draw(draw, &s, &run, back);
            continue;
        }
        for (int32_t i = 0; i < run.count; i++) {
            const kw_shape shape = kw_bullet_shape(world, run.volley, kw_vec(run.vx[i], run.vy[i]));
            kw_draw_shape(draw, &shape, position_of(&run, i, back), 0, color);
        }
    }
}

// False when the bullets have no shape to stretch a sprite along.
static bool draw_lasers(kw_draw *draw, const kw_world *world, kwi_sheet *sheet,
                        const kw_bullets_const *run, kw_sprite_desc look, float back) {
    for (int32_t i = 0; i < run->count; i++) {
        const kw_shape shape = kw_bullet_shape(world, run->volley, kw_vec(run->vx[i], run->vy[i]));
        look.pos = position_of(run, i, back);
        if (!kwi_draw_laser(draw, sheet, &shape, &look)) {
            return false;
        }
    }
    return true;
}

void kwi_draw_swarm(kw_draw *draw, const kw_world *world, int32_t kind, float lag) {
    const kw_kind_desc *desc = kw_kind_get(world, kind);
    kwi_sheet *sheet = kwi_kind_sheet(draw, desc);
    if (!sheet) {
        draw_bare_swarm(draw, world, kind, lag);
        return;
    }
    kw_selection selection = kw_of_kind(kind);
    for (kw_bullets_const run; kw_next_bullets_const(world, &selection, &run);) {
        const kw_sprite_desc look = look_of(desc, run.volley);
        const float back = lag * run.time_scale;
        if (desc->laser && draw_lasers(draw, world, sheet, &run, look, back)) {
            continue;
        }
        const kwi_cell *cell = kwi_sheet_cell(draw, sheet, look.frame);
        const kwi_instances s = {.cell = cell,
                                 .ink = kwi_draw_ink(draw, look.tint, look.fade),
                                 .half = kw_vec_scale(sheet->size, look.scale.x / 2),
                                 .turns = desc->faces_heading};
        if (cell) {
            kwi_instances_draw(draw, &s, &run, back);
        }
    }
}
