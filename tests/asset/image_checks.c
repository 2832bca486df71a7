#include "image_checks.h"

#include "asset/decode/image_file.h"

#include <stdio.h>

uint32_t rgba_at(kw_pixels pixels, int32_t x, int32_t y) {
    assert_non_null(pixels.data);
    const kw_color c = pixels.data[y * pixels.stride + x];
    return (uint32_t)c.r << 24 | (uint32_t)c.g << 16 | (uint32_t)c.b << 8 | c.a;
}

kw_image load_image(fixture *f, const char *name, kw_image_desc desc) {
    const kw_image image = kw_image_load(f->assets, name, &desc, &f->error);
    assert_ok(image.asset.bits, &f->error);
    return image;
}

void expect_refusal(fixture *f, const char *name, kw_error_code code, const char *text) {
    assert_int_equal(kw_image_load(f->assets, name, NULL, &f->error).asset.bits, 0);
    assert_error(&f->error, code, text);
}

void check_pair(fixture *f, kw_buffer file, uint32_t first, uint32_t second) {
    put_buffer("pair.dat", &file);
    const kw_image image = load_image(f, "pair.dat", (kw_image_desc){0});
    const kw_pixels pixels = kw_image_pixels(f->assets, image);
    assert_int_equal(pixels.width * pixels.height, 2);
    assert_int_equal(rgba_at(pixels, 0, 0), first);
    assert_int_equal(rgba_at(pixels, pixels.width - 1, pixels.height - 1), second);
    kw_asset_release(f->assets, image.asset);
}

kw_buffer read_sample(const char *name) {
    char path[KW_PATH_SIZE];
    snprintf(path, sizeof path, "tests/asset/samples/%s", name);
    kw_buffer file = {0};
    kw_error error;
    assert_ok(kw_file_read(test_source_path(path), 0, &file, &error), &error);
    return file;
}

void check_pixels(fixture *f, kw_buffer file, int32_t width, int32_t height,
                  const uint32_t *expected) {
    put_buffer("a.img", &file);
    const kw_image image = load_image(f, "a.img", (kw_image_desc){0});
    const kw_pixels pixels = kw_image_pixels(f->assets, image);
    assert_int_equal(pixels.width, width);
    assert_int_equal(pixels.height, height);
    for (int32_t i = 0; i < width * height; i++) {
        assert_int_equal(rgba_at(pixels, i % width, i / width), expected[i]);
    }
    kw_asset_release(f->assets, image.asset);
}

void check_squares(fixture *f, kw_buffer file) {
    enum { COLUMNS = 3, ROWS = 2, TOLERANCE = 8 };
    put_buffer("a.img", &file);
    const kw_image image =
        load_image(f, "a.img", (kw_image_desc){.grid = {.columns = COLUMNS, .rows = ROWS}});
    for (int32_t i = 0; i < COLUMNS * ROWS; i++) {
        const kw_pixels square = kw_image_frame(f->assets, image, i);
        assert_true(square.width == SQUARE_SIDE && square.height == SQUARE_SIDE);
        const kw_color middle = square.data[SQUARE_SIDE / 2 * square.stride + SQUARE_SIDE / 2];
        const kw_color expected = kw_rgb(square_colors[i]);
        assert_near(middle.r, expected.r, TOLERANCE);
        assert_near(middle.g, expected.g, TOLERANCE);
        assert_near(middle.b, expected.b, TOLERANCE);
        assert_int_equal(middle.a, UINT8_MAX);
    }
    kw_asset_release(f->assets, image.asset);
}

void expect_cheap_refusal(fixture *f, kw_buffer file, kw_error_code code, const char *text) {
    enum { MOST_BYTES = 1 << 20 };
    put_buffer("a.img", &file);
    expect_refusal(f, "a.img", code, text);
    assert_true(kw_tracker_get_stats(f->tracker).peak_bytes < MOST_BYTES);
}

void check_every_cut(kw_buffer file, size_t spare) {
    enum { LONGEST_MAGIC = 4 };
    for (size_t size = LONGEST_MAGIC; size < file.size - spare; size++) {
        kwi_bitmap bitmap = {0};
        kw_error error = {0};
        assert_false(
            kwi_image_decode(&(kwi_image_file){.bytes = file.data, .size = size}, &bitmap, &error));
        assert_error(&error, KW_ERROR_TRUNCATED, "ends too early");
        kw_free(NULL, bitmap.pixels);
    }
    kw_buffer_free(&file);
}
