// Layout, mostly in the built-in font, where every character is 6 by 10.
#include "lettering.h"

#include <string.h>

static kw_color reference[STAGE_WIDTH * STAGE_HEIGHT];

static void every_ascii_character_has_a_glyph_of_its_own(void **state) {
    stage *s = *state;
    enum { FIRST = ' ', COUNT = '~' - FIRST + 2 };
    uint64_t pictures[COUNT] = {0};
    for (int i = 0; i < COUNT; i++) {
        const char text[] = {(char)(i + 1 < COUNT ? FIRST + i : 0xFF), 0};
        show(s, text, (kw_text_desc){0});
        for (int bit = 0; bit < KW_BUILTIN_FONT_WIDTH * KW_BUILTIN_FONT_HEIGHT; bit++) {
            const kw_color pixel =
                stage_pixel(s, bit % KW_BUILTIN_FONT_WIDTH, bit / KW_BUILTIN_FONT_WIDTH);
            pictures[i] |= (uint64_t)(pixel.r > 0) << bit;
        }
        for (int earlier = 0; earlier < i; earlier++) {
            assert_true(pictures[earlier] != pictures[i]);
        }
    }
}

static void text_is_aligned_scaled_and_measured(void **state) {
    stage *s = *state;
    const int32_t lefts[] = {48, 36, 24};
    for (int align = KW_ALIGN_LEFT; align <= KW_ALIGN_RIGHT; align++) {
        const kw_text_desc desc = {
            .pos = {48, 4}, .scale = 2, .align = (kw_align)align, .line_gap = 3};
        show(s, "HH\nH", desc);
        assert_inked_box(s, lefts[align], 6, 22, 37);
        const kw_rect box = kw_text_measure(s->draw, "HH\nH", &desc);
        assert_memory_equal(&box, (&(kw_rect){lefts[align], 4, 24, 43}), sizeof box);
    }
    assert_near(kw_text_measure(s->draw, "", &(kw_text_desc){0}).h, 0, 0);
    assert_near(kw_text_measure(s->draw, NULL, NULL).w, 0, 0);
    assert_near(kw_text_measure(s->draw, "a\n", &(kw_text_desc){0}).h, 20, 0);
}

static void english_wraps_between_words(void **state) {
    stage *s = *state;
    const kw_text_desc seven = {.wrap = 7 * KW_BUILTIN_FONT_WIDTH};
    assert_true(look_alike(s, "one two   three four", seven, "one two\nthree\nfour"));
    assert_true(look_alike(s, "a unbreakable", seven, "a\nunbreak\nable"));
    assert_true(look_alike(s, "shoot-em-up", seven, "shoot-\nem-up"));
    assert_true(look_alike(s, "go away!", seven, "go\naway!"));
    assert_true(look_alike(s, "abc", (kw_text_desc){.wrap = 1}, "a\nb\nc"));
    assert_false(look_alike(s, "one two three", seven, "one\ntwo\nthree"));
}

static void japanese_wraps_by_the_kinsoku_rules(void **state) {
    stage *s = *state;
    kw_error error;
    const kw_font font = kw_font_load(s->draw, &(kw_font_desc){.size = 12}, &error);
    if (!font.bits && error.code == KW_ERROR_NOT_FOUND) {
        skip();
    }
    const kw_text_desc four = {.font = font, .wrap = 4 * 12};
    assert_true(look_alike(s, "あいうえおかきくけ", four, "あいうえ\nおかきく\nけ"));
    assert_true(look_alike(s, "あいうえ。おか", four, "あいう\nえ。おか"));
    assert_true(look_alike(s, "「あいう。」え", four, "「あい\nう。」え"));
    assert_true(look_alike(s, "あいう「えお」", four, "あいう\n「えお」"));
    assert_true(look_alike(s, "あいうしょっと", four, "あいう\nしょっと"));
    assert_true(look_alike(s, "あいうBOMBだ", four, "あいう\nBOMBだ"));
    assert_true(look_alike(s, "あ。」い", (kw_text_desc){.font = font, .wrap = 12}, "あ。」\nい"));
    assert_false(look_alike(s, "あいうえ。", four, "あいうえ\n。"));
}

static void what_cannot_be_drawn_shows_as_the_replacement_mark(void **state) {
    stage *s = *state;
    const kw_text_desc plain = {0};
    assert_true(look_alike(s, "a\xFFz\xE3\x81", plain, "a\uFFFDz\uFFFD\uFFFD"));
    assert_true(look_alike(s, "あ", plain, "\uFFFD"));
    assert_false(look_alike(s, "\xFF", plain, ""));
}

static void text_from_windows_files_looks_the_same(void **state) {
    stage *s = *state;
    assert_true(look_alike(s, "\uFEFFa\r\n\tb\u00A0c", (kw_text_desc){0}, "a\n    b c"));
}

static void text_is_never_a_format(void **state) {
    stage *s = *state;
    show(s, "%s%n%d 42", (kw_text_desc){0});
    memcpy(reference, s->shot.data, sizeof reference);
    assert_inked_box(s, 0, 1, 53, 7);
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_printf(s->draw, &(kw_text_desc){0}, "%s %d", "%s%n%d", 42);
    stage_shoot(s);
    assert_memory_equal(reference, s->shot.data, sizeof reference);
}

static void hidden_characters_keep_their_place(void **state) {
    stage *s = *state;
    assert_true(look_alike(s, "ab cdef", (kw_text_desc){.wrap = 30, .hidden = 3}, "ab\nc"));
    assert_true(look_alike(s, "ab", (kw_text_desc){.hidden = 9}, ""));
}

static void an_outline_surrounds_the_letters_and_covers_none(void **state) {
    stage *s = *state;
    show(s, "HH", (kw_text_desc){.pos = {10, 10}});
    const int32_t inked = stage_count(s, WHITE);
    show(s, "HH", (kw_text_desc){.pos = {10, 10}, .outline = 2, .outline_color = kw_rgb(RED)});
    assert_inked_box(s, 8, 9, 15, 11);
    assert_int_equal(stage_count(s, WHITE), inked);
    assert_pixel(s, 15, 14, RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_ascii_character_has_a_glyph_of_its_own),
        STAGE_TEST(text_is_aligned_scaled_and_measured),
        STAGE_TEST(english_wraps_between_words),
        STAGE_TEST(japanese_wraps_by_the_kinsoku_rules),
        STAGE_TEST(what_cannot_be_drawn_shows_as_the_replacement_mark),
        STAGE_TEST(text_from_windows_files_looks_the_same),
        STAGE_TEST(text_is_never_a_format),
        STAGE_TEST(hidden_characters_keep_their_place),
        STAGE_TEST(an_outline_surrounds_the_letters_and_covers_none),
    };
    return STAGE_RUN(tests);
}
