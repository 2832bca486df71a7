// Worlds, drawn through their camera.
#include "stage.h"

#include <kowaza/collide.h>
#include <kowaza/draw_world.h>
#include <kowaza/snapshot.h>
#include <kowaza/world.h>

#include <string.h>

static kw_world *world;

// Starts a world whose kinds are numbered as they are listed.
static void start(const kw_kind_desc *kinds, size_t count) {
    kw_error error;
    world = kw_world_create(&(kw_world_desc){.width = STAGE_WIDTH, .height = STAGE_HEIGHT}, &error);
    assert_ok(world, &error);
    for (size_t i = 0; i < count; i++) {
        kw_define(world, (int32_t)i, &kinds[i]);
    }
    assert_ok(kw_world_start(world, 1, NULL, &error), &error);
}

static int tear_down(void **state) {
    kw_world_destroy(world);
    world = NULL;
    return stage_tear_down(state);
}

static kw_task *spawn(int32_t kind, float x, float y) {
    return kw_task_get(world, kw_spawn(world, kind, &(kw_spawn_desc){.pos = {x, y}}));
}

static void step(int count) {
    for (int i = 0; i < count; i++) {
        kw_world_step(world, NULL);
    }
}

static void show_view(stage *s, kw_view_desc view) {
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_world(s->draw, world, &view);
    stage_shoot(s);
}

static void show(stage *s) {
    show_view(s, (kw_view_desc){0});
}

static void kinds_without_art_show_as_shapes_by_layer(void **state) {
    stage *s = *state;
    const kw_kind_desc kinds[] = {
        {.swarm = true, .shape = kw_circle(4), .color = kw_rgb(RED), .layer = 3},
        {.shape = kw_rectangle(20, 20), .color = kw_rgb(GREEN), .layer = 2},
        {.swarm = true, .shape = kw_rectangle(30, 2), .color = kw_rgb(BLUE), .layer = 1},
        {.name = "a director, with no shape"},
    };
    start(kinds, KW_COUNT(kinds));
    kw_emit(world, 0, &(kw_emit_desc){.pos = {30, 30}});
    spawn(1, 30, 30);
    spawn(1, 70, 30)->hidden = true;
    kw_emit(world, 2, &(kw_emit_desc){.pos = {30, 30}});
    spawn(3, 5, 5);
    show(s);
    assert_inked_box(s, 15, 20, 30, 20);
    assert_pixel(s, 30, 30, RED);
    assert_pixel(s, 36, 30, GREEN);
    assert_pixel(s, 42, 30, BLUE);
    assert_int_equal(kw_draw_get_stats(s->draw).draw_calls,
                     stage_current_renderer() == IN_MEMORY ? 1 : 3);
}

static void sheets_are_animated_by_age_and_fade_out(void **state) {
    stage *s = *state;
    write_blocks("orb.png", 4, (const uint32_t[]){RED, GREEN, BLUE}, 3);
    kw_kind_desc kinds[2] = {{.sprite = "orb.png", .frame_width = 4, .lifetime = 8, .fade_out = 4}};
    kinds[0].animation = (kw_animation){.count = 2, .hold = 2};
    kinds[1] = kinds[0];
    kinds[1].swarm = true;
    start(kinds, KW_COUNT(kinds));
    spawn(0, 10, 10)->frame = 1;
    kw_emit(world, 1, &(kw_emit_desc){.pos = {30, 10}, .scale = 2});
    const uint32_t expected[][2] = {
        {GREEN, RED}, {BLUE, GREEN}, {GREEN, RED}, {0x000080, 0x008000}};
    for (size_t i = 0; i < KW_COUNT(expected); i++) {
        show(s);
        assert_int_equal(stage_count(s, expected[i][0]), 16);
        assert_int_equal(stage_count(s, expected[i][1]), 64);
        step(2);
    }
}

static void draw_one_by_one(kw_draw *draw, bool turned, kw_color tint) {
    kw_selection all = kw_everything();
    for (kw_bullets_const run; kw_next_bullets_const(world, &all, &run);) {
        for (int32_t i = 0; i < run.count; i++) {
            const float angle = turned ? kw_atan2(run.vy[i], run.vx[i]) : 0;
            const kw_vec2 pos = {run.x[i], run.y[i]};
            kw_draw_sprite(draw, "flag",
                           &(kw_sprite_desc){.pos = pos, .angle = angle, .tint = tint});
        }
    }
}

static void assert_swarm_matches_sprites(stage *s, int32_t kind, float turn) {
    static kw_color whole[STAGE_WIDTH * STAGE_HEIGHT];
    kw_emit_desc burst = {.pos = {48, 32}, .count = 37, .angle = 0.1f, .ring = true, .speed = 2};
    burst.speed_jitter = 1.5f;
    burst.tint = kw_rgba(WHITE, 200);
    kw_clear(world, kw_everything());
    kw_emit(world, kind, &burst);
    step(18);
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_rotate(s->draw, turn);
    kw_draw_world(s->draw, world, NULL);
    stage_shoot(s);
    memcpy(whole, s->shot.data, sizeof whole);
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_rotate(s->draw, turn);
    draw_one_by_one(s->draw, kw_kind_get(world, kind)->faces_heading, burst.tint);
    stage_shoot(s);
    int32_t differences = 0;
    for (int32_t i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        differences += color_distance(whole[i], s->shot.data[i]) > COLOR_TOLERANCE;
    }
    assert_in_range(differences, 0, 4);
    assert_true(stage_count(s, BLACK) < STAGE_WIDTH * STAGE_HEIGHT - 500);
}

static void a_swarm_looks_like_its_bullets_drawn_one_by_one(void **state) {
    const kw_kind_desc kinds[] = {{.swarm = true, .sprite = "flag"},
                                  {.swarm = true, .sprite = "flag", .faces_heading = true}};
    start(kinds, KW_COUNT(kinds));
    for (int32_t kind = 0; kind < 2; kind++) {
        assert_swarm_matches_sprites(*state, kind, 0);
        assert_swarm_matches_sprites(*state, kind, 0.2f);
    }
}

static void the_camera_moves_the_world_and_not_the_screen(void **state) {
    stage *s = *state;
    const kw_shape dot = kw_rectangle(2, 2);
    const kw_kind_desc kinds[] = {{.shape = dot, .color = kw_rgb(RED)},
                                  {.shape = dot, .color = kw_rgb(GREEN), .parallax = 0.75f},
                                  {.shape = dot, .color = kw_rgb(BLUE), .screen = true}};
    start(kinds, KW_COUNT(kinds));
    for (int32_t kind = 0; kind < 3; kind++) {
        spawn(kind, 40, 30);
    }
    kw_set_camera(world, kw_vec(20, 8));
    show_view(s, (kw_view_desc){.area = {5, 0, 40, 64}});
    assert_pixel(s, 25, 22, RED);
    assert_pixel(s, 40, 28, GREEN);
    assert_pixel(s, 44, 30, BLUE);
    assert_int_equal(stage_count(s, BLUE), 2); // the other half is outside the view
}

static void draw_with_a_halo(const kw_world *w, const kw_task *task, kw_draw *draw) {
    kw_draw_rect(draw, (kw_rect){task->pos.x - 6, task->pos.y - 6, 12, 12}, kw_rgb(0x808080));
    kw_draw_task(draw, w, task);
    kw_draw_translate(draw, kw_vec(9, 9)); // must not reach the next task
}

static void a_draw_callback_runs_in_its_kinds_place(void **state) {
    stage *s = *state;
    const kw_kind_desc kind = {.sprite = "flag", .draw = draw_with_a_halo, .blend = KW_BLEND_ADD};
    start(&kind, 1);
    spawn(0, 30, 20);
    spawn(0, 60, 20);
    kw_set_camera(world, kw_vec(10, 0));
    show(s);
    assert_inked_box(s, 14, 14, 42, 12);
    assert_pixel(s, 48, 18, 0xFF8080);
}

static void tile_terrain_shows_a_frame_for_each_value(void **state) {
    stage *s = *state;
    write_blocks("tiles.png", 8, (const uint32_t[]){RED, GREEN}, 2);
    const uint8_t cells[] = {1, 0, 2, 2, 2, 1};
    const kw_tiles tiles = {cells, 3, 2, {8, 8}, NULL};
    const kw_kind_desc kind = {
        .terrain = true, .shape = kw_tiles_shape(&tiles), .sprite = "tiles.png", .frame_width = 8};
    start(&kind, 1);
    const kw_task *ground = spawn(0, 10, 20);
    show(s);
    assert_inked_box(s, 10, 20, 24, 16);
    assert_int_equal(stage_count(s, RED), 2 * 64);
    assert_int_equal(stage_count(s, GREEN), 3 * 64);
    kw_terrain_carve(world, ground, kw_circle(1), kw_vec(14, 24));
    show(s);
    assert_int_equal(stage_count(s, RED), 64);
}

static void bit_terrain_shows_its_sprite_where_it_is_solid(void **state) {
    stage *s = *state;
    kw_mask *mask = kw_mask_create_blank(NULL, 200, 40, NULL);
    kw_mask_set_all(mask, true);
    start(&(kw_kind_desc){.terrain = true, .shape = kw_mask_shape(mask), .sprite = "flag"}, 1);
    kw_mask_destroy(mask);
    const kw_task *ground = spawn(0, -13, 30);
    kw_terrain_carve(world, ground, kw_circle(11), kw_vec(50, 35));
    show(s);
    static const uint32_t quarters[2][2] = {{RED, GREEN}, {BLUE, WHITE}};
    for (int32_t y = 0; y < STAGE_HEIGHT; y++) {
        for (int32_t x = 0; x < STAGE_WIDTH; x++) {
            const bool is_solid = kw_terrain_at(world, ground, kw_vec(x + 0.5f, y + 0.5f));
            assert_pixel(s, x, y, is_solid ? quarters[(y + 2) / 4 % 2][(x + 13) / 4 % 2] : BLACK);
        }
    }
}

static void straight_lasers_stretch_their_sprite(void **state) {
    stage *s = *state;
    const kw_shape beam = kw_capsule(kw_vec(0, 0), kw_vec(30, 0), 2);
    const kw_kind_desc kinds[] = {
        {.sprite = "flag", .laser = true, .shape = beam, .shape_turns = true},
        {.sprite = "flag", .laser = true, .shape = beam, .shape_turns = true, .swarm = true}};
    start(kinds, KW_COUNT(kinds));
    spawn(0, 10, 10)->angle = KW_PI / 2;
    kw_emit(world, 1, &(kw_emit_desc){.pos = {80, 20}, .angle = KW_PI, .speed = 1});
    show(s);
    assert_inked_box(s, 6, 8, 76, 34);
    assert_pixel(s, 12, 40, GREEN);
    assert_pixel(s, 50, 22, GREEN);
    assert_int_equal(stage_count(s, RED), 2 * 17 * 4);
}

static void a_curved_laser_follows_its_trail_head_first(void **state) {
    stage *s = *state;
    start(&(kw_kind_desc){.sprite = "flag", .laser = true, .shape = kw_circle(2), .trail = 9}, 1);
    kw_task *snake = spawn(0, 10, 10);
    const kw_id id = snake->id;
    snake->vel = kw_vec(8, 0);
    step(6);
    kw_task_get(world, id)->vel = kw_vec(0, 8);
    step(4);
    show(s);
    assert_pixel(s, 40, 8, RED);
    assert_pixel(s, 60, 38, GREEN);
    assert_pixel(s, 15, 8, BLACK);
}

static void interpolation_shows_a_moment_between_steps_and_changes_nothing(void **state) {
    stage *s = *state;
    const kw_shape dot = kw_rectangle(2, 2);
    const kw_kind_desc kinds[] = {{.shape = dot, .color = kw_rgb(RED)},
                                  {.shape = dot, .color = kw_rgb(GREEN), .swarm = true}};
    start(kinds, KW_COUNT(kinds));
    spawn(0, 10, 20)->vel = kw_vec(8, 0);
    kw_emit(world, 1, &(kw_emit_desc){.pos = {10, 40}, .speed = 12});
    step(1);
    show(s);
    kw_set_camera(world, kw_vec(0, 8));
    step(1);
    const uint64_t hash = kw_world_hash(world);
    for (int twice = 0; twice < 2; twice++) {
        show_view(s, (kw_view_desc){.lag = 0.25f});
        assert_inked_box(s, 23, 13, 9, 22);
    }
    assert_int_equal(kw_world_hash(world), hash);
}

static void a_shake_dies_away_and_spares_the_screen(void **state) {
    stage *s = *state;
    const kw_shape dot = kw_rectangle(2, 2);
    const kw_kind_desc kinds[] = {{.shape = dot}, {.shape = dot, .screen = true}};
    start(kinds, KW_COUNT(kinds));
    spawn(0, 20, 20);
    spawn(1, 80, 50);
    kw_draw_shake(s->draw, 10, 5);
    kw_draw_shake(s->draw, 1, 50);
    for (int frame = 0; frame <= 7; frame++) {
        show(s);
        const kw_recti box = stage_inked_box(s);
        const float moved = kw_vec_distance(kw_vec(box.x, box.y), kw_vec(19, 19));
        assert_near(moved, frame < 5 ? 10 - 2 * frame : 0, 0.75);
        assert_pixel(s, 80, 50, WHITE);
        step(1);
    }
}

static void a_shake_dies_away_beside_another_world(void **state) {
    stage *s = *state;
    start(NULL, 0);
    kw_world *backdrop = world;
    start(&(kw_kind_desc){.shape = kw_rectangle(2, 2)}, 1);
    spawn(0, 20, 20);
    kw_draw_shake(s->draw, 10, 5);
    for (int frame = 0; frame <= 7; frame++) {
        kw_draw_begin(s->draw, kw_rgb(BLACK));
        kw_draw_world(s->draw, backdrop, NULL);
        kw_draw_world(s->draw, world, NULL);
        stage_shoot(s);
        const kw_recti box = stage_inked_box(s);
        const float moved = kw_vec_distance(kw_vec(box.x, box.y), kw_vec(19, 19));
        assert_near(moved, frame < 5 ? 10 - 2 * frame : 0, 0.75);
        step(1);
    }
    kw_world_destroy(backdrop);
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, stage_set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(kinds_without_art_show_as_shapes_by_layer),
        WORLD_TEST(sheets_are_animated_by_age_and_fade_out),
        WORLD_TEST(a_swarm_looks_like_its_bullets_drawn_one_by_one),
        WORLD_TEST(the_camera_moves_the_world_and_not_the_screen),
        WORLD_TEST(a_draw_callback_runs_in_its_kinds_place),
        WORLD_TEST(tile_terrain_shows_a_frame_for_each_value),
        WORLD_TEST(bit_terrain_shows_its_sprite_where_it_is_solid),
        WORLD_TEST(straight_lasers_stretch_their_sprite),
        WORLD_TEST(a_curved_laser_follows_its_trail_head_first),
        WORLD_TEST(interpolation_shows_a_moment_between_steps_and_changes_nothing),
        WORLD_TEST(a_shake_dies_away_and_spares_the_screen),
        WORLD_TEST(a_shake_dies_away_beside_another_world),
    };
    return STAGE_RUN(tests);
}
