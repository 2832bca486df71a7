// A bad map is refused with a message that names the file, the place and the cause.
#include "fixture.h"

typedef struct bad_map {
    const char *text;
    kw_error_code code;
    const char *message;
} bad_map;

#define LDTK(version, level) "{\"jsonVersion\":\"" version "\",\"levels\":[" level "]}"

static const bad_map bad_maps[] = {
    {"", KW_ERROR_TRUNCATED, "map.tmx: the file is empty"},
    {"<map>\n<layer", KW_ERROR_TRUNCATED, "map.tmx: line 2, column 1"},
    {"{\n\"type\": map}", KW_ERROR_DAMAGED, "map.tmx: line 2, column"},
    {"<html/>", KW_ERROR_FORMAT, "not a map, tile set or template of Tiled"},
    {"<tileset/>", KW_ERROR_FORMAT, "map.tmx: it is a tileset, and not a map"},
    {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", KW_ERROR_UNSUPPORTED, "DOCTYPE"},
    {MAP("version='2.0'", ""), KW_ERROR_VERSION, "version '2.0'"},
    {MAP("width='1' height='1' orientation='oblique'", ""), KW_ERROR_UNSUPPORTED, "'oblique'"},
    {MAP("width='x' height='1'", ""), KW_ERROR_DAMAGED,
     "line 1: 'width' must be a number, not 'x'"},
    {SMALL_MAP("<tileset firstgid='1' source='gone.tsx'/>"), KW_ERROR_NOT_FOUND,
     "map.tmx: tile set 1: gone.tsx"},
    {SMALL_MAP("<tileset firstgid='1' source='../up.tsx'/>"), KW_ERROR_INVALID,
     "must lie among the assets"},
    {SMALL_MAP("<imagelayer name='sky'><image source='C:\\art\\sky.png'/></imagelayer>"),
     KW_ERROR_INVALID, "must lie among the assets"},
    {SMALL_MAP("<imagelayer name='sky'><image source='tile.png'/></imagelayer>"),
     KW_ERROR_NOT_FOUND, "map.tmx: layer 'sky': tile.png: no such asset; did you mean tiles.png?"},
    {SMALL_MAP(OBJECTS("<object id='4' template='gone.tx'/>")), KW_ERROR_NOT_FOUND,
     "layer 'things': object 4: gone.tx"},
    {SMALL_MAP(TILESET LAYER("1,1,1,1,9,1")), KW_ERROR_DAMAGED,
     "layer 'ground': column 1, row 1: tile set 'four' in map.tmx: it has no tile 8"},
    {SMALL_MAP(TILESET LAYER("1,1,1")), KW_ERROR_DAMAGED, "holds 3 tiles, and its size needs 6"},
    {SMALL_MAP(
         TILESET LAYER_WITH("", "<data encoding='base64' compression='zlib'>eJxjZGBg</data>")),
     KW_ERROR_DAMAGED, "its compressed data is damaged"},
    {SMALL_MAP("<layer width='100000' height='100000'>" CSV("1") "</layer>"), KW_ERROR_LIMIT,
     "more than 67108864 cells"},
    {LDTK("2.0.0", ""), KW_ERROR_VERSION, "version '2.0.0'"},
    {LDTK("1.5.3", "{\"identifier\":\"A\",\"externalRelPath\":\"a.ldtkl\"}"), KW_ERROR_NOT_FOUND,
     "map.tmx: level 'A': a.ldtkl"},
};

static void bad_maps_are_refused(void **state) {
    (void)state;
    for (size_t i = 0; i < KW_COUNT(bad_maps); i++) {
        kw_error error;
        assert_null(try_map("map.tmx", bad_maps[i].text, &error));
        assert_error(&error, bad_maps[i].code, bad_maps[i].message);
    }
}

static void deep_nesting_is_refused(void **state) {
    (void)state;
    kw_buffer text = {0};
    kw_buffer_text(&text, "<map>");
    for (int i = 0; i < 100000; i++) {
        kw_buffer_text(&text, "<group>");
    }
    kw_error error;
    assert_null(try_map("map.tmx", (const char *)text.data, &error));
    assert_error(&error, KW_ERROR_LIMIT, "nested more than");
    kw_buffer_free(&text);
}

static void a_level_that_cannot_fit_fails_at_the_start(void **state) {
    (void)state;
    const kw_map *map = load_map(
        "big.tmx",
        MAP("width='17' height='1'",
            TILESET_WITH(
                "<tile id='0' type='coin'/>") "<layer name='coins' width='17' "
                                              "height='1'>" CSV(
                                                  "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1") "</layer>"));
    kw_world *world = make_world(map);
    kw_define(world, 0, &(kw_kind_desc){.name = "coin", .shape = kw_circle(2)});
    kw_error error;
    assert_false(kw_world_start(world, 1, NULL, &error));
    assert_error(&error, KW_ERROR_LIMIT,
                 "level 'big': layer 'coins': the level spawns more than 16 tasks; raise "
                 "`task_capacity`");

    world = make_world(map);
    kw_define(world, 0, &(kw_kind_desc){.name = "solid", .shape = kw_circle(2)});
    assert_false(kw_world_start(world, 1, NULL, &error));
    assert_error(&error, KW_ERROR_INVALID, "must have no shape or sprite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(bad_maps_are_refused),
        MAP_TEST(deep_nesting_is_refused),
        MAP_TEST(a_level_that_cannot_fit_fails_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
