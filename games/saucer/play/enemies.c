// The lesser enemies. Their habits are here, and their numbers in enemies.x.
#include "game.h"

enum { FLASH_FRAMES = 5, ENTRY_MARGIN = 40, LARGE_HP = 40, POINT_BLANK = 110, MAX_CROWD = 500 };

// Whatever the data files ask for, this leaves the world room for the next stage's own tasks.
bool is_crowded(const kw_world *world) {
    return kw_count(world, kw_in_groups(ENEMIES | CAPTIVES | LASERS)) >= MAX_CROWD;
}

void enemy_spawn(kw_world *world, kind k, float y) {
    if (is_crowded(world)) {
        return;
    }
    const game_state *game = kw_globals(world);
    kw_vec2 pos = {FIELD_WIDTH + ENTRY_MARGIN, y};
    if (k == TANK || k >= COW) {
        while (!is_ground(world, kw_vec(pos.x, pos.y + STANDING_HEIGHT))) {
            pos.y++;
        }
    }
    const enemy_state state = {.place = y};
    kw_spawn_desc desc = {.parent = game->scene, .pos = pos};
    if (k < COW) {
        desc.hp = spec_of(world, k)->hp;
        desc.state = &state;
    }
    kw_spawn(world, k, &desc);
}

// A boss's own script decides what its loss of hp means.
void enemy_damage(kw_world *world, kw_task *enemy, int32_t damage) {
    const enemy_spec *spec = spec_of(world, enemy->kind);
    enemy_state *state = kw_task_state(enemy);
    state->flash = FLASH_FRAMES;
    enemy->hp -= damage;
    if (enemy->hp <= 0 && !is_boss(enemy->kind)) {
        award(world, spec->points);
        drop_coins(world, enemy->pos, spec->coins);
        explode(world, enemy->pos, spec->hp >= LARGE_HP ? 2 : 1);
        kw_kill(world, enemy->id);
    }
}

static void take_shot(kw_world *world, kw_task *enemy, const kw_contact *contact) {
    kw_kill(world, contact->other);
    sparkle(world, contact->point, 1, kw_rgb(0x86F29A));
    play_at(world, "hit.wav", enemy->pos);
    enemy_damage(world, enemy, 1);
}

static void fade_flash(kw_world *world, kw_task *enemy) {
    enemy_state *state = kw_task_state(enemy);
    state->flash -= state->flash > 0;
    // So large a thing as a boss would strobe, so it only pales, for as long as it is being hit.
    const int32_t alpha = is_boss(enemy->kind) ? 32 * (state->flash > 0)
                                               : UINT8_MAX * state->flash / (FLASH_FRAMES - 1);
    kw_task_set_effects(world, enemy, (kw_effects){.flash = kw_rgba(0xFFFFFF, (uint8_t)alpha)});
}

// It is hit, and hits the saucer, by the opaque pixels of the frame that it shows.
kw_kind_desc enemy_kind(kind k, const char *sprite, int32_t width, int32_t frames) {
    return (kw_kind_desc){.name = kind_names[k],
                          .state_size = sizeof(enemy_state),
                          .mask_from_sprite = true,
                          .group = ENEMIES,
                          .hits = SHOTS,
                          .hit = take_shot,
                          .late = fade_flash,
                          .sprite = sprite,
                          .frame_width = width,
                          .animation = {.count = frames, .hold = 4},
                          .layer = LAYER_ENEMIES};
}

// Nothing fires from off the screen, from behind, or from too near to be dodged.
static bool is_loaded(const kw_world *world, const kw_task *enemy) {
    const int32_t reload = spec_of(world, enemy->kind)->reload;
    const game_state *game = kw_globals_const(world);
    const kw_vec2 ship = kw_task_get_const(world, game->ship)->pos;
    return enemy->age % reload == reload / 2 && enemy->pos.x > ship.x &&
           enemy->pos.x < FIELD_WIDTH && kw_vec_distance(enemy->pos, ship) > POINT_BLANK;
}

static void weave(kw_world *world, kw_task *drone) {
    const enemy_state *state = kw_task_state(drone);
    drone->vel.x = -spec_of(world, drone->kind)->speed;
    drone->vel.y = state->place + 34 * kw_sin(drone->age * 0.045f) - drone->pos.y;
    if (is_loaded(world, drone)) {
        fire_aimed(world, drone, ORB, PINK, 0.3f);
    }
}

static void strafe(kw_world *world, kw_task *jet) {
    KW_BEGIN(jet);
    jet->vel.x = -spec_of(world, jet->kind)->speed;
    KW_WAIT(jet, spec_of(world, jet->kind)->reload);
    fire_aimed(world, jet, NEEDLE, ORANGE, 0.25f);
    jet->vel.y = 1.5f * kw_sin(kw_aim(world, jet->pos, PLAYER));
    KW_END(jet);
}

static void hover(kw_world *world, kw_task *copter) {
    const enemy_spec *spec = spec_of(world, copter->kind);
    enemy_state *state = kw_task_state(copter);
    copter->vel.y = 0.4f * kw_cos(copter->age * 0.05f);
    KW_BEGIN(copter);
    copter->vel.x = -spec->speed;
    KW_WAIT(copter, 80);
    copter->vel.x = -0.2f;
    for (state->round = 0; state->round < 4; state->round++) {
        fire_aimed(world, copter, ORB, BLUE, 0.9f);
        KW_WAIT(copter, spec->reload);
    }
    copter->vel.x = -spec->speed;
    KW_END(copter);
}

// A tank is a captive too, for whoever dares to fly over it.
static void crawl(kw_world *world, kw_task *tank) {
    rest_on_ground(world, tank);
    if (!beam_holds(world, tank->pos) && is_loaded(world, tank)) {
        fire_aimed(world, tank, NEEDLE, ORANGE, 0.2f);
    }
}

static void swoop(kw_world *world, kw_task *bat) {
    const float climb = 1.6f * kw_sin(kw_aim(world, bat->pos, PLAYER));
    bat->vel.x = -spec_of(world, bat->kind)->speed;
    bat->vel.y = kw_approach(bat->vel.y, climb + kw_sin(bat->age * 0.15f), 0.08f);
    if (is_loaded(world, bat)) {
        fire_aimed(world, bat, ORB, PINK, 0.4f);
    }
}

static void fire_ring(kw_world *world, const kw_task *enemy, kind k, enum hue hue) {
    const enemy_spec *spec = spec_of(world, enemy->kind);
    fire(world, k,
         &(kw_emit_desc){.pos = enemy->pos,
                         .count = spec->bullets,
                         .ring = true,
                         .radius = k == NEEDLE ? 24 : 10,
                         .angle = enemy->age * 0.013f,
                         .speed = spec->bullet_speed,
                         .frame = hue});
}

static void pulse(kw_world *world, kw_task *jelly) {
    jelly->vel = kw_vec(-spec_of(world, jelly->kind)->speed, 0.7f * kw_sin(jelly->age * 0.04f));
    if (is_loaded(world, jelly)) {
        fire_ring(world, jelly, ORB, PURPLE);
    }
}

// Its `reload` is its fuse.
static void tick(kw_world *world, kw_task *mine) {
    KW_BEGIN(mine);
    mine->vel.x = -spec_of(world, mine->kind)->speed;
    KW_WAIT(mine, spec_of(world, mine->kind)->reload);
    mine->tint = kw_rgb(0xFF6060);
    KW_WAIT(mine, SECOND / 2);
    fire_ring(world, mine, NEEDLE, ORANGE);
    explode(world, mine->pos, 1);
    kw_kill(world, mine->id);
    KW_END(mine);
}

static void bombard(kw_world *world, kw_task *gunship) {
    const enemy_spec *spec = spec_of(world, gunship->kind);
    enemy_state *state = kw_task_state(gunship);
    KW_BEGIN(gunship);
    gunship->vel.x = -spec->speed;
    KW_WAIT(gunship, 2 * SECOND);
    gunship->vel.x = -0.1f;
    for (state->round = 0; state->round < 18; state->round++) {
        fire_ring(world, gunship, NEEDLE, BLUE);
        if (state->round % 6 == 3) {
            fire(world, GLOBE,
                 &(kw_emit_desc){.pos = gunship->pos,
                                 .angle = kw_aim(world, gunship->pos, PLAYER),
                                 .speed = spec->bullet_speed + 1,
                                 .frame = PINK});
        }
        KW_WAIT(gunship, spec->reload);
    }
    gunship->vel = kw_vec(-spec->speed, -0.8f);
    KW_END(gunship);
}

void enemies_define(kw_world *world) {
    static const struct {
        const char *sprite;
        int32_t width, frames;
        void (*update)(kw_world *world, kw_task *task);
    } designs[] = {
        [DRONE] = {"drone.png", 28, 4, weave},   [JET] = {"jet.png", 44, 2, strafe},
        [COPTER] = {"copter.png", 50, 4, hover}, [TANK] = {"tank.png", 36, 2, crawl},
        [BAT] = {"bat.png", 36, 6, swoop},       [JELLY] = {"jelly.png", 30, 6, pulse},
        [MINE] = {"mine.png", 28, 6, tick},      [GUNSHIP] = {"gunship.png", 76, 4, bombard},
    };
    for (kind k = DRONE; k <= GUNSHIP; k++) {
        kw_kind_desc desc = enemy_kind(k, designs[k].sprite, designs[k].width, designs[k].frames);
        desc.update = designs[k].update;
        desc.cull_margin = 2 * ENTRY_MARGIN;
        desc.group |= k == TANK ? CAPTIVES : 0;
        kw_define(world, k, &desc);
    }
}
