#include "fixture.h"
#include "image_files.h"

#include <kowaza/image.h>

#define SDL_MAIN_HANDLED
#include <SDL_image.h>

enum { SHEET_WIDTH = 24, SHEET_HEIGHT = 14 };

static uint32_t rgba_at(kw_pixels pixels, int32_t x, int32_t y) {
    assert_non_null(pixels.data);
    const kw_color c = pixels.data[y * pixels.stride + x];
    return (uint32_t)c.r << 24 | (uint32_t)c.g << 16 | (uint32_t)c.b << 8 | c.a;
}

static kw_image load(fixture *f, const char *name, kw_image_desc desc) {
    const kw_image image = kw_image_load(f->assets, name, &desc, &f->error);
    assert_ok(image.asset.bits, &f->error);
    return image;
}

static void expect_refusal(fixture *f, const char *name, kw_error_code code, const char *text) {
    assert_int_equal(kw_image_load(f->assets, name, NULL, &f->error).asset.bits, 0);
    assert_error(&f->error, code, text);
}

// Checks a picture of two pixels, given as 0xRRGGBBAA.
static void check_pair(fixture *f, kw_buffer file, uint32_t first, uint32_t second) {
    put_buffer("pair.dat", &file);
    const kw_image image = load(f, "pair.dat", (kw_image_desc){0});
    const kw_pixels pixels = kw_image_pixels(f->assets, image);
    assert_int_equal(pixels.width * pixels.height, 2);
    assert_int_equal(rgba_at(pixels, 0, 0), first);
    assert_int_equal(rgba_at(pixels, pixels.width - 1, pixels.height - 1), second);
    kw_asset_release(f->assets, image.asset);
}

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

static void every_kind_of_png_decodes_with_no_video(void **state) {
    static const struct {
        png_desc png;
        uint32_t first, second;
    } cases[] = {
        {{2, 8, PNG_RGBA, .row = BYTES("\1\2\3\4\5\6\7\0")}, 0x01020304, 0x05060700},
        {{2, 8, PNG_RGB, .row = BYTES("\1\2\3\4\5\6")}, 0x010203FF, 0x040506FF},
        {{2, 16, PNG_RGB, .row = BYTES("\1\1\2\2\3\3\4\4\5\5\6\6")}, 0x010203FF, 0x040506FF},
        {{2, 8, PNG_GREY, .row = BYTES("\x10\x80")}, 0x101010FF, 0x808080FF},
        {{2, 1, PNG_GREY, .row = BYTES("\x40")}, 0x000000FF, 0xFFFFFFFF},
        {{2, 4, PNG_GREY, .row = BYTES("\x1F")}, 0x111111FF, 0xFFFFFFFF},
        {{2, 16, PNG_GREY, .row = BYTES("\x10\x10\x80\x80")}, 0x101010FF, 0x808080FF},
        {{2, 8, PNG_GREY_ALPHA, .row = BYTES("\x10\x20\x30\x40")}, 0x10101020, 0x30303040},
        {{2, 4, PNG_PALETTE, BYTES("\x10"), BYTES("\1\2\3\4\5\6"), BYTES("\x80")},
         0x040506FF,
         0x01020380},
        {{2, 8, PNG_PALETTE, BYTES("\0\1"), BYTES("\1\2\3\1\2\3"), BYTES("\0")},
         0x01020300,
         0x010203FF},
        {{2, 8, PNG_RGB, BYTES("\1\2\3\4\5\6"), .transparency = BYTES("\0\4\0\5\0\6")},
         0x010203FF,
         0x04050600},
        {{2, 16, PNG_RGB, BYTES("\1\1\2\2\3\3\4\0\5\0\6\0"), .transparency = BYTES("\4\0\5\0\6\0")},
         0x010203FF,
         0x04050600},
        {{2, 8, PNG_GREY, BYTES("\0\x80"), .transparency = BYTES("\0\x80")},
         0x000000FF,
         0x80808000},
        {{2, 16, PNG_GREY, BYTES("\0\0\x80\0"), .transparency = BYTES("\x80\0")},
         0x000000FF,
         0x80808000},
        {{2, 1, PNG_GREY, BYTES("\x40"), .transparency = BYTES("\0\1")}, 0x000000FF, 0xFFFFFF00},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        check_pair(*state, make_png(&cases[i].png), cases[i].first, cases[i].second);
    }
    assert_int_equal(SDL_WasInit(0), 0);
}

static void every_usual_bmp_decodes(void **state) {
    const byte_run none = BYTES("");
    const byte_run palette = BYTES("\3\2\1\0\6\5\4\0");
    const uint32_t first = 0x010203FF;
    const uint32_t second = 0x040506FF;
    check_pair(*state, make_bmp(1, 2, 24, none, (byte_run)BYTES("\6\5\4\0\3\2\1\0")), first,
               second);
    check_pair(*state, make_bmp(1, -2, 24, none, palette), first, second);
    check_pair(*state, make_bmp(2, 1, 32, none, palette), first, second); // unused alpha is opaque
    check_pair(*state, make_bmp(2, 1, 8, palette, (byte_run)BYTES("\0\1\0\0")), first, second);
    check_pair(*state, make_bmp(2, 1, 4, palette, (byte_run)BYTES("\1\0\0\0")), first, second);
    check_pair(*state, make_bmp(2, 1, 1, palette, (byte_run)BYTES("\x40\0\0\0")), first, second);
}

static kw_buffer make_jpeg(kw_color color) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 17, 9, 24, SDL_PIXELFORMAT_RGB24);
    SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, color.r, color.g, color.b));
    assert_int_equal(IMG_SaveJPG(surface, "made.jpg", 95), 0);
    SDL_FreeSurface(surface);
    kw_buffer file = {0};
    assert_true(kw_file_read("made.jpg", 0, &file, NULL));
    return file;
}

static void a_jpeg_decodes(void **state) {
    fixture *f = *state;
    kw_buffer file = make_jpeg(kw_rgb(0xC86432));
    kw_buffer_text(&file, "what a camera appends");
    put_buffer("a.jpg", &file);
    const kw_image image = load(f, "a.jpg", (kw_image_desc){0});
    const kw_pixels pixels = kw_image_pixels(f->assets, image);
    assert_true(pixels.width == 17 && pixels.height == 9);
    const kw_color last = pixels.data[17 * 9 - 1];
    assert_near(last.r, 0xC8, 3);
    assert_near(last.g, 0x64, 3);
    assert_near(last.b, 0x32, 3);
    assert_int_equal(last.a, UINT8_MAX);
    kw_asset_release(f->assets, image.asset);
}

static void a_file_cut_anywhere_leaves_the_old_picture(void **state) {
    fixture *f = *state;
    const byte_run row = BYTES("\1\2\3\4\5\6\7\0");
    kw_buffer files[] = {make_png(&(png_desc){2, 8, PNG_RGBA, .row = row}),
                         make_bmp(2, 1, 32, (byte_run)BYTES(""), row), make_jpeg(kw_rgb(0))};
    put_sheet("data/a.img");
    const kw_image image = load(f, "a.img", (kw_image_desc){0});
    for (size_t i = 0; i < KW_COUNT(files); i++) {
        for (size_t size = 0; size < files[i].size; size++) {
            put_file("a.img", files[i].data, size);
            assert_false(kw_asset_reload(f->assets, image.asset, NULL));
        }
        kw_buffer_free(&files[i]);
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
    const char cmyk[] = "\xFF\xD8\xFF\xC0\0\x08\x08\0\1\0\1\4\xFF\xD9";
    put_file("a.jpg", cmyk, sizeof cmyk);
    expect_refusal(f, "a.jpg", KW_ERROR_UNSUPPORTED, "CMYK");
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
        load(f, "a.png", (kw_image_desc){.color_key = kw_rgb(0), .scope = &scope});
    const kw_image red =
        load(f, "a.png", (kw_image_desc){.color_key = kw_rgb(0x010000), .scope = &scope});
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
        const kw_image image = load(f, "a.png", (kw_image_desc){.grid = cases[i].asked});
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
        FIXTURE_TEST(every_kind_of_png_decodes_with_no_video),
        FIXTURE_TEST(every_usual_bmp_decodes),
        FIXTURE_TEST(a_jpeg_decodes),
        FIXTURE_TEST(a_file_cut_anywhere_leaves_the_old_picture),
        FIXTURE_TEST(other_files_are_refused_with_the_cause),
        FIXTURE_TEST(a_color_key_clears_its_color_even_black),
        FIXTURE_TEST(a_sheet_is_cut_by_count_or_by_size),
        FIXTURE_TEST(a_grid_that_does_not_fit_is_refused),
        FIXTURE_TEST(a_png_is_written_from_a_view_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
