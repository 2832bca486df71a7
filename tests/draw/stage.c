#include "stage.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdlib.h>
#include <string.h>

enum { FLAG_SIZE = 8 };

static stage_renderer current_renderer;
bool stage_windows_fit;

void stage_note_problem(void *context, const kw_error *problem) {
    stage *s = context;
    s->problem_count++;
    s->problem = *problem;
}

// Mesa's globals point at memory that it never frees. If it were unloaded with the last OpenGL
// context, LeakSanitizer would report all that; so one context lasts as long as the process.
static void keep_mesa_loaded(void) {
    static SDL_GLContext resident;
    if (!resident) {
        resident =
            SDL_GL_CreateContext(SDL_CreateWindow("resident", 0, 0, 1, 1, SDL_WINDOW_OPENGL));
        assert_non_null(resident);
    }
}

static kw_draw *open_window(stage *s, stage_renderer renderer, const kw_draw_desc *desc,
                            kw_error *error) {
    static const char *const names[] = {
        [OPENGL] = "opengl", [OPENGL_ES] = "opengles", [SDL_SOFTWARE] = "software"};
    SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "software", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_OVERRIDE);
    // Video stays on between stages: starting Mesa is what takes time.
    assert_true(SDL_WasInit(SDL_INIT_VIDEO) || SDL_Init(SDL_INIT_VIDEO) == 0);
    if (renderer != SDL_SOFTWARE) {
        keep_mesa_loaded();
    }
    const kwi_window_desc window = {.title = "test",
                                    .width = 3 * desc->width + 10,
                                    .height = 2 * desc->height + 20,
                                    .renderer = names[renderer],
                                    .fit = stage_windows_fit};
    kw_draw *draw = kwi_draw_create_with_window(desc, &window, error);
    if (draw) {
        assert_string_equal(s->problem.message, "");
        assert_string_equal(kw_draw_get_stats(draw).renderer, window.renderer);
        s->window = kwi_draw_window(draw);
    }
    return draw;
}

static void define_flag(kw_draw *draw) {
    static const uint32_t quarters[2][2] = {{RED, GREEN}, {BLUE, WHITE}};
    kw_color pixels[FLAG_SIZE * FLAG_SIZE];
    for (int i = 0; i < FLAG_SIZE * FLAG_SIZE; i++) {
        pixels[i] = kw_rgb(quarters[i / FLAG_SIZE * 2 / FLAG_SIZE][i % FLAG_SIZE * 2 / FLAG_SIZE]);
    }
    kw_error error;
    const kw_sheet_desc flag = {.pixels = {pixels, FLAG_SIZE, FLAG_SIZE, 0}};
    assert_ok(kw_sheet_define(draw, "flag", &flag, &error), &error);
}

stage *stage_open(stage_renderer renderer, kw_draw_desc desc) {
#ifndef __linux__
    if (renderer != IN_MEMORY) {
        skip(); // the offscreen driver needs Mesa
    }
#endif
    kw_error error;
    stage *s = calloc(1, sizeof *s);
    assert_non_null(s);
    s->tracker = kw_tracker_create(NULL);
    desc.allocator = kw_tracker_allocator(s->tracker);
    s->vfs = kw_vfs_create(&(kw_vfs_desc){0}, &error);
    const kw_mount_desc folder = {.path = test_fresh_folder("assets")};
    assert_ok(s->vfs && kw_vfs_mount(s->vfs, &folder, &error), &error);
    s->assets =
        kw_assets_create(&(kw_assets_desc){.vfs = s->vfs, .allocator = desc.allocator}, &error);
    desc.width = desc.width ? desc.width : STAGE_WIDTH;
    desc.height = desc.height ? desc.height : STAGE_HEIGHT;
    desc.assets = s->assets;
    desc.report = stage_note_problem;
    desc.report_context = s;
    s->draw = renderer == IN_MEMORY ? kw_draw_create(&desc, &error)
                                    : open_window(s, renderer, &desc, &error);
    assert_ok(s->draw, &error);
    define_flag(s->draw);
    return s;
}

void stage_close(stage *s) {
    kw_draw_destroy(s->draw);
    assert_int_equal(kw_assets_destroy(s->assets), 0);
    kw_vfs_destroy(s->vfs);
    test_close_tracker(s->tracker);
    free(s);
}

int stage_set_up(void **state) {
    *state = stage_open(current_renderer, (kw_draw_desc){0});
    return 0;
}

int stage_tear_down(void **state) {
    stage_close(*state);
    return 0;
}

int stage_run_on_opengl(const struct CMUnitTest *tests, size_t count) {
    int failures = 0;
#ifdef __linux__
    current_renderer = OPENGL;
    failures += _cmocka_run_group_tests("on OpenGL", tests, count, NULL, NULL);
    current_renderer = OPENGL_ES;
    failures += _cmocka_run_group_tests("on OpenGL ES", tests, count, NULL, NULL);
#else
    (void)tests;
    (void)count;
#endif
    return failures;
}

int stage_run(const struct CMUnitTest *tests, size_t count) {
    const int failures = _cmocka_run_group_tests("in memory", tests, count, NULL, NULL);
    return failures + stage_run_on_opengl(tests, count);
}

stage_renderer stage_current_renderer(void) {
    return current_renderer;
}

void stage_shoot(stage *s) {
    kw_error error;
    assert_ok(kw_draw_read_pixels(s->draw, &s->shot, &error), &error);
}

kw_color stage_pixel(const stage *s, int32_t x, int32_t y) {
    assert_true(x >= 0 && x < s->shot.width && y >= 0 && y < s->shot.height);
    return s->shot.data[y * s->shot.stride + x];
}

int32_t color_distance(kw_color a, kw_color b) {
    const int32_t red_green = SDL_max(abs(a.r - b.r), abs(a.g - b.g));
    const int32_t blue_alpha = SDL_max(abs(a.b - b.b), abs(a.a - b.a));
    return SDL_max(red_green, blue_alpha);
}

int32_t stage_count(const stage *s, uint32_t rgb) {
    int32_t count = 0;
    for (int32_t i = 0; i < s->shot.width * s->shot.height; i++) {
        count += color_distance(s->shot.data[i], kw_rgb(rgb)) <= COLOR_TOLERANCE;
    }
    return count;
}

int32_t stage_count_differences(const stage *a, const stage *b, int32_t tolerance) {
    int32_t count = 0;
    for (int32_t i = 0; i < a->shot.width * a->shot.height; i++) {
        count += color_distance(a->shot.data[i], b->shot.data[i]) > tolerance;
    }
    return count;
}

kw_recti stage_inked_box(const stage *s) {
    SDL_Rect box = {0};
    for (int32_t y = 0; y < s->shot.height; y++) {
        for (int32_t x = 0; x < s->shot.width; x++) {
            if (color_distance(stage_pixel(s, x, y), kw_rgb(BLACK)) > 0) {
                const SDL_Rect before = box;
                SDL_UnionRect(&before, &(SDL_Rect){x, y, 1, 1}, &box);
            }
        }
    }
    return (kw_recti){box.x, box.y, box.w, box.h};
}

void write_blocks(const char *name, int32_t block_size, const uint32_t *colors, int32_t count) {
    const int32_t width = block_size * count;
    kw_color *data = calloc((size_t)width * block_size, sizeof *data);
    assert_non_null(data);
    for (int32_t i = 0; i < width * block_size; i++) {
        data[i] = kw_rgb(colors[i % width / block_size]);
    }
    char path[KW_PATH_SIZE];
    kw_error error;
    const bool written =
        kw_path_join("assets", name, path, &error) &&
        kw_pixels_write_png(&(kw_pixels){data, width, block_size, 0}, path, &error);
    free(data);
    assert_ok(written, &error);
}

void stage_check_pixel(const stage *s, int32_t x, int32_t y, uint32_t rgb, const char *file,
                       int line) {
    const kw_color seen = stage_pixel(s, x, y);
    if (color_distance(seen, kw_rgb(rgb)) > COLOR_TOLERANCE) {
        kw_error error;
        kw_error_set(&error, KW_ERROR_MISMATCH, "pixel (%d, %d) is %02X%02X%02X/%02X, not %06X", x,
                     y, seen.r, seen.g, seen.b, seen.a, rgb);
        test_fail_with(error.message, file, line);
    }
}

void stage_check_box(const stage *s, kw_recti expected, const char *file, int line) {
    const kw_recti box = stage_inked_box(s);
    if (memcmp(&box, &expected, sizeof box) != 0) {
        kw_error error;
        kw_error_set(&error, KW_ERROR_MISMATCH, "the ink is at (%d, %d), %d by %d", box.x, box.y,
                     box.w, box.h);
        test_fail_with(error.message, file, line);
    }
}
