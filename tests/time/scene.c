#include "scene.h"

#include <kowaza/collide.h>

enum { DIRECTOR, SHIP, BOSS, LIMB, SNAKE, BALL, WALKER, FLOOR, CAVE, PUFF, ORB, DART, COIN, SPARK };
enum { SHIPS = 1, ENEMIES = 2, BULLETS = 4, SHOTS = 8, ITEMS = 16, SOLIDS = 32, TOYS = 64 };
enum { PLAY_CLOCK, ENEMY_CLOCK };
enum { WIDTH = 320, HEIGHT = 240, TILE = 20, COLUMNS = WIDTH / TILE, ROWS = HEIGHT / TILE };
enum { SPEED_TABLE, INPUT_HOLD = 7 };

// The fuzzers fill the state with any bytes, so no value in it may overflow or index out of bounds.
KW_STATE(scene_globals, {
    uint32_t hits, grazes, coins, bounces;
    float sum;
});

KW_STATE(ship_state, {
    int32_t player;
    kw_field_id magnet;
});

KW_STATE(boss_state, {
    uint32_t round;
    kw_volley_id ring;
});

static void ship_update(kw_world *world, kw_task *ship) {
    ship_state *state = kw_task_state(ship);
    if (ship->age == 0) {
        const kw_field magnet = {.follow = ship->id,
                                 .groups = ITEMS | TOYS,
                                 .strength = 90,
                                 .weights = {4, 2},
                                 .falloff = (kw_falloff)state->player,
                                 .max_pull = 0.5F,
                                 .accelerates = state->player == 0};
        state->magnet = kw_field_add(world, &magnet);
    }
    const kw_vec2 next = kw_vec_add(ship->pos, kw_vec_scale(kw_direction(world, state->player), 3));
    ship->pos = kw_vec(kw_clamp(next.x, 30, WIDTH - 30), kw_clamp(next.y, 90, HEIGHT - 30));
    if (kw_held(world, state->player, KW_A) && ship->age % 4 == 0) {
        kw_emit(world, DART,
                &(kw_emit_desc){.pos = ship->pos,
                                .count = 3,
                                .spread = 0.3F,
                                .speed = 23,
                                .angle = kw_aim(world, ship->pos, ENEMIES)});
        kw_play(world, "shot.wav", NULL);
    }
    if (kw_pressed(world, state->player, KW_B)) {
        kw_convert(world, kw_in_area(BULLETS, kw_circle(40), ship->pos), COIN, NULL);
    }
}

static void ship_hit(kw_world *world, kw_task *ship, const kw_contact *contact) {
    scene_globals *globals = kw_globals(world);
    globals->sum += contact->point.x * contact->normal.y + contact->depth + contact->time;
    globals->grazes += contact->sensor;
    globals->hits += !contact->sensor && contact->began;
    if (!contact->sensor && contact->group == ITEMS) {
        globals->coins++;
        kw_kill(world, contact->other);
    }
    ship->tint = kw_rgb(globals->hits);
}

static void ship_late(kw_world *world, kw_task *ship) {
    kw_set_camera(world, kw_vec((ship->pos.x - WIDTH / 2.0F) / 16, 0));
}

static void fire_ring(kw_world *world, const kw_task *boss, boss_state *state) {
    const scene_start *start = kw_start_data(world);
    const float *speeds = kw_table(world, SPEED_TABLE, NULL);
    const kw_steering rules[] = {
        {.turn = 0.02F, .thrust = 0.01F},
        {.accel = {0, 0.03F}, .drag = 0.01F},
        {.attraction = 0.0004F, .follow = kw_nearest(world, boss->pos, SHIPS), .max_speed = 2},
        {.min_speed = 0},
    };
    state->ring = kw_emit(world, ORB,
                          &(kw_emit_desc){.pos = boss->pos,
                                          .count = 17 + (uint8_t)start->difficulty,
                                          .ring = true,
                                          .rows = 2,
                                          .speed = speeds[state->round % 2],
                                          .speed_step = 0.4F,
                                          .angle_jitter = 0.05F,
                                          .pos_jitter = {2, 2},
                                          .lifetime = 150,
                                          .steering = rules[state->round % KW_COUNT(rules)]});
}

static void boss_update(kw_world *world, kw_task *boss) {
    boss_state *state = kw_task_state(boss);
    boss->angle = kw_angle_wrap(boss->angle + 0.03F);
    boss->vel.x = kw_sin((float)boss->age / 20) * kw_pow(1.5F, kw_cos((float)boss->age));
    KW_BEGIN(boss);
    for (state->round = 0;; state->round++) {
        fire_ring(world, boss, state);
        KW_WAIT(boss, 9);
        kw_freeze(world, kw_in_volley(state->ring), state->round % 5 == 0);
        KW_WAIT(boss, 6);
        kw_freeze(world, kw_in_groups(BULLETS), false);
        kw_volley *ring = kw_volley_get(world, state->ring);
        if (ring && state->round % 3 == 0) {
            ring->time_scale = kw_exp(-kw_log(2));
            kw_reaim(world, kw_in_volley(state->ring), kw_vec(WIDTH / 2.0F, HEIGHT), 0);
        }
    }
    KW_END(boss);
}

static void limb_update(kw_world *world, kw_task *limb) {
    const kw_shape beam = kw_capsule(kw_vec(0, 0), kw_vec(0, (float)(limb->age % 90)), 2);
    kw_task_set_shape(world, limb, limb->age % 90 > 40 ? &beam : NULL);
    limb->angle -= 0.02F;
}

static void enemy_hit(kw_world *world, kw_task *enemy, const kw_contact *contact) {
    kw_kill(world, contact->other);
    kw_emit(world, SPARK,
            &(kw_emit_desc){.pos = contact->point, .speed = 1, .angle_jitter = KW_PI});
    enemy->hp -= enemy->hp > 0;
    if (enemy->hp <= 0) {
        kw_kill(world, enemy->id);
    }
}

static void enemy_die(kw_world *world, kw_task *enemy, kw_death reason) {
    kw_spawn(world, PUFF, &(kw_spawn_desc){.pos = enemy->pos, .frame = (int32_t)reason});
    kw_emit(world, COIN,
            &(kw_emit_desc){.pos = enemy->pos, .count = 5, .ring = true, .speed = 0.5F});
    kw_clock_pause(world, ENEMY_CLOCK, 3);
    kw_shake(world, 2, 10);
    kw_signal(world, (int32_t)reason, enemy->age);
}

static void drift(kw_world *world, kw_task *task) {
    task->vel = kw_vec_rotate(task->vel, kw_random_float(kw_rng(world), -0.3F, 0.3F));
}

static void walk(kw_world *world, kw_task *walker) {
    (void)world;
    walker->flip ^= walker->blocked & (KW_BLOCKED_LEFT | KW_BLOCKED_RIGHT) ? KW_FLIP_X : 0;
    walker->vel.x = walker->flip & KW_FLIP_X ? -1.7F : 1.7F;
    walker->vel.y += (walker->blocked & KW_BLOCKED_BELOW) && walker->age % 40 == 0 ? -7 : 0.3F;
}

static void ball_hit(kw_world *world, kw_task *ball, const kw_contact *contact) {
    scene_globals *globals = kw_globals(world);
    globals->bounces++;
    if (contact->kind == CAVE) {
        kw_terrain_carve(world, kw_task_get(world, contact->other), kw_circle(5), contact->point);
    }
    ball->hidden = !ball->hidden;
}

static void spawn_boss(kw_world *world) {
    const kw_id boss = kw_spawn(world, BOSS, &(kw_spawn_desc){.pos = {WIDTH / 2.0F, 60}});
    for (int32_t i = 0; i < 3; i++) {
        kw_spawn(world, LIMB,
                 &(kw_spawn_desc){
                     .parent = boss, .attached = true, .offset = kw_polar(25, KW_TAU * i / 3)});
    }
    kw_spawn(world, SNAKE, &(kw_spawn_desc){.pos = {100, 100}, .vel = {2, 1}});
}

static void direct(kw_world *world, kw_task *director) {
    KW_BEGIN(director);
    for (;;) {
        kw_set_music(world, "boss.ogg");
        spawn_boss(world);
        KW_UNTIL(director, kw_count(world, kw_of_kind(BOSS)) == 0);
        kw_set_music(world, "calm.ogg");
        KW_WAIT(director, 25);
        kw_clear(world, kw_in_groups(BULLETS));
    }
    KW_END(director);
}

static void start(kw_world *world) {
    kw_spawn(world, DIRECTOR, NULL);
    kw_spawn(world, FLOOR, NULL);
    kw_spawn(world, CAVE, &(kw_spawn_desc){.pos = {40, 130}, .vel = {0.01F, 0}});
    for (int32_t player = 0; player < SCENE_PLAYERS; player++) {
        const kw_vec2 pos = kw_vec(120 + 80.0F * player, 190);
        kw_spawn(world, SHIP,
                 &(kw_spawn_desc){.pos = pos, .state = &(ship_state){.player = player}});
        kw_spawn(world, BALL, &(kw_spawn_desc){.pos = pos, .vel = kw_polar(9, 4.0F + player)});
        kw_spawn(world, WALKER, &(kw_spawn_desc){.pos = pos});
    }
}

static void define_terrain(kw_world *world, const kw_mask *blob) {
    static const uint8_t flags[KW_TILE_VALUES] = {KW_TILE_EMPTY, KW_TILE_SOLID, KW_TILE_ONE_WAY};
    uint8_t cells[ROWS][COLUMNS];
    for (int32_t row = 0; row < ROWS; row++) {
        for (int32_t column = 0; column < COLUMNS; column++) {
            const bool edge = row % (ROWS - 1) == 0 || column % (COLUMNS - 1) == 0;
            const bool platform = row == 8 && column > 9;
            cells[row][column] = edge ? 1 : 2 * platform;
        }
    }
    const kw_tiles tiles = {&cells[0][0], COLUMNS, ROWS, {TILE, TILE}, flags};
    kw_define(
        world, FLOOR,
        &(kw_kind_desc){
            .name = "floor", .terrain = true, .shape = kw_tiles_shape(&tiles), .group = SOLIDS});
    kw_define(world, CAVE,
              &(kw_kind_desc){
                  .name = "cave", .terrain = true, .shape = kw_mask_shape(blob), .group = SOLIDS});
}

static void define_enemies(kw_world *world, const kw_mask *blob) {
    const kw_vec2 corners[] = {{-6, -5}, {7, -3}, {0, 8}};
    kw_kind_desc enemy = {.clock = ENEMY_CLOCK,
                          .group = ENEMIES,
                          .hits = SHOTS,
                          .shape_turns = true,
                          .hit = enemy_hit,
                          .die = enemy_die};
    kw_kind_desc boss = enemy;
    boss.name = "boss";
    boss.hp = 70;
    boss.priority = 2;
    boss.shape = kw_mask_shape_centered(blob);
    boss.state_size = sizeof(boss_state);
    boss.update = boss_update;
    kw_define(world, BOSS, &boss);

    kw_kind_desc limb = enemy;
    limb.name = "limb";
    limb.hp = 30;
    limb.shape = kw_polygon(corners, KW_COUNT(corners));
    limb.update = limb_update;
    kw_define(world, LIMB, &limb);

    kw_define(world, SNAKE,
              &(kw_kind_desc){.name = "snake",
                              .shape = kw_circle(3),
                              .trail = 12,
                              .group = BULLETS,
                              .cull_margin = 8,
                              .lifetime = 200,
                              .update = drift,
                              .die = enemy_die});
}

static void define_actors(kw_world *world) {
    kw_define(world, DIRECTOR,
              &(kw_kind_desc){.name = "director", .priority = -1, .update = direct});
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .shape = kw_circle(4),
                              .sensor = kw_box(30, 20, 0.4F),
                              .group = SHIPS,
                              .hits = ENEMIES | BULLETS | ITEMS | TOYS,
                              .senses = BULLETS,
                              .state_size = sizeof(ship_state),
                              .update = ship_update,
                              .hit = ship_hit,
                              .late = ship_late});
    kw_define(world, BALL,
              &(kw_kind_desc){.name = "ball",
                              .shape = kw_circle(3),
                              .motion = KW_MOTION_BOUNCING,
                              .group = TOYS,
                              .solids = SOLIDS,
                              .hits = SOLIDS,
                              .hit = ball_hit});
    kw_define(world, WALKER,
              &(kw_kind_desc){.name = "walker",
                              .shape = kw_rectangle(8, 12),
                              .motion = KW_MOTION_SLIDING,
                              .group = TOYS,
                              .solids = SOLIDS,
                              .update = walk});
    kw_define(world, PUFF,
              &(kw_kind_desc){.name = "puff", .looks = true, .lifetime = 40, .update = drift});
}

static void define_swarms(kw_world *world) {
    kw_define(world, ORB,
              &(kw_kind_desc){.name = "orb",
                              .swarm = true,
                              .capacity = 200,
                              .clock = ENEMY_CLOCK,
                              .shape = kw_circle(2),
                              .group = BULLETS});
    kw_define(world, DART,
              &(kw_kind_desc){.name = "dart",
                              .swarm = true,
                              .capacity = 64,
                              .motion = KW_MOTION_SWEPT,
                              .shape = kw_segment(kw_vec(-3, 0), kw_vec(3, 0)),
                              .shape_turns = true,
                              .group = SHOTS,
                              .solids = SOLIDS});
    kw_define(world, COIN,
              &(kw_kind_desc){.name = "coin",
                              .swarm = true,
                              .capacity = 100,
                              .lifetime = 120,
                              .shape = kw_rectangle(4, 4),
                              .group = ITEMS,
                              .parallax = 0.5F});
    kw_define(world, SPARK,
              &(kw_kind_desc){
                  .name = "spark", .swarm = true, .looks = true, .capacity = 32, .lifetime = 12});
}

kw_world *scene_create(uint32_t version, const kw_allocator *allocator) {
    return scene_create_under(0, version, allocator);
}

kw_world *scene_create_under(int32_t rules, uint32_t version, const kw_allocator *allocator) {
    static const float speeds[] = {1.1F, 1.9F};
    const kw_world_desc desc = {.name = "scene",
                                .version = version,
                                .rules = rules,
                                .width = WIDTH,
                                .height = HEIGHT,
                                .players = SCENE_PLAYERS,
                                .globals_size = sizeof(scene_globals),
                                .start_size = sizeof(scene_start),
                                .start = start,
                                .task_capacity = 32,
                                .looks_capacity = 8,
                                .field_capacity = 4,
                                .allocator = allocator};
    kw_mask *blob = kw_mask_create_blank(NULL, 45, 30, NULL);
    kw_world *world = blob ? kw_world_create(&desc, NULL) : NULL;
    if (world) {
        const kw_shape outline = kw_capsule(kw_vec(12, 17), kw_vec(33, 12), 11);
        kw_mask_fill(blob, &outline, kw_vec(0, 0));
        define_terrain(world, blob);
        define_enemies(world, blob);
        define_actors(world);
        define_swarms(world);
        kw_define_table(world, SPEED_TABLE, speeds, sizeof speeds);
    }
    kw_mask_destroy(blob);
    return world;
}

void scene_inputs(uint32_t frame, kw_input inputs[SCENE_PLAYERS]) {
    kw_random random = {frame / INPUT_HOLD};
    inputs[0] = (kw_input){.buttons = (uint32_t)kw_random_int(&random, 0, 2 * KW_B - 1)};
    inputs[1] = (kw_input){.buttons = (uint32_t)kw_random_bits(&random) & (KW_A | KW_B)};
    inputs[1].axes[0] = (int16_t)kw_random_int(&random, -KW_AXIS_MAX, KW_AXIS_MAX);
    inputs[1].axes[1] = (int16_t)kw_random_int(&random, -KW_AXIS_MAX, KW_AXIS_MAX);
    inputs[1].pointer_x = (int16_t)(frame / INPUT_HOLD % WIDTH);
}

void scene_play_to(kw_world *world, uint32_t frame) {
    while (kw_frame(world) < frame) {
        kw_input inputs[SCENE_PLAYERS];
        scene_inputs(kw_frame(world), inputs);
        kw_world_step(world, inputs);
    }
}
