// Fonts with kerning, bitmaps, colours and weights. samples/make_fonts.py describes the samples.
#include "lettering.h"

#include <string.h>

static kw_text_desc in(stage *s, const char *sample, int32_t size) {
    return (kw_text_desc){.font = load_sample(s, sample, (kw_font_desc){.size = size})};
}

static void kerning_comes_from_either_table(void **state) {
    stage *s = *state;
    assert_measures(s, "AV", in(s, "blocks.ttf", 32), 28, 32);
    const kw_text_desc gpos = in(s, "gpos_pairs.ttf", 32);
    assert_measures(s, "AVA", gpos, 40, 32);
    show(s, "AVA", gpos);
    assert_int_equal(stage_inked_box(s).w, 36);
    assert_int_equal(stage_inked_box(s).h, 16);
    assert_measures(s, "A\nV", gpos, 16, 64);
}

static void kerning_sees_through_accents_and_ligatures_but_leaves_kana(void **state) {
    stage *s = *state;
    const kw_font marks = in(s, "marks.ttf", 16).font;
    assert_near(width_of(s, "\u00C9V", marks), 14, 0);
    assert_near(width_of(s, "ff", marks), 15, 0);
    assert_near(width_of(s, "かか", marks), 32, 0);
}

// A font of 8 pixels in BDF. Its A is 4 by 6, with one corner cut off, and has an advance of 6.
static kw_text_desc in_pixel_font(stage *s, int32_t size, bool crisp) {
    static const char font[] = "STARTFONT 2.1\nFONT dots\nSIZE 8 72 72\nFONTBOUNDINGBOX 6 8 0 -2\n"
                               "STARTPROPERTIES 5\nPIXEL_SIZE 8\nFONT_ASCENT 6\nFONT_DESCENT 2\n"
                               "CHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\n"
                               "ENDPROPERTIES\nCHARS 1\nSTARTCHAR A\nENCODING 65\nSWIDTH 750 0\n"
                               "DWIDTH 6 0\nBBX 4 6 0 0\nBITMAP\n70\nF0\nF0\nF0\nF0\nF0\nENDCHAR\n"
                               "ENDFONT\n";
    assert_true(kw_file_write("dots.bdf", font, strlen(font), NULL));
    return (kw_text_desc){
        .font = load_font(s, (kw_font_desc){.path = "dots.bdf", .size = size, .crisp = crisp})};
}

static void a_bitmap_font_comes_at_the_size_asked_for(void **state) {
    stage *s = *state;
    for (int32_t factor = 1; factor <= 3; factor++) {
        const kw_text_desc desc = in_pixel_font(s, 8 * factor, false);
        assert_measures(s, "AA", desc, 12 * factor, 8 * factor);
        show(s, "A", desc);
        assert_inked_box(s, 0, 0, 4 * factor, 6 * factor);
        assert_int_equal(stage_count(s, WHITE), 23 * factor * factor);
    }
    assert_measures(s, "AA", in_pixel_font(s, 4, false), 6, 4);
    show(s, "A", in_pixel_font(s, 12, true));
    assert_inked_box(s, 0, 0, 6, 9);
    assert_int_equal(stage_count(s, WHITE) + stage_count(s, BLACK), STAGE_WIDTH * STAGE_HEIGHT);
}

static void a_colour_bitmap_comes_at_the_size_asked_for(void **state) {
    stage *s = *state;
    assert_measures(s, "\U0001F600", in(s, "emoji.ttf", 109), 136, 128);
    const kw_text_desc small = in(s, "emoji.ttf", 16);
    assert_measures(s, "\U0001F600", small, 20, 19);
    show(s, "\U0001F600", small);
    assert_int_equal(s->problem_count, 0);
    assert_inked_box(s, 0, 0, 20, 19);
    const kw_color middle = stage_pixel(s, 10, 10);
    assert_true(middle.r > middle.b + 100);
}

static void colour_glyphs_keep_their_colours_but_fade(void **state) {
    stage *s = *state;
    kw_text_desc desc = in(s, "layers.ttf", 16);
    desc.color = kw_rgb(BLUE);
    show(s, "\u2764", desc);
    assert_int_equal(stage_count(s, RED), 64);
    desc.fade = 0.5f;
    show(s, "\u2764", desc);
    assert_pixel(s, 4, 8, 0x800000);

    const kw_font crisp = load_sample(s, "layers.ttf", (kw_font_desc){.crisp = true});
    show(s, "\u2764", (kw_text_desc){.font = crisp, .outline = 1, .outline_color = kw_rgb(GREEN)});
    assert_int_equal(stage_count(s, RED), 64);
    assert_pixel(s, 8, 8, GREEN);
}

static void emoji_are_joined_and_a_selector_asks_for_colour(void **state) {
    stage *s = *state;
    const kw_font layers = in(s, "layers.ttf", 16).font;
    const kw_text_desc chain = {
        .font = load_sample(s, "marks.ttf", (kw_font_desc){.fallback = layers})};
    assert_measures(s, "\U0001F469\u200D\U0001F680", chain, 16, 16);
    show(s, "\U0001F469\u200D\U0001F680", chain);
    assert_pixel(s, 4, 8, GREEN);
    assert_pixel(s, 12, 8, BLUE);
    assert_true(look_alike(s, "\U0001F680\u200D\U0001F469", chain, "\U0001F680\U0001F469"));
    assert_true(look_alike(s, "\u2764\U000E0067", (kw_text_desc){.font = layers}, "\U0001F680"));
    show(s, "\u2764", chain);
    assert_pixel(s, 4, 8, WHITE);
    show(s, "\u2764\uFE0F", chain);
    assert_pixel(s, 4, 8, RED);
}

static void a_glyph_that_cannot_be_drawn_is_reported(void **state) {
    stage *s = *state;
    kw_buffer file = {0};
    assert_true(kw_file_read(test_source_path("tests/draw/samples/emoji.ttf"), 0, &file, NULL));
    for (size_t i = 0; i + 4 <= file.size; i++) {
        if (memcmp(file.data + i, "IHDR", 4) == 0) {
            file.data[i] = '?';
        }
    }
    assert_true(kw_file_write("broken.ttf", file.data, file.size, NULL));
    kw_buffer_free(&file);
    const kw_font font = load_font(s, (kw_font_desc){.path = "broken.ttf"});
    show(s, "\U0001F600", (kw_text_desc){.font = font});
    assert_int_equal(s->problem_count, 1);
    assert_error(&s->problem, KW_ERROR_UNSUPPORTED, "colour bitmap is damaged");

    const kw_text_desc painted = in(s, "painted.ttf", 16);
    show(s, " ", painted);
    assert_int_equal(s->problem_count, 1);
    show(s, "\u2764", painted);
    assert_int_equal(s->problem_count, 2);
    assert_error(&s->problem, KW_ERROR_UNSUPPORTED, "COLR version 1");
}

static void a_variable_font_comes_at_its_regular_weight(void **state) {
    stage *s = *state;
    show(s, "あ", in(s, "weights.ttf", 16));
    assert_int_equal(stage_inked_box(s).w, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(kerning_comes_from_either_table),
        STAGE_TEST(kerning_sees_through_accents_and_ligatures_but_leaves_kana),
        STAGE_TEST(a_bitmap_font_comes_at_the_size_asked_for),
        STAGE_TEST(a_colour_bitmap_comes_at_the_size_asked_for),
        STAGE_TEST(colour_glyphs_keep_their_colours_but_fade),
        STAGE_TEST(emoji_are_joined_and_a_selector_asks_for_colour),
        STAGE_TEST(a_glyph_that_cannot_be_drawn_is_reported),
        STAGE_TEST(a_variable_font_comes_at_its_regular_weight),
    };
    return STAGE_RUN(tests);
}
