// Fonts from the system and the assets, held against SDL2_ttf's own rendering of whole lines.
#include "lettering.h"

#include "draw/text/system_font.h"

#include <kowaza/utf8.h>

#define SDL_MAIN_HANDLED
#include <SDL_ttf.h>
#include <string.h>

static const char *installed(kw_system_font which) {
    static kwi_font_file found;
    if (!kwi_system_font_find(which, &found, NULL)) {
        skip();
    }
    return found.path;
}

static void a_line_matches_sdl_ttf(void **state) {
    stage *s = *state;
    const char *path = installed(KW_SYSTEM_FONT_JAPANESE);
    const char *text = "弾幕gあ。";
    const kw_font font = load_font(s, (kw_font_desc){.size = 20});
    kw_draw_text(s->draw, text, &(kw_text_desc){.font = font});
    stage_shoot(s);

    TTF_Font *ttf = TTF_OpenFont(path, 20);
    TTF_SetFontHinting(ttf, TTF_HINTING_LIGHT);
    SDL_Surface *line = TTF_RenderUTF8_Blended(ttf, text, (SDL_Color){255, 255, 255, 255});
    assert_non_null(line);
    assert_near(width_of(s, text, font), line->w, 1);
    for (int y = 0; y < line->h; y++) {
        for (int x = 0; x < line->w; x++) {
            uint32_t argb = 0;
            memcpy(&argb, (const char *)line->pixels + y * line->pitch + x * 4, sizeof argb);
            assert_pixel(s, x, y, (argb >> 24) * 0x010101);
        }
    }
    SDL_FreeSurface(line);
    TTF_CloseFont(ttf);
}

static void a_crisp_font_has_no_grey(void **state) {
    stage *s = *state;
    installed(KW_SYSTEM_FONT_JAPANESE_PIXEL);
    const kw_font font =
        load_font(s, (kw_font_desc){.system = KW_SYSTEM_FONT_JAPANESE_PIXEL, .crisp = true});
    kw_draw_text(s->draw, "小技です", &(kw_text_desc){.pos = {0.4f, 3.5f}, .font = font});
    stage_shoot(s);
    assert_true(stage_count(s, WHITE) > 100);
    assert_int_equal(stage_count(s, WHITE) + stage_count(s, BLACK), STAGE_WIDTH * STAGE_HEIGHT);
}

// The first ideograph that one font has and the other lacks, or 0.
static uint32_t find_difference(const char *has_path, const char *lacks_path) {
    TTF_Font *has = TTF_OpenFont(has_path, 8);
    TTF_Font *lacks = TTF_OpenFont(lacks_path, 8);
    uint32_t found = 0;
    for (uint32_t c = 0x4E00; !found && c <= 0xFFEF; c++) {
        found = TTF_GlyphIsProvided32(has, c) && !TTF_GlyphIsProvided32(lacks, c) ? c : 0;
    }
    TTF_CloseFont(has);
    TTF_CloseFont(lacks);
    return found;
}

static void a_fallback_supplies_what_a_font_lacks(void **state) {
    stage *s = *state;
    char pixel_path[KW_PATH_SIZE];
    SDL_strlcpy(pixel_path, installed(KW_SYSTEM_FONT_JAPANESE_PIXEL), sizeof pixel_path);
    const kw_font large = load_font(s, (kw_font_desc){.size = 30});
    const kw_font font =
        load_font(s, (kw_font_desc){.path = pixel_path, .size = 8, .fallback = large});
    const uint32_t rare = find_difference(installed(KW_SYSTEM_FONT_JAPANESE), pixel_path);
    if (!rare) {
        skip();
    }
    kw_buffer text = {0};
    kw_utf8_append(&text, rare);
    assert_near(width_of(s, "あ", font), 8, 0);
    assert_near(width_of(s, (const char *)text.data, font), 30, 0);
    kw_font_release(s->draw, large);
    assert_true(width_of(s, (const char *)text.data, font) <= 8);
    kw_font_release(s->draw, font);
    assert_near(width_of(s, "a", font), KW_BUILTIN_FONT_WIDTH, 0);
    kw_buffer_free(&text);
}

static void copy_font(const char *from, size_t most) {
    kw_buffer bytes = {0};
    assert_true(kw_file_read(from, 0, &bytes, NULL));
    assert_true(kw_file_write("assets/game.ttf", bytes.data, SDL_min(bytes.size, most), NULL));
    kw_buffer_free(&bytes);
}

static void a_font_loads_from_the_assets_and_survives_a_bad_reload(void **state) {
    stage *s = *state;
    const char *path = installed(KW_SYSTEM_FONT_JAPANESE_PIXEL);
    copy_font(path, SIZE_MAX);
    const kw_font font = load_font(s, (kw_font_desc){.name = "game.ttf", .size = 24});
    const kw_asset asset = kw_assets_next(s->assets, (kw_asset){0});
    assert_near(width_of(s, "ああ", font), 48, 0);
    assert_true(kw_asset_reload(s->assets, asset, NULL));
    copy_font(path, 100);
    assert_false(kw_asset_reload(s->assets, asset, NULL));
    kw_draw_text(s->draw, "い", &(kw_text_desc){.font = font});
    stage_shoot(s);
    assert_true(stage_inked_box(s).w > 12);
}

static void assert_refused(stage *s, kw_font_desc desc, kw_error_code code, const char *text) {
    kw_error error;
    assert_int_equal(kw_font_load(s->draw, &desc, &error).bits, 0);
    assert_error(&error, code, text);
}

static void a_bad_font_names_the_cause(void **state) {
    stage *s = *state;
    write_blocks("a.png", 4, (const uint32_t[]){RED}, 1);
    assert_true(kw_file_write("assets/empty.ttf", "", 0, NULL));
    assert_refused(s, (kw_font_desc){.name = "a.png"}, KW_ERROR_FORMAT, "a.png: not a TrueType");
    assert_refused(s, (kw_font_desc){.path = "assets/empty.ttf"}, KW_ERROR_FORMAT, "empty file");
    assert_refused(s, (kw_font_desc){.name = "none.ttf"}, KW_ERROR_NOT_FOUND, "none.ttf");
    assert_refused(s, (kw_font_desc){.path = "none.ttf"}, KW_ERROR_NOT_FOUND, "none.ttf");
    assert_refused(s, (kw_font_desc){.size = 513}, KW_ERROR_INVALID, "1 to 512");
}

static void thousands_of_glyphs_are_cached_once(void **state) {
    stage *s = *state;
    installed(KW_SYSTEM_FONT_JAPANESE);
    const kw_text_desc desc = {.font = load_font(s, (kw_font_desc){0}), .wrap = STAGE_WIDTH};
    kw_buffer text = {0};
    for (uint32_t c = 0x4E00; c < 0x4E00 + 3000; c++) {
        kw_utf8_append(&text, c);
    }
    uint64_t requests[2];
    for (int frame = 0; frame < 2; frame++) {
        kw_draw_begin(s->draw, kw_rgb(BLACK));
        kw_draw_text(s->draw, (const char *)text.data, &desc);
        stage_shoot(s);
        requests[frame] = kw_tracker_get_stats(s->tracker).requests;
    }
    assert_int_equal(requests[0], requests[1]);
    assert_int_equal(kw_draw_get_stats(s->draw).draw_calls, 1);
    kw_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_line_matches_sdl_ttf),
        STAGE_TEST(a_crisp_font_has_no_grey),
        STAGE_TEST(a_fallback_supplies_what_a_font_lacks),
        STAGE_TEST(a_font_loads_from_the_assets_and_survives_a_bad_reload),
        STAGE_TEST(a_bad_font_names_the_cause),
        STAGE_TEST(thousands_of_glyphs_are_cached_once),
    };
    TTF_Init();
    const int failures = STAGE_RUN(tests);
    TTF_Quit();
    return failures;
}
