// The bosses' bodies and limbs. In each phase a body runs one attack, from attacks.c.
#include "game.h"

enum { REST_FRAMES = 80, DEATH_BLASTS = 18, ARM_JOINTS = 7 };

static const kw_vec2 station = {520, 156};

static const struct boss_design {
    kind limb;
    int32_t limb_count;
    kw_vec2 muzzle;
    float sway; // pixels up and down
} designs[] = {
    [AIRSHIP] = {TURRET, 2, {-35, -8}, 50},
    [CRAB] = {CLAW, 2, {-30, 0}, 30},
    [WARDEN] = {POD, 4, {-12, 0}, 24},
};

static void grow_limbs(kw_world *world, const kw_task *boss) {
    const struct boss_design *design = &designs[boss->kind];
    for (int32_t i = 0; i < design->limb_count; i++) {
        const enemy_state state = {.place = KW_TAU * (i + 0.5f) / design->limb_count};
        kw_spawn(world, design->limb,
                 &(kw_spawn_desc){.parent = boss->id,
                                  .attached = true,
                                  .hp = spec_of(world, design->limb)->hp,
                                  .state = &state});
    }
}

kw_vec2 muzzle_of(const kw_task *enemy) {
    return is_boss(enemy->kind) ? kw_vec_add(enemy->pos, designs[enemy->kind].muzzle) : enemy->pos;
}

// A phase that only ran out of time pays nothing.
static void end_phase(kw_world *world, const kw_task *boss) {
    game_state *game = kw_globals(world);
    const enemy_spec *spec = spec_of(world, boss->kind);
    game->phase_frames = 0;
    kw_clear(world, kw_of_kind(LASER));
    kw_clear(world, kw_of_kind(SERPENT));
    bullets_to_stars(world, kw_in_groups(BULLETS));
    explode(world, boss->pos, 3);
    if (boss->hp <= 0) {
        award(world, spec->points);
        drop_coins(world, boss->pos, spec->coins);
        kw_spawn(world, GOLDEN_COW,
                 &(kw_spawn_desc){.parent = game->scene, .pos = {boss->pos.x - 190, 60}});
    }
}

static void fight(kw_world *world, kw_task *boss) {
    game_state *game = kw_globals(world);
    enemy_state *state = kw_task_state(boss);
    const enemy_spec *spec = spec_of(world, boss->kind);
    const float sway = designs[boss->kind].sway * kw_sin(boss->age * 0.012f * spec->speed);
    boss->vel = kw_vec_scale(kw_vec_sub(kw_vec(station.x, station.y + sway), boss->pos), 0.03f);
    KW_BEGIN(boss);
    for (game->boss_phase = 0; game->boss_phase < BOSS_PHASES; game->boss_phase++) {
        const bool is_first_or_last = game->boss_phase == 0 || game->boss_phase == BOSS_PHASES - 1;
        if (is_first_or_last && kw_count(world, kw_of_kind(designs[boss->kind].limb)) == 0) {
            grow_limbs(world, boss);
        }
        KW_WAIT(boss, REST_FRAMES);
        boss->hp = spec->hp;
        game->phase_frames = PHASE_FRAMES;
        KW_CALL_UNTIL(boss, boss->hp <= 0 || --game->phase_frames == 0, attack,
                      .phase = game->boss_phase);
        end_phase(world, boss);
    }
    boss->group = 0;
    boss->hits = 0;
    for (state->round = 0; state->round < DEATH_BLASTS; state->round++) {
        explode(world, kw_vec_add(boss->pos, kw_random_in_circle(kw_looks_rng(world), 60)), 2);
        KW_WAIT(boss, 7);
    }
    explode(world, boss->pos, 6);
    bullets_to_stars(world, kw_in_groups(BULLETS));
    kw_play(world, "bomb.wav", NULL);
    kw_kill(world, boss->id);
    KW_END(boss);
}

// Eases a limb towards its place, and tells whether it is time to fire.
static bool reach_for(kw_world *world, kw_task *limb, kw_vec2 offset) {
    const game_state *game = kw_globals(world);
    limb->offset = kw_vec_lerp(limb->offset, offset, 0.08f);
    return game->phase_frames > 0 && limb->age % spec_of(world, limb->kind)->reload == 0;
}

static void guard(kw_world *world, kw_task *turret) {
    const enemy_state *state = kw_task_state(turret);
    const float side = kw_sin(state->place);
    if (reach_for(world, turret, kw_vec(-62 + 8 * kw_sin(turret->age * 0.03f), side * 62))) {
        fire_aimed(world, turret, NEEDLE, ORANGE, 0.3f);
    }
}

static void snap(kw_world *world, kw_task *claw) {
    const enemy_state *state = kw_task_state(claw);
    const kw_vec2 swing = kw_polar(26, claw->age * 0.03f + state->place);
    if (reach_for(world, claw, kw_vec(-100 + swing.x, kw_sin(state->place) * 62 + swing.y / 2))) {
        fire_aimed(world, claw, GLOBE, ORANGE, 0.7f);
    }
}

static void orbit(kw_world *world, kw_task *pod) {
    const enemy_state *state = kw_task_state(pod);
    const float angle = state->place + pod->age * 0.012f * spec_of(world, pod->kind)->speed;
    if (reach_for(world, pod, kw_polar(98, angle))) {
        fire_aimed(world, pod, NEEDLE, ORANGE, 0.15f);
    }
}

static void draw_limb(const kw_world *world, const kw_task *limb, kw_draw *draw) {
    const kw_vec2 shoulder = kw_vec_sub(limb->pos, limb->offset);
    const kw_vec2 elbow = {shoulder.x, limb->pos.y + limb->offset.y / 3};
    kw_draw_push(draw);
    kw_draw_set_layer(draw, LAYER_ARMS);
    for (int32_t i = 0; limb->kind != POD && i < 2 * ARM_JOINTS; i++) {
        const float t = (float)i / (2 * ARM_JOINTS);
        const kw_vec2 pos =
            kw_vec_lerp(kw_vec_lerp(shoulder, elbow, t), kw_vec_lerp(elbow, limb->pos, t), t);
        kw_draw_sprite(draw, "joint.png", &(kw_sprite_desc){.pos = pos});
    }
    kw_draw_pop(draw);
    kw_draw_task(draw, world, limb);
}

void bosses_define(kw_world *world) {
    static const struct {
        const char *sprite;
        int32_t width, frames;
        void (*update)(kw_world *world, kw_task *task);
    } parts[] = {
        [TURRET] = {"turret.png", 42, 4, guard}, [AIRSHIP] = {"airship.png", 176, 4, fight},
        [CLAW] = {"claw.png", 56, 6, snap},      [CRAB] = {"crab.png", 128, 6, fight},
        [POD] = {"pod.png", 38, 6, orbit},       [WARDEN] = {"warden.png", 136, 6, fight},
    };
    for (kind k = TURRET; k <= WARDEN; k++) {
        kw_kind_desc desc = enemy_kind(k, parts[k].sprite, parts[k].width, parts[k].frames);
        desc.update = parts[k].update;
        desc.draw = is_boss(k) ? NULL : draw_limb;
        kw_define(world, k, &desc);
    }
}
