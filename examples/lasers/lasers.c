// Straight and curved lasers. Each is one sprite, stretched along the very shape that it hits with.
// The arrows move the ship, which sparks where it is touched. F1 shows the shapes.
#include <kowaza/kowaza.h>

enum { SHIP, TURRET, BEAM, SNAKE, SPARK }; // kinds
enum { LASERS = 1 };                       // groups
enum { WIDTH = 320, HEIGHT = 240, BEAMS = 3, SNAKES = 7 };

static void fly(kw_world *world, kw_task *ship) {
    const kw_vec2 pos = kw_vec_add(ship->pos, kw_vec_scale(kw_direction(world, 0), 2));
    ship->pos = kw_rect_clamp(kw_camera(world), pos);
}

static void burn(kw_world *world, kw_task *ship, const kw_contact *contact) {
    (void)ship;
    kw_emit(world, SPARK,
            &(kw_emit_desc){.pos = contact->point,
                            .count = 3,
                            .angle_jitter = KW_PI,
                            .speed = 2,
                            .speed_jitter = 1});
}

static void release_snakes(kw_world *world, kw_task *turret) {
    for (int32_t i = 0; i < SNAKES && turret->age % 80 == 0; i++) {
        const kw_vec2 vel = kw_polar(2, turret->age + KW_TAU * i / SNAKES);
        kw_spawn(world, SNAKE,
                 &(kw_spawn_desc){.pos = turret->pos, .vel = vel, .tint = kw_rgb(0x50C8FF)});
    }
}

static void sweep(kw_world *world, kw_task *beam) {
    (void)world;
    beam->angle = kw_angle_wrap(beam->angle + 0.008f);
}

static void slither(kw_world *world, kw_task *snake) {
    (void)world;
    snake->vel = kw_vec_rotate(snake->vel, 0.11f * kw_cos(snake->age / 7.0f));
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .sprite = "ship.png",
                              .shape = kw_circle(5),
                              .hits = LASERS,
                              .update = fly,
                              .hit = burn});
    kw_define(world, TURRET,
              &(kw_kind_desc){
                  .name = "turret", .sprite = "glow.png", .layer = 1, .update = release_snakes});
    kw_define(world, BEAM,
              &(kw_kind_desc){.name = "beam",
                              .shape = kw_capsule(kw_vec(8, 0), kw_vec(200, 0), 3),
                              .shape_turns = true,
                              .group = LASERS,
                              .update = sweep,
                              .sprite = "beam.png",
                              .laser = true,
                              .blend = KW_BLEND_ADD});
    kw_define(world, SNAKE,
              &(kw_kind_desc){.name = "snake",
                              .shape = kw_circle(3),
                              .trail = 40,
                              .lifetime = 180,
                              .group = LASERS,
                              .update = slither,
                              .sprite = "beam.png",
                              .laser = true,
                              .blend = KW_BLEND_ADD});
    kw_define(world, SPARK,
              &(kw_kind_desc){.name = "spark",
                              .swarm = true,
                              .looks = true,
                              .lifetime = 20,
                              .fade_out = 15,
                              .color = kw_rgb(0xFFE080)});
}

static void start(kw_world *world) {
    const kw_vec2 center = {160, 105};
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {160, 205}});
    kw_spawn(world, TURRET, &(kw_spawn_desc){.pos = center});
    for (int32_t i = 0; i < BEAMS; i++) {
        kw_spawn(
            world, BEAM,
            &(kw_spawn_desc){.pos = center, .angle = KW_TAU * i / BEAMS, .tint = kw_rgb(0xFF5088)});
    }
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "Lasers",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .background = kw_rgb(0x141428),
                              .define = define,
                              .start = start};
    return kw_run(&game, argc, argv);
}
