// The bosses' patterns. Each is a mix of three scripts, which run side by side on the boss and fire
// from its muzzle.
#include "game.h"

// A timeline: shards fly out, hang in the air, and then turn on the saucer.
enum { DIVE = 1 };
static const kw_timeline_step dive[] = {
    {.after = 20, .speed = KW_TO(0), .over = 40},
    {.after = 70, .aim = PLAYER, .speed = KW_TO(1.4)},
};

// Makes a ring's speeds rise and fall around it, so that it opens as a flower.
static void shape_petals(kw_world *world, kw_volley_id ring, float angle, int32_t petals) {
    kw_selection volley = kw_in_volley(ring);
    for (kw_bullets run; kw_next_bullets(world, &volley, &run);) {
        for (int32_t i = 0; i < run.count; i++) {
            const float around = kw_atan2(run.vy[i], run.vx[i]) - angle;
            const float pace = 0.7f + 0.4f * kw_abs(kw_sin(around * petals / 2));
            run.vx[i] *= pace;
            run.vy[i] *= pace;
        }
    }
}

KW_SCRIPT(rings, {
    kind of;
    enum hue hues[2]; // taken in turn
    int32_t count, gap;
    float speed;
    float turn; // from one ring to the next
    float curl; // of each bullet's flight; it changes sides with the hue
    int32_t petals, then;
    int32_t round;
}) {
    KW_BEGIN(my);
    for (;; my->round++) {
        const kw_emit_desc ring = {.pos = muzzle_of(task),
                                   .count = my->count,
                                   .ring = true,
                                   .radius = 40,
                                   .angle = my->round * my->turn,
                                   .speed = my->speed,
                                   .steering.turn = my->round % 2 ? my->curl : -my->curl,
                                   .frame = my->hues[my->round % 2],
                                   .then = my->then};
        const kw_volley_id fired = kw_emit(world, my->of, &ring);
        if (my->petals > 0) {
            shape_petals(world, fired, ring.angle, my->petals);
        }
        if (my->gap > 1) {
            play_at(world, "fire.wav", ring.pos);
        }
        KW_WAIT(my, my->gap);
    }
    KW_END(my);
}

// The direction of one of `count` that are `step` apart, about the way to the saucer.
static float fan_angle(const kw_world *world, const kw_task *boss, int32_t i, int32_t count,
                       float step) {
    return kw_aim(world, muzzle_of(boss), PLAYER) + step * (i - (count - 1) / 2.f);
}

KW_SCRIPT(lasers, {
    int32_t count, gap, frames;
    float step, spin;
}) {
    KW_BEGIN(my);
    for (;; my->spin = -my->spin) {
        for (int32_t i = 0; i < my->count; i++) {
            const float angle = fan_angle(world, task, i, my->count, my->step);
            fire_laser(world, task, angle, my->spin, my->frames);
        }
        KW_WAIT(my, my->gap);
    }
    KW_END(my);
}

KW_SCRIPT(serpents, {
    int32_t count, gap;
    float step, curl;
}) {
    const float frames_of_lead = 57; // each sets off to one side, and curls back towards its aim
    KW_BEGIN(my);
    for (;; my->curl = -my->curl) {
        for (int32_t i = 0; i < my->count; i++) {
            const float angle = fan_angle(world, task, i, my->count, my->step);
            fire_serpent(world, muzzle_of(task), angle - my->curl * frames_of_lead, my->curl,
                         my->curl > 0 ? ORANGE : PINK);
        }
        KW_WAIT(my, my->gap);
    }
    KW_END(my);
}

// BOSS_PHASES for each boss.
enum { BLOSSOMS, SEARCHLIGHTS, PROPELLER, WHIRLPOOL, EELS, GEODE, SUNFLOWER, WHEEL, CORONA };

KW_SCRIPT_BODY(attack) {
    const float golden_angle = 2.39996f;
    const enemy_spec *spec = spec_of(world, task->kind);
    const int32_t many = spec->bullets;
    const int32_t reload = spec->reload;
    const float speed = spec->bullet_speed;
    KW_BEGIN(my);
    switch ((task->kind - AIRSHIP) * BOSS_PHASES + my->phase) {
    case BLOSSOMS:
        KW_FORK(my, rings, .of = ORB, .hues = {PINK, BLUE}, .count = 3 * many, .gap = reload,
                .speed = speed, .turn = 0.5f, .petals = 6);
        break;
    case SEARCHLIGHTS:
        KW_FORK(my, lasers, .count = 3, .gap = 5 * reload / 2, .frames = SECOND, .step = 0.36f);
        KW_FORK(my, rings, .of = NEEDLE, .hues = {PURPLE, PURPLE}, .count = many,
                .gap = reload / 2 + 1, .speed = speed, .turn = 0.13f);
        break;
    case PROPELLER:
        KW_FORK(my, rings, .of = NEEDLE, .hues = {PINK, PINK}, .count = 4, .gap = 7,
                .speed = 1.1f * speed, .turn = 0.147f);
        KW_FORK(my, rings, .of = NEEDLE, .hues = {BLUE, BLUE}, .count = 4, .gap = 7,
                .speed = 1.1f * speed, .turn = -0.147f);
        KW_FORK(my, rings, .of = GLOBE, .hues = {ORANGE, ORANGE}, .count = many / 2,
                .gap = 2 * reload, .speed = 0.8f * speed, .turn = 1);
        break;
    case WHIRLPOOL:
        KW_FORK(my, rings, .of = NEEDLE, .hues = {PURPLE, BLUE}, .count = many,
                .gap = reload / 3 + 1, .speed = speed, .turn = 0.05f, .curl = 0.003f);
        break;
    case EELS:
        KW_FORK(my, serpents, .count = 5, .gap = 2 * reload, .step = 0.24f, .curl = -0.014f);
        KW_FORK(my, rings, .of = ORB, .hues = {BLUE, BLUE}, .count = 3 * many, .gap = 2 * reload,
                .speed = 0.8f * speed, .turn = 1, .petals = 5);
        break;
    case GEODE:
        KW_FORK(my, rings, .of = NEEDLE, .hues = {PURPLE, PURPLE}, .count = 2 * many,
                .gap = 2 * reload, .speed = 1.9f * speed, .turn = 0.1f, .then = DIVE);
        KW_FORK(my, rings, .of = ORB, .count = 3 * many, .gap = 5 * reload, .speed = 0.9f * speed,
                .turn = 1, .petals = 8);
        break;
    case SUNFLOWER:
        KW_FORK(my, rings, .of = ORB, .hues = {PINK, PURPLE}, .count = 2, .gap = 1, .speed = speed,
                .turn = golden_angle);
        KW_FORK(my, lasers, .count = 1, .gap = 3 * reload, .frames = SECOND / 2);
        break;
    case WHEEL:
        KW_FORK(my, lasers, .count = 10, .gap = 4 * reload, .frames = 2 * SECOND,
                .step = KW_TAU / 10, .spin = 0.0022f);
        KW_FORK(my, rings, .of = ORB, .hues = {PINK, PURPLE}, .count = 3 * many, .gap = reload,
                .speed = 0.9f * speed, .turn = 1, .petals = 10);
        break;
    case CORONA:
        KW_FORK(my, serpents, .count = 14, .gap = 2 * reload, .step = KW_TAU / 14, .curl = 0.02f);
        KW_FORK(my, rings, .of = NEEDLE, .hues = {BLUE, BLUE}, .count = many / 2, .gap = 9,
                .speed = speed, .turn = 0.1f);
        break;
    default:
        break;
    }
    KW_WAIT(my, PHASE_FRAMES);
    KW_END(my);
}

void attacks_define(kw_world *world) {
    kw_define_timeline(world, DIVE, dive, KW_COUNT(dive));
    KW_DEFINE_SCRIPT(world, rings);
    KW_DEFINE_SCRIPT(world, lasers);
    KW_DEFINE_SCRIPT(world, serpents);
}
