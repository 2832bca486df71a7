#include "image_checks.h"

enum { SHEET_WIDTH = 24, SHEET_HEIGHT = 14 };

// Each pixel's red is its x, and its green its y.
static void put_sheet(const char *path) {
    kw_color colors[SHEET_HEIGHT][SHEET_WIDTH];
    for (int y = 0; y < SHEET_HEIGHT; y++) {
        for (int x = 0; x < SHEET_WIDTH; x++) {
            colors[y][x] = (kw_color){(uint8_t)x, (uint8_t)y, 0, UINT8_MAX};
        }
    }
    assert_true(
        kw_pixels_write_png(&(kw_pixels){colors[0], SHEET_WIDTH, SHEET_HEIGHT, 0}, path, NULL));
}

static void a_file_cut_short_leaves_the_old_picture(void **state) {
    static const char *const names[] = {"clean.png", "clean.bmp", "clean.jpg"};
    fixture *f = *state;
    put_sheet("data/a.img");
    const kw_image image = load_image(f, "a.img", (kw_image_desc){0});
    for (size_t i = 0; i < KW_COUNT(names); i++) {
        kw_buffer file = read_sample(names[i]);
        kw_buffer_truncate(&file, file.size * 3 / 4);
        put_buffer("a.img", &file);
        assert_false(kw_asset_reload(f->assets, image.asset, NULL));
    }
    assert_int_equal(rgba_at(kw_image_pixels(f->assets, image), 5, 7), 0x050700FF);
    kw_asset_release(f->assets, image.asset);
}

static void other_files_are_refused_with_the_cause(void **state) {
    fixture *f = *state;
    put_text("a.png", "GIF89a");
    expect_refusal(f, "a.png", KW_ERROR_UNSUPPORTED, "a.png: GIF images are not supported");
    put_text("a.png", "RIFF....WEBPVP8 ");
    expect_refusal(f, "a.png", KW_ERROR_UNSUPPORTED, "WebP");
    put_text("a.png", "");
    expect_refusal(f, "a.png", KW_ERROR_FORMAT, "empty");
    kw_buffer huge = make_png(&(png_desc){100000, 8, PNG_RGBA, .row = BYTES("")});
    put_buffer("a.png", &huge);
    expect_refusal(f, "a.png", KW_ERROR_LIMIT, "100000 x 1 pixels");
    huge = make_bmp(1, INT32_MIN, 24, (byte_run)BYTES(""), (byte_run)BYTES(""));
    put_buffer("a.bmp", &huge);
    expect_refusal(f, "a.bmp", KW_ERROR_LIMIT, "16384");
}

static void a_color_key_clears_its_color_even_black(void **state) {
    fixture *f = *state;
    put_sheet("data/a.png");
    kw_scope scope = {0};
    const kw_image black =
        load_image(f, "a.png", (kw_image_desc){.color_key = kw_rgb(0), .scope = &scope});
    const kw_image red =
        load_image(f, "a.png", (kw_image_desc){.color_key = kw_rgb(0x010000), .scope = &scope});
    assert_int_equal(rgba_at(kw_image_pixels(f->assets, black), 0, 0), 0);
    assert_int_equal(rgba_at(kw_image_pixels(f->assets, black), 1, 0), 0x010000FF);
    assert_int_equal(rgba_at(kw_image_pixels(f->assets, red), 0, 0), 0x000000FF);
    assert_int_equal(rgba_at(kw_image_pixels(f->assets, red), 1, 0), 0);
    kw_scope_close(&scope);
    assert_null(kw_image_pixels(f->assets, red).data);
    assert_null(kw_image_frame(f->assets, red, 0).data);
}

static void a_sheet_is_cut_by_count_or_by_size(void **state) {
    static const struct {
        kw_grid asked, cut;
        uint32_t last_frame_corner;
    } cases[] = {
        {{0, 0, 0, 0, 0, 0}, {1, 1, 24, 14, 0, 0}, 0x000000FF},
        {{3, 2, 0, 0, 0, 0}, {3, 2, 8, 7, 0, 0}, 0x100700FF},
        {{0, 0, 5, 4, 0, 0}, {4, 3, 5, 4, 0, 0}, 0x0F0800FF},
        {{2, 0, 5, 0, 0, 0}, {2, 1, 5, 14, 0, 0}, 0x050000FF},
        {{4, 2, 0, 0, 1, 2}, {4, 2, 4, 5, 1, 2}, 0x130800FF},
    };
    fixture *f = *state;
    put_sheet("data/a.png");
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        const kw_image image = load_image(f, "a.png", (kw_image_desc){.grid = cases[i].asked});
        const kw_grid grid = kw_image_grid(f->assets, image);
        assert_memory_equal(&grid, &cases[i].cut, sizeof grid);
        const kw_pixels last = kw_image_frame(f->assets, image, grid.columns * grid.rows - 1);
        assert_true(last.width == grid.frame_width && last.height == grid.frame_height);
        assert_int_equal(rgba_at(last, 0, 0), cases[i].last_frame_corner);
        assert_null(kw_image_frame(f->assets, image, grid.columns * grid.rows).data);
        assert_null(kw_image_frame(f->assets, image, -1).data);
        kw_asset_release(f->assets, image.asset);
    }
}

static void a_grid_that_does_not_fit_is_refused(void **state) {
    static const struct {
        kw_grid grid;
        const char *message;
    } cases[] = {
        {{.columns = 5}, "24 pixels wide, which does not divide into 5 columns"},
        {{.rows = 3, .frame_height = 5}, "14 pixels high, too few for 3 rows of 5 pixels"},
        {{.frame_width = INT32_MAX, .spacing = INT32_MAX}, "too few"},
        {{.margin = INT32_MAX}, "does not divide"},
        {{.rows = -1}, "negative"},
    };
    fixture *f = *state;
    put_sheet("data/a.png");
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        const kw_image_desc desc = {.grid = cases[i].grid};
        assert_int_equal(kw_image_load(f->assets, "a.png", &desc, &f->error).asset.bits, 0);
        assert_error(&f->error, KW_ERROR_INVALID, cases[i].message);
    }
}

static void a_png_is_written_from_a_view_or_not_at_all(void **state) {
    fixture *f = *state;
    const kw_color colors[] = {{1, 2, 3, 0}, {9, 9, 9, 9}, {4, 5, 6, 7}};
    assert_true(kw_pixels_write_png(&(kw_pixels){colors, 1, 2, 2}, "view.png", NULL));
    assert_false(kw_pixels_write_png(&(kw_pixels){colors, 0, 2, 2}, "view.png", &f->error));
    assert_error(&f->error, KW_ERROR_INVALID, "view.png: the picture has no pixels");
    assert_false(kw_pixels_write_png(&(kw_pixels){colors, 1, 1, 0}, "no/view.png", &f->error));
    assert_error(&f->error, KW_ERROR_NOT_FOUND, "no/view.png");
    kw_buffer file = {0};
    assert_true(kw_file_read("view.png", 0, &file, NULL));
    check_pair(f, file, 0x01020300, 0x04050607);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_file_cut_short_leaves_the_old_picture),
        FIXTURE_TEST(other_files_are_refused_with_the_cause),
        FIXTURE_TEST(a_color_key_clears_its_color_even_black),
        FIXTURE_TEST(a_sheet_is_cut_by_count_or_by_size),
        FIXTURE_TEST(a_grid_that_does_not_fit_is_refused),
        FIXTURE_TEST(a_png_is_written_from_a_view_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
