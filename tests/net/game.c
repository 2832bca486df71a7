#include "game.h"

enum { SHIP, SHOT };
enum { WIDTH = 320, HEIGHT = 240, SHOTS = 1, FRAMES_PER_KEY = 9 };

KW_STATE(pilot, { int32_t player; });
KW_STATE(globals, {
    uint32_t digest;
    int32_t hits;
});

static void digest(kw_world *world, const void *bytes, size_t size) {
    globals *state = kw_globals(world);
    for (size_t i = 0; i < size; i++) {
        state->digest = state->digest * 31 + ((const uint8_t *)bytes)[i];
    }
}

static void fly(kw_world *world, kw_task *ship) {
    static const char *const sounds[] = {"0.wav", "1.wav", "2.wav", "3.wav"};
    const game *options = kw_world_user(world);
    const int32_t player = ((const pilot *)kw_task_state(ship))->player;
    const kw_input input = kw_player_input(world, player);
    digest(world, &input, sizeof input);
    if ((int32_t)kw_frame(world) + 1 == options->stray_at) {
        ship->hp++;
    }
    const kw_vec2 to = kw_vec_add(ship->pos, kw_vec_scale(kw_direction(world, player), 2));
    ship->pos = kw_vec(kw_clamp(to.x, 0, WIDTH), kw_clamp(to.y, 0, HEIGHT));
    if (!kw_pressed(world, player, KW_A)) {
        return;
    }
    kw_emit(world, SHOT,
            &(kw_emit_desc){.pos = ship->pos,
                            .count = 6,
                            .ring = true,
                            .radius = 16,
                            .angle_jitter = KW_PI,
                            .speed = 3});
    kw_signal(world, player, kw_frame(world));
    if (!options->is_silent) {
        kw_play(world, sounds[player], NULL);
    }
}

static void flinch(kw_world *world, kw_task *ship, const kw_contact *contact) {
    (void)ship;
    kw_kill(world, contact->other);
    ((globals *)kw_globals(world))->hits++;
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    const game *options = kw_world_user(world);
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .shape = kw_circle(options->ship_radius ? options->ship_radius : 6),
                              .color = kw_rgb(0xFF0000),
                              .state_size = sizeof(pilot),
                              .hits = SHOTS,
                              .update = fly,
                              .hit = flinch});
    kw_define(
        world, SHOT,
        &(kw_kind_desc){.name = "shot", .swarm = true, .shape = kw_circle(2), .group = SHOTS});
}

static void start(kw_world *world) {
    digest(world, kw_start_data(world), sizeof(game_start));
    for (int32_t player = 0; player < kw_world_get_desc(world)->players; player++) {
        kw_spawn(world, SHIP,
                 &(kw_spawn_desc){.pos = {100 + 40 * player, 160}, .state = &(pilot){player}});
    }
    kw_signal(world, GAME_STARTED, 0);
}

static uint64_t bits_of(int32_t player, uint32_t number) {
    return kw_random_bits(&(kw_random){(uint64_t)number * KW_MAX_PLAYERS + (uint64_t)player});
}

kw_input game_keys(int32_t player, uint32_t frame) {
    const uint64_t bits = bits_of(player, (frame + 2 * (uint32_t)player) / FRAMES_PER_KEY);
    return (kw_input){.buttons = (uint32_t)bits & (KW_LEFT | KW_RIGHT | KW_UP | KW_DOWN | KW_A)};
}

kw_input game_stick(int32_t player, uint32_t frame) {
    const uint64_t bits = bits_of(player, frame);
    kw_input input = game_keys(player, frame);
    input.axes[0] = (int16_t)(bits % KW_AXIS_MAX);
    input.axes[1] = (int16_t)((bits >> 32) % KW_AXIS_MAX);
    return input;
}

kw_input game_noise(int32_t player, uint32_t frame) {
    kw_input input = game_stick(player, frame);
    input.buttons = (uint32_t)bits_of(player, ~frame);
    input.axes[2] = input.pointer_x = (int16_t)-input.axes[0];
    input.axes[3] = input.pointer_y = (int16_t)-input.axes[1];
    return input;
}

static kw_input demo(const kw_world *world, int32_t player) {
    return game_keys(player, kw_frame(world));
}

kw_app_desc game_desc(game *options) {
    return (kw_app_desc){.title = "Ships",
                         .user = options,
                         .width = WIDTH,
                         .height = HEIGHT,
                         .players = options->players,
                         .globals_size = sizeof(globals),
                         .start_size = sizeof(game_start),
                         .define = define,
                         .start = start,
                         .demo = demo};
}

kw_world *game_create(game *options, kw_world_desc identity) {
    const kw_world_desc desc = {.name = identity.name ? identity.name : "Ships",
                                .version = identity.version,
                                .rules = identity.rules,
                                .width = WIDTH,
                                .height = HEIGHT,
                                .players = options->players,
                                .globals_size = sizeof(globals),
                                .start_size = sizeof(game_start),
                                .start = start,
                                .user = options};
    kw_world *world = kw_world_create(&desc, NULL);
    KW_ASSERT(world, "out of memory");
    define(NULL, world);
    KW_ASSERT(kw_world_start(world, 0, NULL, NULL), "the game did not start");
    return world;
}
