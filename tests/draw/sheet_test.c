// Images by name, sheets, animations, reloading, and the atlas behind them.
#include "stage.h"

#include <stdlib.h>

enum { MAGENTA = 0xFF00FF };

static const uint32_t rgb_blocks[] = {RED, GREEN, BLUE};

static void show(stage *s, const char *name, kw_sprite_desc desc) {
    desc.pos = kw_vec(20, 20);
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_sprite(s->draw, name, &desc);
    stage_shoot(s);
}

static void an_image_is_drawn_by_its_name_alone(void **state) {
    stage *s = *state;
    write_blocks("ship.png", 4, rgb_blocks, 3);
    show(s, "ship.png", (kw_sprite_desc){0});
    assert_inked_box(s, 14, 18, 12, 4);
    assert_near(kw_draw_sprite_size(s->draw, "ship.png").x, 12, 0);
    assert_int_equal(s->problem_count, 0);
    kw_draw_forget(s->draw, "ship.png");
    assert_int_equal(kw_assets_next(s->assets, (kw_asset){0}).bits, 0);
}

static void a_missing_image_shows_is_reported_once_and_may_appear(void **state) {
    stage *s = *state;
    for (int frame = 0; frame < 3; frame++) {
        show(s, "late.png", (kw_sprite_desc){.frame = frame, .animation = "walk"});
        assert_int_equal(stage_count(s, MAGENTA), 128);
    }
    write_blocks("late.png", 4, rgb_blocks, 1);
    for (int frame = 0; frame < 120; frame++) {
        kw_draw_begin(s->draw, kw_rgb(BLACK));
    }
    show(s, "late.png", (kw_sprite_desc){0});
    assert_int_equal(stage_count(s, RED), 16);
    assert_int_equal(s->problem_count, 1);
    assert_error(&s->problem, KW_ERROR_NOT_FOUND, "late.png");
}

static void named_animations_loop_stop_and_turn_back(void **state) {
    stage *s = *state;
    write_blocks("hero.png", 4, (const uint32_t[]){WHITE, RED, GREEN, BLUE}, 4);
    const kw_named_animation animations[] = {{"loop", {1, 3, 2, KW_REPEAT_LOOP}},
                                             {"once", {1, 3, 2, KW_REPEAT_ONCE}},
                                             {"swing", {1, 3, 2, KW_REPEAT_PING_PONG}}};
    const kw_sheet_desc sheet = {
        .file = "hero.png", .grid.frame_width = 4, .animations = animations, .animation_count = 3};
    assert_true(kw_sheet_define(s->draw, "hero", &sheet, NULL));
    const uint32_t expected[][5] = {{RED, GREEN, BLUE, RED, GREEN},
                                    {RED, GREEN, BLUE, BLUE, BLUE},
                                    {RED, GREEN, BLUE, GREEN, RED}};
    for (int which = 0; which < 3; which++) {
        for (int age = 0; age < 10; age++) {
            show(s, "hero", (kw_sprite_desc){.animation = animations[which].name, .frame = age});
            assert_int_equal(stage_count(s, expected[which][age / 2]), 16);
        }
    }
    show(s, "hero", (kw_sprite_desc){.frame = -1});
    assert_int_equal(stage_count(s, BLUE), 16);
    show(s, "hero", (kw_sprite_desc){.animation = "jump", .frame = 3});
    assert_int_equal(stage_count(s, WHITE), 16);
    assert_error(&s->problem, KW_ERROR_NOT_FOUND, "no animation 'jump'");
}

static void a_bad_sheet_names_the_cause_and_leaves_the_old_one(void **state) {
    stage *s = *state;
    write_blocks("a.png", 4, rgb_blocks, 3);
    kw_error error;
    kw_sheet_desc sheet = {.file = "a.png", .grid.columns = 5};
    assert_false(kw_sheet_define(s->draw, "flag", &sheet, &error));
    assert_error(&error, KW_ERROR_INVALID, "5 columns");
    sheet.grid.columns = 3;
    sheet.animations = &(kw_named_animation){"walk", {.first = 2, .count = 2}};
    sheet.animation_count = 1;
    assert_false(kw_sheet_define(s->draw, "flag", &sheet, &error));
    assert_error(&error, KW_ERROR_INVALID, "'walk' wants 2 frames from frame 2, of 3");
    sheet = (kw_sheet_desc){.pixels = {&(kw_color){0}, 0, 1, 0}};
    assert_false(kw_sheet_define(s->draw, "flag", &sheet, &error));
    assert_error(&error, KW_ERROR_INVALID, "0 by 1");
    show(s, "flag", (kw_sprite_desc){0});
    assert_int_equal(stage_count(s, WHITE), 16);
}

static void a_colour_key_clears_computed_pixels(void **state) {
    stage *s = *state;
    const kw_color pixels[] = {kw_rgb(RED), kw_rgb(MAGENTA)};
    const kw_sheet_desc sheet = {.pixels = {pixels, 2, 1, 0}, .color_key = kw_rgb(MAGENTA)};
    assert_true(kw_sheet_define(s->draw, "keyed", &sheet, NULL));
    show(s, "keyed", (kw_sprite_desc){0});
    assert_inked_box(s, 19, 20, 1, 1);
}

static void a_reloaded_image_shows_on_the_next_frame(void **state) {
    stage *s = *state;
    write_blocks("a.png", 4, rgb_blocks, 1);
    show(s, "a.png", (kw_sprite_desc){0});
    write_blocks("a.png", 6, rgb_blocks + 1, 1);
    assert_true(kw_asset_reload(s->assets, kw_assets_next(s->assets, (kw_asset){0}), NULL));
    show(s, "a.png", (kw_sprite_desc){0});
    assert_int_equal(stage_count(s, GREEN), 36);
}

static void define_plain(stage *s, const char *name, int32_t width, int32_t height, uint32_t rgb) {
    kw_color *pixels = calloc((size_t)width * height, sizeof *pixels);
    assert_non_null(pixels);
    for (int32_t i = 0; i < width * height; i++) {
        pixels[i] = kw_rgb(rgb);
    }
    const bool defined = kw_sheet_define(
        s->draw, name, &(kw_sheet_desc){.pixels = {pixels, width, height, 0}}, NULL);
    free(pixels);
    assert_true(defined);
}

static void images_of_many_sizes_keep_apart_on_several_pages(void **state) {
    stage *s = *state;
    enum { IMAGES = 96, CELL = 8, COLUMNS = STAGE_WIDTH / CELL };
    kw_random random = {4};
    uint32_t colors[IMAGES];
    for (int32_t i = 0; i < IMAGES; i++) {
        const int32_t width = i == 50 ? 2500 : kw_random_int(&random, 1, 400);
        const int32_t height = kw_random_int(&random, 1, 400);
        const int32_t row = i / COLUMNS;
        colors[i] = (uint32_t)kw_random_int(&random, 0, WHITE);
        define_plain(s, "next", width, height, colors[i]);
        const kw_sprite_desc place = {.pos = {i % COLUMNS * CELL, row * CELL},
                                      .origin = {-0.5f, -0.5f},
                                      .scale = {(float)CELL / width, (float)CELL / height}};
        kw_draw_sprite(s->draw, "next", &place);
    }
    stage_shoot(s);
    assert_in_range(kw_draw_get_stats(s->draw).atlas_pages, 2, 4);
    for (int32_t y = 0; y < STAGE_HEIGHT; y++) {
        for (int32_t x = 0; x < STAGE_WIDTH; x++) {
            assert_pixel(s, x, y, colors[y / CELL * COLUMNS + x / CELL]);
        }
    }
}

static void the_atlas_does_not_grow_with_what_is_replaced(void **state) {
    stage *s = *state;
    // No two of these fit on one page.
    for (int32_t round = 0; round < 12; round++) {
        define_plain(s, "big", 1030, 1030, rgb_blocks[round % 3]);
        show(s, "big", (kw_sprite_desc){0});
        kw_draw_sprite(s->draw, "flag", &(kw_sprite_desc){.pos = {4, 4}});
        stage_shoot(s);
        assert_pixel(s, 30, 30, rgb_blocks[round % 3]);
        assert_pixel(s, 7, 7, WHITE);
        assert_in_range(kw_draw_get_stats(s->draw).atlas_pages, 1, 7);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(an_image_is_drawn_by_its_name_alone),
        STAGE_TEST(a_missing_image_shows_is_reported_once_and_may_appear),
        STAGE_TEST(named_animations_loop_stop_and_turn_back),
        STAGE_TEST(a_bad_sheet_names_the_cause_and_leaves_the_old_one),
        STAGE_TEST(a_colour_key_clears_computed_pixels),
        STAGE_TEST(a_reloaded_image_shows_on_the_next_frame),
        STAGE_TEST(images_of_many_sizes_keep_apart_on_several_pages),
        STAGE_TEST(the_atlas_does_not_grow_with_what_is_replaced),
    };
    return STAGE_RUN(tests);
}
