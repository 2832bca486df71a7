// Terrain that is a pixel mask, and shells that carve it. The mask is state, so the craters come
// back with a rewind (F1, then hold F5). Left and Right fly, and Z drops shells.
#include <kowaza/kowaza.h>

enum { LAND, SHIP, SHELL, BLAST }; // kinds
enum { GROUND = 1 };               // groups
enum { WIDTH = 320, HEIGHT = 240, CRATER = 11, EARTH_FRAME = 1 };

static void fly(kw_world *world, kw_task *ship) {
    ship->vel.x = 2 * kw_direction(world, 0).x;
    ship->pos.x = kw_clamp(ship->pos.x, 8, WIDTH - 8);
    if (kw_held(world, 0, KW_A) && ship->age % 12 == 0) {
        kw_spawn(world, SHELL, &(kw_spawn_desc){.pos = ship->pos, .vel = {ship->vel.x / 2, 1}});
    }
}

static void drop(kw_world *world, kw_task *shell) {
    (void)world;
    shell->vel.y += 0.1f;
}

static void explode(kw_world *world, kw_task *shell, const kw_contact *contact) {
    kw_terrain_carve(world, kw_task_get(world, contact->other), kw_circle(CRATER), contact->point);
    kw_emit(world, BLAST, &(kw_emit_desc){.pos = contact->point});
    kw_play(world, "boom.wav", NULL);
    kw_kill(world, shell->id);
}

static void define(kw_app *app, kw_world *world) {
    kw_mask *mask = kw_mask_create_blank(kw_app_allocator(app), WIDTH, HEIGHT, NULL);
    KW_ASSERT(mask, "out of memory");
    for (int32_t x = 0; x < WIDTH; x++) {
        for (int32_t y = kw_round(140 + 24 * kw_sin(x / 40.0f) + 8 * kw_sin(x / 17.0f)); y < HEIGHT;
             y++) {
            kw_mask_set(mask, x, y, true);
        }
    }
    kw_define(world, LAND,
              &(kw_kind_desc){.name = "land",
                              .terrain = true,
                              .shape = kw_mask_shape(mask),
                              .group = GROUND,
                              .sprite = "tiles.png",
                              .frame_width = 16});
    kw_mask_destroy(mask); // the world has its own copy
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship", .sprite = "ship.png", .layer = 1, .update = fly});
    // Its hit shape is the opaque pixels of its sprite.
    kw_define(world, SHELL,
              &(kw_kind_desc){.name = "shell",
                              .sprite = "orb.png",
                              .frame_width = 8,
                              .mask_from_sprite = true,
                              .hits = GROUND,
                              .cull_margin = 8,
                              .update = drop,
                              .hit = explode});
    kw_define(world, BLAST,
              &(kw_kind_desc){.name = "blast",
                              .swarm = true,
                              .looks = true,
                              .lifetime = 24,
                              .sprite = "blast.png",
                              .frame_width = 24,
                              .animation = {.count = 6, .hold = 4}});
}

static void start(kw_world *world) {
    kw_spawn(world, LAND, &(kw_spawn_desc){.frame = EARTH_FRAME});
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {160, 28}, .flip = KW_FLIP_Y});
}

static kw_input demo(const kw_world *world, int32_t player) {
    (void)player;
    const float tilt = 0.7f * kw_cos(kw_frame(world) / 60.0f);
    return (kw_input){.buttons = KW_A, .axes = {(int16_t)(tilt * KW_AXIS_MAX)}};
}

static void draw_sky(kw_app *app, kw_draw *draw) {
    (void)app;
    kw_draw_gradient(draw, kw_draw_bounds(draw), kw_rgb(0x283878), kw_rgb(0xF8C8A0));
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "Carving",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .define = define,
                              .start = start,
                              .demo = demo,
                              .draw_under = draw_sky};
    return kw_run(&game, argc, argv);
}
