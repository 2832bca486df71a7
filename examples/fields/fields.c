// Attraction fields. A black hole bends a stream of dust, and the ship has a magnet that follows it
// and draws in coins. The arrows move, and Z turns the magnet on.
#include <kowaza/kowaza.h>

enum { SHIP, HOLE, DUST, COIN }; // kinds
enum { MATTER = 1, COINS = 2 };  // groups
enum { WIDTH = 320, HEIGHT = 240, MAGNET_RANGE = 70 };

KW_STATE(ship_state, { kw_field_id magnet; });

static void fly(kw_world *world, kw_task *ship) {
    const kw_vec2 pos = kw_vec_add(ship->pos, kw_vec_scale(kw_direction(world, 0), 2));
    ship->pos = kw_rect_clamp(kw_camera(world), pos);
    const ship_state *self = kw_task_state(ship);
    kw_field_get(world, self->magnet)->strength = kw_held(world, 0, KW_A) ? 70 : 0;
}

static void swallow(kw_world *world, kw_task *task, const kw_contact *contact) {
    (void)task;
    kw_kill(world, contact->other);
}

static void pour(kw_world *world, kw_task *hole) {
    kw_emit(world, DUST,
            &(kw_emit_desc){.pos = {-10, 40}, .count = 14, .speed = 1.5f, .pos_jitter = {2, 24}});
    if (hole->age % 6 == 0) {
        kw_emit(world, COIN, &(kw_emit_desc){.pos = {-10, 190}, .speed = 1, .pos_jitter = {0, 40}});
    }
}

static void draw_ship(const kw_world *world, const kw_task *ship, kw_draw *draw) {
    if (kw_held(world, 0, KW_A)) {
        kw_draw_circle(draw, ship->pos, MAGNET_RANGE, kw_rgba(0x58B8FF, 40));
    }
    kw_draw_task(draw, world, ship);
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .sprite = "ship.png",
                              .shape = kw_circle(5),
                              .hits = COINS,
                              .state_size = sizeof(ship_state),
                              .update = fly,
                              .hit = swallow,
                              .draw = draw_ship});
    kw_define(world, HOLE,
              &(kw_kind_desc){.name = "hole",
                              .shape = kw_circle(12),
                              .color = kw_rgb(0x000000),
                              .layer = 1,
                              .hits = MATTER,
                              .update = pour,
                              .hit = swallow});
    kw_define(world, DUST,
              &(kw_kind_desc){.name = "dust",
                              .swarm = true,
                              .shape = kw_circle(1),
                              .group = MATTER,
                              .lifetime = 400,
                              .fade_out = 60,
                              .color = kw_rgb(0x7038B0),
                              .blend = KW_BLEND_ADD});
    kw_define(world, COIN,
              &(kw_kind_desc){.name = "coin",
                              .swarm = true,
                              .shape = kw_circle(5),
                              .group = COINS,
                              .sprite = "coin.png",
                              .frame_width = 12,
                              .animation = {.count = 4, .hold = 8}});
}

static void start(kw_world *world) {
    // This one changes velocities, as gravity does.
    const kw_id hole = kw_spawn(world, HOLE, &(kw_spawn_desc){.pos = {190, 90}});
    kw_field_add(
        world, &(kw_field){.follow = hole, .groups = MATTER, .strength = 220, .accelerates = true});
    // This one moves things directly, so that they go on as before once it lets go.
    const kw_id ship = kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {180, 195}});
    ship_state *state = kw_task_state(kw_task_get(world, ship));
    state->magnet = kw_field_add(world, &(kw_field){.follow = ship,
                                                    .groups = COINS,
                                                    .falloff = KW_FALLOFF_LINEAR,
                                                    .range = MAGNET_RANGE});
}

static kw_input demo(const kw_world *world, int32_t player) {
    (void)player;
    return (kw_input){.buttons = kw_frame(world) / 120 % 2 ? KW_A : 0};
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "Fields",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .background = kw_rgb(0x24244C),
                              .define = define,
                              .start = start,
                              .demo = demo};
    return kw_run(&game, argc, argv);
}
