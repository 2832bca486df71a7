// Materials and filters, on both sorts of OpenGL.
#include "stage.h"

#include <kowaza/draw_world.h>
#include <kowaza/file.h>
#include <kowaza/material.h>
#include <kowaza/snapshot.h>
#include <kowaza/world.h>

enum { YELLOW = 0xFFFF00, CYAN = 0x00FFFF };

#define INVERT "vec4 material(vec2 uv) { return vec4(1.0 - kw_sample(uv).rgb, 1.0); }"
#define PAINT "uniform vec3 paint;\nvec4 material(vec2 uv) { return vec4(paint, 1.0); }"

static void define(stage *s, const char *name, const char *source) {
    kw_error error;
    assert_ok(kw_material_define(s->draw, name, source, &error), &error);
}

static void save(stage *s, const char *text, size_t size) {
    kw_error error;
    assert_ok(kw_file_write("assets/look.glsl", text, size, &error), &error);
    for (kw_asset asset = {0}; (asset = kw_assets_next(s->assets, asset)).bits;) {
        assert_ok(kw_asset_reload(s->assets, asset, &error), &error);
    }
}

static void flag_at(stage *s, float x) {
    kw_draw_sprite(s->draw, "flag", &(kw_sprite_desc){.pos = {x, 10}});
}

static void show_flag(stage *s, const char *material) {
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_set_material(s->draw, material);
    flag_at(s, 10);
    stage_shoot(s);
}

static void a_material_sees_its_frame_and_the_uniforms_of_its_moment(void **state) {
    stage *s = *state;
    define(s, "mirror",
           "vec4 material(vec2 uv) {\n"
           "    return kw_size() == vec2(8.0) ? kw_sample(vec2(1.0 - uv.x, uv.y)) : vec4(0.0);\n}");
    define(s, "paint", PAINT);
    show_flag(s, "mirror");
    assert_pixel(s, 7, 7, GREEN);
    kw_draw_push(s->draw);
    kw_draw_set_material(s->draw, "paint");
    kw_material_set_color(s->draw, "paint", "paint", kw_rgb(YELLOW));
    flag_at(s, 30);
    flag_at(s, 40);
    kw_material_set_color(s->draw, "paint", "paint", kw_rgb(CYAN));
    kw_draw_sprite(s->draw, "flag", &(kw_sprite_desc){.pos = {50, 10}, .fade = 0.5f});
    kw_draw_pop(s->draw);
    flag_at(s, 60);
    kw_draw_set_material(s->draw, NULL);
    flag_at(s, 70);
    stage_shoot(s);
    assert_int_equal(stage_count(s, YELLOW), 128);
    assert_int_equal(stage_count(s, 0x008080), 64);
    assert_pixel(s, 57, 7, GREEN);
    assert_pixel(s, 67, 7, RED);
    assert_int_equal(kw_draw_get_stats(s->draw).draw_calls, 5);
    assert_int_equal(s->problem_count, 0);
}

static void uniforms_may_be_arrays_matrices_integers_and_textures(void **state) {
    stage *s = *state;
    define(
        s, "all",
        "uniform vec2 list[3]; uniform mat2 turn; uniform int pick; uniform bool on;\n"
        "uniform sampler2D noise, unset; uniform float unused;\n"
        "vec4 material(vec2 uv) {\n"
        "    return on ? texture(noise, turn * list[pick]) * texture(unset, uv) : vec4(0.0);\n}");
    kw_material_set_floats(s->draw, "all", "list", (const float[]){0, 0, 0, 0, 3.25f, 1.75f}, 6);
    kw_material_set_floats(s->draw, "all", "turn", (const float[]){0, 1, 1, 0}, 4);
    kw_material_set(s->draw, "all", "pick", 2);
    kw_material_set(s->draw, "all", "on", 1);
    kw_material_set(s->draw, "all", "unused", 1);
    kw_material_set_texture(s->draw, "all", "noise", "flag");
    show_flag(s, "all");
    assert_int_equal(stage_count(s, GREEN), 64);
    assert_true(kwi_draw_recover(s->draw, NULL));
    show_flag(s, "all");
    assert_int_equal(stage_count(s, GREEN), 64);
    assert_int_equal(s->problem_count, 0);

    kw_material_set(s->draw, "all", "pic", 1);
    assert_error(&s->problem, KW_ERROR_INVALID, "all: uniform 'pic' is not declared");
    kw_material_set(s->draw, "all", "turn", 1);
    show_flag(s, "all");
    assert_error(&s->problem, KW_ERROR_INVALID, "'turn' takes 4 numbers, and was given 1");
}

static void a_file_is_followed_and_a_mistake_keeps_the_last_good_one(void **state) {
    stage *s = *state;
    static const char wrong[] = "#version 300 es\n/* two\nlines */\nvec4 material(vec2 uv) {\n"
                                "    return nothing;\n}\n";
    save(s, wrong, strlen(wrong));
    show_flag(s, "look.glsl");
    assert_error(&s->problem, KW_ERROR_INVALID, "look.glsl:5: ");
    assert_pixel(s, 7, 7, RED);
    save(s, INVERT, strlen(INVERT));
    show_flag(s, "look.glsl");
    assert_pixel(s, 7, 7, CYAN);
    save(s, wrong, strlen(wrong));
    show_flag(s, "look.glsl");
    show_flag(s, "look.glsl");
    assert_pixel(s, 7, 7, CYAN);
    assert_int_equal(s->problem_count, 2);
    assert_true(kwi_draw_recover(s->draw, NULL));
    show_flag(s, "look.glsl");
    assert_pixel(s, 7, 7, CYAN);
    show_flag(s, "absent.glsl");
    assert_error(&s->problem, KW_ERROR_NOT_FOUND, "absent.glsl");
    assert_pixel(s, 7, 7, RED);
}

static void files_work_as_editors_save_them(void **state) {
    stage *s = *state;
    static const char *const good[] = {
        "\xEF\xBB\xBF#version 300 es\r\nprecision mediump float;\r\n" INVERT "\r\n",
        "// old line ends\r" INVERT "\r",
        "// Shift JIS, whose last byte is a backslash: \x95\x5C\n" INVERT,
        "/* 反転 */ " INVERT " // with no line end"};
    for (size_t i = 0; i < KW_COUNT(good); i++) {
        save(s, good[i], strlen(good[i]));
        define(s, "look.glsl", NULL);
        show_flag(s, "look.glsl");
        assert_pixel(s, 7, 7, CYAN);
    }
    static const char *const bad[][2] = {{"\n　" INVERT, "line 2: a character that is not ASCII"},
                                         {"\r\n\r\n/* " INVERT, "line 3: this comment has no end"},
                                         {"void main() {}", "defines `vec4 material(vec2 uv)`"},
                                         {"\r\n\r\nfloat x = ;\r\n" INVERT, "bad:3: "}};
    kw_error error;
    for (size_t i = 0; i < KW_COUNT(bad); i++) {
        assert_false(kw_material_define(s->draw, "bad", bad[i][0], &error));
        assert_error(&error, KW_ERROR_INVALID, bad[i][1]);
    }
    assert_true(kw_file_write("assets/wide.glsl", "\xFF\xFEv\0e\0c\0", 8, NULL));
    assert_false(kw_material_define(s->draw, "wide.glsl", NULL, &error));
    assert_error(&error, KW_ERROR_FORMAT, "UTF-16");
}

static void a_kind_has_its_material_and_its_play_is_the_same(void **state) {
    stage *s = *state;
    define(s, "invert", INVERT);
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        const char *material = i ? "invert" : NULL;
        kw_world *world = kw_world_create(NULL, NULL);
        kw_define(world, 0, &(kw_kind_desc){.sprite = "flag", .material = material});
        kw_define(world, 1, &(kw_kind_desc){.sprite = "flag", .material = material, .swarm = true});
        kw_define(world, 2, &(kw_kind_desc){.sprite = "flag"});
        assert_true(kw_world_start(world, 1, NULL, NULL));
        kw_spawn(world, 0, &(kw_spawn_desc){.pos = {10, 10}});
        kw_emit(world, 1, &(kw_emit_desc){.pos = {30, 10}});
        kw_spawn(world, 2, &(kw_spawn_desc){.pos = {50, 10}});
        kw_draw_begin(s->draw, kw_rgb(BLACK));
        kw_draw_world(s->draw, world, NULL);
        stage_shoot(s);
        assert_int_equal(stage_count(s, CYAN), i ? 32 : 0);
        hashes[i] = kw_world_hash(world);
        kw_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void filters_chain_over_what_is_beneath_them_in_the_clip_area(void **state) {
    stage *s = *state;
    define(s, "invert", INVERT);
    define(s, "mirror",
           "vec4 material(vec2 uv) { return vec4(kw_sample(vec2(1.0 - uv.x, uv.y)).rgb, 0.0); }");
    kw_draw_set_layer(s->draw, 2);
    kw_draw_rect(s->draw, (kw_rect){0, 30, 4, 4}, kw_rgb(RED));
    kw_draw_set_layer(s->draw, 1);
    kw_draw_push(s->draw);
    kw_draw_clip(s->draw, (kw_rect){0, 0, 40, 40});
    kw_draw_filter(s->draw, "invert");
    kw_draw_filter(s->draw, "mirror");
    kw_draw_pop(s->draw);
    kw_draw_set_layer(s->draw, 0);
    flag_at(s, 10);
    flag_at(s, 60);
    stage_shoot(s);
    assert_pixel(s, 32, 7, CYAN);
    assert_pixel(s, 39, 39, WHITE);
    assert_pixel(s, 40, 39, BLACK);
    assert_pixel(s, 57, 7, RED);
    assert_pixel(s, 1, 31, RED);

    assert_true(kw_canvas_create(s->draw, "card", 20, 20, NULL));
    kw_canvas_begin(s->draw, "card", true);
    flag_at(s, 10);
    kw_draw_filter(s->draw, "invert");
    kw_canvas_end(s->draw);
    kw_draw_sprite(s->draw, "card", &(kw_sprite_desc){.pos = {70, 50}});
    stage_shoot(s);
    assert_pixel(s, 67, 47, CYAN);
}

static void bloom_spreads_only_what_is_bright(void **state) {
    stage *s = *state;
    kw_draw_rect(s->draw, (kw_rect){20, 28, 8, 8}, kw_rgb(GREEN));
    kw_draw_rect(s->draw, (kw_rect){72, 28, 8, 8}, kw_rgb(0x008000));
    kw_draw_bloom(s->draw, NULL);
    stage_shoot(s);
    const kw_color beside = stage_pixel(s, 30, 32);
    assert_true(beside.g > 20 && beside.r == 0 && beside.g > stage_pixel(s, 35, 32).g);
    assert_true(color_distance(beside, stage_pixel(s, 24, 25)) <= COLOR_TOLERANCE);
    assert_pixel(s, 50, 32, BLACK);
    assert_pixel(s, 70, 32, BLACK);
    assert_pixel(s, 75, 32, 0x008000);
}

static void a_shock_wave_bends_its_ring_and_a_crt_its_corners(void **state) {
    stage *s = *state;
    kw_draw_rect(s->draw, (kw_rect){65, 0, 1, STAGE_HEIGHT}, kw_rgb(RED));
    kw_draw_rect(s->draw, (kw_rect){5, 0, 1, STAGE_HEIGHT}, kw_rgb(BLUE));
    // A quarter of its width outside its middle, at x = 69, it has its full strength.
    kw_draw_shock_wave(
        s->draw,
        &(kw_shock_wave_desc){.center = {40.5f, 32.5f}, .radius = 24, .width = 20, .strength = 4});
    stage_shoot(s);
    assert_pixel(s, 69, 32, RED);
    assert_int_equal(stage_count(s, BLUE), STAGE_HEIGHT);

    kw_draw_begin(s->draw, kw_rgb(WHITE));
    kw_draw_crt(s->draw, &(kw_crt_desc){.scanlines = 0.5f});
    stage_shoot(s);
    assert_pixel(s, 48, 32, WHITE);
    assert_pixel(s, 48, 33, 0x808080);
    assert_pixel(s, 0, 0, BLACK);
    assert_int_equal(s->problem_count, 0);
}

static void without_opengl_it_draws_plainly_and_says_so_once(void **state) {
    (void)state;
    stage *s = stage_open(IN_MEMORY, (kw_draw_desc){0});
    define(s, "paint", PAINT);
    assert_false(kw_draw_has_materials(s->draw));
    for (int frame = 0; frame < 2; frame++) {
        kw_material_set(s->draw, "paint", "paint", 1);
        show_flag(s, "paint");
        kw_draw_filter(s->draw, "other.glsl");
        kw_draw_bloom(s->draw, NULL);
        kw_draw_shock_wave(s->draw, NULL);
        kw_draw_crt(s->draw, NULL);
        stage_shoot(s);
        assert_int_equal(stage_count(s, RED), 16);
    }
    assert_int_equal(s->problem_count, 1);
    assert_error(&s->problem, KW_ERROR_UNSUPPORTED, "materials are off");
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest in_memory[] = {
        cmocka_unit_test(without_opengl_it_draws_plainly_and_says_so_once),
    };
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_material_sees_its_frame_and_the_uniforms_of_its_moment),
        STAGE_TEST(uniforms_may_be_arrays_matrices_integers_and_textures),
        STAGE_TEST(a_file_is_followed_and_a_mistake_keeps_the_last_good_one),
        STAGE_TEST(files_work_as_editors_save_them),
        STAGE_TEST(a_kind_has_its_material_and_its_play_is_the_same),
        STAGE_TEST(filters_chain_over_what_is_beneath_them_in_the_clip_area),
        STAGE_TEST(bloom_spreads_only_what_is_bright),
        STAGE_TEST(a_shock_wave_bends_its_ring_and_a_crt_its_corners),
    };
    return cmocka_run_group_tests(in_memory, NULL, NULL) +
           stage_run_on_opengl(tests, KW_COUNT(tests));
}
