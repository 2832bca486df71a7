#include "paint.h"

enum { TONES = 5, MAX_CORNERS = 4 };

#define BEVEL 1.6f // pixels

static const uint32_t ramps[][TONES] = {
    [STEEL] = {0x2B2F55, 0x535F8C, 0x8898BD, 0xC0D0E6, 0xF6FBFF},
    [IRON] = {0x15132E, 0x262749, 0x3D4169, 0x5C6590, 0x8F9CC0},
    [GOLD] = {0x6B3020, 0xB5611F, 0xEBA02E, 0xFFD75E, 0xFFF8C9},
    [RED] = {0x41122F, 0x851D3B, 0xC93444, 0xF56A55, 0xFFBE96},
    [OLIVE] = {0x1B2C30, 0x34523B, 0x5C8044, 0x94B257, 0xD9E592},
    [MINT] = {0x0F4048, 0x178063, 0x35C47A, 0x86F29A, 0xE3FFD6},
    [GLASS] = {0x172C66, 0x1F63AB, 0x2FA8DE, 0x7FE6F7, 0xEDFFFF},
    [VIOLET] = {0x25154A, 0x4A2683, 0x7C44BD, 0xB47BEB, 0xEAD0FF},
    [PINK] = {0x571B4E, 0x9E3474, 0xE0629A, 0xFFA0BE, 0xFFE4EA},
    [BONE] = {0x56507A, 0x9591B0, 0xD3D1DE, 0xF5F3F0, 0xFFFFFF},
};

// A ball, a rod or a flat plate.
typedef struct solid {
    // Whether it covers `p`. If so `slope` is the x and y of its surface's normal there.
    bool (*covers)(const struct solid *s, kw_vec2 p, kw_vec2 *slope);
    kw_vec2 points[MAX_CORNERS];
    int32_t count;
    float radii[2];
} solid;

uint32_t mix(uint32_t from, uint32_t to, float amount) {
    uint32_t mixed = 0;
    for (int32_t shift = 0; shift < 24; shift += 8) {
        const float channel =
            kw_lerp((from >> shift) & 0xFF, (to >> shift) & 0xFF, kw_clamp(amount, 0, 1));
        mixed |= (uint32_t)kw_round(channel) << shift;
    }
    return mixed;
}

static float threshold(int32_t x, int32_t y) {
    static const int32_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return (bayer[y & 3][x & 3] + 0.5f) / 16;
}

float dither(float value, int32_t steps, int32_t x, int32_t y) {
    return (float)kw_floor(kw_clamp(value, 0, 1) * steps + threshold(x, y)) / steps;
}

float chance(int32_t a, int32_t b) {
    kw_random random = {(uint64_t)(uint32_t)a << 32 | (uint32_t)b};
    return kw_random_float(&random, 0, 1);
}

uint32_t tone(material m, float light, int32_t x, int32_t y) {
    const float grain = (threshold(x, y) - 0.5f) * 0.35f;
    return ramps[m][kw_floor(kw_clamp(light * TONES + grain, 0, TONES - 1))];
}

void put(canvas *c, int32_t x, int32_t y, uint32_t rgb, float alpha) {
    if (y < 0 || y >= c->height || alpha <= 0) {
        return;
    }
    kw_color *pixel = &c->pixels[y * c->stride + (x % c->width + c->width) % c->width];
    const float over = kw_min(alpha, 1);
    const float total = over + pixel->a / 255.f * (1 - over);
    const uint32_t under = (uint32_t)(pixel->r << 16 | pixel->g << 8 | pixel->b);
    *pixel = kw_rgba(mix(under, rgb, over / total), (uint8_t)kw_round(total * 255));
}

void put_rect(canvas *c, kw_recti rect, uint32_t rgb, float alpha) {
    for (int32_t y = rect.y; y < rect.y + rect.h; y++) {
        for (int32_t x = rect.x; x < rect.x + rect.w; x++) {
            put(c, x, y, rgb, alpha);
        }
    }
}

kw_vec2 from_centre(const canvas *c, int32_t x, int32_t y) {
    return kw_vec_scale(kw_vec(x + 0.5f - c->width / 2.f, y + 0.5f - c->height / 2.f), 1 / c->zoom);
}

static bool is_painted(const canvas *c, int32_t x, int32_t y) {
    return kw_recti_contains((kw_recti){0, 0, c->width, c->height}, x, y) &&
           c->pixels[y * c->stride + x].a == UINT8_MAX;
}

// The light comes from above, a little to the left and in front.
static float light_on(kw_vec2 slope) {
    const float facing = kw_sqrt(kw_max(0, 1 - kw_vec_dot(slope, slope)));
    const float lit = kw_max(0, -0.35f * slope.x - 0.72f * slope.y + 0.6f * facing);
    return 0.2f + 0.56f * lit + 0.22f * kw_pow(lit, 12);
}

// A solid casts one pixel of shadow on what is beneath it, which keeps parts apart.
static void paint_solid(canvas *c, const solid *s, material m) {
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            kw_vec2 slope;
            if (s->covers(s, from_centre(c, x, y), &slope)) {
                put(c, x, y, tone(m, light_on(slope), x, y), 1);
            } else if (is_painted(c, x, y) && s->covers(s, from_centre(c, x, y - 1), &slope)) {
                put(c, x, y, INK, 0.5f);
            }
        }
    }
}

static bool ball_covers(const solid *s, kw_vec2 p, kw_vec2 *slope) {
    *slope = kw_vec((p.x - s->points[0].x) / s->radii[0], (p.y - s->points[0].y) / s->radii[1]);
    return kw_vec_dot(*slope, *slope) <= 1;
}

static bool rod_covers(const solid *s, kw_vec2 p, kw_vec2 *slope) {
    const kw_vec2 along = kw_vec_sub(s->points[1], s->points[0]);
    const float t =
        kw_clamp(kw_vec_dot(kw_vec_sub(p, s->points[0]), along) / kw_vec_dot(along, along), 0, 1);
    const kw_vec2 away = kw_vec_sub(p, kw_vec_lerp(s->points[0], s->points[1], t));
    *slope = kw_vec_scale(away, 1 / kw_lerp(s->radii[0], s->radii[1], t));
    return kw_vec_dot(*slope, *slope) <= 1;
}

static bool plate_covers(const solid *s, kw_vec2 p, kw_vec2 *slope) {
    const float winding = kw_vec_cross(kw_vec_sub(s->points[1], s->points[0]),
                                       kw_vec_sub(s->points[2], s->points[1]));
    float nearest = BEVEL;
    *slope = kw_vec(0, 0);
    for (int32_t i = 0; i < s->count; i++) {
        const kw_vec2 edge = kw_vec_sub(s->points[(i + 1) % s->count], s->points[i]);
        const kw_vec2 outwards = kw_vec_normalize(kw_vec(edge.y * winding, -edge.x * winding));
        const float depth = kw_vec_dot(kw_vec_sub(s->points[i], p), outwards);
        if (depth < nearest) {
            nearest = depth;
            *slope = kw_vec_scale(outwards, 0.55f);
        }
    }
    return nearest >= 0;
}

void ball(canvas *c, float x, float y, float radius_x, float radius_y, material m) {
    paint_solid(c, &(solid){ball_covers, {{x, y}}, 1, {radius_x, radius_y}}, m);
}

void rod(canvas *c, kw_vec2 from, kw_vec2 to, float from_radius, float to_radius, material m) {
    paint_solid(c, &(solid){rod_covers, {from, to}, 2, {from_radius, to_radius}}, m);
}

void fin(canvas *c, kw_vec2 first, kw_vec2 second, kw_vec2 third, material m) {
    paint_solid(c, &(solid){plate_covers, {first, second, third}, 3, {0}}, m);
}

void slab(canvas *c, float x, float y, float width, float height, material m) {
    const float right = x + width;
    const float bottom = y + height;
    paint_solid(
        c, &(solid){plate_covers, {{x, y}, {right, y}, {right, bottom}, {x, bottom}}, 4, {0}}, m);
}

void dot(canvas *c, float x, float y, float radius, uint32_t rgb) {
    for (int32_t row = 0; row < c->height; row++) {
        for (int32_t column = 0; column < c->width; column++) {
            const float distance = kw_vec_distance(from_centre(c, column, row), kw_vec(x, y));
            put(c, column, row, rgb, distance <= radius ? 1 : 0);
        }
    }
}

void glow(canvas *c, float x, float y, float radius, uint32_t rgb) {
    for (int32_t row = 0; row < c->height; row++) {
        for (int32_t column = 0; column < c->width; column++) {
            const float distance = kw_vec_distance(from_centre(c, column, row), kw_vec(x, y));
            const float strength = kw_max(0, 1 - distance / radius);
            put(c, column, row, rgb, strength * strength);
        }
    }
}

void outline(canvas *c) {
    const uint8_t almost_opaque = UINT8_MAX - 1; // so that the line does not outline itself
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const bool is_beside = is_painted(c, x - 1, y) || is_painted(c, x + 1, y) ||
                                   is_painted(c, x, y - 1) || is_painted(c, x, y + 1);
            if (is_beside && !is_painted(c, x, y)) {
                c->pixels[y * c->stride + x] = kw_rgba(INK, almost_opaque);
            }
        }
    }
}
