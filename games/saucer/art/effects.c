// Bullets, lasers, pick-ups, explosions and the logo.
#include "paint.h"

// A frame for each of the game's hues. No pick-up or shot of the player's has one of them.
static const uint32_t hues[] = {0xFF3D9A, 0xFF6A2B, 0xB45CFF, 0x38A8FF};

// A white core, a bright rim, a dark line and a halo: it reads on any background.
static void bullet(canvas *c, float radius_x, float radius_y) {
    const uint32_t hue = hues[c->frame];
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const kw_vec2 p = from_centre(c, x, y);
            const float out =
                (kw_vec_length(kw_vec(p.x / radius_x, p.y / radius_y)) - 1) * radius_y;
            put(c, x, y, hue, 0.4f * (1 - out / 4));
            put(c, x, y, mix(hue, INK, 0.7f), 1.5f - out);
            put(c, x, y, hue, 0.7f - out);
            put(c, x, y, 0xFFFFFF, (-out / radius_y - 0.22f) * 3.5f);
        }
    }
}

static void orb(canvas *c) {
    bullet(c, 4.8f, 4.8f);
}

static void globe(canvas *c) {
    bullet(c, 9, 9);
}

static void needle(canvas *c) {
    bullet(c, 7, 3.2f);
}

// Stretched along a laser. `taper` is how much of its length narrows towards the ends.
static void ray(canvas *c, float taper) {
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const kw_vec2 p = from_centre(c, x, y);
            const float girth = kw_sqrt(kw_min(1, (1 - kw_abs(p.x) * 2 / c->width) / taper));
            const float out = kw_abs(p.y) * 2 / c->height / girth;
            put(c, x, y, hues[c->frame], (1 - out) * 2.2f);
            put(c, x, y, 0xFFFFFF, (0.42f - out) * 5);
        }
    }
}

static void laser(canvas *c) {
    ray(c, 0.02f);
}

static void serpent(canvas *c) {
    ray(c, 0.7f);
}

static void shot(canvas *c) {
    rod(c, kw_vec(-10, 0), kw_vec(7, 0), 0.6f, 2.6f, MINT);
    glow(c, 6, 0, 6, 0xE3FFD6);
}

static void coin(canvas *c) {
    const float width = 1.5f + 3.5f * kw_abs(kw_cos(c->turn / 2));
    ball(c, 0, 0, width, 5, GOLD);
    rod(c, kw_vec(0, -2), kw_vec(0, 2), width / 5, width / 5, GOLD);
    outline(c);
}

static void star(canvas *c) {
    glow(c, 0, 0, 7, 0x86F29A);
    for (int32_t point = 0; point < 5; point++) {
        rod(c, kw_vec(0, 0), kw_polar(5, (point * KW_TAU + c->turn) / 5), 2, 0.5f, MINT);
    }
    dot(c, 0, 0, 1.5f, 0xFFFFFF);
}

static void bomb_icon(canvas *c) {
    ball(c, 0, 1, 5, 5, MINT);
    rod(c, kw_vec(1, -3), kw_vec(3, -5), 1.2f, 1, GOLD);
    outline(c);
}

static void spark(canvas *c) {
    rod(c, kw_vec(-3, 0), kw_vec(2, 0), 0.6f, 1.2f, BONE);
}

static void flare(canvas *c) {
    glow(c, 0, 0, c->width / 2.f, 0xFFFFFF);
}

// Puffs that fly apart, and cool from fire to smoke.
static void blast(canvas *c) {
    const float time = c->turn / KW_TAU;
    for (int32_t puff = 0; puff < 11; puff++) {
        const float reach = (2 + 14 * kw_sqrt(time)) * (1 - puff / 12.f);
        const kw_vec2 at = kw_polar(reach, puff * 2.4f);
        const float cooled = time + 0.3f * chance(puff, 1) - puff * 0.02f;
        const float radius =
            (5 + 4 * chance(puff, 2)) * kw_sin(KW_PI * kw_min(1, 0.25f + cooled * 0.75f));
        if (radius > 1) {
            ball(c, at.x, at.y, radius, radius, cooled < 0.35f ? GOLD : cooled < 0.6f ? RED : IRON);
        }
    }
    if (time < 0.4f) {
        glow(c, 0, 0, 22, 0xFFF8C9);
        glow(c, 0, 0, 18 - 30 * time, 0xFFFFFF);
    }
}

// A cone of light, with bands that climb it.
static void beam(canvas *c) {
    for (int32_t y = 0; y < c->height; y++) {
        const float down = (float)y / c->height;
        for (int32_t x = 0; x < c->width; x++) {
            const float across = kw_abs(from_centre(c, x, y).x) / kw_lerp(8, c->width / 2.f, down);
            const float band =
                kw_sin(y * 0.3f + c->turn + across * across * 1.5f) > 0.7f ? 0.2f : 0;
            const float strength =
                (0.22f + 0.4f * kw_pow(across, 6) + band) * kw_min(1, 5 - 5 * down);
            put(c, x, y, mix(0xE3FFD6, 0x35C47A, down + 0.3f), across < 1 ? strength : 0);
        }
    }
}

// Each letter is strokes through points of a grid, two digits to a point: x from 0 to 4, y to 6.
static void letter_strokes(canvas *c, const char *path, float left, float radius, material m) {
    kw_vec2 last = {0};
    bool drawing = false;
    for (; *path; path += 2) {
        const float y = (path[1] - '3') * 7.5f;
        const kw_vec2 point = {left + (path[0] - '0') * 8.5f - y * 0.2f, y};
        if (drawing && *path != ' ') {
            rod(c, last, point, radius, radius, m);
        }
        drawing = *path != ' ';
        last = point;
    }
}

static void logo(canvas *c) {
    static const char *const letters[] = {
        "40100102133344453606", "060110304146  0444", "000516364540",
        "401001051646",         "40000646  0333",     "06003041423303  2346",
    };
    for (int32_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < KW_COUNT(letters); i++) {
            letter_strokes(c, letters[i], -152 + i * 54.f, pass ? 5.5f : 9, pass ? BONE : VIOLET);
        }
    }
    // The pale inner strokes become chrome: sky above a horizon, and gold below.
    for (int32_t y = 0; y < c->height; y++) {
        const float down = (float)y / c->height;
        for (int32_t x = 0; x < c->width; x++) {
            const kw_color pixel = c->pixels[y * c->stride + x];
            if (pixel.a == UINT8_MAX && pixel.b - pixel.g < 45 && pixel.g > 70) {
                const float shine = pixel.g < 100 ? -0.25f : 0;
                put(c, x, y,
                    down < 0.5f ? tone(MINT, 1.2f - down * 1.5f + shine, x, y)
                                : tone(GOLD, down * 1.3f - 0.15f + shine, x, y),
                    1);
            }
        }
    }
    outline(c);
}

const sheet effect_sheets[] = {
    {"orb.png", 18, 18, 4, orb, 0},
    {"globe.png", 26, 26, 4, globe, 0},
    {"needle.png", 28, 14, 4, needle, 0},
    {"laser.png", 128, 20, 4, laser, 0},
    {"serpent.png", 64, 12, 4, serpent, 0},
    {"shot.png", 24, 10, 1, shot, 0},
    {"coin.png", 12, 12, 6, coin, 0},
    {"star.png", 14, 14, 4, star, 0},
    {"bomb-icon.png", 14, 14, 1, bomb_icon, 0},
    {"spark.png", 8, 4, 1, spark, 0},
    {"flare.png", 64, 64, 1, flare, 0},
    {"blast.png", 52, 52, 10, blast, 0},
    {"beam.png", 84, 150, 6, beam, 0},
    {"logo.png", 340, 72, 1, logo, 0},
    {0},
};
