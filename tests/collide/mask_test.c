// Masks and background colours, against loops over single pixels.
#include "reference.h"

#include <math.h>
#include <string.h>

static const kw_vec2 origin = {0, 0};

// Sizes on both sides of each word and block boundary.
static int32_t random_side(kw_random *random) {
    const int32_t sides[] = {1, 7, 16, 31, 32, 33, 63, 64, 65, 100, 128, 129, 250, 256, 257};
    return sides[kw_random_int(random, 0, KW_COUNT(sides) - 1)];
}

static kw_mask *any_mask(kw_random *random, float density) {
    const int32_t width = random_side(random);
    return random_mask(random, width, random_side(random), density);
}

// `rows` is the picture from the top, with '#' for solid, and no breaks.
static void assert_picture(kw_mask *mask, int32_t width, const char *rows) {
    assert_non_null(mask);
    assert_int_equal(kw_mask_width(mask), width);
    assert_int_equal(kw_mask_height(mask), strlen(rows) / (size_t)width);
    for (int32_t i = 0; rows[i] != '\0'; i++) {
        assert_int_equal(kw_mask_get(mask, i % width, i / width), rows[i] == '#');
    }
    assert_true(kw_mask_overlaps(mask, mask, 0, 0));
    kw_mask_destroy(mask);
}

static void full_rows_meet_at_63_and_not_at_64(void **state) {
    (void)state;
    for (int simd = 0; simd < 2; simd++) {
        test_use_simd(simd);
        kw_mask *row = kw_mask_create_blank(NULL, 64, 1, NULL);
        kw_mask_set_all(row, true);
        for (int32_t sign = -1; sign <= 1; sign += 2) {
            assert_true(kw_mask_overlaps(row, row, sign * 63, 0));
            assert_int_equal(kw_mask_overlap_area(row, row, sign * 63, 0), 1);
            assert_false(kw_mask_overlaps(row, row, sign * 64, 0));
            assert_int_equal(kw_mask_overlap_area(row, row, sign * 64, 0), 0);
        }
        const int32_t offsets[] = {INT32_MIN, -1, 0, 1, INT32_MAX};
        for (size_t i = 0; i < KW_COUNT(offsets) * KW_COUNT(offsets); i++) {
            const int32_t x = offsets[i % KW_COUNT(offsets)];
            const int32_t y = offsets[i / KW_COUNT(offsets)];
            assert_int_equal(kw_mask_overlaps(row, row, x, y), y == 0 && x >= -1 && x <= 1);
        }
        kw_mask_destroy(row);
    }
}

static bool check_offset(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    int64_t area = 0;
    int32_t first[2] = {-1, -1};
    for (int32_t row = 0; row < kw_mask_height(b); row++) {
        for (int32_t column = 0; column < kw_mask_width(b); column++) {
            if (kw_mask_get(b, column, row) && kw_mask_get(a, x + column, y + row) && area++ == 0) {
                first[0] = x + column;
                first[1] = y + row;
            }
        }
    }
    int32_t hit[2] = {-1, -1};
    assert_int_equal(kw_mask_overlaps(a, b, x, y), area > 0);
    assert_int_equal(kw_mask_overlap_area(a, b, x, y), area);
    assert_int_equal(kw_mask_first_hit(a, b, x, y, &hit[0], &hit[1]), area > 0);
    assert_memory_equal(hit, first, sizeof hit);
    return area > 0;
}

// Every way of changing a mask must leave it fit for the fast tests.
static void change_somehow(kw_mask *mask, kw_random *random) {
    static uint8_t bytes[257 * 33];
    const kw_shape blob = kw_circle(kw_random_float(random, 1, 30));
    const kw_vec2 pos = kw_random_in_rect(
        random, (kw_rect){0, 0, (float)kw_mask_width(mask), (float)kw_mask_height(mask)});
    const int32_t shift = kw_random_int(random, -20, 20);
    switch (kw_random_int(random, 0, 5)) {
    case 0:
        kw_mask_fill(mask, &blob, pos);
        break;
    case 1:
        kw_mask_carve(mask, &blob, pos);
        break;
    case 2:
        kw_mask_scroll(mask, shift, kw_random_int(random, -20, 20));
        break;
    case 3:
        kw_mask_write_bytes(mask, bytes);
        kw_mask_set_all(mask, false);
        kw_mask_read_bytes(mask, bytes);
        break;
    case 4:
        kw_mask_set(mask, (int32_t)pos.x, (int32_t)pos.y, shift > 0);
        break;
    default:
        kw_mask_set_all(mask, shift > 15);
    }
}

static void replace_with_copy(kw_mask **mask) {
    kw_mask *copy = kw_mask_copy(*mask, &(kw_mask_copy_desc){.flip = KW_FLIP_X}, NULL);
    kw_mask_destroy(*mask);
    *mask = copy;
}

// Solid shapes that just touch are what the coarse tests must not decide.
static void blobs_agree_with_pixel_loops_where_they_graze(void **state) {
    (void)state;
    kw_random random = {9};
    for (int round = 0; round < 60; round++) {
        test_use_simd(round % 3 != 0);
        kw_mask *blobs[2];
        float reach = 0;
        for (size_t i = 0; i < KW_COUNT(blobs); i++) {
            const int32_t side = random_side(&random);
            const kw_shape disc = kw_circle(side / 2.0F);
            blobs[i] = kw_mask_create_blank(NULL, side, side, NULL);
            kw_mask_fill(blobs[i], &disc, kw_vec(side / 2.0F, side / 2.0F));
            reach += side / 2.0F;
        }
        const int32_t centered = (kw_mask_width(blobs[0]) - kw_mask_width(blobs[1])) / 2;
        for (int i = 0; i < 60; i++) {
            const kw_vec2 at = kw_polar(reach + kw_random_float(&random, -14, 6), (float)i);
            check_offset(blobs[0], blobs[1], centered + (int32_t)at.x, centered + (int32_t)at.y);
        }
        kw_mask_destroy(blobs[0]);
        kw_mask_destroy(blobs[1]);
    }
}

static void overlaps_agree_with_pixel_loops(void **state) {
    (void)state;
    kw_random random = {5};
    int hits = 0;
    for (int round = 0; round < 400; round++) {
        test_use_simd(round % 4 != 0);
        kw_mask *a = any_mask(&random, round % 3 == 0 ? 0.002F : 0.05F);
        kw_mask *b = any_mask(&random, round % 5 == 0 ? 0.9F : 0.03F);
        if (round % 2 == 0) {
            replace_with_copy(&a);
        }
        for (int i = 0; i < 24; i++) {
            const int32_t x = kw_random_int(&random, -kw_mask_width(b), kw_mask_width(a));
            const int32_t y = kw_random_int(&random, -kw_mask_height(b), kw_mask_height(a));
            hits += check_offset(a, b, i % 6 == 0 ? x / 64 * 64 : x, y);
            if (i >= 12) {
                change_somehow(i % 2 == 0 ? a : b, &random);
            }
        }
        kw_mask_destroy(a);
        kw_mask_destroy(b);
    }
    assert_in_range(hits, 2000, 7600);
}

static void each_rule_picks_its_pixels(void **state) {
    (void)state;
    const kw_color colors[] = {kw_rgba(0xFFFFFF, 0), kw_rgba(0x000000, 127), kw_rgba(0x808080, 128),
                               kw_rgb(0xFF00FF),     kw_rgb(0x101010),       kw_rgb(0x101011)};
    kw_mask_desc desc = {.pixels = {colors, 6, 1, 0}, .key = kw_rgb(0xFF00FF)};
    assert_picture(kw_mask_create(&desc, NULL), 6, "..####");
    desc.rule = KW_MASK_COLOR_KEY;
    assert_picture(kw_mask_create(&desc, NULL), 6, ".##.##");
    desc.rule = KW_MASK_COLOR_RANGE;
    desc.range = (kw_color_range){kw_rgba(0, 100), kw_rgb(0x101010)};
    assert_picture(kw_mask_create(&desc, NULL), 6, ".#..#.");
    desc.rule = KW_MASK_WHITE;
    assert_picture(kw_mask_create(&desc, NULL), 6, "#.##..");
    desc.invert = true;
    assert_picture(kw_mask_create(&desc, NULL), 6, ".#..##");
    desc = (kw_mask_desc){.pixels = {colors, 2, 2, 3}, .area = {1, 0, 1, 2}, .threshold = 200};
    assert_picture(kw_mask_create(&desc, NULL), 1, ".#");
}

static void bad_requests_name_their_cause(void **state) {
    (void)state;
    const kw_color colors[4] = {{0}};
    kw_error error;
    assert_null(kw_mask_create_blank(NULL, 0, 4, &error));
    assert_error(&error, KW_ERROR_INVALID, "0 x 4");
    assert_null(kw_mask_create_blank(NULL, 4, KW_MASK_MAX_SIDE + 1, &error));
    assert_error(&error, KW_ERROR_LIMIT, "65536");
    assert_null(kw_mask_create(&(kw_mask_desc){0}, &error));
    assert_error(&error, KW_ERROR_INVALID, "no pixels");
    kw_mask_desc desc = {.pixels = {colors, 2, 2, 0}, .area = {1, 0, INT32_MAX, 1}};
    assert_null(kw_mask_create(&desc, &error));
    assert_error(&error, KW_ERROR_INVALID, "outside its 2 x 2 image");

    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_mask *mask = kw_mask_create_blank(kw_tracker_allocator(tracker), 4, 4, &error);
    assert_null(kw_mask_copy(mask, &(kw_mask_copy_desc){.scale = {-1, 1}}, &error));
    assert_error(&error, KW_ERROR_INVALID, "scale");
    assert_null(kw_mask_copy(mask, &(kw_mask_copy_desc){.angle = NAN}, &error));
    assert_error(&error, KW_ERROR_INVALID, "angle");
    assert_null(kw_mask_copy(mask, &(kw_mask_copy_desc){.scale = {1e30F, 1}}, &error));
    assert_error(&error, KW_ERROR_LIMIT, "65536");
    kw_tracker_fail_at(tracker, 1);
    const kw_mask_copy_desc tracked = {.allocator = kw_tracker_allocator(tracker)};
    assert_null(kw_mask_copy(mask, &tracked, &error));
    assert_error(&error, KW_ERROR_MEMORY, "out of memory");
    kw_mask_destroy(mask);
    test_close_tracker(tracker);
}

static kw_mask *copy_of(const kw_mask *mask, kw_mask_copy_desc desc) {
    return kw_mask_copy(mask, &desc, NULL);
}

static void copies_flip_scale_and_turn(void **state) {
    (void)state;
    kw_mask *hook = kw_mask_create_blank(NULL, 3, 2, NULL);
    kw_mask_read_bytes(hook, (uint8_t[]){7, 1});
    assert_picture(kw_mask_copy(hook, NULL, NULL), 3, "####..");
    assert_picture(copy_of(hook, (kw_mask_copy_desc){.flip = KW_FLIP_X}), 3, "###..#");
    assert_picture(copy_of(hook, (kw_mask_copy_desc){.flip = KW_FLIP_Y}), 3, "#..###");
    assert_picture(copy_of(hook, (kw_mask_copy_desc){.angle = KW_PI / 2}), 2, "##.#.#");
    assert_picture(copy_of(hook, (kw_mask_copy_desc){.angle = KW_PI / 2, .flip = KW_FLIP_X}), 2,
                   ".#.###");
    assert_picture(copy_of(hook, (kw_mask_copy_desc){.scale = {2, 0}}), 6, "########....");
    kw_mask_destroy(hook);
}

static void a_turned_bar_is_a_box(void **state) {
    (void)state;
    kw_mask *bar = kw_mask_create_blank(NULL, 40, 10, NULL);
    kw_mask_set_all(bar, true);
    kw_mask *turned = copy_of(bar, (kw_mask_copy_desc){.angle = 0.6F, .scale = {2, 1.5F}});
    const kw_vec2 center = kw_vec_scale(kw_mask_shape_centered(turned).offset, -1);
    const sample box = {.shape = kw_box(80, 15, 0.6F), .pos = center};
    for (int32_t y = -2; y < kw_mask_height(turned) + 2; y++) {
        for (int32_t x = -2; x < kw_mask_width(turned) + 2; x++) {
            const double gap = reference_point_gap(kw_vec(x + 0.5F, y + 0.5F), &box);
            assert_true(fabs(gap) < 1e-3 || kw_mask_get(turned, x, y) == (gap < 0));
        }
    }
    kw_mask_destroy(bar);
    kw_mask_destroy(turned);
}

static void check_painting(const sample *brush, kw_mask *canvas) {
    kw_mask_set_all(canvas, false);
    const int64_t filled = kw_mask_fill(canvas, &brush->shape, brush->pos);
    assert_int_equal(filled, kw_mask_count(canvas));
    const kw_shape pixel = kw_rectangle(1, 1);
    for (int32_t y = 0; y < kw_mask_height(canvas); y++) {
        for (int32_t x = 0; x < kw_mask_width(canvas); x++) {
            assert_int_equal(
                kw_mask_get(canvas, x, y),
                kw_shape_overlaps(&brush->shape, brush->pos, &pixel, kw_vec(x + 0.5F, y + 0.5F)));
        }
    }
    kw_mask_set_all(canvas, true);
    assert_int_equal(kw_mask_carve(canvas, &brush->shape, brush->pos), filled);
    const kw_shape terrain = kw_mask_shape(canvas);
    assert_false(kw_shape_overlaps(&brush->shape, brush->pos, &terrain, origin));
}

static void painting_changes_exactly_what_is_overlapped(void **state) {
    (void)state;
    kw_random random = {6};
    kw_mask *canvas = kw_mask_create_blank(NULL, 75, 20, NULL);
    for (int round = 0; round < 600; round++) {
        sample brush;
        sample_make(&brush, &random, (kw_shape_type)(KW_SHAPE_POINT + round / 2 % 10), round % 2);
        brush.pos = kw_vec_add(brush.pos, kw_vec(-36, 60));
        check_painting(&brush, canvas);
        sample_free(&brush);
    }
    kw_mask_destroy(canvas);
}

static void scrolling_moves_every_pixel(void **state) {
    (void)state;
    kw_random random = {7};
    for (int round = 0; round < 200; round++) {
        kw_mask *before = any_mask(&random, 0.5F);
        kw_mask *after = kw_mask_copy(before, NULL, NULL);
        const int32_t dx = round % 7 == 0 ? 0 : kw_random_int(&random, -70, 70);
        const int32_t dy = kw_random_int(&random, -5, 5);
        kw_mask_scroll(after, dx, dy);
        int64_t count = 0;
        for (int32_t y = 0; y < kw_mask_height(after); y++) {
            for (int32_t x = 0; x < kw_mask_width(after); x++) {
                assert_true(kw_mask_get(after, x, y) == kw_mask_get(before, x - dx, y - dy));
                count += kw_mask_get(after, x, y);
            }
        }
        assert_int_equal(kw_mask_count(after), count);
        kw_mask_scroll(after, INT32_MIN, INT32_MAX);
        assert_int_equal(kw_mask_count(after), 0);
        kw_mask_destroy(before);
        kw_mask_destroy(after);
    }
}

static void bytes_have_a_fixed_layout(void **state) {
    (void)state;
    kw_mask *mask = kw_mask_create_blank(NULL, 67, 2, NULL);
    uint8_t bytes[18];
    assert_int_equal(kw_mask_bytes_size(mask), sizeof bytes);
    kw_mask_set(mask, 1, 0, true);
    kw_mask_set(mask, 66, 0, true);
    kw_mask_set(mask, 15, 1, true);
    kw_mask_write_bytes(mask, bytes);
    assert_memory_equal(bytes, ((uint8_t[18]){[0] = 2, [8] = 4, [10] = 128}), sizeof bytes);
    memset(bytes, 0xFF, sizeof bytes);
    kw_mask_read_bytes(mask, bytes);
    assert_int_equal(kw_mask_count(mask), 67 * 2);
    kw_mask_write_bytes(mask, bytes);
    assert_int_equal(bytes[17], 7);
    kw_mask_destroy(mask);
}

static void normals_follow_the_slope_and_not_its_steps(void **state) {
    (void)state;
    kw_mask *hill = kw_mask_create_blank(NULL, 200, 200, NULL);
    kw_mask *pebble = kw_mask_create_blank(NULL, 24, 24, NULL);
    const kw_shape disc = kw_circle(70);
    const kw_shape ball = kw_circle(11);
    kw_mask_fill(hill, &disc, kw_vec(100, 100));
    kw_mask_fill(pebble, &ball, kw_vec(12, 12));
    const kw_shape terrain = kw_mask_shape_centered(hill);
    const kw_shape movers[] = {ball, kw_mask_shape_centered(pebble)};
    for (int step = 0; step < 100; step++) {
        const kw_vec2 out = kw_polar(1, KW_TAU * (float)step / 100);
        const kw_vec2 surface = kw_vec_add(kw_vec(100, 100), kw_vec_scale(out, 70));
        assert_true(kw_vec_dot(kw_mask_normal(hill, surface, 8), out) > 0.99F);
        for (size_t i = 0; i < KW_COUNT(movers); i++) {
            kw_hit hit;
            assert_true(
                kw_shape_contact(&movers[i], kw_vec_scale(out, 78), &terrain, origin, &hit));
            assert_true(kw_vec_dot(hit.normal, out) > 0.98F);
            assert_near(hit.depth, 4.5, 2);
        }
    }
    assert_true(kw_vec_length(kw_mask_normal(hill, kw_vec(100, 100), 8)) == 0);
    kw_mask_destroy(hill);
    kw_mask_destroy(pebble);
}

static void black_is_wall(void **state) {
    (void)state;
    const kw_color wall = kw_rgb(0x000000);
    const kw_color sky = kw_rgb(0x4080FF);
    const kw_color colors[] = {sky, sky, wall, wall, sky, sky, sky, wall, wall, sky, sky, wall};
    const kw_pixels image = {colors, 3, 3, 4};
    const kw_color_range black = {wall, wall};
    const kw_vec2 probes[] = {{1, -1}, {0, 0}, {-1, 1}, {-1.5F, 1}, {2, 0}, {NAN, 0}, {1e30F, 0}};
    assert_int_equal(kw_pixels_probe(&image, black, kw_vec(1, 1), probes, KW_COUNT(probes)), 5);
    kw_mask *mask = kw_mask_create(
        &(kw_mask_desc){.pixels = image, .rule = KW_MASK_COLOR_RANGE, .range = black}, NULL);
    assert_int_equal(kw_mask_probe(mask, kw_vec(1, 1), probes, KW_COUNT(probes)), 5);
    const kw_shape walls = kw_mask_shape(mask);
    kw_random random = {8};
    for (int round = 0; round < 3000; round++) {
        sample ship;
        sample_make(&ship, &random, (kw_shape_type)(KW_SHAPE_POINT + round % 10), false);
        ship.pos = kw_random_in_circle(&random, 6);
        assert_int_equal(kw_pixels_overlaps(&image, black, &ship.shape, ship.pos),
                         kw_shape_overlaps(&ship.shape, ship.pos, &walls, origin));
        sample_free(&ship);
    }
    kw_mask_destroy(mask);
}

static void a_thin_wall_has_a_normal_on_every_side(void **state) {
    (void)state;
    const kw_vec2 middle = {20.5F, 20.5F};
    const kw_vec2 sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (size_t i = 0; i < KW_COUNT(sides); i++) {
        const kw_vec2 out = sides[i];
        kw_mask *mask = kw_mask_create_blank(NULL, 40, 40, NULL);
        const kw_shape line = out.x != 0 ? kw_rectangle(1, 40) : kw_rectangle(40, 1);
        kw_mask_fill(mask, &line, middle);
        const kw_shape wall = kw_mask_shape(mask);
        kw_hit hit;
        assert_true(kw_ray_cast(kw_vec_add(middle, kw_vec_scale(out, 5)), kw_vec_scale(out, -9),
                                &wall, origin, &hit));
        const kw_vec2 normal = kw_mask_normal(mask, hit.point, 4);
        assert_true(normal.x == out.x && normal.y == out.y);
        kw_mask_destroy(mask);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_rows_meet_at_63_and_not_at_64),
        cmocka_unit_test(overlaps_agree_with_pixel_loops),
        cmocka_unit_test(blobs_agree_with_pixel_loops_where_they_graze),
        cmocka_unit_test(each_rule_picks_its_pixels),
        cmocka_unit_test(bad_requests_name_their_cause),
        cmocka_unit_test(copies_flip_scale_and_turn),
        cmocka_unit_test(a_turned_bar_is_a_box),
        cmocka_unit_test(painting_changes_exactly_what_is_overlapped),
        cmocka_unit_test(scrolling_moves_every_pixel),
        cmocka_unit_test(bytes_have_a_fixed_layout),
        cmocka_unit_test(normals_follow_the_slope_and_not_its_steps),
        cmocka_unit_test(black_is_wall),
        cmocka_unit_test(a_thin_wall_has_a_normal_on_every_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
