// Lines, rectangles, circles, and collision shapes held against collision itself.
#include "stage.h"

#include <kowaza/collide.h>
#include <kowaza/draw_world.h>

#include <math.h>

static void an_outline_lies_inside_and_covers_each_pixel_once(void **state) {
    stage *s = *state;
    kw_draw_rect_outline(s->draw, (kw_rect){5, 6, 20, 10}, 2, kw_rgba(RED, 128));
    stage_shoot(s);
    assert_inked_box(s, 5, 6, 20, 10);
    assert_int_equal(stage_count(s, 0x800000), 20 * 10 - 16 * 6);
}

static void thin_lines_are_one_pixel_wide(void **state) {
    stage *s = *state;
    kw_draw_line(s->draw, kw_vec(2, 3), kw_vec(22, 3), 1, kw_rgb(RED));
    kw_draw_line(s->draw, kw_vec(40, 35), kw_vec(40, 5), 0, kw_rgb(GREEN));
    kw_draw_line(s->draw, kw_vec(50, 10), kw_vec(80, 50), 2, kw_rgb(WHITE));
    stage_shoot(s);
    assert_int_equal(stage_count(s, RED), 20);
    assert_int_equal(stage_count(s, GREEN), 30);
    assert_near(stage_count(s, WHITE), 2 * 50, 10);
}

static void a_ring_is_round(void **state) {
    stage *s = *state;
    kw_draw_circle_outline(s->draw, kw_vec(40, 32), 25, 5, kw_rgba(RED, 128));
    stage_shoot(s);
    for (int32_t y = 0; y < STAGE_HEIGHT; y++) {
        for (int32_t x = 0; x < STAGE_WIDTH; x++) {
            const double off_middle = fabs(hypot(x + 0.5 - 40, y + 0.5 - 32) - 22.5);
            if (fabs(off_middle - 2.5) > 0.15) {
                assert_pixel(s, x, y, off_middle < 2.5 ? 0x800000 : BLACK);
            }
        }
    }
}

static void a_gradient_and_a_triangle(void **state) {
    stage *s = *state;
    kw_draw_gradient(s->draw, (kw_rect){0, 0, 10, 50}, kw_rgb(RED), kw_rgb(BLUE));
    kw_draw_triangle(s->draw, kw_vec(20, 0), kw_vec(20, 20), kw_vec(60, 0), kw_rgb(GREEN));
    stage_shoot(s);
    assert_pixel(s, 3, 12, 0xBF0040);
    assert_pixel(s, 9, 37, 0x4000BF);
    assert_int_equal(stage_count(s, GREEN), 400);
}

// How many of the four points `reach` away from a pixel's centre are in the shape.
static int count_inside(const kw_shape *shape, kw_vec2 pos, int32_t x, int32_t y, float reach) {
    const kw_shape point = kw_point();
    int inside = 0;
    for (int i = 0; i < 4; i++) {
        const kw_vec2 at = kw_vec_add(kw_vec(x + 0.5f, y + 0.5f), kw_polar(reach, i * KW_PI / 2));
        inside += kw_shape_overlaps(&point, at, shape, pos);
    }
    return inside;
}

static void assert_drawn_as_it_hits(stage *s, kw_shape shape, bool is_hollow_in_outline) {
    const kw_vec2 pos = {40, 30};
    for (int thickness = 0; thickness <= 2; thickness += 2) {
        kw_draw_begin(s->draw, kw_rgb(BLACK));
        kw_draw_shape(s->draw, &shape, pos, (float)thickness, kw_rgb(RED));
        stage_shoot(s);
        assert_true(stage_count(s, RED) > 0);
        for (int32_t i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
            const int32_t x = i % STAGE_WIDTH;
            const int32_t y = i / STAGE_WIDTH;
            const int inside = count_inside(&shape, pos, x, y, 0.3f);
            const bool is_on_rim = count_inside(&shape, pos, x, y, 1.5f) < 4;
            if (inside == 0) {
                assert_pixel(s, x, y, BLACK);
            } else if (inside == 4 && (thickness == 0 || is_on_rim)) {
                assert_pixel(s, x, y, RED);
            } else if (is_hollow_in_outline && count_inside(&shape, pos, x, y, 4) == 4) {
                assert_pixel(s, x, y, BLACK);
            }
        }
    }
}

static void shapes_cover_what_they_collide_with(void **state) {
    stage *s = *state;
    const kw_vec2 points[] = {{-20, -10}, {5, -22}, {30, 3}, {12, 25}, {-15, 14}};
    assert_drawn_as_it_hits(s, kw_shape_offset(kw_rectangle(30, 20), kw_vec(7, -3)), true);
    assert_drawn_as_it_hits(s, kw_circle(19.3f), true);
    assert_drawn_as_it_hits(s, kw_box(40, 22, 0.6f), true);
    assert_drawn_as_it_hits(s, kw_capsule(points[0], points[2], 9), true);
    assert_drawn_as_it_hits(s, kw_polygon(points, KW_COUNT(points)), true);
    assert_drawn_as_it_hits(s, kw_path(points, KW_COUNT(points), 4), false);

    const uint8_t cells[] = {1, 0, 2, 0, 1, 1, 3, 0, 0};
    const kw_tiles tiles = {cells, 3, 3, {10, 14}, NULL};
    assert_drawn_as_it_hits(s, kw_tiles_shape(&tiles), false);

    kw_mask *mask = kw_mask_create_blank(NULL, 150, 90, NULL);
    const kw_shape blob = kw_box(120, 30, 0.2f);
    const kw_shape hole = kw_circle(8);
    kw_mask_fill(mask, &blob, kw_vec(75, 45));
    kw_mask_carve(mask, &hole, kw_vec(99, 50));
    assert_drawn_as_it_hits(s, kw_mask_shape_centered(mask), true);
    kw_mask_destroy(mask);
}

static void a_curved_path_covers_each_pixel_once(void **state) {
    stage *s = *state;
    kw_vec2 arc[20];
    for (int i = 0; i < 20; i++) {
        arc[i] = kw_polar(21, 0.2f * (float)(i < 17 ? i : 17));
    }
    const kw_shape path = kw_path(arc, 20, 5);
    assert_drawn_as_it_hits(s, path, false);
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_shape(s->draw, &path, kw_vec(40, 30), 0, kw_rgba(RED, 128));
    stage_shoot(s);
    assert_near(stage_count(s, 0x800000), 21 * 3.4 * 10 + KW_PI * 25, 15);
}

static void points_and_segments_show_although_they_have_no_area(void **state) {
    stage *s = *state;
    const kw_shape point = kw_point();
    const kw_shape segment = kw_segment(kw_vec(0, 0), kw_vec(10, 0));
    kw_draw_shape(s->draw, &point, kw_vec(5, 5), 1, kw_rgb(RED));
    kw_draw_shape(s->draw, &segment, kw_vec(5, 20), 0, kw_rgb(GREEN));
    kw_draw_shape(s->draw, &(kw_shape){0}, kw_vec(5, 30), 0, kw_rgb(BLUE));
    stage_shoot(s);
    assert_int_equal(stage_count(s, RED), 4);
    assert_int_equal(stage_count(s, GREEN), 10);
    assert_int_equal(stage_count(s, BLUE), 0);
}

// In a descriptor, all zeros would mean white.
static void a_black_shape_fades_all_the_way_out(void **state) {
    stage *s = *state;
    const kw_color gone = {0};
    const kw_rect box = {5, 5, 20, 20};
    const kw_vec2 middle = {30, 30};
    const kw_shape capsule = kw_capsule(kw_vec(0, 0), kw_vec(10, 0), 5);
    kw_draw_begin(s->draw, kw_rgb(RED));
    kw_draw_line(s->draw, kw_vec(0, 0), middle, 3, gone);
    kw_draw_triangle(s->draw, kw_vec(0, 0), kw_vec(30, 0), middle, gone);
    kw_draw_rect(s->draw, box, gone);
    kw_draw_rect_outline(s->draw, box, 2, gone);
    kw_draw_circle(s->draw, middle, 10, gone);
    kw_draw_circle_outline(s->draw, middle, 10, 2, gone);
    kw_draw_shape(s->draw, &capsule, middle, 0, gone);
    stage_shoot(s);
    assert_int_equal(stage_count(s, RED), STAGE_WIDTH * STAGE_HEIGHT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(an_outline_lies_inside_and_covers_each_pixel_once),
        STAGE_TEST(thin_lines_are_one_pixel_wide),
        STAGE_TEST(a_ring_is_round),
        STAGE_TEST(a_gradient_and_a_triangle),
        STAGE_TEST(shapes_cover_what_they_collide_with),
        STAGE_TEST(a_curved_path_covers_each_pixel_once),
        STAGE_TEST(points_and_segments_show_although_they_have_no_area),
        STAGE_TEST(a_black_shape_fades_all_the_way_out),
    };
    return STAGE_RUN(tests);
}
