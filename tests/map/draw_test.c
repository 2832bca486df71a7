// How levels look, by themselves and in a world.
#include "fixture.h"

enum { BOX, PICKUP, TRIGGER };
enum { BLACK = 0, PURPLE = 0x800080 };

static kw_draw *open_draw(int32_t width, int32_t height) {
    const kw_draw_desc desc = {.width = width,
                               .height = height,
                               .assets = fixture_assets(),
                               .allocator = fixture_allocator()};
    kw_draw *draw = kw_draw_create(&desc, NULL);
    assert_non_null(draw);
    return draw;
}

static kw_pixels finish(kw_draw *draw) {
    kw_pixels pixels;
    assert_true(kw_draw_read_pixels(draw, &pixels, NULL));
    pixels.stride = pixels.stride ? pixels.stride : pixels.width;
    return pixels;
}

static uint32_t at(kw_pixels pixels, int x, int y) {
    const kw_color color = pixels.data[y * pixels.stride + x];
    return (uint32_t)(color.r << 16 | color.g << 8 | color.b);
}

static kw_pixels show_level(kw_draw *draw, const kw_level *level, kw_vec2 corner, uint32_t frame) {
    kw_draw_begin(draw, (kw_color){0});
    kw_draw_translate(draw, kw_vec_scale(corner, -1));
    kw_draw_level(draw, level, &(kw_level_view_desc){.frame = frame});
    return finish(draw);
}

static kw_pixels show_world(kw_draw *draw, const kw_world *world) {
    kw_draw_begin(draw, (kw_color){0});
    kw_draw_world(draw, world, NULL);
    return finish(draw);
}

static void tiles_flip_animate_and_reload(void **state) {
    (void)state;
    const kw_level *level = load_level(
        SMALL_MAP(TILESET_WITH("<tile id='3'><animation><frame tileid='1' duration='100'/>"
                               "<frame tileid='2' duration='50'/></animation></tile>")
                      LAYER("1,2147483649,1073741825,2684354561,0,4")));
    kw_draw *draw = open_draw(24, 16);
    const kw_pixels pixels = show_level(draw, level, kw_vec(0, 0), 5);
    assert_int_equal(at(pixels, 0, 0), WHITE);
    assert_int_equal(at(pixels, 15, 0), WHITE);
    assert_int_equal(at(pixels, 16, 7), WHITE);
    assert_int_equal(at(pixels, 7, 8), WHITE); // a quarter turn clockwise
    assert_int_equal(at(pixels, 20, 12), GREEN);
    assert_int_equal(at(show_level(draw, level, kw_vec(0, 0), 6), 20, 12), BLUE);
    assert_int_equal(at(show_level(draw, level, kw_vec(0, 0), 9), 20, 12), GREEN);

    put_tiles("tiles.png", PURPLE);
    assert_true(
        kw_asset_reload(fixture_assets(), kw_assets_next(fixture_assets(), (kw_asset){0}), NULL));
    assert_int_equal(at(show_level(draw, level, kw_vec(0, 0), 0), 4, 4), PURPLE);
    kw_draw_destroy(draw);
}

static void parallax_is_measured_from_the_middle_of_the_view(void **state) {
    (void)state;
    const kw_level *level =
        load_level(MAP("width='3' height='2' parallaxoriginx='12' backgroundcolor='#800080'",
                       TILESET LAYER_WITH("parallaxx='0.5'", CSV("1,2,3,0,0,0"))));
    kw_draw *draw = open_draw(24, 16);
    const kw_pixels pixels = show_level(draw, level, kw_vec(16, 0), 0);
    assert_int_equal(at(pixels, 0, 0), WHITE);
    assert_int_equal(at(pixels, 1, 0), GREEN);
    assert_int_equal(at(pixels, 1, 12), PURPLE);
    kw_draw_destroy(draw);
}

// Tiles are larger than the cells and offset, and tile objects lie among them.
static const kw_level *load_random_level(kw_random *random, const char *attributes) {
    enum { SIDE = 40 };
    kw_buffer text = {0};
    kw_buffer_printf(&text, "<map width='40' height='40' tilewidth='6' tileheight='4' %s>",
                     attributes);
    kw_buffer_text(
        &text,
        TILESET_WITH("<tileoffset x='-5' y='3'/>") "<layer width='40' "
                                                   "height='40' offsetx='3'><data encoding='csv'>");
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint32_t flips = (uint32_t)kw_random_int(random, 0, 3) << 30;
        const uint32_t tile = kw_random_chance(random, 0.3F) ? 1U + i % 4 : 0;
        kw_buffer_printf(&text, "%lu,", (unsigned long)(tile | flips));
    }
    kw_buffer_text(&text, "</data></layer><objectgroup>");
    for (int i = 0; i < SIDE; i++) {
        const int x = kw_random_int(random, 0, 200);
        const int y = kw_random_int(random, 0, 100);
        kw_buffer_printf(&text, "<object gid='%d' x='%d' y='%d' width='16'/>", 1 + i % 4, x, y);
    }
    kw_buffer_text(&text, "</objectgroup></map>");
    const kw_level *level = load_level((const char *)text.data);
    kw_buffer_free(&text);
    return level;
}

static void a_small_view_shows_what_the_whole_picture_has_there(void **state) {
    (void)state;
    static const char *const grids[] = {
        "", "renderorder='left-up'", "orientation='isometric'", "orientation='staggered'",
        "orientation='hexagonal' hexsidelength='2' staggeraxis='x' staggerindex='even'"};
    enum { WHOLE = 280, PART = 20, MARGIN = 20 };
    kw_random random = {3};
    kw_draw *large = open_draw(WHOLE, WHOLE);
    kw_draw *small = open_draw(PART, PART);
    for (size_t i = 0; i < KW_COUNT(grids); i++) {
        const kw_level *level = load_random_level(&random, grids[i]);
        const kw_pixels whole = show_level(large, level, kw_vec(-MARGIN, -MARGIN), 0);
        assert_true(kw_draw_get_stats(large).sprites > 400);
        for (int round = 0; round < 100; round++) {
            const int x = kw_random_int(&random, 0, WHOLE - PART);
            const int y = kw_random_int(&random, 0, WHOLE - PART);
            const kw_pixels part = show_level(small, level, kw_vec(x - MARGIN, y - MARGIN), 0);
            for (int pixel = 0; pixel < PART * PART; pixel++) {
                assert_int_equal(at(part, pixel % PART, pixel / PART),
                                 at(whole, x + pixel % PART, y + pixel / PART));
            }
        }
    }
    kw_draw_destroy(large);
    kw_draw_destroy(small);
}

static kw_world *play(const char *text, bool y_sort) {
    kw_world *world = make_world(load_map("map.tmx", text));
    kw_define(
        world, BOX,
        &(kw_kind_desc){
            .name = "box", .shape = kw_rectangle(8, 8), .color = kw_rgb(PURPLE), .y_sort = y_sort});
    kw_define(world, PICKUP, &(kw_kind_desc){.name = "pickup", .shape = kw_circle(1)});
    kw_define(world, TRIGGER, &(kw_kind_desc){.name = "trigger"});
    start_world(world);
    return world;
}

static void tasks_lie_between_the_layers_and_stand_in_for_their_tiles(void **state) {
    (void)state;
    kw_world *world = play(
        SMALL_MAP(TILESET_WITH("<tile id='3' type='pickup'/>") LAYER("1,1,0,4,0,0") OBJECTS(
            "<object type='box' x='8' y='4'/><object type='trigger' gid='3' x='16' y='8'/>"
            "<object type='trigger' x='16' y='8' width='8' height='8'/>") LAYER("0,2,0,0,0,0")),
        false);
    kw_draw *draw = open_draw(24, 16);
    kw_pixels pixels = show_world(draw, world);
    assert_int_equal(at(pixels, 2, 4), RED);
    assert_int_equal(at(pixels, 6, 4), PURPLE);
    assert_int_equal(at(pixels, 10, 4), GREEN);
    assert_int_equal(at(pixels, 20, 4), BLUE);
    assert_int_equal(at(pixels, 20, 12), BLACK);
    assert_int_equal(at(pixels, 4, 12), YELLOW);

    first_of(world, PICKUP)->pos.x += 8;
    first_of(world, PICKUP)->flip = KW_FLIP_X;
    kw_kill(world, first_of(world, TRIGGER)->id);
    pixels = show_world(draw, world);
    assert_int_equal(at(pixels, 4, 12), BLACK);
    assert_int_equal(at(pixels, 15, 8), WHITE);
    assert_int_equal(at(pixels, 20, 4), BLACK);

    kw_set_camera_zoom(world, 2);
    kw_set_camera(world, kw_vec(2, 0));
    pixels = show_world(draw, world);
    assert_int_equal(at(pixels, 3, 4), RED);
    assert_int_equal(at(pixels, 4, 4), PURPLE);
    assert_int_equal(at(pixels, 13, 1), WHITE);
    kw_draw_destroy(draw);
}

static void what_stands_lower_covers_what_stands_higher(void **state) {
    (void)state;
    kw_world *world =
        play(SMALL_MAP(TILESET LAYER_WITH("", PROPERTIES(PROPERTY("y_sort", "bool", "true"))
                                                  CSV("0,1,0,0,0,0"))),
             true);
    const kw_id front =
        kw_spawn(world, BOX, &(kw_spawn_desc){.pos = {12, 6}, .tint = kw_rgb(BLUE)});
    kw_spawn(world, BOX, &(kw_spawn_desc){.pos = {10, 3}});
    kw_draw *draw = open_draw(24, 16);
    kw_pixels pixels = show_world(draw, world);
    assert_int_equal(at(pixels, 7, 1), PURPLE);
    assert_int_equal(at(pixels, 10, 1), RED);
    assert_int_equal(at(pixels, 10, 4), PURPLE & BLUE);
    kw_task_get(world, front)->pos.y = 2;
    pixels = show_world(draw, world);
    assert_int_equal(at(pixels, 10, 4), RED);
    kw_draw_destroy(draw);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(tiles_flip_animate_and_reload),
        MAP_TEST(parallax_is_measured_from_the_middle_of_the_view),
        MAP_TEST(a_small_view_shows_what_the_whole_picture_has_there),
        MAP_TEST(tasks_lie_between_the_layers_and_stand_in_for_their_tiles),
        MAP_TEST(what_stands_lower_covers_what_stands_higher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
