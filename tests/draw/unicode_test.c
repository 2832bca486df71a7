// Composed forms, invisible characters and special spaces. At size 16 in the sample fonts a Latin
// letter or hyphen is 8 pixels wide, a space 4 and a kana 16, and a line is 16 high. blocks.ttf has
// composed letters and no marks, and marks.ttf has marks and no composed letters.
#include "lettering.h"

#include <kowaza/utf8.h>

#include <stdio.h>

static kw_text_desc in(stage *s, const char *sample, float wrap) {
    return (kw_text_desc){.font = load_sample(s, sample, (kw_font_desc){0}), .wrap = wrap};
}

// The text is valid until the next call.
static const char *between(const char *before, uint32_t character, const char *after) {
    static char text[64];
    kw_buffer middle = {0};
    kw_utf8_append(&middle, character);
    snprintf(text, sizeof text, "%s%s%s", before, (const char *)middle.data, after);
    kw_buffer_free(&middle);
    return text;
}

static void plain_text_measures_as_its_font_says(void **state) {
    stage *s = *state;
    assert_measures(s, "Ab が", in(s, "blocks.ttf", 0), 36, 16);
    assert_measures(s, "abc def", in(s, "blocks.ttf", 40), 24, 32);
}

static void decomposed_text_uses_composed_glyphs(void **state) {
    stage *s = *state;
    const kw_text_desc blocks = in(s, "blocks.ttf", 0);
    assert_measures(s, "か\u3099き", blocks, 32, 16);
    assert_true(look_alike(s, "か\u3099き", blocks, "がき"));
    assert_false(look_alike(s, "か\u3099き", blocks, "かき"));
    assert_true(look_alike(s, "ハ\u309Aン", blocks, "パン"));
    assert_true(look_alike(s, "e\u0301u\u0308", blocks, "\u00E9\u00FC"));
    assert_true(look_alike(s, "\u1112\u1161\u11AB\u1100\u1173\u11AF", blocks, "한글"));
    assert_true(look_alike(s, "\uD558\u11AB", blocks, "한"));
    assert_true(look_alike(s, "e\u200C\u0301", blocks, "\u00E9"));
}

static void composed_text_is_built_from_marks(void **state) {
    stage *s = *state;
    const kw_text_desc marks = in(s, "marks.ttf", 0);
    assert_true(look_alike(s, "が\u00E9한", marks, "か\u3099e\u0301\u1112\u1161\u11AB"));
    assert_measures(s, "が\u00E9한", marks, 40, 16);
    assert_true(look_alike(s, "e\u0301\u0323", marks, "e\u0323\u0301"));
    assert_true(look_alike(s, "\u1EB9\u0301", marks, "\u00E9\u0323"));
    show(s, "が", marks);
    assert_inked_box(s, 0, 0, 14, 12);
}

static void a_mark_goes_to_the_anchor_of_its_letter(void **state) {
    stage *s = *state;
    const kw_text_desc marks = {.font = load_sample(s, "marks.ttf", (kw_font_desc){.crisp = true})};
    show(s, "\u00E9", marks);
    assert_inked_box(s, 0, 4, 6, 8);
    show(s, "\u00C9", marks);
    assert_inked_box(s, 0, 0, 6, 12);
}

static void both_forms_look_alike_down_a_chain_and_when_missing(void **state) {
    stage *s = *state;
    const kw_font blocks = load_sample(s, "blocks.ttf", (kw_font_desc){0});
    const kw_text_desc chain = {
        .font = load_sample(s, "marks.ttf", (kw_font_desc){.fallback = blocks})};
    assert_true(look_alike(s, "u\u0308e\u0301き\u3099", chain, "\u00FC\u00E9ぎ"));
    assert_true(look_alike(s, "n\u0303", chain, "\u00F1"));
    assert_true(look_alike(s, "n\u0303", chain, "\uFFFD"));
    // Only the fallback has the letter, and only the first font has the accent.
    assert_true(look_alike(s, "o\u0301", chain, "\u00F3"));
    assert_near(width_of(s, "\u00F3", chain.font), 8, 0);
}

static void a_cluster_is_wrapped_and_hidden_whole(void **state) {
    stage *s = *state;
    assert_true(look_alike(s, "한한", in(s, "marks.ttf", 1), "한\n한"));
    kw_text_desc typing = in(s, "marks.ttf", 0);
    typing.hidden = 2;
    assert_true(look_alike(s, "Ee\u0301\u0323か\u3099", typing, "E"));
}

static void default_ignorable_characters_take_no_room(void **state) {
    stage *s = *state;
    // Default_Ignorable_Code_Point of Unicode 15, and the control characters above ASCII.
    static const uint32_t ranges[][2] = {
        {0x7F, 0x84},       {0x86, 0x9F},       {0xAD, 0xAD},       {0x34F, 0x34F},
        {0x61C, 0x61C},     {0x115F, 0x1160},   {0x17B4, 0x17B5},   {0x180B, 0x180F},
        {0x200B, 0x200F},   {0x202A, 0x202E},   {0x2060, 0x206F},   {0x3164, 0x3164},
        {0xFE00, 0xFE0F},   {0xFEFF, 0xFEFF},   {0xFFA0, 0xFFA0},   {0xFFF0, 0xFFF8},
        {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF},
    };
    const kw_text_desc marks = in(s, "marks.ttf", 0);
    for (size_t i = 0; i < KW_COUNT(ranges); i++) {
        for (uint32_t c = ranges[i][0]; c <= ranges[i][1]; c++) {
            assert_near(width_of(s, between("E", c, "V"), marks.font), 14, 0); // still kerned
            assert_near(width_of(s, between("", c, "E"), marks.font), 8, 0);
            assert_near(width_of(s, between("E", c, "V"), (kw_font){0}), 12, 0);
        }
        assert_true(look_alike(s, between("E", ranges[i][1], "V"), marks, "EV"));
    }
}

static void a_selector_picks_a_variant_that_the_font_has(void **state) {
    stage *s = *state;
    const kw_text_desc marks = in(s, "marks.ttf", 0);
    show(s, "葛\U000E0100", marks);
    assert_int_equal(stage_inked_box(s).w, 6);
    assert_true(look_alike(s, "葛\U000E0101", marks, "葛"));
}

static void special_spaces_are_blank_and_have_their_widths(void **state) {
    stage *s = *state;
    static const struct {
        uint32_t character;
        float width; // at size 48
        bool breaks;
    } spaces[] = {
        {0x00A0, 12, false}, {0x1680, 12, true},  {0x2000, 24, true}, {0x2001, 48, true},
        {0x2002, 24, true},  {0x2003, 48, true},  {0x2004, 16, true}, {0x2005, 12, true},
        {0x2006, 8, true},   {0x2007, 24, false}, {0x2008, 24, true}, {0x2009, 10, true},
        {0x200A, 3, true},   {0x202F, 6, false},  {0x205F, 11, true}, {0x3000, 48, true},
    };
    const kw_font large = load_sample(s, "blocks.ttf", (kw_font_desc){.size = 48});
    const kw_text_desc wrapped = in(s, "blocks.ttf", 52);
    for (size_t i = 0; i < KW_COUNT(spaces); i++) {
        const uint32_t space = spaces[i].character;
        assert_near(width_of(s, between("", space, ""), large), spaces[i].width, 0);
        assert_true(look_alike(s, between("", space, ""), (kw_text_desc){.font = large}, ""));
        assert_true(look_alike(s, between("", space, ""), (kw_text_desc){0}, ""));
        assert_int_equal(look_alike(s, between("a bc", space, "def"), wrapped, "a bc\ndef"),
                         spaces[i].breaks);
    }
}

static void glue_and_joiners_keep_words_together(void **state) {
    stage *s = *state;
    const kw_text_desc narrow = in(s, "blocks.ttf", 48);
    assert_true(look_alike(s, "a bc\u00A0def", narrow, "a\nbc def"));
    assert_true(look_alike(s, "a bc\u2011def", narrow, "a\nbc-def"));
    assert_true(look_alike(s, "a bc\u2010def", narrow, "a bc-\ndef"));
    assert_true(look_alike(s, "a bc-\u2060def", narrow, "a\nbc-def"));
    assert_true(look_alike(s, "かきか\u00A0き", narrow, "かき\nか き"));
    assert_true(look_alike(s, "かきか\u2060き", narrow, "かき\nかき"));
    assert_true(look_alike(s, "かきか\uFEFFき", narrow, "かき\nかき"));
    assert_true(look_alike(s, "かきか\u200Dき", narrow, "かき\nかき"));
    assert_true(look_alike(s, "かきか\u200Cき", narrow, "かきか\nき"));
}

static void a_zero_width_space_is_a_place_to_break(void **state) {
    stage *s = *state;
    assert_measures(s, "abcd\u200Befgh", in(s, "blocks.ttf", 56), 32, 32);
    assert_true(look_alike(s, "abcd\u200Befgh", in(s, "blocks.ttf", 56), "abcd\nefgh"));
    assert_true(look_alike(s, "abcd\u200Befgh", in(s, "blocks.ttf", 64), "abcdefgh"));
}

static void a_soft_hyphen_shows_only_where_a_line_breaks(void **state) {
    stage *s = *state;
    assert_measures(s, "high\u00ADscore", in(s, "blocks.ttf", 0), 72, 16);
    assert_true(look_alike(s, "high\u00ADscore", in(s, "blocks.ttf", 0), "highscore"));
    assert_measures(s, "high\u00ADscore", in(s, "blocks.ttf", 64), 40, 32);
    assert_true(look_alike(s, "high\u00ADscore", in(s, "blocks.ttf", 64), "high-\nscore"));
    assert_true(look_alike(s, "high\u00ADscore", (kw_text_desc){.wrap = 48}, "high-\nscore"));
    // The hyphen must fit too, and is left out where the line would end anyway.
    const kw_text_desc narrow = in(s, "blocks.ttf", 36);
    assert_true(look_alike(s, "ab\u00ADcd\u00ADef", narrow, "ab-\ncdef"));
    assert_true(look_alike(s, "ab\u00AD cde\u00AD\nf\u00AD", narrow, "ab\ncde\nf"));
    assert_true(look_alike(s, "ab-\u00ADcde", narrow, "ab-\ncde"));
}

static void separators_end_lines(void **state) {
    stage *s = *state;
    assert_true(look_alike(s, "a\u2028b\u2029c\xC2\x85z\fy", (kw_text_desc){0}, "a\nb\nc\nz\ny"));
}

static void a_tower_of_marks_is_laid_out(void **state) {
    stage *s = *state;
    kw_buffer text = {0};
    kw_buffer_text(&text, "e");
    for (int i = 0; i < 1000; i++) {
        kw_buffer_text(&text, "\u0301\u0323");
    }
    assert_measures(s, (const char *)text.data, in(s, "marks.ttf", 16), 8, 16);
    kw_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(plain_text_measures_as_its_font_says),
        STAGE_TEST(decomposed_text_uses_composed_glyphs),
        STAGE_TEST(composed_text_is_built_from_marks),
        STAGE_TEST(a_mark_goes_to_the_anchor_of_its_letter),
        STAGE_TEST(both_forms_look_alike_down_a_chain_and_when_missing),
        STAGE_TEST(a_cluster_is_wrapped_and_hidden_whole),
        STAGE_TEST(default_ignorable_characters_take_no_room),
        STAGE_TEST(a_selector_picks_a_variant_that_the_font_has),
        STAGE_TEST(special_spaces_are_blank_and_have_their_widths),
        STAGE_TEST(glue_and_joiners_keep_words_together),
        STAGE_TEST(a_zero_width_space_is_a_place_to_break),
        STAGE_TEST(a_soft_hyphen_shows_only_where_a_line_breaks),
        STAGE_TEST(separators_end_lines),
        STAGE_TEST(a_tower_of_marks_is_laid_out),
    };
    return STAGE_RUN(tests);
}
