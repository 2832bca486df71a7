#include "scenes.h"

#include <string.h>

// Two frames of 12 by 12 pixels: a disc on a clear ground, and a triangle on a magenta one.
static bool give_sprite(void *context, const char *sprite, kw_pixels *pixels, kw_error *error) {
    (void)context;
    (void)sprite;
    (void)error;
    enum { SIDE = 12 };
    static kw_color picture[SIDE][2 * SIDE];
    const kw_color white = kw_rgb(0xFFFFFF);
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            const bool in_disc = (x - 6) * (x - 6) + (y - 6) * (y - 6) < 25;
            picture[y][x] = in_disc ? white : (kw_color){0};
            picture[y][SIDE + x] = x < y ? white : kw_rgb(0xFF00FF);
        }
    }
    *pixels = (kw_pixels){&picture[0][0], 2 * SIDE, SIDE, 2 * SIDE};
    return true;
}

kw_world *sample_scene_create(const sample_scene *scene) {
    const kw_world_desc desc = {.name = scene->name,
                                .width = 320,
                                .height = 240,
                                .globals_size = sizeof(sample_globals),
                                .start = scene->start,
                                .task_capacity = 128,
                                .looks_capacity = 8,
                                .field_capacity = 4,
                                .touch_capacity = 400,
                                .sprite_source = give_sprite};
    kw_world *world = kw_world_create(&desc, NULL);
    if (world) {
        scene->define(world);
    }
    return world;
}

void note_number(kw_world *world, float number) {
    static const uint32_t fnv_prime = 16777619;
    sample_globals *globals = kw_globals(world);
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    globals->digest = (globals->digest ^ bits) * fnv_prime + (globals->digest >> 16);
    globals->events++;
}

void note_point(kw_world *world, kw_vec2 point) {
    note_number(world, point.x);
    note_number(world, point.y);
}

void note_contact(kw_world *world, kw_task *task, const kw_contact *contact) {
    const float numbers[] = {(float)task->id.low,  (float)contact->other.low,
                             (float)contact->kind, (float)contact->group,
                             contact->point.x,     contact->point.y,
                             contact->normal.x,    contact->normal.y,
                             contact->depth,       contact->time,
                             contact->began,       contact->sensor};
    for (size_t i = 0; i < KW_COUNT(numbers); i++) {
        note_number(world, numbers[i]);
    }
}

void define_hills(kw_world *world, int32_t kind) {
    enum { WIDTH = 160, HEIGHT = 120 };
    kw_mask *hills = kw_mask_create_blank(NULL, WIDTH, HEIGHT, NULL);
    for (int32_t x = 0; x < WIDTH; x++) {
        for (int32_t y = kw_floor(60 + 18 * kw_sin((float)x * 0.07F)); y < HEIGHT; y++) {
            kw_mask_set(hills, x, y, true);
        }
    }
    kw_define(world, kind,
              &(kw_kind_desc){.terrain = true, .shape = kw_mask_shape(hills), .group = SOLIDS});
    kw_mask_destroy(hills);
}

void define_room(kw_world *world, int32_t kind) {
    enum { COLUMNS = 20, ROWS = 15, WALL = 1, LEDGE = 2 };
    static const char *const plan[ROWS] = {
        "####################", "#..................#", "#..................#",
        "#....#........##...#", "#..................#", "#.......---........#",
        "#..................#", "#..##..............#", "#..............#...#",
        "#..............#...#", "#..................#", "#.---..............#",
        "#.................##", "#.....#..........###", "####################",
    };
    static const uint8_t flags[KW_TILE_VALUES] = {
        [WALL] = KW_TILE_SOLID, [LEDGE] = KW_TILE_ONE_WAY};
    uint8_t cells[ROWS][COLUMNS] = {{0}};
    for (int32_t row = 0; row < ROWS; row++) {
        for (int32_t column = 0; column < COLUMNS; column++) {
            if (plan[row][column] != '.') {
                cells[row][column] = plan[row][column] == '#' ? WALL : LEDGE;
            }
        }
    }
    const kw_tiles tiles = {&cells[0][0], COLUMNS, ROWS, {16, 16}, flags};
    kw_define(world, kind,
              &(kw_kind_desc){.terrain = true, .shape = kw_tiles_shape(&tiles), .group = SOLIDS});
}
