// Drawing any collision shape, filled or in outline.
#include "draw/world/world.h"

#include <kowaza/compound.h>
#include <kowaza/rect.h>

enum { MAX_CAP_SIDES = 32, MAX_CORNERS = 2 * (MAX_CAP_SIDES + 1), POINT_SIZE = 2 };

// How far the inner corner of a sharp outline may reach, in thicknesses.
#define MAX_MITRE 4.0f

// Up to this bend, about 25 degrees, a mitred joint looks round.
#define GENTLE_BEND_COSINE 0.9f

typedef struct pen {
    kw_draw *draw;
    kw_vec2 origin;
    float thickness; // 0 fills
    kw_color color;
} pen;

static kw_vec2 inward_normal(kw_vec2 from, kw_vec2 to, float winding) {
    const kw_vec2 along = kw_vec_normalize(kw_vec_sub(to, from));
    return kw_vec(-along.y * winding, along.x * winding);
}

static void outline_convex(const pen *p, const kw_vec2 *corners, int32_t count) {
    float area = 0;
    for (int32_t i = 1; i + 1 < count; i++) {
        area += kw_vec_cross(kw_vec_sub(corners[i], corners[0]),
                             kw_vec_sub(corners[i + 1], corners[0]));
    }
    const float winding = area < 0 ? -1.0f : 1.0f;
    kw_vec2 inner[MAX_CORNERS];
    for (int32_t i = 0; i < count; i++) {
        const kw_vec2 before = inward_normal(corners[(i + count - 1) % count], corners[i], winding);
        const kw_vec2 after = inward_normal(corners[i], corners[(i + 1) % count], winding);
        const kw_vec2 middle = kw_vec_normalize(kw_vec_add(before, after));
        const float slant = kw_max(kw_vec_dot(middle, before), kw_vec_dot(middle, after));
        const float reach = p->thickness / kw_max(slant, 1 / MAX_MITRE);
        inner[i] = kw_vec_add(corners[i], kw_vec_scale(middle, reach));
    }
    const kw_color ink = kwi_draw_ink(p->draw, p->color, 0);
    for (int32_t i = 0; i < count; i++) {
        const int32_t next = (i + 1) % count;
        const kwi_quad side = {{corners[i], corners[next], inner[next], inner[i]}};
        kwi_draw_quad(p->draw, &side, NULL, ink, false);
    }
}

// Moves `corners` to the pen's origin on the way.
static void draw_convex(const pen *p, kw_vec2 *corners, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        corners[i] = kw_vec_add(corners[i], p->origin);
    }
    if (p->draw->surface->state.antialias) {
        kwi_draw_soft_convex(p->draw, corners, count, p->thickness, p->color);
        return;
    }
    if (p->thickness > 0) {
        outline_convex(p, corners, count);
        return;
    }
    const kw_color ink = kwi_draw_ink(p->draw, p->color, 0);
    for (int32_t i = 1; i + 1 < count; i += 2) {
        const kw_vec2 last = corners[i + 2 < count ? i + 2 : i + 1];
        const kwi_quad fan = {{corners[0], corners[i], corners[i + 1], last}};
        kwi_draw_quad(p->draw, &fan, NULL, ink, false);
    }
}

static void draw_segment(const pen *p, kw_vec2 from, kw_vec2 to) {
    kw_draw_line(p->draw, kw_vec_add(p->origin, from), kw_vec_add(p->origin, to), p->thickness,
                 p->color);
}

// Writes the half circle around `end` that faces that way, and returns how many corners.
static int32_t trace_cap(const pen *p, kw_vec2 end, float facing, float radius, kw_vec2 *corners) {
    const int32_t wanted = kwi_circle_sides(p->draw, radius) / 2;
    const int32_t sides = wanted < MAX_CAP_SIDES ? wanted : MAX_CAP_SIDES;
    for (int32_t i = 0; i <= sides; i++) {
        corners[i] = kw_vec_add(end, kw_polar(radius, facing - KW_PI / 2 + KW_PI * i / sides));
    }
    return sides + 1;
}

static void draw_capsule(const pen *p, kw_vec2 from, kw_vec2 to, float radius) {
    if (radius == 0) {
        draw_segment(p, from, to);
        return;
    }
    const float angle = kw_vec_angle(kw_vec_sub(to, from));
    kw_vec2 corners[MAX_CORNERS] = {0};
    const int32_t half = trace_cap(p, to, angle, radius, corners);
    trace_cap(p, from, angle + KW_PI, radius, corners + half);
    draw_convex(p, corners, 2 * half);
}

static void draw_rect(const pen *p, kw_vec2 half) {
    const kw_rect rect = {p->origin.x - half.x, p->origin.y - half.y, 2 * half.x, 2 * half.y};
    if (p->thickness > 0) {
        kw_draw_rect_outline(p->draw, rect, p->thickness, p->color);
    } else {
        kw_draw_rect(p->draw, rect, p->color);
    }
}

static void draw_circle(const pen *p, float radius) {
    if (p->thickness > 0) {
        kw_draw_circle_outline(p->draw, p->origin, radius, p->thickness, p->color);
    } else {
        kw_draw_circle(p->draw, p->origin, radius, p->color);
    }
}

static void draw_box(const pen *p, kw_vec2 half, kw_vec2 axis) {
    kwi_quad box = kwi_quad_around(kw_vec(0, 0), kw_vec_scale(axis, half.x),
                                   kw_vec(-axis.y * half.y, axis.x * half.y));
    draw_convex(p, box.corners, KW_COUNT(box.corners));
}

// Whether a path has a length and no sharp bend. If so, gives the headings at its two ends.
static bool is_gentle(const kw_vec2 *points, int32_t count, kw_vec2 *first, kw_vec2 *last) {
    bool has_length = false;
    for (int32_t i = 1; i < count; i++) {
        const kw_vec2 heading = kw_vec_normalize(kw_vec_sub(points[i], points[i - 1]));
        if (heading.x == 0 && heading.y == 0) {
            continue;
        }
        if (!has_length) {
            *first = heading;
        } else if (kw_vec_dot(*last, heading) < GENTLE_BEND_COSINE) {
            return false;
        }
        *last = heading;
        has_length = true;
    }
    return has_length;
}

// Capsules overlap, which shows in a colour that is not solid. A strip covers each pixel once.
static bool fill_as_strip(const pen *p, const kw_vec2 *points, int32_t count, float radius) {
    kw_vec2 first = {0};
    kw_vec2 last = {0};
    if (!is_gentle(points, count, &first, &last)) {
        return false;
    }
    kwi_draw_push(p->draw);
    kw_draw_translate(p->draw, p->origin);
    const kw_strip_desc strip = {
        .points = points, .count = count, .width = 2 * radius, .tint = p->color};
    kwi_draw_sheet_strip(p->draw, NULL, &strip);
    kw_draw_pop(p->draw);
    kw_vec2 cap[MAX_CORNERS] = {0};
    draw_convex(p, cap, trace_cap(p, points[0], kw_vec_angle(first) + KW_PI, radius, cap));
    draw_convex(p, cap, trace_cap(p, points[count - 1], kw_vec_angle(last), radius, cap));
    return true;
}

static void draw_path(const pen *p, const kw_vec2 *points, int32_t count, float radius) {
    const bool is_soft = p->draw->surface->state.antialias;
    if (p->thickness == 0 && radius > 0 && !is_soft && fill_as_strip(p, points, count, radius)) {
        return;
    }
    if (count == 1) {
        draw_capsule(p, points[0], points[0], radius);
    }
    for (int32_t i = 1; i < count; i++) {
        draw_capsule(p, points[i - 1], points[i], radius);
    }
}

static void draw_grid(const pen *p, const kw_shape *shape) {
    const kw_sprite_desc look = {.tint = p->color};
    if (shape->type == KW_SHAPE_MASK && p->thickness > 0) {
        kwi_draw_mask_outline(p->draw, shape->as.mask, p->origin, p->thickness, p->color);
    } else if (shape->type == KW_SHAPE_MASK) {
        kwi_draw_mask(p->draw, shape->as.mask, p->origin, NULL, &look);
    } else if (p->thickness > 0) {
        kwi_draw_tiles_outline(p->draw, shape->as.tiles, p->origin, p->thickness, p->color);
    } else {
        kwi_draw_tiles(p->draw, shape->as.tiles, p->origin, NULL, &look);
    }
}

static void draw_whole(kw_draw *draw, const kw_shape *shape, kw_vec2 pos, float thickness,
                       kw_color color) {
    const pen p = {draw, kw_vec_add(pos, shape->offset), kw_max(thickness, 0), color};
    kw_shape copy = *shape;
    switch (shape->type) {
    case KW_SHAPE_NONE:
    case KW_SHAPE_COMPOUND:
        break;
    case KW_SHAPE_POINT:
        draw_rect(&p, kw_vec(POINT_SIZE / 2.0f, POINT_SIZE / 2.0f));
        break;
    case KW_SHAPE_RECT:
        draw_rect(&p, shape->as.rect.half);
        break;
    case KW_SHAPE_CIRCLE:
        draw_circle(&p, shape->as.circle.radius);
        break;
    case KW_SHAPE_SEGMENT:
        draw_segment(&p, shape->as.segment.from, shape->as.segment.to);
        break;
    case KW_SHAPE_CAPSULE:
        draw_capsule(&p, shape->as.capsule.from, shape->as.capsule.to, shape->as.capsule.radius);
        break;
    case KW_SHAPE_BOX:
        draw_box(&p, shape->as.box.half, shape->as.box.axis);
        break;
    case KW_SHAPE_POLYGON:
        draw_convex(&p, copy.as.polygon.points, copy.as.polygon.count);
        break;
    case KW_SHAPE_PATH:
        draw_path(&p, shape->as.path.points, shape->as.path.count, shape->as.path.radius);
        break;
    case KW_SHAPE_MASK:
    case KW_SHAPE_TILES:
        draw_grid(&p, shape);
        break;
    }
}

void kw_draw_shape(kw_draw *draw, const kw_shape *shape, kw_vec2 pos, float thickness,
                   kw_color color) {
    if (color.a == 0 || !kw_shape_is_valid(shape)) {
        return;
    }
    if (shape->type != KW_SHAPE_COMPOUND) {
        draw_whole(draw, shape, pos, thickness, color);
        return;
    }
    const kw_vec2 origin = kw_vec_add(pos, shape->offset);
    const kw_rect visible = kwi_draw_visible(draw);
    int32_t count = 0;
    const kw_compound_part *parts = kw_compound_parts(shape->as.compound, &count);
    for (int32_t i = 0; i < count; i++) {
        if (kw_rect_touches(kw_shape_bounds(&parts[i].shape, origin), visible)) {
            draw_whole(draw, &parts[i].shape, origin, thickness, color);
        }
    }
}
