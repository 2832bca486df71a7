// What the readers make of Tiled's and LDtk's files.
#include "fixture.h"

static void expect_cells(const kw_level *level) {
    static const int32_t ids[] = {0, 1, -1, 2, 3, 0};
    for (int32_t i = 0; i < (int32_t)KW_COUNT(ids); i++) {
        const kw_map_tile *tile = kw_map_tile_at(&level->layers[0], i % 3, i / 3);
        assert_int_equal(tile ? tile->id : -1, ids[i]);
    }
    assert_null(kw_map_tile_at(&level->layers[0], 3, 0));
}

#define WITH_DATA(data) SMALL_MAP(TILESET LAYER_WITH("", data))
#define BASE64(compression, text)                                                                  \
    WITH_DATA("<data encoding='base64' compression='" compression "'>\n " text "\n</data>")

// Python's zlib and gzip modules and the zstd command made the compressed ones.
static void every_encoding_gives_the_same_cells(void **state) {
    (void)state;
    static const char *const maps[] = {
        WITH_DATA(CSV("1,2,0,\r\n2147483651,4,1")),
        WITH_DATA("<data><tile gid='1'/><tile gid='2'/><tile/><tile gid='2147483651'/>"
                  "<tile gid='4'/><tile gid='1'/></data>"),
        BASE64("", "AQAAAAIAAAAAAAAAAwAAgAQAAAABAAAA"),
        BASE64("zlib", "eJxjZGBgYGKAAGYGhgYWIM0IxAAFIACM"),
        BASE64("gzip", "H4sIAAAAAAACA2NkYGBgYoAAZgaGBhYgzQjEAKtiF8UYAAAA"),
        BASE64("zstd", "KLUv/QRYwQAAAQAAAAIAAAAAAAAAAwAAgAQAAAABAAAAYkbieA=="),
        WITH_DATA("<data encoding='csv'><chunk x='2' y='0' width='1' height='2'>0,1</chunk>"
                  "<chunk x='0' y='0' width='2' height='2'>1,2,3,4</chunk></data>"),
        "\xEF\xBB\xBF{\"type\":\"map\",\"width\":3,\"height\":2,\"tilewidth\":8,\"tileheight\":8,"
        "\r\n\"tilesets\":[{\"firstgid\":1,\"tilewidth\":8,\"tileheight\":8,\"image\":\"tiles."
        "png\"}"
        "],\"layers\":[{\"type\":\"tilelayer\",\"width\":3,\"height\":2,\"data\":[1,2,0,3,4,1]}]}",
    };
    for (size_t i = 0; i < KW_COUNT(maps); i++) {
        expect_cells(load_level(maps[i]));
    }
}

static void paths_as_windows_writes_them_are_found(void **state) {
    (void)state;
    put_file("sub/set.tsx", "\xEF\xBB\xBF<?xml version='1.0'?>\r\n"
                            "<tileset tilewidth='8' tileheight='8'>\r\n"
                            "<image source='..\\TILES.PNG'/></tileset>\r\n");
    expect_cells(load_level(
        SMALL_MAP("<tileset firstgid='1' source='.\\Sub\\Set.TSX'/>" LAYER("1,2,0,3,4,1"))));
}

static void an_object_inherits_from_its_template_and_its_tile(void **state) {
    (void)state;
    put_file("set.tsx", "<tileset tilewidth='8' tileheight='8'><image source='tiles.png'/>"
                        "<tile id='1' type='bat'>" PROPERTIES(PROPERTY("hp", "int", "1") PROPERTY(
                            "flies", "bool", "true")) "</tile></tileset>");
    put_file("sub/bat.tx", "<template><tileset firstgid='1' source='../set.tsx'/>"
                           "<object gid='2' name='Bruce' width='16' height='8'>" PROPERTIES(
                               PROPERTY("hp", "int", "5") PROPERTY("cry", "file", "cry.wav")
                                   PROPERTY("speed", "float", "1")) "</object></template>");
    const kw_level *level = load_level(SMALL_MAP("<group offsetx='100'>" OBJECTS(
        "<object id='7' template='sub/bat.tx' x='4' y='20'>" PROPERTIES(
            PROPERTY("speed", "float", "2.5") PROPERTY("path", "object", "9")
                PROPERTY("glow", "color",
                         "#80102030") "<property name='loot' "
                                      "type='class'>" PROPERTIES(PROPERTY(
                                          "gold", "int", "30")) "</property>") "</object>"
                                                                               "<object id='9' "
                                                                               "x='1' "
                                                                               "y='2'><polyline "
                                                                               "points='0,0 "
                                                                               "10,-4'/></"
                                                                               "object>") "</"
                                                                                          "group"
                                                                                          ">"));
    const kw_map_object *bat = kw_level_find_object(level, "BAT");
    assert_non_null(bat);
    assert_string_equal(bat->name, "Bruce");
    assert_near(bat->pos.x, 112, 0);
    assert_near(bat->pos.y, 16, 0);
    assert_int_equal(kw_property_int(bat->properties, "hp", 0), 5);
    assert_true(kw_property_bool(bat->properties, "flies", false));
    assert_near(kw_property_float(bat->properties, "speed", 0), 2.5, 0);
    assert_string_equal(kw_property_text(bat->properties, "cry", ""), "sub/cry.wav");
    assert_int_equal(kw_property_int(bat->properties, "loot.gold", 0), 30);
    assert_int_equal(kw_property_int(bat->properties, "loot.gems", -1), -1);
    assert_int_equal(kw_property_find(bat->properties, "glow")->color.a, 0x80);
    const kw_map_object *path = kw_level_object(level, kw_property_int(bat->properties, "path", 0));
    assert_non_null(path);
    assert_int_equal(path->point_count, 2);
    assert_near(path->points[1].x, 111, 0);
    assert_near(path->points[1].y, -2, 0);
}

static void isometric_objects_are_in_pixels_of_the_picture(void **state) {
    (void)state;
    const kw_level *level = load_level(
        "<map orientation='isometric' width='4' height='4' tilewidth='32' "
        "tileheight='16'>" OBJECTS("<object x='16' y='0' width='16' height='16'/>") "</map>");
    // The middle of cell (1, 0), where the top corner of cell (0, 0) is at (64, 0).
    assert_near(level->objects[0].pos.x, 80, 0);
    assert_near(level->objects[0].pos.y, 16, 0);
}

static void an_ldtk_project_gives_levels_values_and_fields(void **state) {
    (void)state;
    const kw_map *map = load_sample_project();
    assert_int_equal(map->level_count, 2);
    const kw_level *level = kw_map_find_level(map, "meadow");
    assert_non_null(level);
    assert_string_equal(kw_map_tile_at(&level->layers[0], 0, 1)->class_name, "dirt");
    assert_string_equal(kw_map_tile_at(&level->layers[0], 2, 0)->class_name, "2");
    const kw_map_object *door = kw_level_find_object(level, "Door");
    assert_non_null(door);
    assert_near(door->pos.y, 4, 0); // its pivot is at its foot
    const kw_property *target = kw_property_find(door->properties, "target");
    assert_non_null(target);
    assert_int_equal(target->level, 1);
    assert_string_equal(kw_level_object(&map->levels[1], (int32_t)target->number)->class_name,
                        "Arrival");
    assert_string_equal(kw_property_text(door->properties, "keys.1", ""), "Gold");
    assert_near(kw_property_find(door->properties, "spot")->point.x, 20, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(every_encoding_gives_the_same_cells),
        MAP_TEST(paths_as_windows_writes_them_are_found),
        MAP_TEST(an_object_inherits_from_its_template_and_its_tile),
        MAP_TEST(isometric_objects_are_in_pixels_of_the_picture),
        MAP_TEST(an_ldtk_project_gives_levels_values_and_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
