// Bullet patterns, as one script that reads from top to bottom: curling rings, aimed fans, a
// fountain, and a ring that freezes and then turns on you. The arrows move the ship.
#include <kowaza/kowaza.h>

enum { SHIP, BOSS, ORB };          // kinds
enum { PLAYER = 1, BULLETS = 2 };  // groups
enum { RED, BLUE, GREEN, YELLOW }; // frames of the orb
enum { WIDTH = 320, HEIGHT = 240 };

KW_STATE(boss_state, {
    int32_t round;
    kw_volley_id trap;
});

static void fly(kw_world *world, kw_task *ship) {
    const kw_vec2 pos = kw_vec_add(ship->pos, kw_vec_scale(kw_direction(world, 0), 2));
    ship->pos = kw_rect_clamp(kw_camera(world), pos);
}

static void attack(kw_world *world, kw_task *boss) {
    boss_state *self = kw_task_state(boss);
    KW_BEGIN(boss);
    for (self->round = 0; self->round < 16; self->round++) {
        const bool clockwise = self->round % 2;
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = boss->pos,
                                .count = 20,
                                .ring = true,
                                .speed = 1.3f,
                                .steering = {.turn = clockwise ? 0.009f : -0.009f},
                                .frame = clockwise ? RED : BLUE});
        KW_WAIT(boss, 9);
    }
    for (self->round = 0; self->round < 4; self->round++) {
        KW_WAIT(boss, 40);
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = boss->pos,
                                .count = 7,
                                .spread = 1.4f,
                                .angle = kw_aim(world, boss->pos, PLAYER),
                                .rows = 5,
                                .speed = 1.2f,
                                .speed_step = 0.3f,
                                .frame = YELLOW});
    }
    for (self->round = 0; self->round < 60; self->round++) {
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = boss->pos,
                                .count = 2,
                                .angle = -KW_PI / 2,
                                .angle_jitter = 0.7f,
                                .speed = 2,
                                .speed_jitter = 0.4f,
                                .steering = {.accel = {0, 0.03f}},
                                .frame = GREEN});
        KW_WAIT(boss, 2);
    }
    KW_WAIT(boss, 90);
    self->trap = kw_emit(world, ORB,
                         &(kw_emit_desc){.pos = boss->pos, .count = 48, .ring = true, .speed = 3});
    KW_WAIT(boss, 28);
    kw_freeze(world, kw_in_volley(self->trap), true);
    KW_WAIT(boss, 40);
    kw_vec2 target = boss->pos;
    kw_locate(world, kw_nearest(world, boss->pos, PLAYER), &target);
    kw_reaim(world, kw_in_volley(self->trap), target, 2);
    kw_freeze(world, kw_in_volley(self->trap), false);
    KW_WAIT(boss, 90);
    KW_END(boss);
    kw_script_restart(boss);
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(
        world, SHIP,
        &(kw_kind_desc){.name = "ship", .sprite = "ship.png", .group = PLAYER, .update = fly});
    kw_define(world, BOSS,
              &(kw_kind_desc){.name = "boss",
                              .sprite = "glow.png",
                              .layer = 1,
                              .state_size = sizeof(boss_state),
                              .update = attack});
    kw_define(world, ORB,
              &(kw_kind_desc){.name = "orb",
                              .swarm = true,
                              .sprite = "orb.png",
                              .frame_width = 8,
                              .shape = kw_circle(3),
                              .group = BULLETS,
                              .lifetime = 300,
                              .fade_out = 20});
}

static void start(kw_world *world) {
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {160, 220}});
    kw_spawn(world, BOSS, &(kw_spawn_desc){.pos = {160, 100}});
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "Patterns",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .background = kw_rgb(0x141428),
                              .define = define,
                              .start = start};
    return kw_run(&game, argc, argv);
}
