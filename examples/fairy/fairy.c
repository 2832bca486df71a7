// A whole game, with no art. The arrows move, Z shoots, and F1 opens the debug overlay.
#include <kowaza/kowaza.h>

enum { SHIP, SHOT, FAIRY, ORB };                          // kinds
enum { PLAYER = 1, SHOTS = 2, ENEMIES = 4, BULLETS = 8 }; // groups

KW_STATE(globals, { int32_t score; });

static void fly(kw_world *world, kw_task *ship) {
    ship->pos = kw_vec_add(ship->pos, kw_vec_scale(kw_direction(world, 0), 4));
    ship->pos = kw_rect_clamp(kw_camera(world), ship->pos);
    if (kw_held(world, 0, KW_A) && ship->age % 4 == 0) {
        kw_emit(world, SHOT, &(kw_emit_desc){.pos = ship->pos, .angle = -KW_PI / 2, .speed = 12});
    }
}

static void crash(kw_world *world, kw_task *ship, const kw_contact *contact) {
    kw_clear(world, kw_in_groups(contact->group));
    kw_task_teleport(world, ship, kw_vec(320, 420));
    kw_shake(world, 8, 20);
    ((globals *)kw_globals(world))->score = 0;
}

static void dance(kw_world *world, kw_task *fairy) {
    fairy->fade = 0;
    KW_BEGIN(fairy);
    for (;;) {
        fairy->vel.x = (kw_random_float(kw_rng(world), 80, 560) - fairy->pos.x) / 90;
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = fairy->pos,
                                .count = 24,
                                .ring = true,
                                .angle = kw_aim(world, fairy->pos, PLAYER),
                                .speed = 2});
        KW_WAIT(fairy, 30);
    }
    KW_END(fairy);
}

static void flinch(kw_world *world, kw_task *fairy, const kw_contact *contact) {
    kw_kill(world, contact->other);
    fairy->fade = 0.5f;
    ((globals *)kw_globals(world))->score += 10;
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .shape = kw_circle(5),
                              .group = PLAYER,
                              .hits = BULLETS,
                              .update = fly,
                              .hit = crash});
    kw_define(world, SHOT,
              &(kw_kind_desc){.name = "shot",
                              .swarm = true,
                              .group = SHOTS,
                              .shape = kw_rectangle(4, 14),
                              .color = kw_rgb(0x60D0FF)});
    kw_define(world, FAIRY,
              &(kw_kind_desc){.name = "fairy",
                              .shape = kw_circle(16),
                              .color = kw_rgb(0xA0FFA0),
                              .group = ENEMIES,
                              .hits = SHOTS,
                              .update = dance,
                              .hit = flinch});
    kw_define(world, ORB,
              &(kw_kind_desc){.name = "orb",
                              .swarm = true,
                              .group = BULLETS,
                              .layer = 1,
                              .shape = kw_circle(4),
                              .color = kw_rgb(0xFF70B0)});
}

static void start(kw_world *world) {
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {320, 420}});
    kw_spawn(world, FAIRY, &(kw_spawn_desc){.pos = {320, 80}});
}

// Plays in headless runs, and with --demo.
static kw_input demo(const kw_world *world, int32_t player) {
    (void)player;
    return (kw_input){.buttons = KW_A | (kw_frame(world) / 50 % 2 ? KW_LEFT : KW_RIGHT)};
}

static void draw_score(kw_app *app, kw_draw *draw) {
    const globals *game = kw_globals_const(kw_app_world(app));
    kw_draw_printf(draw, &(kw_text_desc){.pos = {8, 8}, .scale = 2}, "SCORE %d", game->score);
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "Fairy",
                              .background = kw_rgb(0x141428),
                              .globals_size = sizeof(globals),
                              .define = define,
                              .start = start,
                              .demo = demo,
                              .draw = draw_score};
    return kw_run(&game, argc, argv);
}
