// The frame in a window, on each back end.
#include "stage.h"

#include "draw/context/context.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>
#include <string.h>

enum { WINDOW_WIDTH = 3 * STAGE_WIDTH + 10, WINDOW_HEIGHT = 2 * STAGE_HEIGHT + 20 };

static const stage_renderer renderers[] = {OPENGL, OPENGL_ES, SDL_SOFTWARE};

static void read_gl_window(SDL_Rect all, kw_color *pixels) {
    void(APIENTRY * read_pixels)(GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *);
    void *address = SDL_GL_GetProcAddress("glReadPixels");
    memcpy(&read_pixels, &address, sizeof address);
    for (int y = 0; y < all.h; y++) {
        read_pixels(0, all.h - 1 - y, all.w, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixels[y * all.w]);
    }
}

// Shows a blue frame with a red corner, and makes the stage's shot what the window then holds.
static void present_and_shoot(stage *s) {
    static kw_color pixels[WINDOW_WIDTH * WINDOW_HEIGHT];
    kw_draw_begin(s->draw, kw_rgb(BLUE));
    kw_draw_clip(s->draw, (kw_rect){0, 0, 10, 10});
    kw_draw_fade(s->draw, kw_rgb(RED), 1);
    kwi_draw_present(s->draw);
    SDL_Rect all = {0};
    SDL_GetWindowSize(s->window, &all.w, &all.h);
    SDL_Renderer *renderer = SDL_GetRenderer(s->window);
    if (renderer) {
        SDL_RenderReadPixels(renderer, &all, SDL_PIXELFORMAT_RGBA32, pixels,
                             all.w * (int)sizeof(kw_color));
    } else {
        read_gl_window(all, pixels);
    }
    s->shot = (kw_pixels){pixels, all.w, all.h, all.w};
}

static void the_frame_is_scaled_by_a_whole_number_between_bars(void **state) {
    (void)state;
    for (size_t i = 0; i < KW_COUNT(renderers); i++) {
        stage *s = stage_open(renderers[i], (kw_draw_desc){0});
        present_and_shoot(s);
        assert_inked_box(s, 53, 10, 2 * STAGE_WIDTH, 2 * STAGE_HEIGHT);
        assert_int_equal(stage_count(s, RED), 400);
        assert_pixel(s, 53, 10, RED);
        const kw_vec2 point = kwi_draw_to_logical(s->draw, kw_vec(53 + 21, 4));
        assert_near(point.x, 10.5, 1e-4);
        assert_near(point.y, -3, 1e-4);
        stage_shoot(s);
        assert_int_equal(stage_count(s, RED), 100);
        stage_close(s);
    }
}

static void the_frame_is_scaled_to_fit(void **state) {
    (void)state;
    for (size_t i = 0; i < KW_COUNT(renderers); i++) {
        stage_windows_fit = true;
        stage *s = stage_open(renderers[i], (kw_draw_desc){0});
        stage_windows_fit = false;
        present_and_shoot(s);
        assert_inked_box(s, 38, 0, 222, WINDOW_HEIGHT);
        assert_pixel(s, 38 + 21, 21, RED);
        assert_pixel(s, 38 + 25, 21, BLUE);
        assert_near(kwi_draw_to_logical(s->draw, kw_vec(38 + 222, 0)).x, STAGE_WIDTH, 1e-4);
        stage_close(s);
    }
}

// The offscreen driver cannot resize an OpenGL surface.
static void a_window_smaller_than_the_frame_still_shows_all_of_it(void **state) {
    (void)state;
    stage *s = stage_open(SDL_SOFTWARE, (kw_draw_desc){0});
    present_and_shoot(s);
    SDL_SetWindowSize(s->window, STAGE_WIDTH / 2, STAGE_HEIGHT);
    SDL_PumpEvents();
    present_and_shoot(s);
    assert_inked_box(s, 0, STAGE_HEIGHT / 4, STAGE_WIDTH / 2, STAGE_HEIGHT / 2);
    stage_close(s);
}

static void draw_busy_scene(stage *s) {
    kw_random random = {5};
    kw_draw_begin(s->draw, kw_rgb(0x102030));
    for (int i = 0; i < 90; i++) {
        kw_sprite_desc sprite = {.scale = {1.7f, 1.2f}, .angle = (float)i, .fade = 0.3f};
        sprite.pos.x = kw_random_float(&random, 0, STAGE_WIDTH);
        sprite.pos.y = kw_random_float(&random, 0, STAGE_HEIGHT);
        kw_draw_set_blend(s->draw, (kw_blend)(i % 5));
        kw_draw_sprite(s->draw, "flag", &sprite);
        kw_draw_circle(s->draw, sprite.pos, 3, kw_rgba(0xFFC080, 90));
    }
    kw_draw_set_blend(s->draw, KW_BLEND_ALPHA);
    kw_draw_text(s->draw, "Kowaza", &(kw_text_desc){.pos = {9, 9}, .scale = 2, .outline = 1});
    stage_shoot(s);
}

static void every_renderer_draws_the_same_picture(void **state) {
    (void)state;
    for (int smooth = 0; smooth < 2; smooth++) {
        stage *gl = stage_open(OPENGL, (kw_draw_desc){.smooth = smooth});
        stage *fallback = stage_open(SDL_SOFTWARE, (kw_draw_desc){.smooth = smooth});
        draw_busy_scene(gl);
        draw_busy_scene(fallback);
        assert_in_range(stage_count_differences(gl, fallback, 6), 0,
                        STAGE_WIDTH * STAGE_HEIGHT / 100);
        stage_close(fallback);
        stage_close(gl);
    }
}

static void everything_comes_back_after_the_textures_are_lost(void **state) {
    (void)state;
    stage *s = stage_open(OPENGL, (kw_draw_desc){0});
    assert_true(kw_canvas_create(s->draw, "map", 8, 8, NULL));
    kw_canvas_begin(s->draw, "map", true);
    kw_draw_fade(s->draw, kw_rgb(GREEN), 1);
    kw_canvas_end(s->draw);
    draw_busy_scene(s);
    static kw_color before[STAGE_WIDTH * STAGE_HEIGHT];
    memcpy(before, s->shot.data, sizeof before);

    assert_true(kwi_draw_recover(s->draw, NULL));
    stage_shoot(s);
    assert_int_equal(kw_draw_get_stats(s->draw).atlas_pages, 0);
    assert_true(kw_canvas_is_blank(s->draw, "map"));
    draw_busy_scene(s);
    kw_draw_sprite(s->draw, "map", NULL);
    stage_shoot(s);
    assert_memory_equal(before, s->shot.data, sizeof before);
    stage_close(s);
}

// Draws the far end of a green and blue picture that is one pixel thick, between two red squares.
static void draw_end_of_long_picture(stage *s, int32_t length, bool is_tall) {
    kw_color *pixels = test_calloc((size_t)length, sizeof *pixels);
    for (int32_t i = 0; i < length; i++) {
        pixels[i] = kw_rgb(i + 1 < length ? GREEN : BLUE);
    }
    const kw_sheet_desc sheet = {.pixels = {pixels, is_tall ? 1 : length, is_tall ? length : 1, 0}};
    assert_true(kw_sheet_define(s->draw, "long", &sheet, NULL));
    test_free(pixels);
    const float centre = 8 - (float)length / 2;
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_rect(s->draw, (kw_rect){20, 20, 2, 2}, kw_rgb(RED));
    kw_draw_sprite(s->draw, "long",
                   &(kw_sprite_desc){.pos = is_tall ? kw_vec(0.5f, centre) : kw_vec(centre, 0.5f)});
    kw_draw_rect(s->draw, (kw_rect){30, 30, 2, 2}, kw_rgb(RED));
    stage_shoot(s);
}

static void a_picture_as_large_as_the_largest_texture_is_drawn(void **state) {
    (void)state;
    stage *s = stage_open(OPENGL, (kw_draw_desc){0});
    const int32_t largest = SDL_min(s->draw->device.max_texture_size, 16384);
    for (int32_t length = largest - 5; length <= largest; length++) {
        for (int is_tall = 0; is_tall < 2; is_tall++) {
            draw_end_of_long_picture(s, length, is_tall);
            assert_int_equal(s->problem_count, 0);
            assert_int_equal(stage_count(s, GREEN), 7);
            assert_int_equal(stage_count(s, BLUE), 1);
            assert_int_equal(stage_count(s, RED), 8);
        }
    }
    stage_close(s);
}

// This runs first, since stages keep their own video driver on.
static void without_opengl_it_says_why_and_draws_in_software(void **state) {
    (void)state;
#ifndef __linux__
    skip(); // SDL would try Direct3D or Metal, though a dummy window gives them nothing to draw on
#endif
    SDL_SetHintWithPriority("SDL_VIDEODRIVER", "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "vulkan", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_OVERRIDE);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    stage s = {0};
    const kw_draw_desc desc = {.report = stage_note_problem, .report_context = &s};
    const kwi_window_desc window = {.title = "test", .width = STAGE_WIDTH, .height = STAGE_HEIGHT};
    kw_error error;
    kw_draw *draw = kwi_draw_create_with_window(&desc, &window, &error);
    assert_ok(draw, &error);
    assert_string_equal(kw_draw_get_stats(draw).renderer, "software");
    assert_int_equal(s.problem_count, 1);
    assert_error(&s.problem, KW_ERROR_DEVICE,
                 "drawing in software, since OpenGL 3.3 did not start");
    kwi_draw_present(draw);
    kw_draw_destroy(draw);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

static void a_bad_size_is_refused(void **state) {
    (void)state;
    kw_error error;
    assert_null(kw_draw_create(&(kw_draw_desc){.width = -1}, &error));
    assert_error(&error, KW_ERROR_INVALID, "-1 by 480");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_opengl_it_says_why_and_draws_in_software),
        cmocka_unit_test(the_frame_is_scaled_by_a_whole_number_between_bars),
        cmocka_unit_test(the_frame_is_scaled_to_fit),
        cmocka_unit_test(a_window_smaller_than_the_frame_still_shows_all_of_it),
        cmocka_unit_test(every_renderer_draws_the_same_picture),
        cmocka_unit_test(everything_comes_back_after_the_textures_are_lost),
        cmocka_unit_test(a_picture_as_large_as_the_largest_texture_is_drawn),
        cmocka_unit_test(a_bad_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
