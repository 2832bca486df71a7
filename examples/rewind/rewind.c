// Rewinding live play. The game has no code to undo anything: the app keeps the world's history.
// The arrows move. A hit stops time; hold R to go back, and try another way.
#include <kowaza/kowaza.h>

enum { SHIP, TURRET, ORB };       // kinds
enum { BULLETS = 1 };             // groups
enum { REWIND = KW_BUTTON_USER }; // actions
enum { WIDTH = 320, HEIGHT = 240 };

static bool is_rewinding;
static int32_t demo_attempts, demo_frames_to_rewind;

static void fly(kw_world *world, kw_task *ship) {
    const kw_vec2 pos = kw_vec_add(ship->pos, kw_vec_scale(kw_direction(world, 0), 2));
    ship->pos = kw_rect_clamp(kw_camera(world), pos);
}

static void crash(kw_world *world, kw_task *ship, const kw_contact *contact) {
    (void)contact;
    ship->tint = kw_rgb(0xFF4040);
    kw_play(world, "boom.wav", NULL);
    kw_clock_pause(world, 0, KW_FOREVER);
}

static void spin(kw_world *world, kw_task *turret) {
    if (turret->age % 8 == 0) {
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = turret->pos,
                                .count = 5,
                                .ring = true,
                                .speed = 1.2f,
                                .angle = turret->age * 0.027f,
                                .frame = turret->age / 40 % 4});
    }
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .sprite = "ship.png",
                              .shape = kw_circle(2),
                              .hits = BULLETS,
                              .update = fly,
                              .hit = crash});
    kw_define(world, TURRET,
              &(kw_kind_desc){.name = "turret", .sprite = "glow.png", .update = spin});
    kw_define(world, ORB,
              &(kw_kind_desc){.name = "orb",
                              .swarm = true,
                              .sprite = "orb.png",
                              .frame_width = 8,
                              .shape = kw_circle(3),
                              .group = BULLETS});
}

static void start(kw_world *world) {
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {160, 200}});
    kw_spawn(world, TURRET, &(kw_spawn_desc){.pos = {160, 80}});
    kw_set_music(world, "tune.ogg"); // music is state, so it goes back too
}

// It sways from side to side, differently after each crash.
static kw_input demo(const kw_world *world, int32_t player) {
    (void)player;
    const float tilt = kw_cos(kw_frame(world) / 30.0f + demo_attempts) / 2;
    return (kw_input){.axes = {(int16_t)(tilt * KW_AXIS_MAX)}};
}

static bool demo_rewinds(kw_app *app) {
    const kw_playback playback = kw_app_get_playback(app);
    if (playback.demo && playback.held) {
        demo_attempts++;
        demo_frames_to_rewind = 30;
    }
    demo_frames_to_rewind -= demo_frames_to_rewind > 0;
    return demo_frames_to_rewind > 0;
}

static void update(kw_app *app) {
    is_rewinding = demo_rewinds(app) || kw_controls_held(kw_app_controls(app), 0, REWIND);
    if (is_rewinding) {
        kw_app_rewind(app, 2, NULL);
    }
    // Without this, the time spent looking at a crash would have to be rewound too.
    kw_app_hold(app, kw_clock_is_paused(kw_app_world(app), 0));
}

static void draw_timeline(kw_app *app, kw_draw *draw) {
    const kw_playback playback = kw_app_get_playback(app);
    const kw_color color = kw_rgb(is_rewinding ? 0x70D0FF : 0xFFFFFF);
    kw_draw_fade(draw, kw_rgb(0x2060C0), is_rewinding ? 0.3f : 0);
    const float share = (playback.frame + 1.0f) / (playback.last_frame + 1.0f);
    kw_draw_rect(draw, (kw_rect){0, HEIGHT - 4, WIDTH * share, 4}, color);
    kw_draw_printf(draw, &(kw_text_desc){.pos = {8, 6}, .outline = 1}, "%s %.1f s",
                   is_rewinding ? "<< REWIND" : "Hold R to rewind.", playback.frame / 60.0);
}

int main(int argc, char **argv) {
    // An `outside` action never reaches the world, so a replay holds only the play that was kept.
    const kw_action_desc action = {
        .button = REWIND, .name = "rewind", .bindings = {"R, Pad L1"}, .outside = true};
    const kw_app_desc game = {.title = "Rewind",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .background = kw_rgb(0x141428),
                              .rewind = true,
                              .actions = &action,
                              .action_count = 1,
                              .define = define,
                              .start = start,
                              .demo = demo,
                              .update = update,
                              .draw = draw_timeline};
    return kw_run(&game, argc, argv);
}
