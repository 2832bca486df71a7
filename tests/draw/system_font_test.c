// Finding an installed font, where the system is pointed at a folder of sample fonts.
#include "lettering.h"

#include "draw/text/system_font.h"

#include <stdio.h>
#include <stdlib.h>

static void install(const char *sample, const char *path) {
    char source[KW_PATH_SIZE];
    snprintf(source, sizeof source, "tests/draw/samples/%s", sample);
    kw_buffer bytes = {0};
    assert_true(kw_file_read(test_source_path(source), 0, &bytes, NULL));
    assert_true(kw_file_write(path, bytes.data, bytes.size, NULL));
    kw_buffer_free(&bytes);
}

// Starts with no font installed. Skips the test on a system that has no fontconfig.
static void configure(void) {
    static const char config[] = "<fontconfig><dir prefix='cwd'>installed</dir>"
                                 "<cachedir prefix='cwd'>cache</cachedir></fontconfig>";
    test_fresh_folder("installed");
    test_fresh_folder("cache");
    assert_true(kw_file_write("fonts.conf", config, sizeof config - 1, NULL));
    test_set_environment("FONTCONFIG_PATH", ".");
    test_set_environment("FONTCONFIG_FILE", "fonts.conf");
    kwi_font_file found = {0};
    if (!kwi_fontconfig_find(KW_SYSTEM_FONT_JAPANESE, &found)) {
        skip();
    }
    test_fresh_folder("cache");
}

static void any_font_with_kana_is_found_whatever_its_name(void **state) {
    stage *s = *state;
    configure();
    install("gpos_pairs.ttf", "installed/a.ttf");
    install("weights.ttf", "installed/b.ttf");
    for (int which = KW_SYSTEM_FONT_JAPANESE; which <= KW_SYSTEM_FONT_JAPANESE_PIXEL; which++) {
        const kw_font font = load_font(s, (kw_font_desc){.system = (kw_system_font)which});
        show(s, "あ", (kw_text_desc){.font = font});
        assert_int_equal(stage_inked_box(s).w, 8); // at the regular weight
    }
}

static void a_latin_font_is_not_taken_for_a_japanese_one(void **state) {
    stage *s = *state;
    configure();
    install("gpos_pairs.ttf", "installed/a.ttf");
    kw_error error;
    assert_int_equal(kw_font_load(s->draw, &(kw_font_desc){0}, &error).bits, 0);
    assert_error(&error, KW_ERROR_NOT_FOUND, "no Japanese font is installed");
}

static void a_windows_user_whose_name_is_not_ascii_has_fonts_too(void **state) {
#ifdef _WIN32
    assert_true(kw_folder_create("太郎/Microsoft/Windows/Fonts", NULL));
    install("weights.ttf", "太郎/Microsoft/Windows/Fonts/misaki_gothic_2nd.ttf");
    assert_int_equal(_wputenv_s(L"LOCALAPPDATA", L"太郎"), 0);
    assert_int_equal(_wputenv_s(L"WINDIR", L"nowhere"), 0); // its fonts would be found first
    stage *s = *state;
    const kw_font font = load_font(s, (kw_font_desc){.system = KW_SYSTEM_FONT_JAPANESE_PIXEL});
    show(s, "あ", (kw_text_desc){.font = font});
    assert_int_equal(stage_inked_box(s).w, 8);
#else
    (void)state;
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(any_font_with_kana_is_found_whatever_its_name),
        STAGE_TEST(a_latin_font_is_not_taken_for_a_japanese_one),
        STAGE_TEST(a_windows_user_whose_name_is_not_ascii_has_fonts_too),
    };
    return STAGE_RUN(tests);
}
