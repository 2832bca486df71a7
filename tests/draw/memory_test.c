// Running out of memory at each request in turn leaks nothing, and drawing recovers.
#include "stage.h"

static void ignore_problem(void *context, const kw_error *problem) {
    (void)context;
    (void)problem;
}

static void draw_scene(kw_draw *draw, kw_font font) {
    kw_draw_begin(draw, kw_rgb(BLACK));
    if (kw_canvas_create(draw, "canvas", 4, 4, NULL)) {
        kw_canvas_begin(draw, "canvas", true);
        kw_draw_fade(draw, kw_rgb(RED), 1);
        kw_canvas_end(draw);
    }
    const kw_color green = kw_rgb(GREEN);
    const kw_sheet_desc dot = {.pixels = {&green, 1, 1, 0},
                               .animations = &(kw_named_animation){.name = "still"},
                               .animation_count = 1};
    kw_sheet_define(draw, "dot", &dot, NULL);
    kw_draw_sprite(draw, "canvas", &(kw_sprite_desc){.pos = {2, 2}});
    kw_draw_sprite(draw, "dot", &(kw_sprite_desc){.pos = {5.5f, 0.5f}, .animation = "still"});
    kw_draw_sprite(draw, "missing", &(kw_sprite_desc){.pos = {30, 30}});
    kw_draw_printf(draw, &(kw_text_desc){.pos = {10, 10}, .font = font, .outline = 1}, "あ%d", 1);
    kw_draw_flush(draw);
}

static void each_request_may_fail(void **state) {
    (void)state;
    uint64_t nth = 1;
    for (bool has_failed = true; has_failed; nth++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_tracker_fail_at(tracker, nth);
        kw_error error;
        const kw_draw_desc desc = {.width = 40,
                                   .height = 40,
                                   .report = ignore_problem,
                                   .allocator = kw_tracker_allocator(tracker)};
        stage s = {.draw = kw_draw_create(&desc, &error)};
        if (s.draw) {
            const kw_font font = kw_font_load(s.draw, &(kw_font_desc){0}, NULL);
            draw_scene(s.draw, font);
            has_failed = kw_tracker_get_stats(tracker).requests >= nth;
            kw_tracker_fail_at(tracker, 0);
            draw_scene(s.draw, font);
            stage_shoot(&s);
            assert_pixel(&s, 1, 1, RED);
            assert_pixel(&s, 5, 0, GREEN);
        } else {
            assert_error(&error, KW_ERROR_MEMORY, "out of memory");
        }
        kw_draw_destroy(s.draw);
        test_close_tracker(tracker);
    }
    assert_true(nth > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_request_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
