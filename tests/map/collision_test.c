// What a level's tiles and objects collide as.
#include "fixture.h"

#include <math.h>

enum { SOLID, SPIKES, COIN };
enum { GROUND = 1, DANGER = 2, LOOT = 4 };

#define SHAPES(shapes) "<objectgroup>" shapes "</objectgroup>"
#define TRUE_PROPERTY(name) PROPERTIES(PROPERTY(name, "bool", "true"))

static kw_world *play_map(const kw_map *map) {
    kw_world *world = make_world(map);
    kw_define(world, SOLID, &(kw_kind_desc){.classes = "solid, dirt ,2", .group = GROUND});
    kw_define(world, SPIKES, &(kw_kind_desc){.name = "spikes", .group = DANGER});
    kw_define(world, COIN, &(kw_kind_desc){.name = "coin", .shape = kw_circle(1), .group = LOOT});
    start_world(world);
    return world;
}

static kw_world *play(const char *text) {
    return play_map(load_map("map.tmx", text));
}

static bool is_in(const kw_world *world, uint32_t group, float x, float y) {
    return kw_count(world, kw_in_area(group, kw_point(), kw_vec(x, y))) > 0;
}

// The y at which a ray that starts at (x, from) and goes `way` pixels down is stopped, or -1.
static float ray(const kw_world *world, float x, float from, float way) {
    kw_contact contact;
    const bool hits = kw_cast(world, GROUND, kw_point(), kw_vec(x, from), kw_vec(0, way), &contact);
    return hits ? from + way * contact.time : -1;
}

static void properties_and_classes_choose_a_tiles_kind(void **state) {
    (void)state;
    kw_world *world = play(SMALL_MAP(TILESET_WITH("<tile id='0'>" TRUE_PROPERTY(
        "solid") "</tile>"
                 "<tile id='1'>" TRUE_PROPERTY("one_way") "</tile>"
                                                          "<tile id='2' type='Spikes'/>")
                                         LAYER("4,0,0,1,2,3")));
    assert_false(is_in(world, GROUND | DANGER, 4, 4));
    assert_true(is_in(world, GROUND, 4, 12));
    assert_near(ray(world, 12, 0, 20), 8, 0.01);
    assert_near(ray(world, 12, 20, -20), -1, 0);
    assert_true(is_in(world, DANGER, 20, 12));
    assert_false(is_in(world, GROUND, 20, 12));
    assert_int_equal(kw_task_shape(world, first_of(world, SOLID)).type, KW_SHAPE_TILES);
}

static void a_tiles_shapes_flip_with_it(void **state) {
    (void)state;
    // A slope that rises to the right; then mirrored; then with x and y swapped and upside down.
    const kw_world *world = play(SMALL_MAP(TILESET_WITH("<tile id='0'>" SHAPES(
        "<object x='0' y='8'><polygon points='0,0 8,-4 8,0'/>"
        "</object>") "</tile>") LAYER_WITH("offsety='100'", CSV("1,2147483649,1610612737,0,0,0"))));
    assert_near(ray(world, 2, 90, 20), 107, 0.01);
    assert_near(ray(world, 10, 90, 20), 105, 0.01);
    assert_true(is_in(world, GROUND, 22, 101));
    assert_false(is_in(world, GROUND, 22, 107));
}

static void a_layer_makes_its_tiles_solid_unless_they_opt_out(void **state) {
    (void)state;
    kw_world *world =
        play(SMALL_MAP(TILESET_WITH("<tile id='1'>" PROPERTIES(
            PROPERTY("solid", "bool", "false")) "</tile>"
                                                "<tile id='2' type='coin'>" PROPERTIES(
                                                    PROPERTY("worth", "int", "5")) "</tile>")
                           LAYER_WITH("name='Dirt' visible='0'", CSV("1,2,3,0,0,3"))));
    assert_true(is_in(world, GROUND, 4, 4));
    assert_false(is_in(world, GROUND, 12, 4));
    assert_false(is_in(world, GROUND, 20, 4));
    assert_int_equal(kw_count(world, kw_of_kind(COIN)), 2);
    const kw_task *coin = first_of(world, COIN);
    assert_near(coin->pos.x, 20, 0);
    assert_int_equal(kw_property_int(kw_task_object(world, coin)->properties, "worth", 0), 5);
}

static void objects_keep_their_outlines(void **state) {
    (void)state;
    kw_world *world = play(SMALL_MAP(TILESET_WITH("<tile id='0'>" SHAPES(
        "<object x='0' y='6' width='8' height='2'/>") "</tile>") "<objectgroup name='solid'>"
                                                                 "<object x='0' y='10' width='20' "
                                                                 "height='4' rotation='90'/>"
                                                                 "<object x='30' y='10'><polyline "
                                                                 "points='0,0 10,10'/></object>"
                                                                 "<object type='one_way' x='50' "
                                                                 "y='10' "
                                                                 "width='10'/></"
                                                                 "objectgroup>" OBJECTS(
                                                                     "<object gid='1' x='70' "
                                                                     "y='16' width='16' "
                                                                     "height='16'/>"
                                                                     "<object x='100' y='0' "
                                                                     "width='10' height='10'/>"
                                                                     "<object name='spikes' "
                                                                     "x='120' y='0' width='10' "
                                                                     "height='10'><ellipse/></"
                                                                     "object>")));
    assert_true(is_in(world, GROUND, -2, 28));
    assert_false(is_in(world, GROUND, 10, 12));
    assert_near(ray(world, 34, 0, 30), 14, 0.01);
    assert_near(ray(world, 55, 0, 30), 10, 0.01);
    assert_near(ray(world, 55, 30, -30), -1, 0);
    assert_near(ray(world, 84, 0, 30), 12, 0.01);
    assert_false(is_in(world, GROUND, 105, 5));
    assert_true(is_in(world, DANGER, 125, 1));
    assert_false(is_in(world, DANGER, 121, 1));
    assert_string_equal(kw_task_object(world, first_of(world, SPIKES))->name, "spikes");
}

static void slanted_and_scattered_cells_collide_too(void **state) {
    (void)state;
    const kw_world *world = play(MAP("width='3' height='2' orientation='isometric'",
                                     TILESET LAYER_WITH("name='solid'", CSV("1,0,0,0,0,0"))));
    assert_true(is_in(world, GROUND, 8, 1));
    assert_false(is_in(world, GROUND, 5, 1));

    world = play(MAP("width='1' height='1' infinite='1'",
                     TILESET "<layer name='solid'><data encoding='csv'>"
                             "<chunk x='-50000' y='-50000' width='1' height='1'>1</chunk>"
                             "<chunk x='50000' y='50000' width='1' height='1'>1</chunk>"
                             "</data></layer>"));
    assert_true(is_in(world, GROUND, -399996, -399996));
    assert_true(is_in(world, GROUND, 400004, 400004));
    assert_false(is_in(world, GROUND, 4, 4));
}

static void int_grid_values_and_enum_tags_collide(void **state) {
    (void)state;
    const kw_world *world = play_map(load_sample_project());
    assert_true(is_in(world, GROUND, 12, 12));
    assert_true(is_in(world, GROUND, 20, 4));
    assert_false(is_in(world, GROUND, 20, 12));
    assert_true(is_in(world, DANGER, 20, 12));
}

// By counting the edges that a ray to the right crosses. False if the point is too near one to say.
static bool is_clear_cut(const kw_vec2 *points, int count, kw_vec2 p, bool *is_inside) {
    *is_inside = false;
    for (int i = 0; i < count; i++) {
        const kw_vec2 a = points[i];
        const kw_vec2 b = points[(i + 1) % count];
        if ((a.y > p.y) != (b.y > p.y)) {
            const double x = a.x + ((double)p.y - a.y) / (b.y - a.y) * (b.x - a.x);
            if (fabs(x - p.x) < 0.01) {
                return false;
            }
            *is_inside ^= x > p.x;
        }
    }
    return true;
}

// A jagged star in either winding, or a skyline, which has many points in a line.
static int make_outline(kw_random *random, kw_vec2 *points) {
    const int count = 2 * kw_random_int(random, 3, 20);
    const bool is_star = kw_random_chance(random, 0.5F);
    const float way = kw_random_chance(random, 0.5F) ? 1 : -1;
    for (int i = 0; i < count; i++) {
        const kw_vec2 tip = kw_polar(kw_random_float(random, 200, 900), way * KW_TAU * i / count);
        const int column = (i + 1) / 2;
        const float roof = i % 2 ? points[i - 1].y : -200.0F * kw_random_int(random, 1, 3);
        points[i] = is_star ? kw_vec((float)kw_round(tip.x), (float)kw_round(tip.y))
                            : kw_vec(way * 40 * column, roof);
    }
    points[count] = kw_vec(points[count - 1].x, 500);
    points[count + 1] = kw_vec(0, 500);
    return is_star ? count : count + 2;
}

static void a_concave_polygon_is_solid_exactly_inside(void **state) {
    (void)state;
    kw_random random = {15};
    int inside_count = 0;
    for (int round = 0; round < 60; round++) {
        kw_vec2 points[48];
        const int count = make_outline(&random, points);
        kw_buffer text = {0};
        kw_buffer_text(&text, "<map width='1' height='1' tilewidth='8' tileheight='8'>"
                              "<objectgroup><object type='solid'><polygon points='");
        for (int i = 0; i < count; i++) {
            kw_buffer_printf(&text, "%d,%d ", (int)points[i].x, (int)points[i].y);
        }
        kw_buffer_text(&text, "'/></object></objectgroup></map>");
        const kw_world *world = play((const char *)text.data);
        kw_buffer_free(&text);
        for (int i = 0; i < 500; i++) {
            const kw_vec2 p = kw_random_in_rect(&random, (kw_rect){-900, -900, 1800, 1800});
            bool is_inside = false;
            if (is_clear_cut(points, count, p, &is_inside)) {
                assert_int_equal(is_in(world, GROUND, p.x, p.y), is_inside);
                inside_count += is_inside;
            }
        }
    }
    assert_true(inside_count > 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(properties_and_classes_choose_a_tiles_kind),
        MAP_TEST(a_tiles_shapes_flip_with_it),
        MAP_TEST(a_layer_makes_its_tiles_solid_unless_they_opt_out),
        MAP_TEST(objects_keep_their_outlines),
        MAP_TEST(slanted_and_scattered_cells_collide_too),
        MAP_TEST(int_grid_values_and_enum_tags_collide),
        MAP_TEST(a_concave_polygon_is_solid_exactly_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
