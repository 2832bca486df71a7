// Pictures that are formulas. The white ones are made to be tinted.
#include "generator.h"

enum { TILE = 16, SKYLINE_WIDTH = 320, SKYLINE_HEIGHT = 160 };

typedef kw_color formula(int32_t frame, int32_t x, int32_t y);

static const kw_color clear = {0};

// From 0 to 1, and always the same for one pixel.
static float noise(int32_t x, int32_t y) {
    kw_random random = {(uint64_t)x << 32 | (uint32_t)y};
    return kw_random_float(&random, 0, 1);
}

// Pixels from the middle of a square frame of that size.
static kw_vec2 from_middle(int32_t x, int32_t y, float size) {
    return kw_vec(x + 0.5f - size / 2, y + 0.5f - size / 2);
}

static kw_color white(float opacity) {
    return kw_rgba(0xFFFFFF, (uint8_t)(UINT8_MAX * kw_clamp(opacity, 0, 1)));
}

static kw_color glow(int32_t frame, int32_t x, int32_t y) {
    (void)frame;
    return white(kw_smoothstep(1 - kw_vec_length(from_middle(x, y, 32)) / 16));
}

// A white core in a rim, with one colour for each frame.
static kw_color orb(int32_t frame, int32_t x, int32_t y) {
    static const uint32_t rims[] = {0xFF4878, 0x48A8FF, 0x50E070, 0xFFB830};
    const float distance = kw_vec_length(from_middle(x, y, 8));
    return distance > 4 ? clear : kw_rgb(distance < 2.3f ? 0xFFFFFF : rims[frame]);
}

// A laser: brightest along its middle, and pointed at both ends.
static kw_color beam(int32_t frame, int32_t x, int32_t y) {
    (void)frame;
    const float half_width = 6 * kw_sqrt(kw_sin(KW_PI * (x + 0.5f) / 64));
    return white(1.5f * (1 - kw_abs(y - 5.5f) / half_width));
}

static kw_color coin(int32_t frame, int32_t x, int32_t y) {
    static const float half_widths[] = {5, 3.5f, 1.5f, 3.5f};
    const kw_vec2 at = from_middle(x, y, 12);
    const float distance = kw_vec_length(kw_vec(at.x / half_widths[frame], at.y / 6));
    if (distance > 1) {
        return clear;
    }
    return kw_rgb(distance > 0.72f ? 0xC88010 : at.x < 0 ? 0xFFF4A0 : 0xFFD030);
}

// A ball of fire that grows, cools and hollows out.
static kw_color blast(int32_t frame, int32_t x, int32_t y) {
    static const uint32_t heat[] = {0xFFFFFF, 0xFFF080, 0xFFB030, 0xF06020, 0xA83028, 0x584050};
    const float distance = kw_vec_length(from_middle(x, y, 24)) + 2 * noise(x / 2, y / 2);
    const float outer = 5.5f + 1.5f * frame;
    const float inner = 3.5f * (frame - 2);
    const bool is_core = frame > 0 && distance < outer - 3;
    return distance > outer || distance < inner ? clear : kw_rgb(heat[frame - is_core]);
}

static kw_color flag(int32_t frame, int32_t x, int32_t y) {
    if (x < 2) {
        return kw_rgb(x == 0 ? 0xFFFFFF : 0x98A0B8);
    }
    const float middle = 7 + kw_sin(x * 0.5f - frame * KW_PI / 2);
    return kw_abs(y - middle) < 6 - x / 3.0f ? kw_rgb(y < middle ? 0xFF5060 : 0xD02848) : clear;
}

// Grass, earth and a plank.
static kw_color tile(int32_t frame, int32_t x, int32_t y) {
    if (frame == 2) {
        const bool is_edge = y == 4 || x == TILE - 1;
        return y > 4 ? clear : kw_rgb(is_edge ? 0x704020 : y == 0 ? 0xF8D090 : 0xD09850);
    }
    const float grass_depth = 3 + 3 * noise(x / 2, 0);
    if (frame == 0 && y < grass_depth + 1) {
        return kw_rgb(y == 0 ? 0xB0F070 : y < grass_depth ? 0x58B848 : 0x583820);
    }
    const float grain = noise(x / 2, y / 2);
    return kw_rgb(grain < 0.12f ? 0x74482C : grain > 0.92f ? 0xA87448 : 0x8C5C38);
}

static kw_color block(int32_t frame, int32_t x, int32_t y) {
    (void)frame;
    if (x == 27 || y == 11) {
        return clear;
    }
    return kw_rgb(x == 0 || y == 0 ? 0xFFFFFF : x == 26 || y > 8 ? 0x808080 : 0xD8D8D8);
}

// Peaks that repeat sideways without a seam.
static kw_color hills(int32_t frame, int32_t x, int32_t y) {
    (void)frame;
    const float turn = KW_TAU * x / SKYLINE_WIDTH;
    const float top = 36 + 18 * kw_sin(2 * turn) + 11 * kw_sin(3 * turn + 1) + 4 * kw_sin(8 * turn);
    return y < top ? clear : kw_rgb(y < top + 3 ? 0xFFFFFF : 0xE0E0E0);
}

static kw_color clouds(int32_t frame, int32_t x, int32_t y) {
    (void)frame;
    static const struct {
        kw_vec2 base;
        float radius;
    } puffs[] = {{{30, 30}, 10},  {{48, 30}, 17}, {{68, 30}, 11}, {{170, 58}, 8},
                 {{184, 58}, 13}, {{200, 58}, 9}, {{262, 20}, 8}, {{274, 20}, 11}};
    for (size_t i = 0; i < KW_COUNT(puffs); i++) {
        const kw_vec2 base = puffs[i].base;
        if (y < base.y && kw_vec_distance(kw_vec(x, y), base) < puffs[i].radius) {
            return kw_rgb(y < base.y - 3 ? 0xFFFFFF : 0xD8E8F8);
        }
    }
    return clear;
}

static kw_color stars(int32_t frame, int32_t x, int32_t y) {
    (void)frame;
    return noise(x, y) < 0.003f ? white(0.15f + 0.5f * noise(y, x)) : clear;
}

typedef struct recipe {
    const char *name;
    int32_t width, height, frames;
    formula *color_at;
} recipe;

static kw_color evaluate(const void *context, int32_t frame, int32_t x, int32_t y) {
    return ((const recipe *)context)->color_at(frame, x, y);
}

bool write_computed_art(const char *folder, kw_error *error) {
    static const recipe recipes[] = {
        {"glow.png", 32, 32, 1, glow},
        {"orb.png", 8, 8, 4, orb},
        {"beam.png", 64, 12, 1, beam},
        {"coin.png", 12, 12, 4, coin},
        {"blast.png", 24, 24, 6, blast},
        {"flag.png", 16, 32, 4, flag},
        {"tiles.png", TILE, TILE, 3, tile},
        {"block.png", 28, 12, 1, block},
        {"hills.png", SKYLINE_WIDTH, SKYLINE_HEIGHT, 1, hills},
        {"clouds.png", SKYLINE_WIDTH, 60, 1, clouds},
        {"stars.png", 128, 128, 1, stars},
    };
    for (size_t i = 0; i < KW_COUNT(recipes); i++) {
        const recipe *art = &recipes[i];
        const sheet picture = {art->name, art->width, art->height, art->frames, evaluate, art};
        if (!write_sheet(folder, &picture, error)) {
            return false;
        }
    }
    return true;
}
