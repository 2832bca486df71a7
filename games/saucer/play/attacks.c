// The bosses' patterns: one script for each phase. Each is a task at its boss's muzzle, and its
// lasers are its children, so that they end with it.
#include "game.h"

KW_STATE(attack_state, {
    int32_t round;
    float angle;
});

// A ring that is as dense and as fast as the boss's row of the table says, times `pace`.
static kw_emit_desc ring(const kw_world *world, const kw_task *attack, float angle, float pace,
                         enum hue hue) {
    const enemy_spec *spec = spec_of(world, kw_task_get_const(world, attack->parent)->kind);
    return (kw_emit_desc){.pos = attack->pos,
                          .count = spec->bullets,
                          .ring = true,
                          .radius = 40,
                          .angle = angle,
                          .speed = spec->bullet_speed * pace,
                          .frame = hue};
}

static int32_t reload(const kw_world *world, const kw_task *attack) {
    return spec_of(world, kw_task_get_const(world, attack->parent)->kind)->reload;
}

// A ring whose speeds rise and fall around it, so that it opens as a flower.
static void fire_flower(kw_world *world, kind k, kw_emit_desc desc, int32_t petals) {
    desc.count *= 3;
    kw_selection volley = kw_in_volley(kw_emit(world, k, &desc));
    for (kw_bullets run; kw_next_bullets(world, &volley, &run);) {
        for (int32_t i = 0; i < run.count; i++) {
            const float around = kw_atan2(run.vy[i], run.vx[i]) - desc.angle;
            const float pace = 0.7f + 0.4f * kw_abs(kw_sin(around * petals / 2));
            run.vx[i] *= pace;
            run.vy[i] *= pace;
        }
    }
    play_at(world, "fire.wav", desc.pos);
}

// ---- The airship.

static void blossoms(kw_world *world, kw_task *task) {
    attack_state *state = kw_task_state(task);
    KW_BEGIN(task);
    for (;; state->round++) {
        fire_flower(world, ORB,
                    ring(world, task, state->round * 0.5f, 1, state->round % 2 ? BLUE : PINK), 6);
        KW_WAIT(task, reload(world, task));
    }
    KW_END(task);
}

static void searchlights(kw_world *world, kw_task *task) {
    attack_state *state = kw_task_state(task);
    KW_BEGIN(task);
    for (;;) {
        state->angle = kw_aim(world, task->pos, PLAYER);
        for (int32_t i = -1; i <= 1; i++) {
            fire_laser(world, task, state->angle + i * 0.36f, 0, SECOND);
        }
        for (state->round = 0; state->round < 5; state->round++) {
            const kw_emit_desc desc =
                ring(world, task, state->angle + state->round * 0.13f, 1, PURPLE);
            fire(world, NEEDLE, &desc);
            KW_WAIT(task, reload(world, task) / 2 + 1);
        }
    }
    KW_END(task);
}

static void propeller(kw_world *world, kw_task *task) {
    for (int32_t way = -1; way <= 1 && task->age % 7 == 0; way += 2) {
        kw_emit_desc arms =
            ring(world, task, way * task->age * 0.021f, 1.1f, way > 0 ? PINK : BLUE);
        arms.count = 4;
        fire(world, NEEDLE, &arms);
    }
    if (task->age % (2 * reload(world, task)) == 0) {
        kw_emit_desc globes = ring(world, task, kw_aim(world, task->pos, PLAYER), 0.8f, ORANGE);
        globes.count /= 2;
        fire(world, GLOBE, &globes);
    }
}

// ---- The crab.

static void whirlpool(kw_world *world, kw_task *task) {
    attack_state *state = kw_task_state(task);
    KW_BEGIN(task);
    for (;; state->round++) {
        const bool is_clockwise = state->round / 4 % 2;
        kw_emit_desc desc =
            ring(world, task, state->round * 0.05f, 1, is_clockwise ? BLUE : PURPLE);
        desc.steering.turn = is_clockwise ? 0.003f : -0.003f;
        fire(world, NEEDLE, &desc);
        KW_WAIT(task, state->round % 4 == 3 ? reload(world, task) : 7);
    }
    KW_END(task);
}

static void eels(kw_world *world, kw_task *task) {
    attack_state *state = kw_task_state(task);
    KW_BEGIN(task);
    for (;; state->round++) {
        const float way = state->round % 2 ? 1 : -1;
        const float aim = kw_aim(world, task->pos, PLAYER);
        for (int32_t i = -2; i <= 2; i++) {
            fire_serpent(world, task->pos, aim + i * 0.24f - way * 0.8f, way * 0.014f, PINK);
        }
        KW_WAIT(task, reload(world, task));
        fire_flower(world, ORB, ring(world, task, state->round, 0.8f, BLUE), 5);
        KW_WAIT(task, reload(world, task));
    }
    KW_END(task);
}

// Shards fly out, hang in the air, and then all turn on the saucer.
static void geode(kw_world *world, kw_task *task) {
    attack_state *state = kw_task_state(task);
    const game_state *game = kw_globals(world);
    KW_BEGIN(task);
    for (;;) {
        for (state->round = 0; state->round < 4; state->round++) {
            kw_emit_desc shards =
                ring(world, task, state->round * 0.1f, 1.9f - state->round * 0.3f, PURPLE);
            shards.steering = (kw_steering){.thrust = -0.03f, .min_speed = 1.2f};
            fire(world, NEEDLE, &shards);
            KW_WAIT(task, 8);
        }
        KW_WAIT(task, 30);
        kw_freeze(world, kw_of_kind(NEEDLE), true);
        fire_flower(world, ORB, ring(world, task, task->age, 0.9f, PINK), 8);
        KW_WAIT(task, 30);
        kw_reaim(world, kw_of_kind(NEEDLE), kw_task_get(world, game->ship)->pos, 0);
        kw_freeze(world, kw_of_kind(NEEDLE), false);
        KW_WAIT(task, 4 * reload(world, task));
    }
    KW_END(task);
}

// ---- The warden.

static void sunflower(kw_world *world, kw_task *task) {
    const float golden_angle = 2.39996f;
    kw_emit_desc seeds =
        ring(world, task, task->age * golden_angle, 1, task->age % 3 ? PINK : PURPLE);
    seeds.count = 2;
    seeds.radius = 56;
    kw_emit(world, ORB, &seeds);
    if (task->age % (3 * reload(world, task)) == 0) {
        fire_laser(world, task, kw_aim(world, task->pos, PLAYER), 0, SECOND / 2);
    }
}

static void wheel(kw_world *world, kw_task *task) {
    enum { SPOKES = 10 };
    attack_state *state = kw_task_state(task);
    KW_BEGIN(task);
    for (state->angle = 0.0022f;; state->angle = -state->angle) {
        for (int32_t i = 0; i < SPOKES; i++) {
            fire_laser(world, task, LEFTWARDS + KW_TAU * (i + 0.5f) / SPOKES, state->angle,
                       2 * SECOND);
        }
        for (state->round = 0; state->round < 4; state->round++) {
            fire_flower(world, state->round % 2 ? ORB : NEEDLE,
                        ring(world, task, task->age, 0.9f, state->round % 2 ? PURPLE : PINK),
                        SPOKES);
            KW_WAIT(task, reload(world, task));
        }
    }
    KW_END(task);
}

static void corona(kw_world *world, kw_task *task) {
    enum { FLAMES = 14 };
    const int32_t period = 2 * reload(world, task);
    const float way = task->age / period % 2 ? 1 : -1;
    for (int32_t i = 0; i < FLAMES && task->age % period == 0; i++) {
        fire_serpent(world, task->pos, KW_TAU * i / FLAMES + task->age, way * 0.02f,
                     way > 0 ? ORANGE : PINK);
    }
    if (task->age % 9 == 0) {
        kw_emit_desc rays = ring(world, task, 0.9f * kw_sin(task->age * 0.017f), 1, BLUE);
        rays.count /= 2;
        fire(world, NEEDLE, &rays);
    }
}

void attacks_define(kw_world *world) {
    static const struct {
        const char *name;
        void (*update)(kw_world *world, kw_task *task);
    } attacks[] = {
        {"blossoms", blossoms},   {"searchlights", searchlights},
        {"propeller", propeller}, {"whirlpool", whirlpool},
        {"eels", eels},           {"geode", geode},
        {"sunflower", sunflower}, {"wheel", wheel},
        {"corona", corona},
    };
    for (size_t i = 0; i < KW_COUNT(attacks); i++) {
        kw_define(world, FIRST_ATTACK + (int32_t)i,
                  &(kw_kind_desc){.name = attacks[i].name,
                                  .state_size = sizeof(attack_state),
                                  .update = attacks[i].update});
    }
}
