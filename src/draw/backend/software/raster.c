// Draws quads in memory by a graphics device's rules: a pixel belongs to the triangle that covers
// its centre. SDL's software renderer would cut corners to whole pixels, which opens seams between
// tiles and bends small turned sprites, and it cannot blend premultiplied colours.
#include "draw/backend/software/raster.h"

#include <string.h>

// Texture positions along a row are fixed-point numbers; filtering uses their top fraction bits.
enum { FRACTION_BITS = 24, WEIGHT_BITS = 8, WEIGHT_ONE = 1 << WEIGHT_BITS };

typedef struct brush {
    const kwi_pass *pass;
    const kwi_paint *paint;
    kwi_texture *target;
    const kwi_texture *texture; // NULL for plain colour
    bool smooth;
} brush;

// A quantity that varies evenly across a triangle.
typedef struct plane {
    double at_origin, per_x, per_y;
} plane;

// Where a pixel lies in its quad, from 0 to 1 each way.
typedef struct mapping {
    plane across, down;
} mapping;

static int32_t clamp_index(int64_t index, int32_t count) {
    if (index >= count) {
        return count - 1;
    }
    return index < 0 ? 0 : (int32_t)index;
}

static inline kw_color texel(const brush *b, int64_t x, int64_t y) {
    const size_t row = (size_t)clamp_index(y, b->texture->height);
    return b->texture->pixels[row * b->texture->width + clamp_index(x, b->texture->width)];
}

static uint8_t mix_bytes(uint32_t from, uint32_t to, uint32_t weight) {
    return (uint8_t)((from * (WEIGHT_ONE - weight) + to * weight + WEIGHT_ONE / 2) >> WEIGHT_BITS);
}

static kw_color mix(kw_color from, kw_color to, uint32_t weight) {
    return (kw_color){mix_bytes(from.r, to.r, weight), mix_bytes(from.g, to.g, weight),
                      mix_bytes(from.b, to.b, weight), mix_bytes(from.a, to.a, weight)};
}

static kw_color sample_smoothly(const brush *b, int64_t u, int64_t v) {
    const int64_t left = (u >> (FRACTION_BITS - WEIGHT_BITS)) - WEIGHT_ONE / 2;
    const int64_t top = (v >> (FRACTION_BITS - WEIGHT_BITS)) - WEIGHT_ONE / 2;
    const int64_t x = left >> WEIGHT_BITS;
    const int64_t y = top >> WEIGHT_BITS;
    const uint32_t across = (uint32_t)(left & (WEIGHT_ONE - 1));
    return mix(mix(texel(b, x, y), texel(b, x + 1, y), across),
               mix(texel(b, x, y + 1), texel(b, x + 1, y + 1), across),
               (uint32_t)(top & (WEIGHT_ONE - 1)));
}

static inline uint8_t cover(uint8_t below, uint8_t above, uint8_t alpha) {
    const uint32_t sum = above + kwi_multiply_bytes(below, UINT8_MAX - alpha);
    return sum > UINT8_MAX ? UINT8_MAX : (uint8_t)sum;
}

static uint8_t subtract(uint8_t below, uint8_t above) {
    return below > above ? (uint8_t)(below - above) : 0;
}

static inline void cover_pixel(kw_color *pixel, kw_color color, uint8_t alpha) {
    if (alpha == UINT8_MAX) {
        *pixel = color;
    } else if (alpha | color.r | color.g | color.b) {
        *pixel = (kw_color){cover(pixel->r, color.r, alpha), cover(pixel->g, color.g, alpha),
                            cover(pixel->b, color.b, alpha), cover(pixel->a, color.a, alpha)};
    }
}

static void blend_unusually(kw_color *pixel, kw_color color, kwi_blending blending) {
    const kw_color below = *pixel;
    if (blending == KWI_BLENDING_MULTIPLY) {
        cover_pixel(pixel, kwi_modulate(color, below), color.a);
    } else if (blending == KWI_BLENDING_SUBTRACT) {
        *pixel = (kw_color){subtract(below.r, color.r), subtract(below.g, color.g),
                            subtract(below.b, color.b), below.a};
    } else {
        KW_ASSERT(blending == KWI_BLENDING_SCREEN, "only filters replace, and they need shaders");
        *pixel = (kw_color){cover(below.r, color.r, color.r), cover(below.g, color.g, color.g),
                            cover(below.b, color.b, color.b), cover(below.a, color.a, color.a)};
    }
}

static kw_color apply_flash(kw_color color, kw_color flash) {
    const kw_color lit = kwi_premultiply((kw_color){flash.r, flash.g, flash.b, color.a});
    return mix(color, lit, (flash.a * WEIGHT_ONE + UINT8_MAX / 2) / UINT8_MAX);
}

static inline void blend(kw_color *pixel, kw_color color, const kwi_paint *paint,
                         kwi_blending blending) {
    if (paint->flash.a) {
        color = apply_flash(color, paint->flash);
    }
    if (paint->flags & KWI_PAINT_ADDS) {
        color.a = 0;
    }
    if (blending == KWI_BLENDING_COVER) {
        cover_pixel(pixel, color, color.a);
    } else {
        blend_unusually(pixel, color, blending);
    }
}

// The quantity at the centre of a pixel. Rounding can take it just outside its range.
static double plane_at(const plane *p, int32_t x, int32_t y) {
    const double value = p->at_origin + p->per_x * (x + 0.5) + p->per_y * (y + 0.5);
    if (value > 1) {
        return 1;
    }
    return value > 0 ? value : 0;
}

static void fill_plain_row(const brush *b, const mapping *map, int32_t y, int32_t from,
                           int32_t to) {
    kw_color *row = b->target->pixels + (size_t)y * b->target->width;
    const kwi_paint paint = *b->paint;
    const kwi_blending blending = b->pass->blending;
    const bool is_gradient = memcmp(&b->paint->top, &b->paint->bottom, sizeof(kw_color)) != 0;
    kw_color color = b->paint->top;
    for (int32_t x = from; x < to; x++) {
        if (is_gradient && (x == from || map->down.per_x != 0)) {
            const uint32_t weight = (uint32_t)(plane_at(&map->down, x, y) * WEIGHT_ONE + 0.5);
            color = mix(b->paint->top, b->paint->bottom, weight);
        }
        blend(&row[x], color, &paint, blending);
    }
}

static int64_t to_fixed(float from, float to, double part, int32_t size) {
    return (int64_t)((from + (to - from) * part) * size * (1 << FRACTION_BITS));
}

static void fill_textured_row(const brush *shared, const mapping *map, int32_t y, int32_t from,
                              int32_t to) {
    // Copies, because the compiler must assume that writing a pixel changes anything else.
    const kwi_texture texture = *shared->texture;
    brush b = *shared;
    b.texture = &texture;
    const kwi_paint paint = *b.paint;
    const kwi_blending blending = b.pass->blending;
    const bool is_tinted = (paint.top.r & paint.top.g & paint.top.b & paint.top.a) != UINT8_MAX;
    kw_color *row = b.target->pixels + (size_t)y * b.target->width;

    const int32_t last = to - 1;
    const int32_t steps = last > from ? last - from : 1;
    int64_t u = to_fixed(paint.u0, paint.u1, plane_at(&map->across, from, y), texture.width);
    int64_t v = to_fixed(paint.v0, paint.v1, plane_at(&map->down, from, y), texture.height);
    const int64_t du =
        (to_fixed(paint.u0, paint.u1, plane_at(&map->across, last, y), texture.width) - u) / steps;
    const int64_t dv =
        (to_fixed(paint.v0, paint.v1, plane_at(&map->down, last, y), texture.height) - v) / steps;
    for (int32_t x = from; x < to; x++, u += du, v += dv) {
        const kw_color color = b.smooth ? sample_smoothly(&b, u, v)
                                        : texel(&b, u >> FRACTION_BITS, v >> FRACTION_BITS);
        blend(&row[x], is_tinted ? kwi_modulate(color, paint.top) : color, &paint, blending);
    }
}

// A triangle of a mesh has its first corner at (0, 0), and the others at (1, 0) and (0, 1).
static float between_corners(float first, float second, float third, kw_vec2 place) {
    return first + (second - first) * place.x + (third - first) * place.y;
}

static uint8_t byte_between(uint8_t first, uint8_t second, uint8_t third, kw_vec2 place) {
    return (uint8_t)kw_clamp(between_corners(first, second, third, place) + 0.5f, 0, UINT8_MAX);
}

static kw_color sample_mesh(const brush *b, const kw_vec2 uv[3], kw_vec2 place) {
    const kwi_paint *paint = b->paint;
    const int64_t u = to_fixed(
        paint->u0, paint->u1, between_corners(uv[0].x, uv[1].x, uv[2].x, place), b->texture->width);
    const int64_t v =
        to_fixed(paint->v0, paint->v1, between_corners(uv[0].y, uv[1].y, uv[2].y, place),
                 b->texture->height);
    return b->smooth ? sample_smoothly(b, u, v) : texel(b, u >> FRACTION_BITS, v >> FRACTION_BITS);
}

static void fill_mesh_row(const brush *b, const mapping *map, int32_t y, int32_t from, int32_t to) {
    kw_color *row = b->target->pixels + (size_t)y * b->target->width;
    kwi_triangle_paint more;
    memcpy(&more, b->paint + 1, sizeof more);
    const kw_color first = b->paint->top;
    const kw_color second = b->paint->bottom;
    for (int32_t x = from; x < to; x++) {
        const kw_vec2 place = {plane_at(&map->across, x, y), plane_at(&map->down, x, y)};
        kw_color color = {byte_between(first.r, second.r, more.third.r, place),
                          byte_between(first.g, second.g, more.third.g, place),
                          byte_between(first.b, second.b, more.third.b, place),
                          byte_between(first.a, second.a, more.third.a, place)};
        if (b->texture) {
            color = kwi_modulate(color, sample_mesh(b, more.uv, place));
        }
        blend(&row[x], color, b->paint, b->pass->blending);
    }
}

// The first pixel whose centre is at or past `edge`, kept between `low` and `high`.
static int32_t first_pixel(double edge, int32_t low, int32_t high) {
    if (edge >= high) {
        return high;
    }
    if (!(edge > low)) {
        return low;
    }
    const int32_t pixel = (int32_t)edge;
    return pixel + 0.5 < edge ? pixel + 1 : pixel;
}

// Always from the upper end, so that two triangles agree on the edge that they share.
static double edge_x(kw_vec2 upper, kw_vec2 lower, double y) {
    return upper.x + ((double)lower.x - upper.x) * (y - upper.y) / ((double)lower.y - upper.y);
}

static void order_by_y(kw_vec2 *upper, kw_vec2 *lower) {
    if (lower->y < upper->y) {
        const kw_vec2 swapped = *upper;
        *upper = *lower;
        *lower = swapped;
    }
}

static void fill_triangle(const brush *b, const mapping *map, kw_vec2 top, kw_vec2 middle,
                          kw_vec2 bottom) {
    order_by_y(&top, &middle);
    order_by_y(&middle, &bottom);
    order_by_y(&top, &middle);
    const kw_recti clip = b->pass->clip;
    const int32_t end = first_pixel(bottom.y, clip.y, clip.y + clip.h);
    for (int32_t y = first_pixel(top.y, clip.y, clip.y + clip.h); y < end; y++) {
        const double center = y + 0.5;
        const double one = edge_x(top, bottom, center);
        const double other =
            center < middle.y ? edge_x(top, middle, center) : edge_x(middle, bottom, center);
        const int32_t from = first_pixel(one < other ? one : other, clip.x, clip.x + clip.w);
        const int32_t to = first_pixel(one < other ? other : one, clip.x, clip.x + clip.w);
        if (from >= to) {
            continue;
        }
        if (b->paint->flags & KWI_PAINT_TRIANGLE) {
            fill_mesh_row(b, map, y, from, to);
        } else if (b->texture) {
            fill_textured_row(b, map, y, from, to);
        } else {
            fill_plain_row(b, map, y, from, to);
        }
    }
}

// The mapping that puts (0, 0) at `origin`, and has these sides. False when they span no area.
static bool map_sides(kw_vec2 origin, kw_vec2 across, kw_vec2 down, mapping *map) {
    const double area = (double)across.x * down.y - (double)across.y * down.x;
    if (area == 0) {
        return false;
    }
    map->across = (plane){0, down.y / area, -down.x / area};
    map->down = (plane){0, -across.y / area, across.x / area};
    map->across.at_origin = -map->across.per_x * origin.x - map->across.per_y * origin.y;
    map->down.at_origin = -map->down.per_x * origin.x - map->down.per_y * origin.y;
    return true;
}

static void fill_quad(const brush *b, const kwi_quad *quad) {
    const kw_vec2 *c = quad->corners;
    const kw_vec2 down = kw_vec_sub(c[2], b->paint->flags & KWI_PAINT_TRIANGLE ? c[0] : c[1]);
    mapping map;
    if (map_sides(c[0], kw_vec_sub(c[1], c[0]), down, &map)) {
        fill_triangle(b, &map, c[0], c[1], c[2]);
    }
    if (map_sides(c[0], kw_vec_sub(c[2], c[3]), kw_vec_sub(c[3], c[0]), &map)) {
        fill_triangle(b, &map, c[0], c[2], c[3]);
    }
}

void kwi_raster_run(const kwi_queue *queue, const kwi_draw_run *run) {
    for (uint32_t i = run->first; i < run->first + run->count; i++) {
        const kwi_paint *paint = &queue->paints[queue->instances[i].paint];
        const bool is_plain = paint->u0 == 0 && paint->u1 == 0;
        const brush b = {&run->pass, paint, run->pass.target, is_plain ? NULL : run->pass.texture,
                         run->pass.smooth};
        fill_quad(&b, &queue->instances[i].quad);
    }
}
