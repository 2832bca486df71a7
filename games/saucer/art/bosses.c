// The bosses and their limbs, which face left. Numbers are pixels.
#include "paint.h"

static void airship(canvas *c) {
    fin(c, kw_vec(40, -14), kw_vec(84, -46), kw_vec(78, -8), RED);
    fin(c, kw_vec(40, 2), kw_vec(84, 32), kw_vec(78, -6), RED);
    for (int32_t strut = -1; strut <= 1; strut++) {
        rod(c, kw_vec(strut * 30.f - 8, 10), kw_vec(strut * 22.f - 8, 32), 1.5f, 1.5f, GOLD);
    }
    // Ever shorter hulls, one within another, leave ribs between them.
    for (int32_t rib = 0; rib < 5; rib++) {
        ball(c, -2, -8, 80, 32 - rib * 7.f, rib == 3 ? RED : STEEL);
    }
    rod(c, kw_vec(56, -8), kw_vec(84, -8), 2, 3, IRON);
    ball(c, -75, -8, 9, 12, GOLD);
    ball(c, -34, -8, 16, 16, GOLD);
    ball(c, -34, -8, 12, 12, IRON);
    ball(c, -35, -8, 8, 8, RED);
    rod(c, kw_vec(-36, 35), kw_vec(18, 34), 9, 7, OLIVE);
    for (int32_t window = 0; window < 6; window++) {
        slab(c, -38 + window * 9.f, 31, 6, 6, GOLD);
    }
    const float blade = 3 + 10 * kw_abs(kw_cos(c->turn / 2));
    rod(c, kw_vec(24, 34), kw_vec(31, 34), 2, 2, IRON);
    rod(c, kw_vec(31, 34 - blade), kw_vec(31, 34 + blade), 1.4f, 1.4f, BONE);
    outline(c);
    glow(c, -35, -8, 12 + 3 * kw_sin(c->turn), 0xFFD9A0);
}

static void turret(canvas *c) {
    const float recoil = kw_sin(c->turn);
    rod(c, kw_vec(-17 + recoil, -4), kw_vec(0, -4), 2, 2.5f, STEEL);
    rod(c, kw_vec(-17 - recoil, 4), kw_vec(0, 4), 2, 2.5f, STEEL);
    ball(c, 4, 0, 14, 13, OLIVE);
    slab(c, -6, -7, 6, 14, GOLD);
    ball(c, 7, 0, 5, 5, RED);
    outline(c);
}

static void crab(canvas *c) {
    for (int32_t side = -1; side <= 1; side += 2) {
        for (int32_t leg = 0; leg < 3; leg++) {
            const float step = 4 * kw_sin(c->turn + leg * 2.f + side);
            const kw_vec2 knee = {6 + leg * 20 + step, side * (50.f - leg * 5)};
            rod(c, kw_vec(leg * 10.f, side * 20.f), knee, 6, 4, RED);
            rod(c, knee, kw_vec(knee.x - 16 + step, knee.y + side * 14), 4, 1, GOLD);
        }
    }
    ball(c, 4, 0, 44, 39, RED);
    ball(c, 13, 0, 35, 33, VIOLET);
    for (int32_t shard = -2; shard <= 2; shard++) {
        const kw_vec2 root = kw_vec_add(kw_vec(10, 0), kw_polar(14, shard * 0.6f));
        const kw_vec2 across = kw_polar(8, shard * 0.6f + KW_PI / 2);
        const kw_vec2 tip = kw_vec_add(root, kw_polar(shard % 2 ? 26 : 36, shard * 0.5f));
        fin(c, kw_vec_add(root, across), tip, kw_vec_sub(root, across), GLASS);
    }
    ball(c, 6, 0, 14, 14, IRON);
    ball(c, 6, 0, 10, 10, MINT);
    for (int32_t side = -1; side <= 1; side += 2) {
        rod(c, kw_vec(-36, side * 7.f), kw_vec(-49, side * (4 + kw_sin(c->turn))), 4, 1, BONE);
        rod(c, kw_vec(-26, side * 14.f), kw_vec(-40, side * 20.f), 4, 3, RED);
        ball(c, -42, side * 20.f, 7, 7, GOLD);
        dot(c, -45, side * 20.f, 2.6f, INK);
    }
    outline(c);
    glow(c, 6, 0, 15 + 3 * kw_sin(c->turn), 0xE3FFD6);
}

static void claw(canvas *c) {
    const float gape = 6 + 3 * kw_sin(c->turn);
    for (int32_t side = -1; side <= 1; side += 2) {
        const kw_vec2 knuckle = {-8, side * (gape + 4)};
        rod(c, knuckle, kw_vec(-25, side * (gape - 3)), 5, 1, GOLD);
        rod(c, kw_vec(8, side * 4.f), knuckle, 8, 5.5f, RED);
    }
    ball(c, 11, 0, 14, 13, RED);
    ball(c, 10, 0, 5, 5, GLASS);
    outline(c);
}

static void warden(canvas *c) {
    for (int32_t ray = 0; ray < 12; ray++) {
        const float angle = (ray * KW_TAU + 2 * c->turn) / 12;
        fin(c, kw_polar(40, angle - 0.22f), kw_polar(ray % 2 ? 56 : 66, angle),
            kw_polar(40, angle + 0.22f), ray % 2 ? RED : GOLD);
    }
    ball(c, 0, 0, 46, 46, STEEL);
    for (int32_t stud = 0; stud < 12; stud++) {
        const kw_vec2 at = kw_polar(39.5f, (stud * KW_TAU - c->turn) / 12);
        ball(c, at.x, at.y, 3, 3, GLASS);
    }
    ball(c, 0, 0, 33, 33, IRON);
    ball(c, -1, 0, 28, 28, BONE);
    ball(c, -9, 0, 16, 18, GOLD);
    ball(c, -10, 0, 13, 15, RED);
    ball(c, -12, 0, 4 + kw_sin(c->turn), 11, IRON);
    dot(c, -16, -8, 2.5f, 0xFFFFFF);
    outline(c);
}

static void pod(canvas *c) {
    for (int32_t vane = 0; vane < 4; vane++) {
        const float angle = (vane * KW_TAU + c->turn) / 4;
        fin(c, kw_polar(9, angle - 0.8f), kw_polar(18, angle), kw_polar(9, angle + 0.8f), GOLD);
    }
    ball(c, 0, 0, 11, 11, STEEL);
    ball(c, -1, 0, 6, 6, VIOLET);
    outline(c);
    glow(c, -1, 0, 7, 0xEAD0FF);
}

static void joint(canvas *c) {
    ball(c, 0, 0, 6, 6, IRON);
    ball(c, 0, 0, 2.6f, 2.6f, GOLD);
    outline(c);
}

const sheet boss_sheets[] = {
    {"airship.png", 176, 100, 4, airship, 0}, {"turret.png", 42, 30, 4, turret, 0},
    {"crab.png", 128, 136, 6, crab, 0},       {"claw.png", 56, 42, 6, claw, 0},
    {"warden.png", 136, 136, 6, warden, 0},   {"pod.png", 38, 38, 6, pod, 0},
    {"joint.png", 14, 14, 1, joint, 0},       {0},
};
