// The patterns of docs/patterns.md, one after another. The arrows move the ship, and Z turns
// the page.
#include "spellbook.h"

static void fly(kw_world *world, kw_task *ship) {
    const kw_vec2 pos = kw_vec_add(ship->pos, kw_vec_scale(kw_direction(world, 0), 2));
    ship->pos = kw_rect_clamp(kw_camera(world), pos);
}

static void cancel_bullet(kw_world *world, kw_task *ship, const kw_contact *contact) {
    (void)ship;
    kw_kill(world, contact->other);
}

static void recite(kw_world *world, kw_task *boss) {
    KW_BEGIN(boss);
    KW_CALL(boss, spellbook);
    KW_END(boss);
}

static void define_bullets(kw_world *world) {
    kw_kind_desc bullet = {.name = "needle",
                           .swarm = true,
                           .shape = kw_capsule(kw_vec(-4, 0), kw_vec(4, 0), 1),
                           .shape_turns = true,
                           .color = kw_rgb(0xFFB0E8),
                           .group = BULLETS,
                           .cancel_effect = KW_KIND(PUFF)};
    kw_define(world, NEEDLE, &bullet);
    bullet.name = "orb";
    bullet.shape = kw_circle(3);
    bullet.shape_turns = false;
    bullet.color = (kw_color){0};
    bullet.sprite = "orb.png";
    bullet.frame_width = 8;
    bullet.appear = 6;
    kw_define(world, ORB, &bullet);
    kw_define(world, PUFF,
              &(kw_kind_desc){.name = "puff",
                              .swarm = true,
                              .looks = true,
                              .shape = kw_circle(4),
                              .color = kw_rgb(0x606080),
                              .lifetime = 12,
                              .fade_out = 12});
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .sprite = "ship.png",
                              .shape = kw_circle(2),
                              .group = PLAYER,
                              .hits = BULLETS,
                              .update = fly,
                              .hit = cancel_bullet});
    kw_define(world, BOSS,
              &(kw_kind_desc){.name = "boss", .sprite = "glow.png", .layer = 1, .update = recite});
    define_bullets(world);
    patterns_define(world);
}

static void start(kw_world *world) {
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {110, 215}});
    kw_spawn(world, BOSS, &(kw_spawn_desc){.pos = {160, 100}});
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "Spellbook",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .background = kw_rgb(0x141428),
                              .define = define,
                              .start = start};
    return kw_run(&game, argc, argv);
}
