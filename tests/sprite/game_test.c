// An Aseprite file as the sprite of a game: its clips, its pivot and its slices.
#include "ase_writer.h"
#include "asset/fixture.h"

#include <kowaza/kowaza.h>

enum { HERO, CRATE };
enum { SIDE = 8, VIEW = 32, RED = 0xFF0000, GREEN = 0x00FF00 };

// Two frames of 50 ms with one dot each, at (1, 2): red, and then green. The pivot is at (2, 8).
static void put_hero(int32_t sword_width) {
    ase_file file = {.width = SIDE, .height = SIDE};
    const kw_clip tags[] = {{"stand", .count = 1}, {"swing", .count = 2, .passes = 1}};
    const kw_slice_key sword = {.frame = 1, .box = {5, 1, sword_width, 2}};
    const kw_slice_key body[] = {{.box = {0, 2, 4, 6}, .pivot = {2, SIDE}},
                                 {.frame = 1, .box = {1, 4, 4, 4}, .pivot = {2, SIDE}}};
    const kw_color dots[] = {kw_rgb(RED), kw_rgb(GREEN)};
    for (size_t frame = 0; frame < KW_COUNT(dots); frame++) {
        ase_frame(&file, 50);
        if (frame == 0) {
            ase_layer(&file, &(layer_desc){0});
            ase_tags(&file, tags, KW_COUNT(tags));
            ase_slice(&file, &(kw_slice){"sword", &sword, 1}, false);
            ase_slice(&file, &(kw_slice){"body", body, KW_COUNT(body)}, true);
        }
        ase_cel(&file,
                &(cel_desc){.x = 1, .y = 2, .width = 1, .height = 1, .pixels = &dots[frame]});
    }
    put_buffer("hero.aseprite", &file.bytes);
}

static void define(kw_app *app, kw_world *world) {
    kw_define(world, HERO, kw_app_user(app));
    kw_define(world, CRATE, &(kw_kind_desc){.shape = kw_circle(0.25F), .group = 1});
}

static kw_app *open_game(kw_kind_desc kind) {
    char assets[KW_PATH_SIZE];
    assert_true(kw_path_resolve("data", assets, NULL));
    kind.sprite = "hero.aseprite";
    int status = 0;
    const kw_app_desc game = {
        .user = &kind, .width = VIEW, .height = VIEW, .define = define, .assets = assets};
    kw_app *app = kw_app_create(&game, 2, (char *[]){"game", "--headless", NULL}, &status);
    assert_non_null(app);
    return app;
}

static kw_task *spawn_hero(kw_world *world) {
    return kw_task_get(world, kw_spawn(world, HERO, &(kw_spawn_desc){.pos = {10, 20}}));
}

static void step_to_second_frame(kw_world *world) {
    for (int32_t i = 0; i < 3; i++) {
        kw_world_step(world, NULL);
    }
}

static void assert_drawn(kw_draw *draw, int32_t x, int32_t y, uint32_t rgb) {
    kw_pixels pixels;
    const kw_color expected = kw_rgb(rgb);
    assert_true(kw_draw_read_pixels(draw, &pixels, NULL));
    const int32_t stride = pixels.stride ? pixels.stride : pixels.width;
    assert_memory_equal(&pixels.data[y * stride + x], &expected, sizeof expected);
}

static void assert_dot(kw_app *app, int32_t x, int32_t y, uint32_t rgb) {
    kw_draw_begin(kw_app_draw(app), kw_rgb(0));
    kw_draw_world(kw_app_draw(app), kw_app_world(app), NULL);
    assert_drawn(kw_app_draw(app), x, y, rgb);
}

static void assert_rect(kw_rect actual, kw_rect expected) {
    assert_near(actual.x, expected.x, 0);
    assert_near(actual.y, expected.y, 0);
    assert_near(actual.w, expected.w, 0);
    assert_near(actual.h, expected.h, 0);
}

static kw_rect bounds_of(const kw_world *world, const kw_task *task) {
    const kw_shape shape = kw_task_shape(world, task);
    return kw_shape_bounds(&shape, task->pos);
}

static void the_picture_the_mask_and_the_slices_share_the_pivot(void **state) {
    (void)state;
    put_hero(3);
    kw_app *app = open_game((kw_kind_desc){.clip = "stand", .mask_from_sprite = true});
    kw_world *world = kw_app_world(app);
    kw_task *hero = spawn_hero(world);
    kw_rect sword;
    kw_clip_play(world, hero, "swing");
    kw_world_step(world, NULL);
    assert_dot(app, 9, 14, RED);
    assert_rect(bounds_of(world, hero), (kw_rect){8, 12, SIDE, SIDE});
    assert_false(kw_task_slice(world, hero, "sword", &sword));

    step_to_second_frame(world);
    assert_dot(app, 9, 14, GREEN);
    assert_true(kw_task_slice(world, hero, "sword", &sword));
    assert_rect(sword, (kw_rect){13, 13, 3, 2});

    hero->flip = KW_FLIP_X;
    assert_dot(app, 10, 14, GREEN);
    assert_rect(bounds_of(world, hero), (kw_rect){4, 12, SIDE, SIDE});
    assert_true(kw_task_slice(world, hero, "sword", &sword));
    assert_rect(sword, (kw_rect){4, 13, 3, 2});
    assert_int_equal(kw_app_destroy(app), 0);
}

static void count_hit(kw_world *world, kw_task *hero, const kw_contact *contact) {
    (void)world;
    hero->hp += contact->sensor ? 100 : 1;
}

static int32_t hits_on_crate_at(kw_kind_desc kind, kw_vec2 pos, kw_flip flip, int32_t frame) {
    kind.clip = "stand";
    kind.hits = 1;
    kind.hit = count_hit;
    kw_app *app = open_game(kind);
    kw_world *world = kw_app_world(app);
    kw_task *hero = spawn_hero(world);
    hero->flip = flip;
    hero->frame = frame;
    kw_spawn(world, CRATE, &(kw_spawn_desc){.pos = pos});
    kw_world_step(world, NULL);
    const int32_t hits = hero->hp;
    assert_int_equal(kw_app_destroy(app), 0);
    return hits;
}

static void slices_hit_on_the_frames_that_have_them(void **state) {
    (void)state;
    put_hero(3);
    const kw_kind_desc armed = {.shape_slice = "body", .sensor_slice = "sword"};
    const kw_vec2 head = {10, 15};
    const kw_vec2 in_front = {15, 14};
    assert_int_equal(hits_on_crate_at(armed, head, KW_FLIP_NONE, 0), 1);
    assert_int_equal(hits_on_crate_at(armed, head, KW_FLIP_NONE, 1), 0);
    assert_int_equal(hits_on_crate_at(armed, in_front, KW_FLIP_NONE, 0), 0);
    assert_int_equal(hits_on_crate_at(armed, in_front, KW_FLIP_NONE, 1), 100);
    assert_int_equal(hits_on_crate_at(armed, in_front, KW_FLIP_X, 1), 0);
    assert_int_equal(hits_on_crate_at(armed, kw_vec(5, 14), KW_FLIP_X, 1), 100);
    const kw_kind_desc blade = {.shape_slice = "sword"};
    assert_int_equal(hits_on_crate_at(blade, in_front, KW_FLIP_NONE, 0), 0);
    assert_int_equal(hits_on_crate_at(blade, in_front, KW_FLIP_NONE, 1), 1);
}

static void a_slice_stands_on_solids(void **state) {
    (void)state;
    put_hero(3);
    kw_app *app = open_game((kw_kind_desc){
        .clip = "stand", .shape_slice = "body", .motion = KW_MOTION_SLIDING, .solids = 1});
    kw_world *world = kw_app_world(app);
    kw_task *hero = spawn_hero(world);
    kw_spawn(world, CRATE, &(kw_spawn_desc){.pos = {10, 25.25F}});
    hero->vel.y = 9;
    kw_world_step(world, NULL);
    assert_near(hero->pos.y, 25, 0.1);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void without_a_clip_it_is_a_sheet_like_any_other(void **state) {
    (void)state;
    put_hero(3);
    kw_app *app = open_game((kw_kind_desc){.mask_from_sprite = true});
    kw_world *world = kw_app_world(app);
    kw_task *hero = spawn_hero(world);
    hero->frame = 1;
    kw_world_step(world, NULL);
    assert_dot(app, 7, 18, GREEN);
    assert_rect(bounds_of(world, hero), (kw_rect){6, 16, SIDE, SIDE});

    kw_draw_sprite(kw_app_draw(app), "hero.aseprite",
                   &(kw_sprite_desc){.pos = {20, 10}, .animation = "swing", .frame = 99});
    assert_drawn(kw_app_draw(app), 19, 4, GREEN);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void bullets_play_their_kinds_clip(void **state) {
    (void)state;
    put_hero(3);
    kw_app *app = open_game((kw_kind_desc){.swarm = true, .clip = "swing"});
    kw_world *world = kw_app_world(app);
    kw_emit(world, HERO, &(kw_emit_desc){.pos = {10, 20}});
    kw_world_step(world, NULL);
    assert_dot(app, 7, 18, RED);
    step_to_second_frame(world);
    assert_dot(app, 7, 18, GREEN);
    assert_int_equal(kw_app_destroy(app), 0);
}

static uint64_t fingerprint_with(int32_t sword_width, const char *clip) {
    put_hero(sword_width);
    kw_app *app = open_game((kw_kind_desc){.clip = clip});
    const uint64_t fingerprint = kw_world_fingerprint(kw_app_world(app));
    assert_int_equal(kw_app_destroy(app), 0);
    return fingerprint;
}

static void slices_are_definitions_once_play_can_read_them(void **state) {
    (void)state;
    assert_true(fingerprint_with(3, "stand") == fingerprint_with(3, "stand"));
    assert_true(fingerprint_with(3, "stand") != fingerprint_with(2, "stand"));
    assert_true(fingerprint_with(3, NULL) == fingerprint_with(2, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_picture_the_mask_and_the_slices_share_the_pivot),
        FIXTURE_TEST(slices_hit_on_the_frames_that_have_them),
        FIXTURE_TEST(a_slice_stands_on_solids),
        FIXTURE_TEST(without_a_clip_it_is_a_sheet_like_any_other),
        FIXTURE_TEST(bullets_play_their_kinds_clip),
        FIXTURE_TEST(slices_are_definitions_once_play_can_read_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
