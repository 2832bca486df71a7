// Sprites, blending, order, state, backdrops and strips.
#include "stage.h"

#include <math.h>

static void a_sprite_is_centred_on_its_position(void **state) {
    stage *s = *state;
    kw_draw_sprite(s->draw, "flag", &(kw_sprite_desc){.pos = {20, 10}});
    stage_shoot(s);
    assert_inked_box(s, 16, 6, 8, 8);
    assert_pixel(s, 19, 9, RED);
    assert_pixel(s, 20, 9, GREEN);
    assert_pixel(s, 19, 10, BLUE);
    assert_pixel(s, 20, 10, WHITE);
}

// Maps a pixel back onto the flag. False when it is too near an edge for renderers to agree.
static bool expect_flag(const kw_sprite_desc *d, int32_t x, int32_t y, uint32_t *rgb) {
    const double dx = x + 0.5 - d->pos.x;
    const double dy = y + 0.5 - d->pos.y;
    const double angle = d->angle;
    const double across = (dx * cos(angle) + dy * sin(angle)) / d->scale.x;
    const double down = (dy * cos(angle) - dx * sin(angle)) / d->scale.y;
    const double u = (d->flip & KW_FLIP_X ? -across : across) + 8 * d->origin.x;
    const double v = (d->flip & KW_FLIP_Y ? -down : down) + 8 * d->origin.y;
    static const uint32_t quarters[2][2] = {{RED, GREEN}, {BLUE, WHITE}};
    *rgb = fabs(u) < 4 && fabs(v) < 4 ? quarters[v > 0][u > 0] : BLACK;
    return fabs(remainder(u, 4)) > 0.03 && fabs(remainder(v, 4)) > 0.03;
}

static void turned_scaled_and_flipped_sprites_match_a_reference(void **state) {
    stage *s = *state;
    kw_random random = {1};
    for (int round = 0; round < 60; round++) {
        kw_sprite_desc d = {.flip = (kw_flip)(round % 4)};
        d.pos.x = kw_random_float(&random, 0, STAGE_WIDTH);
        d.pos.y = kw_random_float(&random, 0, STAGE_HEIGHT);
        d.angle = kw_random_float(&random, -7, 7);
        d.scale.x = kw_random_float(&random, 0.5f, 6);
        d.scale.y = kw_random_float(&random, 0.5f, 6);
        d.origin.x = kw_random_float(&random, -0.5f, 0.5f);
        d.origin.y = kw_random_float(&random, -0.5f, 0.5f);
        kw_draw_begin(s->draw, kw_rgb(BLACK));
        kw_draw_sprite(s->draw, "flag", &d);
        stage_shoot(s);
        for (int32_t i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
            uint32_t rgb = 0;
            if (expect_flag(&d, i % STAGE_WIDTH, i / STAGE_WIDTH, &rgb)) {
                assert_pixel(s, i % STAGE_WIDTH, i / STAGE_WIDTH, rgb);
            }
        }
    }
}

static void an_upright_sprite_keeps_every_pixel_at_any_position(void **state) {
    stage *s = *state;
    for (int step = 0; step < 16; step++) {
        kw_draw_begin(s->draw, kw_rgb(BLACK));
        kw_draw_sprite(s->draw, "flag",
                       &(kw_sprite_desc){.pos = {20 + step / 16.0f, 20 - step / 16.0f}});
        stage_shoot(s);
        assert_int_equal(stage_count(s, RED), 16);
        assert_int_equal(stage_count(s, WHITE), 16);
    }
}

static void quarter_turns_of_an_odd_sprite_stay_sharp(void **state) {
    stage *s = *state;
    for (int quarter = -4; quarter <= 4; quarter++) {
        const kw_sprite_desc odd = {
            .pos = {20, 20}, .angle = quarter * (KW_PI / 2), .part = {1, 1, 7, 5}};
        kw_draw_begin(s->draw, kw_rgb(BLACK));
        kw_draw_sprite(s->draw, "flag", &odd);
        stage_shoot(s);
        assert_int_equal(stage_count(s, RED), 3 * 3);
        assert_int_equal(stage_count(s, WHITE), 4 * 2);
    }
}

static void a_part_is_cut_from_the_frame(void **state) {
    stage *s = *state;
    kw_draw_sprite(s->draw, "flag", &(kw_sprite_desc){.pos = {10, 10}, .part = {4, 0, 99, 4}});
    kw_draw_sprite(s->draw, "flag", &(kw_sprite_desc){.pos = {30, 10}, .part = {9, 0, 4, 4}});
    stage_shoot(s);
    assert_inked_box(s, 8, 8, 4, 4);
    assert_int_equal(stage_count(s, GREEN), 16);
}

static void blend_modes_follow_their_formulas(void **state) {
    stage *s = *state;
    const kw_color pixels[] = {kw_rgba(0xC86432, 128), kw_rgba(WHITE, 0)};
    assert_true(kw_sheet_define(s->draw, "a", &(kw_sheet_desc){.pixels = {pixels, 2, 1, 0}}, NULL));
    kw_draw_begin(s->draw, kw_rgb(0x4080C0));
    for (int mode = KW_BLEND_ALPHA; mode <= KW_BLEND_MULTIPLY; mode++) {
        kw_draw_set_blend(s->draw, (kw_blend)mode);
        kw_draw_sprite(s->draw, "a", &(kw_sprite_desc){.pos = {1, mode + 0.5f}});
        const kw_sprite_desc faded = {
            .pos = {3, mode + 0.5f}, .tint = kw_rgb(0xFF8000), .fade = 0.5f};
        kw_draw_sprite(s->draw, "a", &faded);
    }
    stage_shoot(s);
    // (200, 100, 50) at a half, and (200, 50, 0) at a quarter, over (64, 128, 192).
    const uint32_t expected[][2] = {
        {0x847279, 0x626C90}, {0xA4B2D9, 0x728CC0}, {0x395973, 0x3D6690}};
    for (int mode = KW_BLEND_ALPHA; mode <= KW_BLEND_MULTIPLY; mode++) {
        assert_pixel(s, 0, mode, expected[mode][0]);
        assert_pixel(s, 1, mode, 0x4080C0);
        assert_pixel(s, 2, mode, expected[mode][1]);
    }
}

static void layers_sort_and_keep_their_own_order(void **state) {
    stage *s = *state;
    kw_random random = {2};
    int32_t top_layers[STAGE_WIDTH] = {0};
    uint32_t top_colors[STAGE_WIDTH] = {0};
    // More quads than go to the renderer in one piece.
    for (int i = 0; i < 5000; i++) {
        const int32_t x = kw_random_int(&random, 0, STAGE_WIDTH - 1);
        const int32_t layer = kw_random_int(&random, 0, 3);
        const uint32_t rgb = (uint32_t)kw_random_int(&random, 0, WHITE);
        kw_draw_set_layer(s->draw, layer - 2);
        kw_draw_rect(s->draw, (kw_rect){x, 0, 1, 1}, kw_rgb(rgb));
        if (layer >= top_layers[x]) {
            top_layers[x] = layer;
            top_colors[x] = rgb;
        }
    }
    stage_shoot(s);
    for (int32_t x = 0; x < STAGE_WIDTH; x++) {
        assert_pixel(s, x, 0, top_colors[x]);
    }
    assert_int_equal(kw_draw_get_stats(s->draw).sprites, 5000);
    assert_int_equal(kw_draw_get_stats(s->draw).draw_calls, 1);
}

// The renderer's arrays keep the colours of one piece for the next, while they are the same.
static void long_runs_of_one_colour_do_not_stain_what_follows(void **state) {
    stage *s = *state;
    const int32_t lengths[] = {2100, 5, 1030, 700, 2300};
    const uint32_t colors[] = {RED, GREEN, RED, RED, BLUE};
    for (size_t first = 0; first < KW_COUNT(lengths); first++) {
        kw_draw_begin(s->draw, kw_rgb(BLACK));
        int32_t drawn = 0;
        int32_t red = 0;
        for (size_t run = first; run < KW_COUNT(lengths); run++) {
            for (int32_t i = 0; i < lengths[run]; i++, drawn++) {
                const int32_t row = drawn / STAGE_WIDTH;
                kw_draw_rect(s->draw, (kw_rect){drawn % STAGE_WIDTH, row, 1, 1},
                             kw_rgb(colors[run]));
            }
            red += colors[run] == RED ? lengths[run] : 0;
        }
        stage_shoot(s);
        assert_int_equal(stage_count(s, RED), red);
        assert_int_equal(stage_count(s, BLUE), 2300);
    }
}

static void what_follows_a_flush_is_on_top(void **state) {
    stage *s = *state;
    kw_draw_set_layer(s->draw, 9);
    kw_draw_fade(s->draw, kw_rgb(RED), 1);
    kw_draw_flush(s->draw);
    kw_draw_set_layer(s->draw, 0);
    kw_draw_fade(s->draw, kw_rgb(BLUE), 0.25f);
    stage_shoot(s);
    assert_pixel(s, 5, 5, 0xBF0040);
}

static void sprites_shapes_and_text_share_a_draw_call(void **state) {
    stage *s = *state;
    for (int i = 0; i < 40; i++) {
        kw_draw_set_layer(s->draw, i % 2);
        kw_draw_set_blend(s->draw, i % 2 ? KW_BLEND_MULTIPLY : (kw_blend)(i / 2 % 2));
        kw_draw_circle(s->draw, kw_vec(i, 10), 4, kw_rgb(RED));
        kw_draw_sprite(s->draw, "flag", &(kw_sprite_desc){.pos = {i, 20}});
        kw_draw_text(s->draw, "hi", &(kw_text_desc){.pos = {i, 30}});
    }
    stage_shoot(s);
    assert_int_equal(kw_draw_get_stats(s->draw).draw_calls, 2);
    assert_int_equal(kw_draw_get_stats(s->draw).atlas_pages, 1);
}

static void transforms_and_clips_nest_and_are_popped(void **state) {
    stage *s = *state;
    kw_draw_push(s->draw);
    kw_draw_translate(s->draw, kw_vec(40, 10));
    kw_draw_rotate(s->draw, KW_PI / 2);
    kw_draw_scale(s->draw, kw_vec(2, 3));
    kw_draw_clip(s->draw, (kw_rect){0, 0, 10, 10});
    kw_draw_clip(s->draw, (kw_rect){-5, 2, 10, 99});
    kw_draw_rect(s->draw, (kw_rect){-50, -50, 100, 100}, kw_rgb(RED));
    kw_draw_clip(s->draw, (kw_rect){50, 50, 1, 1});
    kw_draw_fade(s->draw, kw_rgb(GREEN), 1);
    kw_draw_pop(s->draw);
    stage_shoot(s);
    assert_inked_box(s, 10, 10, 24, 10);
    assert_int_equal(stage_count(s, RED), 240);
    kw_draw_rect(s->draw, (kw_rect){0, 0, 1, 1}, kw_rgb(BLUE));
    stage_shoot(s);
    assert_pixel(s, 0, 0, BLUE);
}

static void a_sprite_follows_a_rotation_or_a_scale_alone(void **state) {
    stage *s = *state;
    const kw_sprite_desc sprite = {.pos = {20, 10}};
    kw_draw_translate(s->draw, kw_vec(40, 0));
    kw_draw_rotate(s->draw, KW_PI / 2);
    kw_draw_sprite(s->draw, "flag", &sprite);
    stage_shoot(s);
    assert_inked_box(s, 26, 16, 8, 8);
    assert_pixel(s, 33, 16, RED);

    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_scale(s->draw, kw_vec(2, 3));
    kw_draw_sprite(s->draw, "flag", &sprite);
    stage_shoot(s);
    assert_inked_box(s, 32, 18, 16, 24);
}

static void a_black_tint_fades_all_the_way_out(void **state) {
    stage *s = *state;
    kw_draw_begin(s->draw, kw_rgb(BLUE));
    kw_draw_sprite(s->draw, "flag", &(kw_sprite_desc){.pos = {20, 10}, .tint = kw_rgba(BLACK, 0)});
    stage_shoot(s);
    assert_int_equal(stage_count(s, BLUE), STAGE_WIDTH * STAGE_HEIGHT);
}

static void push_forever(void *draw) {
    for (int i = 0; i <= KW_DRAW_MAX_DEPTH; i++) {
        kw_draw_push(draw);
    }
}

static void pop(void *draw) {
    kw_draw_pop(draw);
}

static void unbalanced_pushes_assert(void **state) {
    stage *s = *state;
    assert_aborts(push_forever, s->draw, "kw_draw_push too often");
    assert_aborts(pop, s->draw, "without a push");
}

static void assert_no_seams(bool smooth) {
    stage *s = stage_open(stage_current_renderer(), (kw_draw_desc){.smooth = smooth});
    write_blocks("tiles.png", 7, (const uint32_t[]){RED, GREEN, BLUE}, 3);
    assert_true(kw_sheet_define(s->draw, "tiles.png", &(kw_sheet_desc){.grid.columns = 3}, NULL));
    kw_random random = {3};
    for (int round = 0; round < 40; round++) {
        kw_draw_begin(s->draw, kw_rgb(BLACK));
        for (int32_t frame = 0; frame < 3; frame++) {
            kw_draw_sprite(s->draw, "tiles.png", &(kw_sprite_desc){.pos.x = -99, .frame = frame});
        }
        const float zoom = kw_random_float(&random, 0.4f, 4);
        kw_draw_scale(s->draw, kw_vec(zoom, zoom));
        kw_draw_rotate(s->draw, round % 4 ? 0 : kw_random_float(&random, 0, KW_TAU));
        // Half-clear tiles show an overlap as well as a gap.
        kw_backdrop_desc tiles = {.area = {-999, -999, 1998, 1998}, .frame = 1, .fade = 0.5f};
        tiles.scroll.x = kw_random_float(&random, -500, 500);
        tiles.scroll.y = (float)round / 4;
        kw_draw_backdrop(s->draw, "tiles.png", &tiles);
        stage_shoot(s);
        assert_int_equal(stage_count(s, 0x008000), STAGE_WIDTH * STAGE_HEIGHT);
    }
    stage_close(s);
}

static void tiles_show_no_seams_at_any_scale_or_position(void **state) {
    (void)state;
    assert_no_seams(false);
    assert_no_seams(true);
}

static void smoothing_leaves_no_fringe_of_a_clear_pixel(void **state) {
    (void)state;
    stage *s = stage_open(stage_current_renderer(), (kw_draw_desc){.smooth = true});
    const kw_color pixels[] = {kw_rgb(RED), kw_rgba(GREEN, 0)};
    assert_true(kw_sheet_define(s->draw, "a", &(kw_sheet_desc){.pixels = {pixels, 2, 1, 0}}, NULL));
    kw_draw_sprite(s->draw, "a", &(kw_sprite_desc){.pos = {20.5f, 10}, .scale = {16, 16}});
    stage_shoot(s);
    assert_pixel(s, 8, 10, RED);
    assert_pixel(s, 20, 10, 0x800000);
    assert_pixel(s, 24, 10, 0x400000);
    stage_close(s);
}

static void a_backdrop_scrolls_within_its_area(void **state) {
    stage *s = *state;
    const kw_backdrop_desc row = {.area = {10, 20, 30, 40}, .scroll = {-12, 0}, .one_row = true};
    kw_draw_backdrop(s->draw, "flag", &row);
    stage_shoot(s);
    assert_inked_box(s, 10, 20, 30, 8);
    assert_pixel(s, 13, 20, GREEN);
    assert_pixel(s, 14, 20, RED);
}

static void a_backdrop_fills_the_frame_by_default(void **state) {
    stage *s = *state;
    kw_draw_backdrop(s->draw, "flag", NULL);
    stage_shoot(s);
    assert_int_equal(stage_count(s, RED), STAGE_WIDTH * STAGE_HEIGHT / 4);
}

static void a_backdrop_that_is_squashed_flat_costs_nothing(void **state) {
    stage *s = *state;
    kw_draw_scale(s->draw, kw_vec(5, 1e-4f));
    kw_draw_backdrop(s->draw, "flag", &(kw_backdrop_desc){.area = {0, 0, 1e6f, 1e6f}});
    stage_shoot(s);
    assert_int_equal(kw_draw_get_stats(s->draw).sprites, 0);
}

static void a_strip_bends_its_image_along_the_line(void **state) {
    stage *s = *state;
    const kw_vec2 points[] = {{10, 10}, {10, 10}, {50, 10}, {50, 10}, {50, 50}};
    kw_draw_strip(s->draw, "flag", &(kw_strip_desc){.points = points, .count = 5});
    kw_draw_strip(s->draw, NULL, &(kw_strip_desc){.points = points, .count = 2, .width = 50});
    stage_shoot(s);
    assert_inked_box(s, 10, 6, 44, 44);
    assert_pixel(s, 20, 7, RED);
    assert_pixel(s, 20, 12, BLUE);
    assert_pixel(s, 52, 40, GREEN);
    assert_pixel(s, 47, 40, WHITE);
    assert_int_equal(STAGE_WIDTH * STAGE_HEIGHT - stage_count(s, BLACK), 80 * 8);
}

static void numbers_that_are_not_finite_draw_nothing(void **state) {
    stage *s = *state;
    const float odd[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < KW_COUNT(odd); i++) {
        const kw_vec2 bad = {odd[i], 5};
        const kw_vec2 points[] = {{1, 1}, bad, {9, 9}};
        kw_draw_sprite(s->draw, "flag", &(kw_sprite_desc){.pos = bad});
        kw_draw_sprite(s->draw, "flag", &(kw_sprite_desc){.scale = bad});
        kw_draw_sprite(s->draw, "flag", &(kw_sprite_desc){.angle = odd[i]});
        kw_draw_backdrop(s->draw, "flag", &(kw_backdrop_desc){.scroll = bad});
        kw_draw_backdrop(s->draw, "flag", &(kw_backdrop_desc){.scale = odd[i]});
        kw_draw_strip(s->draw, "flag", &(kw_strip_desc){.points = points, .count = 3});
        kw_draw_circle(s->draw, bad, 9, kw_rgb(RED));
        kw_draw_circle(s->draw, points[0], odd[i], kw_rgb(RED));
        kw_draw_line(s->draw, points[0], bad, 2, kw_rgb(RED));
        kw_draw_text(s->draw, "x", &(kw_text_desc){.pos = bad});
    }
    stage_shoot(s);
    assert_inked_box(s, 0, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_sprite_is_centred_on_its_position),
        STAGE_TEST(turned_scaled_and_flipped_sprites_match_a_reference),
        STAGE_TEST(an_upright_sprite_keeps_every_pixel_at_any_position),
        STAGE_TEST(quarter_turns_of_an_odd_sprite_stay_sharp),
        STAGE_TEST(a_part_is_cut_from_the_frame),
        STAGE_TEST(blend_modes_follow_their_formulas),
        STAGE_TEST(layers_sort_and_keep_their_own_order),
        STAGE_TEST(long_runs_of_one_colour_do_not_stain_what_follows),
        STAGE_TEST(what_follows_a_flush_is_on_top),
        STAGE_TEST(sprites_shapes_and_text_share_a_draw_call),
        STAGE_TEST(transforms_and_clips_nest_and_are_popped),
        STAGE_TEST(a_sprite_follows_a_rotation_or_a_scale_alone),
        STAGE_TEST(a_black_tint_fades_all_the_way_out),
        STAGE_TEST(unbalanced_pushes_assert),
        cmocka_unit_test(tiles_show_no_seams_at_any_scale_or_position),
        cmocka_unit_test(smoothing_leaves_no_fringe_of_a_clear_pixel),
        STAGE_TEST(a_backdrop_scrolls_within_its_area),
        STAGE_TEST(a_backdrop_fills_the_frame_by_default),
        STAGE_TEST(a_backdrop_that_is_squashed_flat_costs_nothing),
        STAGE_TEST(a_strip_bends_its_image_along_the_line),
        STAGE_TEST(numbers_that_are_not_finite_draw_nothing),
    };
    return STAGE_RUN(tests);
}
