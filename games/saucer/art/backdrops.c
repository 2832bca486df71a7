// The layers behind each stage. All tile sideways, and are kept dim so that bullets stand out.
#include "paint.h"

enum { WIDTH = 640, HEIGHT = 328, SKY_STEPS = 28 };

// A wavy line from about -1 to 1, with `waves` of its longest wave across the picture.
static float ridge(int32_t x, int32_t waves, int32_t seed) {
    float sum = 0;
    for (int32_t octave = 0; octave < 4; octave++) {
        const int32_t count = (waves << octave) + octave;
        sum += kw_sin(KW_TAU * ((float)(x * count) / WIDTH + chance(seed, octave))) / (2 << octave);
    }
    return sum;
}

static void sky(canvas *c, uint32_t top, uint32_t middle, uint32_t bottom, int32_t stars) {
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const float t = 2 * dither((float)y / c->height, SKY_STEPS, x, y);
            put(c, x, y, t < 1 ? mix(top, middle, t) : mix(middle, bottom, t - 1), 1);
        }
    }
    for (int32_t star = 0; star < stars; star++) {
        const int32_t x = kw_floor(chance(star, 1) * WIDTH);
        const int32_t y = kw_floor(chance(star, 2) * chance(star, 3) * HEIGHT * 0.8f);
        put(c, x, y, 0xDDE6FF, 0.2f + 0.6f * chance(star, 4));
        if (star % 16 == 0) {
            put_rect(c, (kw_recti){x - 1, y, 3, 1}, 0xDDE6FF, 0.4f);
            put_rect(c, (kw_recti){x, y - 1, 1, 3}, 0xDDE6FF, 0.4f);
        }
    }
}

static void halo(canvas *c, kw_vec2 at, float radius, uint32_t rgb, float strength) {
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const float inside = kw_max(0, 1 - kw_vec_distance(from_centre(c, x, y), at) / radius);
            put(c, x, y, rgb, strength * dither(inside * inside, 10, x, y));
        }
    }
}

// Fills one column from `top` down, with a lit edge and a fade into haze.
static void land(canvas *c, int32_t x, int32_t top, uint32_t edge, uint32_t body, uint32_t haze) {
    for (int32_t y = top; y < c->height; y++) {
        const uint32_t rgb = mix(body, haze, dither((float)y / c->height, 8, x, y));
        put(c, x, y, mix(edge, rgb, dither((y - top) / 7.f, 3, x, y)), 1);
    }
}

static void clouds(canvas *c, uint32_t lit, uint32_t shade) {
    for (int32_t x = 0; x < c->width; x++) {
        for (int32_t bank = 0; bank < 3; bank++) {
            const float thickness = 24 * (ridge(x, 2, 20 + bank) - 0.05f);
            const int32_t base = 26 + bank * 38 + kw_round(2 * ridge(x, 3, bank));
            const int32_t top = base - kw_round(thickness + 3 * kw_abs(ridge(x, 11, bank)) - 2);
            for (int32_t y = top; y < base + thickness / 5; y++) {
                put(c, x, y, mix(lit, shade, dither((y - top) / 9.f, 3, x, y)), 0.6f);
            }
        }
    }
}

// ---- The pasture.

static void pasture_sky(canvas *c) {
    const kw_vec2 moon = {150, -84};
    sky(c, 0x0A0A2A, 0x1D2460, 0x4A6A9C, 260);
    halo(c, moon, 150, 0x8FA8E8, 0.5f);
    dot(c, moon.x, moon.y, 33, 0xB9C3E0);
    dot(c, moon.x - 2, moon.y - 2, 30, 0xD5DAE8);
    for (int32_t crater = 0; crater < 9; crater++) {
        const kw_vec2 at = kw_vec_add(moon, kw_polar(7 + crater * 2.2f, crater * 2.4f));
        dot(c, at.x, at.y, 2 + 4 * chance(crater, 7), 0xB9C3E0);
    }
}

static void pasture_clouds(canvas *c) {
    clouds(c, 0x6674B0, 0x2A3270);
}

static void pasture_far(canvas *c) {
    for (int32_t x = 0; x < c->width; x++) {
        land(c, x, kw_round(14 + 60 * kw_abs(ridge(x, 1, 1)) + 10 * kw_abs(ridge(x, 5, 3))),
             0x5F74B0, 0x2B3775, 0x3A548A);
        land(c, x, kw_round(88 + 26 * ridge(x, 3, 2)), 0x3A5690, 0x1C2A5C, 0x28437A);
    }
}

static void pine(canvas *c, int32_t x, int32_t foot, int32_t height) {
    for (int32_t row = 0; row < height; row++) {
        const int32_t half = row / 5 + row % 5 / 2;
        put_rect(c, (kw_recti){x - half, foot - height + row, 2 * half + 1, 1}, 0x10263F, 1);
        put(c, x + half, foot - height + row, 0x2C5A6A, 1);
    }
}

static void barn(canvas *c, int32_t x, int32_t foot) {
    put_rect(c, (kw_recti){x + 19, foot - 30, 10, 34}, 0x39466F, 1);
    put_rect(c, (kw_recti){x + 21, foot - 33, 6, 3}, 0x5C6590, 1);
    for (int32_t row = 0; row < 32; row++) {
        const int32_t half = kw_round(kw_min(kw_min(2 + row * 2.5f, 9 + row * 0.7f), 17));
        put_rect(c, (kw_recti){x - half - 1, foot - 28 + row, 2 * half + 2, 1}, 0x5C6590, 1);
        put_rect(c, (kw_recti){x - half + 1, foot - 28 + row, 2 * half - 2, 1}, 0x5A2644, row > 1);
    }
    put_rect(c, (kw_recti){x - 2, foot - 20, 4, 4}, 0xEBB85E, 1);
    put_rect(c, (kw_recti){x - 5, foot - 10, 10, 14}, 0x261733, 1);
}

static int32_t hill_top(int32_t x) {
    return kw_round(52 + 16 * ridge(x, 2, 5));
}

static void pasture_near(canvas *c) {
    for (int32_t tree = 0; tree < 60; tree++) {
        const int32_t x = kw_floor(chance(tree, 8) * WIDTH);
        pine(c, x, hill_top(x) + 3, 12 + kw_floor(22 * chance(tree, 9)));
    }
    barn(c, 140, hill_top(140));
    barn(c, 470, hill_top(470));
    for (int32_t x = 0; x < c->width; x++) {
        land(c, x, hill_top(x), 0x2C6468, 0x17404F, 0x12304A);
    }
}

static void pasture_ground(canvas *c) {
    put_rect(c, (kw_recti){0, 5, WIDTH, 1}, 0x4A4A70, 1);
    put_rect(c, (kw_recti){0, 10, WIDTH, 1}, 0x4A4A70, 1);
    for (int32_t x = 0; x < c->width; x++) {
        if (x % 20 == 0) {
            put_rect(c, (kw_recti){x, 2, 2, 16}, 0x5A5880, 1);
        }
        land(c, x, 17 - kw_floor(3 * chance(x, 3)), 0x4FA06A, 0x2A7558, 0x102C3C);
        put_rect(c, (kw_recti){x, 22 + kw_floor(20 * chance(x, 4)), 1, 2}, 0x4FA06A, 0.4f);
    }
}

// ---- The cave.

static void cave_sky(canvas *c) {
    sky(c, 0x0B0820, 0x1B2550, 0x0E0C2A, 0);
    halo(c, kw_vec(110, 0), 200, 0x1F7F8F, 0.4f);
    halo(c, kw_vec(-170, 40), 140, 0x5A2E9A, 0.35f);
}

// Stalactites, and stalagmites beneath them.
static void dripstones(canvas *c, int32_t seed, float length, uint32_t body, uint32_t edge) {
    for (int32_t stone = 0; stone < 44; stone++) {
        const int32_t x = kw_floor(chance(stone, seed) * WIDTH);
        const int32_t height = kw_floor(length * (0.35f + chance(stone, seed + 1)));
        for (int32_t row = 0; row < height; row++) {
            const float left = 1 - (float)row / height;
            const int32_t half = kw_round(left * (6 + left * 20) + kw_sin(row * 0.3f + stone));
            const int32_t y = stone % 2 ? row : HEIGHT - 1 - row;
            put_rect(c, (kw_recti){x - half, y, 2 * half, 1}, body, 1);
            put_rect(c, (kw_recti){x + half - half / 3 - 1, y, half / 3 + 1, 1}, edge, 1);
        }
    }
}

static void cave_far(canvas *c) {
    dripstones(c, 30, 135, 0x172048, 0x1D2F5A);
}

static void cave_near(canvas *c) {
    dripstones(c, 40, 85, 0x100F30, 0x20204E);
    for (int32_t worm = 0; worm < 70; worm++) {
        const int32_t x = kw_floor(chance(worm, 50) * WIDTH);
        const int32_t y = kw_floor(chance(worm, 51) * HEIGHT);
        put_rect(c, (kw_recti){x - 1, y - 1, 3, 3}, 0x35C4B0, 0.15f);
        put(c, x, y, 0x7FE6F7, 0.6f);
    }
}

// Boulders: each pixel belongs to the nearest of some scattered points, and is lit from above.
static void rock(canvas *c) {
    enum { CELL = 16 };
    const int32_t cells = c->width / CELL;
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            float nearest = WIDTH;
            float second = WIDTH;
            float light = 0;
            for (int32_t i = 0; i < 9; i++) {
                const int32_t column = x / CELL + i % 3 - 1;
                const int32_t row = y / CELL + i / 3 - 1;
                const int32_t id = (column + cells) % cells + (row + cells) % cells * cells;
                const kw_vec2 away = {x - (column + chance(id, 1)) * CELL,
                                      y - (row + chance(id, 2)) * CELL};
                const float distance = kw_vec_length(away);
                second = kw_min(second, kw_max(nearest, distance));
                if (distance < nearest) {
                    nearest = distance;
                    light = 0.3f + 0.3f * chance(id, 3) - (away.y + away.x / 2) / 26;
                }
            }
            const uint32_t face = mix(0x2A1D4E, 0x5A4088, dither(light, 4, x, y));
            put(c, x, y, second - nearest < 1.3f ? 0x1A1238 : face, 1);
        }
    }
}

// ---- The city.

static void city_sky(canvas *c) {
    const kw_vec2 sun = {-40, 62};
    sky(c, 0x120C34, 0x4A2060, 0xC85A5A, 90);
    halo(c, sun, 210, 0xF08A5A, 0.5f);
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const kw_vec2 p = kw_vec_sub(from_centre(c, x, y), sun);
            const bool is_gap = y % 9 < (p.y + 34) / 14;
            if (kw_vec_length(p) < 62 && !is_gap) {
                put(c, x, y, mix(0xF5C078, 0xE0626A, dither((p.y + 62) / 100, 8, x, y)), 1);
            }
        }
    }
}

static void city_clouds(canvas *c) {
    clouds(c, 0x3E2060, 0x94456E);
}

static void skyline(canvas *c, int32_t seed, int32_t widest, uint32_t wall, float lamps) {
    for (int32_t x = 0; x < WIDTH - widest / 2;) {
        const int32_t width = kw_floor(widest * (0.5f + 0.5f * chance(x, seed)));
        const int32_t top = 16 + kw_floor(c->height * 0.62f * chance(x, seed + 1));
        put_rect(c, (kw_recti){x, top, width, c->height}, wall, 1);
        put_rect(c, (kw_recti){x + 3, top - 4, width / 2, 4}, wall, 1);
        put_rect(c, (kw_recti){x, top, 1, c->height}, 0xE0627A, 0.3f);
        put_rect(c, (kw_recti){x, top, width, 1}, 0xE0627A, 0.3f);
        if (chance(x, seed + 2) < 0.4f) {
            put_rect(c, (kw_recti){x + 6, top - 15, 1, 12}, wall, 1);
            put(c, x + 6, top - 16, 0xF56A55, 1);
        }
        for (int32_t y = top + 5; y < c->height; y += 6) {
            for (int32_t window = x + 3; window < x + width - 3; window += 4) {
                const uint32_t lamp = chance(x, y) < 0.25f ? 0x7FE6F7 : 0xFFC87A;
                put_rect(c, (kw_recti){window, y, 2, 2}, lamp,
                         chance(window, y) < 0.3f ? lamps : 0);
            }
        }
        x += width + kw_floor(6 * chance(x, seed + 3));
    }
}

static void city_far(canvas *c) {
    skyline(c, 60, 26, 0x5A2A60, 0.2f);
}

static void city_near(canvas *c) {
    skyline(c, 70, 48, 0x26163F, 0.45f);
}

static void city_ground(canvas *c) {
    for (int32_t x = 0; x < c->width; x++) {
        put_rect(c, (kw_recti){x, 8, 1, x % 8 ? 1 : 8}, 0x535080, 1);
        land(c, x, 16, 0x6A5C90, 0x2E2A50, 0x15132E);
        put(c, x, 30, 0xEBA02E, x % 32 < 16 ? 0.7f : 0);
    }
}

const sheet backdrop_sheets[] = {
    {"pasture-sky.png", WIDTH, HEIGHT, 1, pasture_sky, 0},
    {"pasture-clouds.png", WIDTH, 120, 1, pasture_clouds, 0},
    {"pasture-far.png", WIDTH, 150, 1, pasture_far, 0},
    {"pasture-near.png", WIDTH, 100, 1, pasture_near, 0},
    {"pasture-ground.png", WIDTH, 44, 1, pasture_ground, 0},
    {"cave-sky.png", WIDTH, HEIGHT, 1, cave_sky, 0},
    {"cave-far.png", WIDTH, HEIGHT, 1, cave_far, 0},
    {"cave-near.png", WIDTH, HEIGHT, 1, cave_near, 0},
    {"rock.png", 128, 128, 1, rock, 0},
    {"city-sky.png", WIDTH, HEIGHT, 1, city_sky, 0},
    {"city-clouds.png", WIDTH, 120, 1, city_clouds, 0},
    {"city-far.png", WIDTH, 130, 1, city_far, 0},
    {"city-near.png", WIDTH, 120, 1, city_near, 0},
    {"city-ground.png", WIDTH, 44, 1, city_ground, 0},
    {0},
};
