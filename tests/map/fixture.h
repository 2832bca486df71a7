// Maps that a test writes into a folder of its own, beside a small tile set.
#ifndef KOWAZA_TESTS_MAP_FIXTURE_H
#define KOWAZA_TESTS_MAP_FIXTURE_H

#include "support/support.h"

#include <kowaza/kowaza.h>

// tiles.png is one row of four tiles of 8 by 8 pixels, in these colours. The top left pixel of each
// is white.
enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, YELLOW = 0xFFFF00, WHITE = 0xFFFFFF };

#define TILESET_WITH(tiles)                                                                        \
    "<tileset firstgid='1' name='four' tilewidth='8' tileheight='8'>"                              \
    "<image source='tiles.png'/>" tiles "</tileset>"
#define TILESET TILESET_WITH("")
#define MAP(attributes, body) "<map tilewidth='8' tileheight='8' " attributes ">" body "</map>"
// These are 3 by 2 cells.
#define SMALL_MAP(body) MAP("width='3' height='2'", body)
#define LAYER_WITH(attributes, body) "<layer width='3' height='2' " attributes ">" body "</layer>"
#define CSV(cells) "<data encoding='csv'>" cells "</data>"
#define LAYER(cells) LAYER_WITH("name='ground'", CSV(cells))
#define OBJECTS(objects) "<objectgroup name='things'>" objects "</objectgroup>"
#define PROPERTIES(properties) "<properties>" properties "</properties>"
#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"

// A test's setup and teardown. The teardown checks for leaks.
int open_fixture(void **state);
int close_fixture(void **state);
#define MAP_TEST(test) cmocka_unit_test_setup_teardown(test, open_fixture, close_fixture)

kw_assets *fixture_assets(void);
const kw_allocator *fixture_allocator(void);

// `name` may lie in the folder "sub".
void put_file(const char *name, const char *text);
void put_tiles(const char *name, uint32_t first_color);

// These write the file first. The fixture owns what they give.
const kw_map *try_map(const char *name, const char *text, kw_error *error);
const kw_map *load_map(const char *name, const char *text);
const kw_level *load_level(const char *text);

// samples/project.ldtk
const kw_map *load_sample_project(void);

// A world with a view of 24 by 16 pixels that enters level 0. It is not started yet.
kw_world *make_world(const kw_map *map);
void start_world(kw_world *world);

// The first task of a kind. Asserts that there is one.
kw_task *first_of(kw_world *world, int32_t kind);

#endif
