#include "stage.h"

static const kw_sprite_desc at_corner = {.origin = {-0.5f, -0.5f}};

static void draw_mixture(kw_draw *draw) {
    kw_draw_rect(draw, (kw_rect){0, 0, 20, 20}, kw_rgba(RED, 100));
    kw_draw_sprite(draw, "flag", &(kw_sprite_desc){.pos = {18, 9}, .scale = {2, 2}, .fade = 0.4f});
    kw_draw_set_blend(draw, KW_BLEND_ADD);
    kw_draw_circle(draw, kw_vec(20, 20), 9, kw_rgba(GREEN, 60));
    kw_draw_set_blend(draw, KW_BLEND_ALPHA);
}

static void drawing_through_a_canvas_looks_the_same(void **state) {
    stage *s = *state;
    assert_true(kw_canvas_create(s->draw, "layer", 32, 32, NULL));
    kw_draw_begin(s->draw, kw_rgb(0x204060));
    kw_draw_push(s->draw);
    kw_draw_translate(s->draw, kw_vec(40, 0));
    draw_mixture(s->draw);
    kw_canvas_begin(s->draw, "layer", false);
    assert_near(kw_draw_bounds(s->draw).w, 32, 0);
    draw_mixture(s->draw);
    kw_canvas_end(s->draw);
    kw_draw_pop(s->draw);
    kw_draw_sprite(s->draw, "layer", &at_corner);
    stage_shoot(s);
    assert_pixel(s, 2, 2, 0x77273A);
    for (int32_t y = 0; y < 32; y++) {
        for (int32_t x = 0; x < 32; x++) {
            assert_in_range(color_distance(stage_pixel(s, x, y), stage_pixel(s, x + 40, y)), 0, 3);
        }
    }
}

static void a_canvas_keeps_its_picture_until_it_is_cleared(void **state) {
    stage *s = *state;
    assert_true(kw_canvas_create(s->draw, "marks", 16, 16, NULL));
    assert_true(kw_canvas_is_blank(s->draw, "marks"));
    for (int frame = 0; frame < 4; frame++) {
        kw_draw_begin(s->draw, kw_rgb(BLACK));
        kw_canvas_begin(s->draw, "marks", frame == 3);
        kw_draw_rect(s->draw, (kw_rect){frame, 0, 1, 1}, kw_rgb(RED));
        kw_canvas_end(s->draw);
        kw_draw_sprite(s->draw, "marks", &at_corner);
        kw_draw_rect(s->draw, (kw_rect){50, 50, 1, 1}, kw_rgb(BLUE));
        stage_shoot(s);
        assert_int_equal(stage_count(s, RED), frame % 3 + 1);
        assert_pixel(s, 50, 50, BLUE);
    }
    assert_false(kw_canvas_is_blank(s->draw, "marks"));
}

static void a_canvas_may_be_forgotten_while_it_is_queued(void **state) {
    stage *s = *state;
    assert_true(kw_canvas_create(s->draw, "brief", 4, 4, NULL));
    kw_canvas_begin(s->draw, "brief", true);
    kw_draw_fade(s->draw, kw_rgb(GREEN), 1);
    kw_canvas_end(s->draw);
    kw_draw_sprite(s->draw, "brief", &at_corner);
    kw_draw_forget(s->draw, "brief");
    stage_shoot(s);
    assert_int_equal(stage_count(s, GREEN), 16);
}

static void draw_on_itself(void *draw) {
    kw_canvas_begin(draw, "self", false);
    kw_draw_sprite(draw, "self", &at_corner);
}

static void begin_on_an_image(void *draw) {
    kw_canvas_begin(draw, "flag", false);
}

static void mistakes_with_canvases_are_caught(void **state) {
    stage *s = *state;
    kw_error error;
    assert_false(kw_canvas_create(s->draw, "flat", 10, 0, &error));
    assert_error(&error, KW_ERROR_INVALID, "flat: a canvas of 10 by 0");
    assert_true(kw_canvas_create(s->draw, "self", 4, 4, NULL));
    assert_aborts(draw_on_itself, s->draw, "on itself");
    assert_aborts(begin_on_an_image, s->draw, "kw_canvas_create");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(drawing_through_a_canvas_looks_the_same),
        STAGE_TEST(a_canvas_keeps_its_picture_until_it_is_cleared),
        STAGE_TEST(a_canvas_may_be_forgotten_while_it_is_queued),
        STAGE_TEST(mistakes_with_canvases_are_caught),
    };
    return STAGE_RUN(tests);
}
