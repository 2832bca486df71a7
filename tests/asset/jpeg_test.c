#include "image_checks.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

enum { END_MARKER_SIZE = 2, QUALITY = 95, MOST_COMPONENTS = 4 };

typedef struct jpeg_desc {
    const char *squares; // an index into square_colors for each, as digits, along each stored row
    int columns;
    J_COLOR_SPACE stored_as; // JCS_YCbCr, JCS_CMYK or JCS_YCCK
    bool is_plain_cmyk;      // it stores ink and not light, and has no Adobe marker
    byte_run exif;
    const jpeg_scan_info *scans;
    int scan_count;
} jpeg_desc;

// As CMYK, black is made with the black ink alone, and every other colour without it.
static void store_pixel(const jpeg_desc *desc, kw_color color, uint8_t *out) {
    const bool uses_black = desc->stored_as != JCS_YCbCr && !color.r && !color.g && !color.b;
    const kw_color light = uses_black ? (kw_color){UINT8_MAX, UINT8_MAX, UINT8_MAX, 0} : color;
    memcpy(out, &light, MOST_COMPONENTS);
    for (int i = 0; desc->is_plain_cmyk && i < MOST_COMPONENTS; i++) {
        out[i] ^= UINT8_MAX;
    }
}

static kw_buffer make_jpeg(const jpeg_desc *desc) {
    struct jpeg_error_mgr handlers;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&handlers)};
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = (JDIMENSION)desc->columns * SQUARE_SIDE;
    jpeg.image_height = (JDIMENSION)(SQUARE_COUNT / desc->columns) * SQUARE_SIDE;
    jpeg.input_components = MOST_COMPONENTS;
    jpeg.in_color_space = desc->stored_as == JCS_YCbCr ? JCS_EXT_RGBX : JCS_CMYK;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, desc->stored_as);
    jpeg_set_quality(&jpeg, QUALITY, TRUE);
    jpeg.write_Adobe_marker = jpeg.write_Adobe_marker && !desc->is_plain_cmyk;
    jpeg.scan_info = desc->scans;
    jpeg.num_scans = desc->scan_count;
    jpeg_start_compress(&jpeg, TRUE);
    if (desc->exif.size) {
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, (const JOCTET *)desc->exif.data,
                          (unsigned)desc->exif.size);
    }
    for (size_t y = 0; y < jpeg.image_height; y++) {
        uint8_t row[SQUARE_COUNT * SQUARE_SIDE * MOST_COMPONENTS];
        for (size_t x = 0; x < jpeg.image_width; x++) {
            const char digit = desc->squares[y / SQUARE_SIDE * desc->columns + x / SQUARE_SIDE];
            store_pixel(desc, kw_rgb(square_colors[digit - '0']), row + x * MOST_COMPONENTS);
        }
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    kw_buffer file = {0};
    kw_buffer_append(&file, bytes, size);
    free(bytes);
    return file;
}

static void the_samples_decode(void **state) {
    static const char *const names[] = {
        "clean.jpg",       "no_end_marker.jpg",       "exif_turned.jpg",       "squares_ycck.jpg",
        "squares_rgb.jpg", "squares_progressive.jpg", "squares_arithmetic.jpg"};
    for (size_t i = 0; i < KW_COUNT(names); i++) {
        check_squares(*state, read_sample(names[i]));
    }
    kw_buffer file = read_sample("clean.jpg");
    kw_buffer_text(&file, "what a camera appends");
    check_squares(*state, file);
    expect_cheap_refusal(*state, read_sample("half.jpg"), KW_ERROR_TRUNCATED, "ends too early");
}

static void inks_become_rgb(void **state) {
    check_squares(*state, make_jpeg(&(jpeg_desc){"012345", 3, .stored_as = JCS_CMYK}));
    check_squares(*state, make_jpeg(&(jpeg_desc){"012345", 3, .stored_as = JCS_YCCK}));
    check_squares(*state, make_jpeg(&(jpeg_desc){"012345", 3, JCS_CMYK, .is_plain_cmyk = true}));
}

// Each orientation names the sides of the upright picture at which the first stored row and the
// first stored column lie. For 6, they are its right side and its top.
static void every_orientation_comes_out_upright(void **state) {
    static const char *const stored[] = {"012345", "012345", "210543", "543210", "345012",
                                         "031425", "251403", "524130", "304152", "012345"};
    enum { FIRST_ON_ITS_SIDE = 5, LAST_ON_ITS_SIDE = 8, VALUE_AT = 24 };
    char big[] = "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0";
    char little[] = "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0";
    for (size_t orientation = 0; orientation < KW_COUNT(stored); orientation++) {
        const bool is_on_its_side =
            orientation >= FIRST_ON_ITS_SIDE && orientation <= LAST_ON_ITS_SIDE;
        big[VALUE_AT + 1] = little[VALUE_AT] = (char)orientation;
        jpeg_desc desc = {stored[orientation], is_on_its_side ? 2 : 3, JCS_YCbCr,
                          .exif = BYTES(big)};
        check_squares(*state, make_jpeg(&desc));
        desc.exif = (byte_run)BYTES(little);
        check_squares(*state, make_jpeg(&desc));
    }
}

static void only_the_end_marker_may_be_missing(void **state) {
    static const jpeg_scan_info one_for_each_component[] = {
        {1, {0}, 0, 63, 0, 0}, {1, {1}, 0, 63, 0, 0}, {1, {2}, 0, 63, 0, 0}};
    const jpeg_desc separate = {"012345", 3, JCS_YCbCr, .scans = one_for_each_component,
                                .scan_count = 3};
    const kw_buffer files[] = {read_sample("clean.jpg"), read_sample("squares_rgb.jpg"),
                               read_sample("squares_progressive.jpg"), make_jpeg(&separate)};
    for (size_t i = 0; i < KW_COUNT(files); i++) {
        kw_buffer unmarked = {0};
        kw_buffer_append(&unmarked, files[i].data, files[i].size - END_MARKER_SIZE);
        check_squares(*state, unmarked);
        check_every_cut(files[i], END_MARKER_SIZE);
    }
    check_every_cut(read_sample("squares_arithmetic.jpg"), 0);
}

static void an_end_marker_does_not_hide_a_cut(void **state) {
    kw_buffer file = read_sample("clean.jpg");
    kw_buffer_truncate(&file, file.size - 80); // within the first row of squares
    kw_buffer_text(&file, "\xFF\xD9");
    expect_cheap_refusal(*state, file, KW_ERROR_TRUNCATED, "ends too early");
}

static void a_small_file_cannot_take_much_memory_or_time(void **state) {
    kw_buffer file = read_sample("clean.jpg");
    const char sides[] = {0, 32, 0, 48};
    for (size_t at = 0; at + sizeof sides < file.size; at++) {
        if (memcmp(file.data + at, sides, sizeof sides) == 0) {
            memcpy(file.data + at, (char[]){0x40, 0, 0x40, 0}, sizeof sides);
        }
    }
    expect_cheap_refusal(*state, file, KW_ERROR_LIMIT, "16384 x 16384 pixels");

    // One scan for the average of every block, and one for each other coefficient of two
    // components.
    jpeg_scan_info scans[1 + 2 * (DCTSIZE2 - 1)] = {{3, {0, 1, 2}, 0, 0, 0, 0}};
    for (int i = 1; i < DCTSIZE2; i++) {
        scans[2 * i - 1] = (jpeg_scan_info){1, {0}, i, i, 0, 0};
        scans[2 * i] = (jpeg_scan_info){1, {1}, i, i, 0, 0};
    }
    const jpeg_desc many = {"012345", 3, JCS_YCbCr, .scans = scans, .scan_count = KW_COUNT(scans)};
    expect_cheap_refusal(*state, make_jpeg(&many), KW_ERROR_LIMIT, "100 scans");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_samples_decode),
        FIXTURE_TEST(inks_become_rgb),
        FIXTURE_TEST(every_orientation_comes_out_upright),
        FIXTURE_TEST(only_the_end_marker_may_be_missing),
        FIXTURE_TEST(an_end_marker_does_not_hide_a_cut),
        FIXTURE_TEST(a_small_file_cannot_take_much_memory_or_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
