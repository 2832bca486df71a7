// A drawing context for tests, on either renderer, and checks on its pixels.
#ifndef KOWAZA_TESTS_DRAW_STAGE_H
#define KOWAZA_TESTS_DRAW_STAGE_H

#include "support/support.h"

#include "draw/window.h"

#include <kowaza/random.h>
#include <kowaza/text.h>
#include <kowaza/vfs.h>

enum { STAGE_WIDTH = 96, STAGE_HEIGHT = 64 };
enum { BLACK = 0x000000, WHITE = 0xFFFFFF, RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF };

typedef enum stage_renderer { IN_MEMORY, OPENGL, OPENGL_ES, SDL_SOFTWARE } stage_renderer;

typedef struct stage {
    kw_draw *draw;
    struct SDL_Window *window;
    kw_tracker *tracker;
    kw_vfs *vfs; // over the folder "assets"
    kw_assets *assets;
    kw_pixels shot; // from the last stage_shoot
    int32_t problem_count;
    kw_error problem; // the last
} stage;

// It has the sheet "flag": 8 by 8, with red and green quarters above blue and white ones.
// The size defaults to STAGE_WIDTH by STAGE_HEIGHT.
stage *stage_open(stage_renderer renderer, kw_draw_desc desc);

// A `report` function, whose context is a stage.
void stage_note_problem(void *context, const kw_error *problem);

// Whether the windows that are opened scale their frames to fit.
extern bool stage_windows_fit;

// Asserts that nothing leaked.
void stage_close(stage *s);

// Runs a group of tests in memory and on both OpenGLs, each with a fresh stage as its state.
#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, stage_set_up, stage_tear_down)
#define STAGE_RUN(tests) stage_run(tests, KW_COUNT(tests))
int stage_set_up(void **state);
int stage_tear_down(void **state);
int stage_run(const struct CMUnitTest *tests, size_t count);
int stage_run_on_opengl(const struct CMUnitTest *tests, size_t count);
stage_renderer stage_current_renderer(void);

void stage_shoot(stage *s);
kw_color stage_pixel(const stage *s, int32_t x, int32_t y);

// How many pixels of the shot have that colour, and the box around all that are not black.
int32_t stage_count(const stage *s, uint32_t rgb);
kw_recti stage_inked_box(const stage *s);

// How many pixels of two shots differ by more than that in a channel.
int32_t stage_count_differences(const stage *a, const stage *b, int32_t tolerance);

// The largest difference in any channel.
int32_t color_distance(kw_color a, kw_color b);

// Writes assets/NAME: a row of equal blocks, one for each colour.
void write_blocks(const char *name, int32_t block_size, const uint32_t *colors, int32_t count);

// Renderers round differently, by up to this much in a channel.
enum { COLOR_TOLERANCE = 2 };

#define assert_pixel(s, x, y, rgb) stage_check_pixel(s, x, y, rgb, __FILE__, __LINE__)
#define assert_inked_box(s, x, y, w, h)                                                            \
    stage_check_box(s, (kw_recti){x, y, w, h}, __FILE__, __LINE__)

void stage_check_pixel(const stage *s, int32_t x, int32_t y, uint32_t rgb, const char *file,
                       int line);
void stage_check_box(const stage *s, kw_recti expected, const char *file, int line);

#endif
