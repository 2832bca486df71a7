// The saucer, what it takes, and the lesser enemies, which face left. Numbers are pixels.
#include "paint.h"

static void saucer(canvas *c) {
    ball(c, 0, 6, 8, 4, IRON);
    ball(c, 0, 2, 19, 6, STEEL);
    ball(c, 0, -4, 9, 8, GLASS);
    ball(c, 1, -4, 4.5f, 4, MINT);
    dot(c, 0, -4.5f, 1, INK);
    dot(c, 3.5f, -4.5f, 1, INK);
    rod(c, kw_vec(-9, 1), kw_vec(9, 1), 1.6f, 1.6f, STEEL);
    for (int32_t lamp = 0; lamp < 8; lamp++) {
        const kw_vec2 at = kw_polar(1, (lamp * KW_TAU + 2 * c->turn) / 8);
        if (at.y > 0.1f) {
            dot(c, at.x * 16, 2.5f + at.y * 2.5f, 1.3f, lamp % 2 ? 0xFFD75E : 0x86F29A);
        }
    }
    outline(c);
}

// Two frames of grazing, and two of kicking in the air.
static void cattle(canvas *c, material hide, material patches) {
    const bool lifted = c->frame >= 2;
    const float beat = (float)(c->frame % 2);
    const float kick = lifted ? 2 + 2 * beat : 0;
    const float head = lifted ? -5 : -3 + 4 * beat;
    rod(c, kw_vec(-4, 3), kw_vec(-4 - kick, 9), 1.6f, 1.2f, hide);
    rod(c, kw_vec(7, 3), kw_vec(7 + kick, 9), 1.6f, 1.2f, hide);
    rod(c, kw_vec(9, -3), kw_vec(12, 2 - 2 * kick), 0.9f, 0.9f, hide);
    ball(c, 3, 4.5f, 2.5f, 2, PINK);
    rod(c, kw_vec(-2, -1), kw_vec(5, -1), 5.2f, 5.2f, hide);
    ball(c, 5, -3, 3, 2.5f, patches);
    ball(c, -1, 1, 2.4f, 2, patches);
    rod(c, kw_vec(-7, head - 2), kw_vec(-6, head - 5), 1, 0.8f, GOLD);
    ball(c, -8, head, 4, 3.6f, hide);
    ball(c, -11, head + 1.5f, 2.3f, 2.2f, PINK);
    dot(c, -8.5f, head - 0.5f, 0.8f, INK);
    outline(c);
}

static void cow(canvas *c) {
    cattle(c, BONE, IRON);
}

static void golden_cow(canvas *c) {
    cattle(c, GOLD, BONE);
    glow(c, 0, -1, 12, 0xFFF8C9);
}

static void crystal(canvas *c) {
    fin(c, kw_vec(-11, -3), kw_vec(1, 7), kw_vec(-6, 10), MINT);
    fin(c, kw_vec(11, -5), kw_vec(6, 10), kw_vec(-1, 7), MINT);
    fin(c, kw_vec(0, -12), kw_vec(6, 2), kw_vec(-6, 2), MINT);
    fin(c, kw_vec(0, 12), kw_vec(6, 1), kw_vec(-6, 1), MINT);
    outline(c);
    glow(c, -1, -3, c->frame % 2 ? 9 : 6, 0xFFFFFF);
}

static void taxi(canvas *c) {
    const float bounce = (float)(c->frame % 2);
    slab(c, -1, -7 + bounce, 4, 3, BONE);
    rod(c, kw_vec(-2, bounce), kw_vec(4, bounce), 4.6f, 4.6f, GLASS);
    slab(c, 0, -4 + bounce, 2, 5, GOLD);
    rod(c, kw_vec(-9, 3 + bounce), kw_vec(9, 3 + bounce), 3.2f, 3.6f, GOLD);
    ball(c, -7, 7, 3, 3, IRON);
    ball(c, 7, 7, 3, 3, IRON);
    dot(c, -11.5f, 2.5f + bounce, 1, 0xFFFFFF);
    outline(c);
}

static void rotor(canvas *c, float x, float y, float radius) {
    const float reach = radius * (0.35f + 0.65f * kw_abs(kw_cos(c->turn / 2)));
    rod(c, kw_vec(x, y), kw_vec(x, y + 5), 1, 1, IRON);
    rod(c, kw_vec(x - reach, y), kw_vec(x + reach, y), 0.9f, 0.9f, BONE);
}

static void drone(canvas *c) {
    rotor(c, -7, -7.5f, 5);
    rotor(c, 7, -7.5f, 5);
    rod(c, kw_vec(-8, -2), kw_vec(8, -2), 2, 2, STEEL);
    ball(c, 0, 2, 8, 7, RED);
    ball(c, -3, 2, 4, 4, IRON);
    dot(c, -4, 2, 2, 0xFFD75E);
    outline(c);
}

static void jet(canvas *c) {
    rod(c, kw_vec(14, 1), kw_vec(18 + 2 * kw_cos(c->turn), 1), 2.5f, 0.6f, GOLD);
    fin(c, kw_vec(4, 0), kw_vec(15, -10), kw_vec(13, 0), RED);
    rod(c, kw_vec(-19, 2), kw_vec(-4, 1), 0.8f, 4, STEEL);
    rod(c, kw_vec(-4, 1), kw_vec(11, 1), 4, 3, STEEL);
    ball(c, -7, -2, 5, 2.5f, GLASS);
    fin(c, kw_vec(-5, 2), kw_vec(8, 2), kw_vec(12, 10), RED);
    outline(c);
}

static void copter(canvas *c) {
    rotor(c, -4, -13.5f, 19);
    rod(c, kw_vec(2, -1), kw_vec(20, -3), 4, 1.5f, OLIVE);
    fin(c, kw_vec(17, -2), kw_vec(23, -11), kw_vec(23, 1), RED);
    rod(c, kw_vec(-9, 6), kw_vec(-10, 12), 1, 1, IRON);
    rod(c, kw_vec(1, 6), kw_vec(2, 12), 1, 1, IRON);
    rod(c, kw_vec(-15, 12.5f), kw_vec(7, 12.5f), 1, 1, STEEL);
    ball(c, -5, 0, 14, 9, OLIVE);
    ball(c, -12, -1.5f, 6.5f, 5, GLASS);
    rod(c, kw_vec(-8, 5), kw_vec(2, 5), 2.2f, 2.2f, RED);
    outline(c);
}

static void tank(canvas *c) {
    rod(c, kw_vec(0, -3), kw_vec(-13, -9), 1.8f, 1.5f, STEEL);
    ball(c, 2, -2, 8, 6, OLIVE);
    slab(c, -13, -1, 27, 6, OLIVE);
    rod(c, kw_vec(-12, 6.5f), kw_vec(12, 6.5f), 3.8f, 3.8f, IRON);
    for (int32_t wheel = -2; wheel <= 2; wheel++) {
        ball(c, wheel * 6.f, 6.5f, 2.2f, 2.2f, (wheel + c->frame) % 2 ? STEEL : IRON);
    }
    dot(c, 4, -4, 1.3f, 0xF56A55);
    outline(c);
}

static void bat(canvas *c) {
    const float tip = -9 * kw_cos(c->turn);
    for (int32_t side = -1; side <= 1; side += 2) {
        fin(c, kw_vec(side * 2.f, -4), kw_vec(side * 16.f, tip), kw_vec(side * 3.f, 5), PINK);
        rod(c, kw_vec(side * 2.f, -3), kw_vec(side * 15.f, tip), 1.3f, 0.7f, VIOLET);
        fin(c, kw_vec(side * 5.f, -10), kw_vec(side * 5.f, -2), kw_vec(0, -3), VIOLET);
    }
    ball(c, 0, 0, 5.5f, 6.5f, VIOLET);
    dot(c, -2.5f, -1.5f, 1.2f, 0xFFF8C9);
    dot(c, 2.5f, -1.5f, 1.2f, 0xFFF8C9);
    outline(c);
}

static void jelly(canvas *c) {
    for (int32_t arm = -2; arm <= 2; arm++) {
        const kw_vec2 knee = {arm * 4 + 1.5f * kw_sin(c->turn + arm), 8};
        rod(c, kw_vec(arm * 3.5f, 0), knee, 1.4f, 1.2f, PINK);
        rod(c, knee, kw_vec(arm * 4 - 2 * kw_sin(c->turn + arm), 15), 1.2f, 0.7f, PINK);
    }
    ball(c, 0, -6, 12 + kw_sin(c->turn), 9 - kw_sin(c->turn), GLASS);
    rod(c, kw_vec(-11, 0), kw_vec(11, 0), 2, 2, VIOLET);
    outline(c);
    glow(c, 0, -5, 8, 0xFFE4EA);
}

static void mine(canvas *c) {
    for (int32_t spike = 0; spike < 8; spike++) {
        rod(c, kw_vec(0, 0), kw_polar(12, (spike * KW_TAU + c->turn) / 8), 3.5f, 0.8f, GOLD);
    }
    ball(c, 0, 0, 8, 8, IRON);
    ball(c, 0, 0, 3.5f, 3.5f, RED);
    outline(c);
    glow(c, 0, 0, 5 + 3 * kw_cos(c->turn), 0xFFBE96);
}

static void gunship(canvas *c) {
    rotor(c, -16, -20.5f, 16);
    rotor(c, 19, -20.5f, 16);
    slab(c, -21, -16, 10, 12, IRON);
    slab(c, 13, -16, 12, 14, RED);
    rod(c, kw_vec(-34, 13), kw_vec(-14, 13), 1.6f, 2, STEEL);
    ball(c, -14, 11, 8, 7, IRON);
    rod(c, kw_vec(-20, 0), kw_vec(22, -1), 12, 9, STEEL);
    ball(c, -25, -2, 7, 5.5f, GLASS);
    rod(c, kw_vec(-2, 9), kw_vec(20, 8), 5, 4, RED);
    for (int32_t port = 0; port < 4; port++) {
        ball(c, -9 + port * 8.f, -2, 2.3f, 2.3f, GOLD);
    }
    outline(c);
}

const sheet actor_sheets[] = {
    {"saucer.png", 42, 28, 8, saucer, 0},
    {"saucer-large.png", 126, 84, 8, saucer, 3},
    {"saucer-icon.png", 22, 14, 1, saucer, 0.5f},
    {"cow.png", 30, 24, 4, cow, 0},
    {"cow-large.png", 60, 48, 4, cow, 2},
    {"golden-cow.png", 30, 24, 4, golden_cow, 0},
    {"crystal.png", 30, 24, 4, crystal, 0},
    {"taxi.png", 30, 24, 4, taxi, 0},
    {"drone.png", 28, 22, 4, drone, 0},
    {"jet.png", 44, 24, 2, jet, 0},
    {"copter.png", 50, 32, 4, copter, 0},
    {"tank.png", 36, 24, 2, tank, 0},
    {"bat.png", 36, 24, 6, bat, 0},
    {"jelly.png", 30, 36, 6, jelly, 0},
    {"mine.png", 28, 28, 6, mine, 0},
    {"gunship.png", 76, 46, 4, gunship, 0},
    {0},
};
