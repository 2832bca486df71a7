#include "image_checks.h"

enum { END_CHUNK_SIZE = 12 };

static void every_kind_of_png_decodes(void **state) {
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
        {{2, 4, PNG_PALETTE, BYTES("\x10"), BYTES("\1\2\3\4\5\6"), .transparency = BYTES("\x80")},
         0x040506FF,
         0x01020380},
        {{2, 8, PNG_PALETTE, BYTES("\0\1"), BYTES("\1\2\3\1\2\3"), .transparency = BYTES("\0")},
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
}

static void the_samples_decode(void **state) {
    check_pixels(*state, read_sample("clean.png"), 2, 2,
                 (uint32_t[]){0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0x00000000});
    check_squares(*state, read_sample("squares_interlaced.png"));
}

static void a_transparent_color_is_matched_in_all_16_bits(void **state) {
    check_pixels(*state, read_sample("key_16bit.png"), 3, 1,
                 (uint32_t[]){0xFF00FF00, 0xFF00FFFF, 0x00FF00FF});
    const png_desc grey = {2, 16, PNG_GREY, BYTES("\x80\1\x80\0"), .transparency = BYTES("\x80\0")};
    check_pair(*state, make_png(&grey), 0x808080FF, 0x80808000);
}

static void exif_data_turns_the_picture(void **state) {
    const png_desc turned_left = {2, 8, PNG_GREY, BYTES("\1\2"),
                                  .exif = BYTES("MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\x08\0\0")};
    check_pixels(*state, make_png(&turned_left), 1, 2, (uint32_t[]){0x020202FF, 0x010101FF});
}

static void only_the_end_chunk_may_be_missing(void **state) {
    kw_buffer file = read_sample("squares_interlaced.png");
    kw_buffer_truncate(&file, file.size - END_CHUNK_SIZE);
    check_squares(*state, file);
    check_every_cut(read_sample("squares_interlaced.png"), END_CHUNK_SIZE);
}

static void a_small_file_cannot_claim_a_huge_picture(void **state) {
    const png_desc huge = {KW_IMAGE_MAX_SIDE, 1, PNG_GREY, BYTES(""),
                           .claimed_height = KW_IMAGE_MAX_SIDE};
    expect_cheap_refusal(*state, make_png(&huge), KW_ERROR_LIMIT, "2048 pixels a byte");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_kind_of_png_decodes),
        FIXTURE_TEST(the_samples_decode),
        FIXTURE_TEST(a_transparent_color_is_matched_in_all_16_bits),
        FIXTURE_TEST(exif_data_turns_the_picture),
        FIXTURE_TEST(only_the_end_chunk_may_be_missing),
        FIXTURE_TEST(a_small_file_cannot_claim_a_huge_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
