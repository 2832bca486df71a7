#include "fixture.h"

#include <string.h>

#define FOLDER "assets"

static struct {
    kw_tracker *tracker;
    kw_vfs *vfs;
    kw_assets *assets;
    kw_scope scope;
} fixture;

int open_fixture(void **state) {
    (void)state;
    kw_error error;
    test_fresh_folder(FOLDER);
    assert_ok(kw_folder_create(FOLDER "/sub", &error), &error);
    put_tiles("tiles.png", RED);
    fixture.tracker = kw_tracker_create(NULL);
    fixture.vfs = kw_vfs_create(NULL, &error);
    assert_ok(kw_vfs_mount(fixture.vfs, &(kw_mount_desc){.path = FOLDER}, &error), &error);
    const kw_assets_desc desc = {.vfs = fixture.vfs, .allocator = fixture_allocator()};
    fixture.assets = kw_assets_create(&desc, &error);
    fixture.scope = (kw_scope){0};
    return 0;
}

int close_fixture(void **state) {
    (void)state;
    kw_scope_close(&fixture.scope);
    assert_int_equal(kw_assets_destroy(fixture.assets), 0);
    kw_vfs_destroy(fixture.vfs);
    test_close_tracker(fixture.tracker);
    return 0;
}

kw_assets *fixture_assets(void) {
    return fixture.assets;
}

const kw_allocator *fixture_allocator(void) {
    return kw_tracker_allocator(fixture.tracker);
}

void put_file(const char *name, const char *text) {
    char path[KW_PATH_SIZE];
    kw_error error;
    assert_ok(kw_path_join(FOLDER, name, path, &error), &error);
    assert_ok(kw_file_write(path, text, strlen(text), &error), &error);
}

void put_tiles(const char *name, uint32_t first_color) {
    enum { SIDE = 8, WIDTH = 4 * SIDE };
    const uint32_t colors[] = {first_color, GREEN, BLUE, YELLOW};
    kw_color pixels[SIDE * WIDTH];
    for (int i = 0; i < SIDE * WIDTH; i++) {
        pixels[i] = kw_rgb(i < WIDTH && i % SIDE == 0 ? WHITE : colors[i % WIDTH / SIDE]);
    }
    char path[KW_PATH_SIZE];
    kw_error error;
    assert_ok(kw_path_join(FOLDER, name, path, &error), &error);
    assert_ok(kw_pixels_write_png(&(kw_pixels){pixels, WIDTH, SIDE, 0}, path, &error), &error);
}

const kw_map *try_map(const char *name, const char *text, kw_error *error) {
    put_file(name, text);
    return kw_map_load(fixture.assets, name, &fixture.scope, error);
}

const kw_map *load_map(const char *name, const char *text) {
    kw_error error;
    const kw_map *map = try_map(name, text, &error);
    assert_ok(map, &error);
    return map;
}

const kw_level *load_level(const char *text) {
    return &load_map("map.tmx", text)->levels[0];
}

const kw_map *load_sample_project(void) {
    kw_buffer text = {0};
    kw_error error;
    const char *path = test_source_path("tests/map/samples/project.ldtk");
    assert_ok(kw_file_read(path, KW_MAP_MAX_FILE_SIZE, &text, &error), &error);
    const kw_map *map = load_map("project.ldtk", (const char *)text.data);
    kw_buffer_free(&text);
    return map;
}

static void enter_first_level(kw_world *world) {
    kw_level_enter(world, 0);
}

static void destroy_world(void *world) {
    kw_world_destroy(world);
}

kw_world *make_world(const kw_map *map) {
    const kw_world_desc desc = {.width = 24,
                                .height = 16,
                                .task_capacity = 16,
                                .start = enter_first_level,
                                .allocator = fixture_allocator()};
    kw_world *world = kw_scope_add(&fixture.scope, kw_world_create(&desc, NULL), destroy_world);
    assert_non_null(world);
    kw_define_levels(world, map);
    return world;
}

void start_world(kw_world *world) {
    kw_error error;
    assert_ok(kw_world_start(world, 1, NULL, &error), &error);
}

kw_task *first_of(kw_world *world, int32_t kind) {
    kw_selection selection = kw_of_kind(kind);
    kw_task *task = kw_next_task(world, &selection);
    assert_non_null(task);
    return task;
}
