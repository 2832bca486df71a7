// A million bullets, each moved, tested against the ship and drawn on every frame, with live
// figures. The arrows move the ship, which counts the bullets that it grazes. --bullets N makes it
// less or more.
#include <kowaza/kowaza.h>

enum { SHIP, FOUNTAIN, BULLET }; // kinds
enum { BULLETS = 1 };            // groups
enum { BULLET_COUNT };           // tables
enum { FOUNTAINS = 5, LIFETIME = 125, ARMS = 8 };
enum { ARMS_ALIVE = FOUNTAINS * LIFETIME * ARMS, MILLION = 1000000 };

static int32_t wanted_bullets = MILLION;

static const kw_vec2 center = {320, 240};

KW_STATE(globals, { int32_t grazed; });

static void fly(kw_world *world, kw_task *ship) {
    const kw_vec2 pos = kw_vec_add(ship->pos, kw_vec_scale(kw_direction(world, 0), 3));
    ship->pos = kw_rect_clamp(kw_camera(world), pos);
}

static void graze(kw_world *world, kw_task *ship, const kw_contact *contact) {
    (void)ship;
    ((globals *)kw_globals(world))->grazed += contact->sensor;
}

static void spray(kw_world *world, kw_task *fountain) {
    const int32_t *total = kw_table(world, BULLET_COUNT, NULL);
    const int32_t per_arm = *total / ARMS_ALIVE;
    fountain->angle = kw_angle_wrap(fountain->angle + 0.004f);
    fountain->pos = kw_vec_add(center, kw_polar(120, fountain->angle));
    kw_emit(world, BULLET,
            &(kw_emit_desc){.pos = fountain->pos,
                            .count = ARMS,
                            .ring = true,
                            .angle = 3 * fountain->angle,
                            .rows = per_arm,
                            .radius = 6,
                            .speed = 1.6f,
                            .speed_step = 0.4f / per_arm,
                            .angle_jitter = 0.1f,
                            .tint = fountain->tint});
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define_table(world, BULLET_COUNT, &wanted_bullets, sizeof wanted_bullets);
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .sprite = "ship.png",
                              .layer = 1,
                              .sensor = kw_circle(10),
                              .hits = BULLETS,
                              .update = fly,
                              .hit = graze});
    kw_define(world, FOUNTAIN, &(kw_kind_desc){.name = "fountain", .update = spray});
    kw_define(world, BULLET,
              &(kw_kind_desc){.name = "bullet",
                              .swarm = true,
                              .capacity = wanted_bullets + wanted_bullets / LIFETIME,
                              .lifetime = LIFETIME,
                              .fade_out = LIFETIME / 4,
                              .cull_margin = KW_NO_CULL,
                              .shape = kw_rectangle(1, 1),
                              .group = BULLETS,
                              .blend = KW_BLEND_ADD});
}

static void start(kw_world *world) {
    static const uint32_t colors[FOUNTAINS] = {0x601020, 0x583808, 0x105018, 0x103060, 0x381060};
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {320, 440}});
    for (int32_t i = 0; i < FOUNTAINS; i++) {
        kw_spawn(world, FOUNTAIN,
                 &(kw_spawn_desc){.angle = KW_TAU * i / FOUNTAINS, .tint = kw_rgb(colors[i])});
    }
}

static void draw_figures(kw_app *app, kw_draw *draw) {
    const kw_world *world = kw_app_world(app);
    const globals *game = kw_globals_const(world);
    kw_text_desc text = {.pos = {10, 8}, .scale = 2, .outline = 1};
    kw_draw_printf(draw, &text, "%d bullets\n%d grazed", kw_kind_get_stats(world, BULLET).alive,
                   game->grazed);
    const kw_app_info info = kw_app_get_info(app);
    if (!info.unattended) { // a headless or skipped run times nothing
        text.pos.y += 4 * KW_BUILTIN_FONT_HEIGHT;
        kw_draw_printf(draw, &text,
                       "step %.2f ms\ndraw %.2f ms\n%d draw calls\n%d pictures skipped",
                       info.step_seconds * 1000, info.draw_seconds * 1000,
                       kw_draw_get_stats(draw).draw_calls, (int)info.skipped_draws);
    }
}

int main(int argc, char **argv) {
    const kw_flag_desc bullets = {"--bullets",
                                  "N",
                                  "keep N bullets flying",
                                  .number = &wanted_bullets,
                                  .min = ARMS_ALIVE,
                                  .max = 16 * MILLION};
    const kw_app_desc game = {.title = "Stress",
                              .globals_size = sizeof(globals),
                              .define = define,
                              .start = start,
                              .draw = draw_figures,
                              .flags = &bullets,
                              .flag_count = 1,
                              .background = kw_rgb(0x080814)};
    return kw_run(&game, argc, argv);
}
