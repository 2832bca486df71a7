// Sliding tasks in tight places: corridors of their own size, slopes and valleys.
#include "fixture.h"

enum { HERO, GROUND };
enum { SOLIDS = 1 };
enum { TILE = 16, COLUMNS = 8, ROWS = 3 };

static const kw_vec2 STILL = {0, 0};
static const float GRAVITY = 0.3F;

static kw_world *sliding_world(kw_shape hero, kw_shape ground) {
    kw_world *world = make_world(NULL);
    kw_define(world, HERO,
              &(kw_kind_desc){.shape = hero, .motion = KW_MOTION_SLIDING, .solids = SOLIDS});
    kw_define(world, GROUND, &(kw_kind_desc){.shape = ground, .group = SOLIDS});
    start_world(world);
    return world;
}

// A floor that starts with one-way tiles, and a roof one tile above the rest of it.
static const uint8_t corridor_cells[ROWS * COLUMNS] = {
    0, 0, 0, 1, 1, 1, 1, 1, //
    0, 0, 0, 0, 0, 0, 0, 0, //
    2, 2, 1, 1, 1, 1, 1, 1,
};

static kw_world *corridor_of_tiles(kw_shape hero) {
    static const uint8_t flags[KW_TILE_VALUES] = {KW_TILE_EMPTY, KW_TILE_SOLID, KW_TILE_ONE_WAY};
    const kw_tiles tiles = {corridor_cells, COLUMNS, ROWS, {TILE, TILE}, flags};
    kw_world *world = sliding_world(hero, kw_tiles_shape(&tiles));
    spawn_at(world, GROUND, STILL, STILL);
    return world;
}

static kw_world *corridor_of_blocks(kw_shape hero) {
    const kw_vec2 to_centre = {TILE / 2.0F, TILE / 2.0F};
    kw_world *world = sliding_world(hero, kw_shape_offset(kw_rectangle(TILE, TILE), to_centre));
    for (int32_t row = 0; row < ROWS; row++) {
        for (int32_t column = 0; column < COLUMNS; column++) {
            if (corridor_cells[row * COLUMNS + column] != 0) {
                spawn_at(world, GROUND, kw_vec(column * TILE, row * TILE), STILL);
            }
        }
    }
    return world;
}

// Drops the hero from a height, and runs it along the corridor.
static void check_run_through(kw_world *world, float start_y) {
    enum { START_X = 8, FRAMES = 60 };
    const float speed = 1.5F;
    kw_task *hero = spawn_at(world, HERO, kw_vec(START_X, start_y), STILL);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        hero->vel = kw_vec(speed, hero->vel.y + GRAVITY);
        step(world, 1);
    }
    assert_near(hero->pos.x, START_X + FRAMES * speed, 0);
    assert_int_equal(hero->blocked, KW_BLOCKED_BELOW);
    close_world(world);
}

static void a_hero_runs_into_a_corridor_of_its_own_height(void **state) {
    (void)state;
    kw_mask *crate = kw_mask_create_blank(NULL, TILE, TILE, NULL);
    kw_mask_set_all(crate, true);
    const kw_shape heroes[] = {kw_rectangle(10, TILE), kw_circle(TILE / 2.0F),
                               kw_mask_shape_centered(crate)};
    kw_random random = {1};
    for (size_t round = 0; round < 20 * KW_COUNT(heroes); round++) {
        const kw_shape hero = heroes[round % KW_COUNT(heroes)];
        const float start_y = kw_random_float(&random, 0, 1.5F * TILE);
        check_run_through(corridor_of_tiles(hero), start_y);
        check_run_through(corridor_of_blocks(hero), start_y);
    }
    kw_mask_destroy(crate);
}

static void a_hero_of_any_size_crosses_every_seam(void **state) {
    (void)state;
    kw_random random = {2};
    for (int32_t round = 0; round < 60; round++) {
        const float height = kw_random_float(&random, 2, TILE - 1);
        const kw_shape hero = round == 0 ? kw_point() : kw_rectangle(10, height);
        check_run_through(corridor_of_tiles(hero), TILE);
        check_run_through(corridor_of_blocks(hero), TILE);
    }
}

static void a_slope_of_45_degrees_is_a_floor_however_it_was_turned(void **state) {
    (void)state;
    for (int32_t eighths = -15; eighths <= 15; eighths += 2) {
        kw_world *world = sliding_world(kw_circle(5), kw_box(99, 99, KW_TAU * eighths / 8));
        spawn_at(world, GROUND, STILL, STILL);
        const kw_task *left = spawn_at(world, HERO, kw_vec(-30, -60), kw_vec(0, 20));
        const kw_task *right = spawn_at(world, HERO, kw_vec(30, -60), kw_vec(0, 20));
        step(world, 1);
        assert_int_equal(left->blocked, KW_BLOCKED_BELOW);
        assert_int_equal(right->blocked, KW_BLOCKED_BELOW);
        close_world(world);
    }
}

static void check_rest_in_valley(kw_shape shape, float slope) {
    kw_world *world = sliding_world(shape, kw_segment(STILL, kw_polar(300, -slope)));
    spawn_at(world, GROUND, STILL, STILL);
    spawn_at(world, GROUND, STILL, STILL)->flip = KW_FLIP_X;
    kw_task *hero = spawn_at(world, HERO, kw_vec(1, -100), STILL);
    enum { FRAMES_TO_SETTLE = 400, FRAMES_AT_REST = 20 };
    for (int32_t frame = 0; frame < FRAMES_TO_SETTLE + FRAMES_AT_REST; frame++) {
        hero->vel.y += GRAVITY;
        step(world, 1);
        if (frame >= FRAMES_TO_SETTLE) {
            assert_true(hero->blocked & KW_BLOCKED_BELOW);
            assert_near(hero->pos.x, 0, 0.01);
        }
    }
    close_world(world);
}

static void a_hero_comes_to_rest_in_a_valley_of_any_angle(void **state) {
    (void)state;
    // With no friction, it would swing for much longer in a shallower one.
    for (int32_t tenths = 4; tenths <= 14; tenths++) {
        check_rest_in_valley(kw_rectangle(10, 10), 0.1F * tenths);
        check_rest_in_valley(kw_circle(5), 0.1F * tenths);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hero_runs_into_a_corridor_of_its_own_height),
        cmocka_unit_test(a_hero_of_any_size_crosses_every_seam),
        cmocka_unit_test(a_slope_of_45_degrees_is_a_floor_however_it_was_turned),
        cmocka_unit_test(a_hero_comes_to_rest_in_a_valley_of_any_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
