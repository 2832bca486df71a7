// Terrain, and kinds whose shape is a mask.
#include "fixture.h"

enum { GROUND, PROBE, SPRITE };
enum { SOLID = 1 };
enum { WALL = 1, PLATFORM = 2 };

static const kw_vec2 STILL = {0, 0};

static kw_world *tile_world(void) {
    const uint8_t cells[] = {0, 0, 0, 0, 0, PLATFORM, 0, 0, 0, WALL, WALL, WALL};
    const uint8_t flags[KW_TILE_VALUES] = {[WALL] = KW_TILE_SOLID, [PLATFORM] = KW_TILE_ONE_WAY};
    const kw_tiles tiles = {cells, 3, 4, {20, 20}, flags};
    kw_world *world = make_world(NULL);
    kw_define(world, GROUND,
              &(kw_kind_desc){.terrain = true, .shape = kw_tiles_shape(&tiles), .group = SOLID});
    kw_define(
        world, PROBE,
        &(kw_kind_desc){.shape = kw_rectangle(8, 8), .motion = KW_MOTION_SLIDING, .solids = SOLID});
    start_world(world);
    return world;
}

static void tiles_block_and_one_way_tiles_only_from_above(void **state) {
    (void)state;
    kw_world *world = tile_world();
    spawn_at(world, GROUND, kw_vec(100, 0), STILL);
    kw_task *hero = spawn_at(world, PROBE, kw_vec(150, 50), kw_vec(0, -45));
    step(world, 1);
    assert_vec(hero->pos, 150, 5, 0);
    hero->vel = kw_vec(0, 100);
    step(world, 1);
    assert_vec(hero->pos, 150, 16, 0.02);
    assert_int_equal(hero->blocked, KW_BLOCKED_BELOW);
    hero->vel = kw_vec(-30, 0);
    step(world, 1);
    hero->vel = kw_vec(0, 100);
    step(world, 1);
    assert_vec(hero->pos, 120, 56, 0.02);
    close_world(world);
}

static void tiles_change_and_come_back_with_a_restart(void **state) {
    (void)state;
    kw_world *world = tile_world();
    const kw_task *ground = spawn_at(world, GROUND, kw_vec(100, 0), STILL);
    const uint64_t revision = kw_terrain_revision(world, GROUND);
    kw_terrain_carve(world, ground, kw_point(), kw_vec(120, 60));
    kw_terrain_fill(world, ground, kw_circle(1), kw_vec(105, 5), PLATFORM);
    assert_int_equal(kw_terrain_at(world, ground, kw_vec(119, 70)), WALL);
    assert_int_equal(kw_terrain_at(world, ground, kw_vec(130, 70)), 0);
    assert_int_equal(kw_terrain_at(world, ground, kw_vec(110, 10)), PLATFORM);
    assert_int_equal(kw_terrain_at(world, ground, kw_vec(99, 70)), 0);
    assert_int_not_equal(kw_terrain_revision(world, GROUND), revision);
    start_world(world);
    ground = spawn_at(world, GROUND, kw_vec(100, 0), STILL);
    assert_int_equal(kw_terrain_at(world, ground, kw_vec(130, 70)), WALL);
    close_world(world);
}

// Two frames of 8 by 8: the first is opaque in its top right quarter, and the second all over.
static bool give_sheet(void *context, const char *sprite, kw_pixels *pixels, kw_error *error) {
    static kw_color sheet[8][16];
    (void)context;
    for (int32_t i = 0; i < 8 * 16; i++) {
        const bool opaque = i % 16 >= 8 || (i % 16 >= 4 && i / 16 < 4);
        sheet[i / 16][i % 16].a = opaque ? UINT8_MAX : 0;
    }
    *pixels = (kw_pixels){.data = sheet[0], .width = 16, .height = 8};
    return sprite[0] == 's' || kw_error_set(error, KW_ERROR_NOT_FOUND, "%s: no such image", sprite);
}

static kw_world *mask_world(void) {
    kw_world *world = make_world(&(kw_world_desc){.sprite_source = give_sheet});
    kw_define(world, GROUND,
              &(kw_kind_desc){
                  .terrain = true, .sprite = "sheet", .mask_from_sprite = true, .group = SOLID});
    kw_define(world, PROBE,
              &(kw_kind_desc){.shape = kw_point(), .hits = SOLID, .hit = log_contact});
    kw_define(world, SPRITE,
              &(kw_kind_desc){.sprite = "sheet",
                              .frame_width = 8,
                              .mask_from_sprite = true,
                              .shape_turns = true,
                              .group = SOLID});
    start_world(world);
    return world;
}

static bool is_solid_at(kw_world *world, float x, float y) {
    const kw_id probe = spawn_at(world, PROBE, kw_vec(x, y), STILL)->id;
    step(world, 1);
    kw_kill(world, probe);
    return contact_count > 0;
}

// Bits, for the top left, top right, bottom left and bottom right.
static int solid_quarters(kw_world *world) {
    int quarters = 0;
    for (int i = 0; i < 4; i++) {
        quarters |= is_solid_at(world, i % 2 ? 2 : -2, i < 2 ? -2 : 2) << i;
    }
    return quarters;
}

static void a_sprites_mask_follows_its_frame_flip_and_angle(void **state) {
    (void)state;
    enum { TOP_LEFT = 1, TOP_RIGHT = 2, BOTTOM_LEFT = 4, BOTTOM_RIGHT = 8, ALL = 15 };
    static const int by_flip[] = {TOP_RIGHT, TOP_LEFT, BOTTOM_RIGHT, BOTTOM_LEFT};
    static const int by_flip_turned[] = {BOTTOM_RIGHT, TOP_RIGHT, BOTTOM_LEFT, TOP_LEFT};
    kw_world *world = mask_world();
    kw_task *task = spawn_at(world, SPRITE, STILL, STILL);
    for (int flip = 0; flip < 4; flip++) {
        task->flip = (kw_flip)flip;
        task->angle = 0;
        assert_int_equal(solid_quarters(world), by_flip[flip]);
        task->angle = KW_PI / 2 - KW_TAU;
        assert_int_equal(solid_quarters(world), by_flip_turned[flip]);
    }
    task->frame = -1;
    task->scale = kw_vec(9, 9);
    assert_int_equal(solid_quarters(world), ALL);
    assert_false(is_solid_at(world, 6, 0));
    close_world(world);
}

static void bit_terrain_scrolls_is_carved_and_is_restored(void **state) {
    (void)state;
    kw_world *world = mask_world();
    kw_task *cave = spawn_at(world, GROUND, STILL, kw_vec(0, 10));
    assert_true(is_solid_at(world, 12, 15));
    cave->vel = STILL;
    kw_buffer whole = {0};
    assert_true(kw_snapshot_append(world, &whole));
    kw_terrain_carve(world, cave, kw_circle(2), kw_vec(12, 15));
    assert_false(is_solid_at(world, 12, 15));
    assert_int_equal(kw_terrain_at(world, cave, kw_vec(9, 11)), 1);
    assert_true(kw_snapshot_restore(world, whole.data, whole.size, NULL));
    assert_true(is_solid_at(world, 12, 15));
    kw_buffer_free(&whole);
    close_world(world);
}

static void a_missing_sprite_fails_the_start(void **state) {
    (void)state;
    kw_world *world = make_world(&(kw_world_desc){.sprite_source = give_sheet});
    kw_define(world, SPRITE,
              &(kw_kind_desc){.name = "ufo", .sprite = "ufo.png", .mask_from_sprite = true});
    kw_error error;
    assert_false(kw_world_start(world, 1, NULL, &error));
    assert_error(&error, KW_ERROR_NOT_FOUND, "'ufo': ufo.png: no such image");
    close_world(world);
}

static void a_segment_carves_the_tile_that_it_ends_on(void **state) {
    (void)state;
    kw_world *world = tile_world();
    const kw_task *ground = spawn_at(world, GROUND, STILL, STILL);
    const kw_vec2 on_the_floor = {30, 60};
    const kw_shape drill = kw_segment(kw_vec(0, -10), STILL);
    const kw_shape tiles = kw_task_shape(world, ground);
    assert_true(kw_shape_overlaps(&drill, on_the_floor, &tiles, ground->pos));
    kw_terrain_carve(world, ground, drill, on_the_floor);
    assert_false(kw_shape_overlaps(&drill, on_the_floor, &tiles, ground->pos));
    assert_int_equal(kw_terrain_at(world, ground, kw_vec(10, 70)), WALL);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_block_and_one_way_tiles_only_from_above),
        cmocka_unit_test(tiles_change_and_come_back_with_a_restart),
        cmocka_unit_test(a_sprites_mask_follows_its_frame_flip_and_angle),
        cmocka_unit_test(bit_terrain_scrolls_is_carved_and_is_restored),
        cmocka_unit_test(a_missing_sprite_fails_the_start),
        cmocka_unit_test(a_segment_carves_the_tile_that_it_ends_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
