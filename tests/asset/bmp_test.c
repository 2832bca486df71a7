#include "image_checks.h"

#include "base/bits.h"

enum { PLAIN, RUNS_8, RUNS_4, BIT_FIELDS, RUNS_24, HOLDS_PNG, ALPHA_BIT_FIELDS };
enum { OS2_INFO_SIZE = 64, DATA_OFFSET_AT = 10 };

#define RED 0xFF0000FF
#define GREEN 0x00FF00FF
#define BLUE 0x0000FFFF
#define WHITE 0xFFFFFFFF
#define RED_GREEN_BLUE BYTES("\0\0\xFF\0\0\xFF\0\0\xFF\0\0\0")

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

static void the_samples_decode(void **state) {
    const uint32_t four[] = {RED, GREEN, BLUE, WHITE};
    check_pixels(*state, read_sample("clean.bmp"), 2, 2, four);
    check_pixels(*state, read_sample("bf_444.bmp"), 2, 2, four);
    check_squares(*state, read_sample("squares_os2.bmp"));
    check_squares(*state, read_sample("squares_runs.bmp"));
    check_squares(*state, read_sample("squares_565.bmp"));
    check_squares(*state, read_sample("squares_v5.bmp"));
}

static void every_size_of_header_is_read(void **state) {
    static const uint32_t sizes[] = {16, 24, 40, 52, 56, OS2_INFO_SIZE, 108, 124};
    for (size_t i = 0; i < KW_COUNT(sizes); i++) {
        const bmp_desc desc = {
            sizes[i], 2, 1, 2, .palette = RED_GREEN_BLUE, .data = BYTES("\x90\0\0\0")};
        check_pair(*state, make_any_bmp(&desc), BLUE, GREEN);
    }
}

static void any_bit_fields_are_read(void **state) {
    static const struct {
        uint32_t info_size, compression;
        uint16_t depth;
        uint32_t masks[4];
        uint32_t pixel, expected;
    } cases[] = {
        {40, PLAIN, 16, {0}, 0xFC10, 0xFF0083FF},
        {40, BIT_FIELDS, 16, {0xF800, 0x07E0, 0x001F}, 0xFFFF, WHITE},
        {52, BIT_FIELDS, 16, {0x001F, 0x07E0, 0xF800}, 0x001F, RED},
        {56, BIT_FIELDS, 16, {0xF000, 0x0F00, 0x00F0, 0x000F}, 0x1234, 0x11223344},
        {40, ALPHA_BIT_FIELDS, 16, {0x7C00, 0x03E0, 0x001F, 0x8000}, 0x03E0, 0x00FF0000},
        {108, BIT_FIELDS, 32, {0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000}, 0x7FF80004, 0xFF800155},
        {124, BIT_FIELDS, 32, {0xFF000000, 0xFF0000, 0xFF00}, 0x01020304, 0x010203FF},
        {124, BIT_FIELDS, 32, {0xFFFFFFFF}, 0x80000000, 0x800000FF},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        const size_t mask_count = cases[i].masks[3] ? 4 : 3;
        const bmp_desc desc = {
            cases[i].info_size,
            1,
            1,
            cases[i].depth,
            cases[i].compression,
            .masks = {(const char *)cases[i].masks, mask_count * sizeof(uint32_t)},
            .data = {(const char *)&cases[i].pixel, sizeof cases[i].pixel}};
        check_pixels(*state, make_any_bmp(&desc), 1, 1, &cases[i].expected);
    }
}

// The lower row is a run. The upper one jumps over a pixel, and then stores three as they are.
static void runs_of_every_depth_are_read(void **state) {
    const bmp_desc eight = {0,
                            4,
                            2,
                            8,
                            RUNS_8,
                            .palette = RED_GREEN_BLUE,
                            .data = BYTES("\4\1\0\0\0\2\1\0\0\3\2\1\2\0\0\1")};
    check_pixels(*state, make_any_bmp(&eight), 4, 2,
                 (uint32_t[]){RED, BLUE, GREEN, BLUE, GREEN, GREEN, GREEN, GREEN});
    const bmp_desc four = {0,
                           4,
                           2,
                           4,
                           RUNS_4,
                           .palette = RED_GREEN_BLUE,
                           .data = BYTES("\6\x12\0\0\0\2\1\0\0\3\x21\x20")}; // with no end marks
    check_pixels(*state, make_any_bmp(&four), 4, 2,
                 (uint32_t[]){RED, BLUE, GREEN, BLUE, GREEN, BLUE, GREEN, BLUE});
    check_every_cut(make_any_bmp(&four), 0);
    const bmp_desc deep = {OS2_INFO_SIZE, 2, 1, 24, RUNS_24, .data = BYTES("\2\3\2\1\0\1")};
    check_pair(*state, make_any_bmp(&deep), 0x010203FF, 0x010203FF);
}

static void a_png_inside_is_read(void **state) {
    kw_buffer png = read_sample("squares_interlaced.png");
    const bmp_desc desc = {0, 48, 32, 0, HOLDS_PNG, .data = {(const char *)png.data, png.size}};
    check_squares(*state, make_any_bmp(&desc));
    kw_buffer_free(&png);
}

static void the_slips_of_old_tools_are_forgiven(void **state) {
    // No offset of the pixels, no padding after the last row, and a colour that the palette lacks.
    kw_buffer file = make_bmp(2, 1, 8, (byte_run)RED_GREEN_BLUE, (byte_run)BYTES("\2\7"));
    kwi_store_u32(file.data + DATA_OFFSET_AT, 0);
    check_pair(*state, file, BLUE, 0x000000FF);
}

static void a_file_cut_anywhere_is_reported(void **state) {
    (void)state;
    check_every_cut(read_sample("squares_565.bmp"), 0);
    check_every_cut(read_sample("squares_os2.bmp"), 0);
}

static void a_small_file_cannot_claim_a_huge_picture(void **state) {
    bmp_desc desc = {.width = KW_IMAGE_MAX_SIDE, .height = KW_IMAGE_MAX_SIDE, .depth = 24};
    expect_cheap_refusal(*state, make_any_bmp(&desc), KW_ERROR_TRUNCATED, "ends too early");
    desc.depth = 8;
    desc.compression = RUNS_8;
    desc.palette = (byte_run)RED_GREEN_BLUE;
    desc.data = (byte_run)BYTES("\0\1"); // the end of the picture, at once
    expect_cheap_refusal(*state, make_any_bmp(&desc), KW_ERROR_LIMIT, "2048 pixels a byte");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_usual_bmp_decodes),
        FIXTURE_TEST(the_samples_decode),
        FIXTURE_TEST(every_size_of_header_is_read),
        FIXTURE_TEST(any_bit_fields_are_read),
        FIXTURE_TEST(runs_of_every_depth_are_read),
        FIXTURE_TEST(a_png_inside_is_read),
        FIXTURE_TEST(the_slips_of_old_tools_are_forgiven),
        FIXTURE_TEST(a_file_cut_anywhere_is_reported),
        FIXTURE_TEST(a_small_file_cannot_claim_a_huge_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
