// Tile layers on OpenGL, where they are kept in chunks, against the software renderer.
#include "fixture.h"

#include "draw/window.h"

#include <kowaza/draw_map.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

enum { SIDE = 40, VIEW = 48, ANIMATED = 4, FLIP_SHIFT = 29 };

// Still tiles with every flip, and one that is animated, in the last chunk.
static const kw_level *load_random_level(kw_random *random) {
    kw_buffer cells = {0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint32_t tile =
            i == 33 * SIDE + 33 ? ANIMATED : (uint32_t)kw_random_int(random, 0, 3);
        const uint32_t flips = tile ? (uint32_t)kw_random_int(random, 0, 7) << FLIP_SHIFT : 0;
        kw_buffer_printf(&cells, "%s%u", i ? "," : "", tile | flips);
    }
    kw_buffer text = {0};
    kw_buffer_printf(
        &text,
        MAP("width='40' height='40'",
            TILESET_WITH(
                "<tile id='3'><animation><frame tileid='1' duration='100'/>"
                "<frame tileid='2' duration='50'/></animation></tile>") "<layer name='ground' "
                                                                        "width='40' height='40' "
                                                                        "offsetx='3'>" CSV(
                                                                            "%s") "<"
                                                                                  "/"
                                                                                  "l"
                                                                                  "a"
                                                                                  "y"
                                                                                  "e"
                                                                                  "r"
                                                                                  ">"),
        (const char *)cells.data);
    const kw_level *level = load_level((const char *)text.data);
    kw_buffer_free(&cells);
    kw_buffer_free(&text);
    return level;
}

// Checks that both draw the same, and returns how many tiles OpenGL uploaded.
static int32_t show(kw_draw *draws[2], const kw_level *level, float scroll, uint32_t frame) {
    kw_pixels pictures[2];
    for (int i = 0; i < 2; i++) {
        kw_draw_begin(draws[i], (kw_color){0});
        kw_draw_translate(draws[i], kw_vec(-scroll, -scroll));
        kw_draw_level(draws[i], level, &(kw_level_view_desc){.frame = frame});
        assert_true(kw_draw_read_pixels(draws[i], &pictures[i], NULL));
    }
    assert_memory_equal(pictures[0].data, pictures[1].data, sizeof(kw_color) * VIEW * VIEW);
    return kw_draw_get_stats(draws[1]).uploaded_quads;
}

static void still_tiles_are_uploaded_once(void **state) {
    (void)state;
#ifndef __linux__
    skip(); // the offscreen driver needs Mesa
#endif
    SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_OVERRIDE);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    // This keeps Mesa loaded, or LeakSanitizer would report what its globals point at.
    assert_int_equal(SDL_GL_LoadLibrary(NULL), 0);
    const kw_draw_desc desc = {.width = VIEW, .height = VIEW, .assets = fixture_assets()};
    const kwi_window_desc window = {
        .title = "map", .width = VIEW, .height = VIEW, .renderer = "opengl"};
    kw_draw *draws[] = {kw_draw_create(&desc, NULL),
                        kwi_draw_create_with_window(&desc, &window, NULL)};
    assert_string_equal(kw_draw_get_stats(draws[1]).renderer, "opengl");
    kw_random random = {3};
    for (int round = 0; round < 2; round++) {
        const kw_level *level = load_random_level(&random);
        assert_in_range(show(draws, level, 230, 0), SIDE * SIDE / 2, SIDE * SIDE);
        assert_int_equal(show(draws, level, 241.3f, 1), 1); // the animated tile
        assert_int_equal(show(draws, level, 241.3f, 6), 1);
    }
    kw_draw_destroy(draws[0]);
    kw_draw_destroy(draws[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {MAP_TEST(still_tiles_are_uploaded_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
