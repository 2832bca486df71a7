// Casts and moves, in the scenes that games have.
#include "reference.h"

#include <math.h>

static const kw_vec2 origin = {0, 0};

static const char *const room[] = {
    "############", //
    "#..........#", //
    "#..........#", //
    "#...----...#", //
    "#..........#", //
    "#..........#", //
    "############",
};

enum { TILE = 16, PLATFORM_TOP = 3 * TILE, FLOOR_TOP = 6 * TILE, RIGHT_WALL = 11 * TILE };

static kw_shape make_room(void) {
    return tiles_from_text(room, KW_COUNT(room), TILE, TILE);
}

static void a_fast_bullet_hits_a_thin_wall(void **state) {
    (void)state;
    const kw_shape bullet = kw_circle(1);
    const kw_shape walls[] = {kw_segment(kw_vec(0, -9), kw_vec(0, 9)),
                              kw_shape_offset(kw_rectangle(2, 18), kw_vec(1, 0))};
    for (size_t i = 0; i < KW_COUNT(walls); i++) {
        kw_hit hit;
        assert_true(kw_shape_cast(&bullet, origin, kw_vec(100, 0), &walls[i], kw_vec(50, 0), &hit));
        assert_true(hit.time == 0.49F);
        assert_true(hit.normal.x == -1 && hit.normal.y == 0);
        assert_true(hit.point.x == 50 && hit.point.y == 0);
    }
}

static void check_one_bounce(const kw_shape *blocks, kw_vec2 pos, kw_vec2 velocity) {
    const kw_shape ball = kw_circle(4);
    kw_hit hit;
    assert_true(kw_shape_cast(&ball, pos, velocity, blocks, origin, &hit));
    assert_true(hit.normal.x == 0 && hit.normal.y == 1);
    const kw_vec2 touch = kw_vec_add(pos, kw_vec_scale(velocity, hit.time));
    assert_near(touch.y, 20, 1e-4);
    assert_false(
        kw_shape_cast(&ball, touch, kw_vec(velocity.x, -velocity.y), blocks, origin, NULL));
}

static void a_ball_bounces_once_anywhere_on_a_row(void **state) {
    (void)state;
    const kw_shape tiles = tiles_from_text((const char *[]){"######"}, 1, 32, 16);
    kw_mask *mask = kw_mask_create_blank(NULL, 6 * 32, 16, NULL);
    kw_mask_set_all(mask, true);
    const kw_shape pixels = kw_mask_shape(mask);
    for (int eighths = 64 * 8; eighths <= 128 * 8; eighths++) {
        for (int tilt = -6; tilt <= 6; tilt++) {
            const kw_vec2 velocity = kw_vec_rotate(kw_vec(0, -32), (float)tilt * 0.2F);
            check_one_bounce(&tiles, kw_vec((float)eighths / 8, 30), velocity);
            check_one_bounce(&pixels, kw_vec((float)eighths / 8, 30), velocity);
        }
    }
    kw_mask_destroy(mask);
}

static void check_resting(const kw_shape *shape, float feet, const kw_shape *floor) {
    const float sunk[] = {0, 1e-4F}; // exactly on it, and a rounding error into it
    for (size_t i = 0; i < KW_COUNT(sunk); i++) {
        const kw_vec2 pos = {32, sunk[i] - feet};
        kw_hit hit;
        assert_false(kw_shape_cast(shape, pos, kw_vec(40, 0), floor, origin, NULL));
        assert_false(kw_shape_cast(shape, pos, kw_vec(-20, 0), floor, origin, NULL));
        assert_false(kw_shape_cast(shape, pos, kw_vec(3, -1), floor, origin, NULL));
        assert_false(kw_shape_cast(shape, pos, origin, floor, origin, NULL));
        for (int x = -1; x <= 1; x++) {
            assert_true(kw_shape_cast(shape, pos, kw_vec((float)x * 9, 1), floor, origin, &hit));
            assert_true(hit.time == 0 && hit.normal.x == 0 && hit.normal.y == -1);
        }
    }
}

static void resting_shapes_slide_and_leave_but_do_not_sink(void **state) {
    (void)state;
    kw_mask *ground = kw_mask_create_blank(NULL, 128, 16, NULL);
    kw_mask *crate = kw_mask_create_blank(NULL, 8, 8, NULL);
    kw_mask_set_all(ground, true);
    kw_mask_set_all(crate, true);
    const kw_shape floors[] = {kw_shape_offset(kw_rectangle(128, 16), kw_vec(64, 8)),
                               tiles_from_text((const char *[]){"########"}, 1, TILE, TILE),
                               kw_mask_shape(ground)};
    const kw_shape shapes[] = {kw_rectangle(8, 8),
                               kw_circle(4),
                               kw_capsule(kw_vec(0, -4), kw_vec(0, 2), 2),
                               kw_polygon((kw_vec2[]){{-3, 0}, {4, 0}, {0, 4}}, 3),
                               kw_shape_offset(kw_point(), kw_vec(0, 4)),
                               kw_segment(kw_vec(-3, 4), kw_vec(3, 4)),
                               kw_mask_shape_centered(crate)};
    for (size_t i = 0; i < KW_COUNT(floors); i++) {
        for (size_t j = 0; j < KW_COUNT(shapes); j++) {
            check_resting(&shapes[j], 4, &floors[i]);
        }
    }
    kw_mask_destroy(ground);
    kw_mask_destroy(crate);
}

static void rays_do_not_leak_through_seams(void **state) {
    (void)state;
    kw_hit hit;
    const kw_shape tiles = make_room();
    assert_true(kw_ray_cast(kw_vec(32, 70), kw_vec(0, 100), &tiles, origin, &hit));
    assert_true(hit.point.x == 32 && hit.point.y == FLOOR_TOP && hit.normal.y == -1);
    const kw_shape diagonal = tiles_from_text((const char *[]){".#", "#."}, 2, TILE, TILE);
    assert_true(kw_ray_cast(origin, kw_vec(32, 32), &diagonal, origin, &hit));
    assert_true(hit.time == 0.5F);
    assert_true(kw_ray_cast(kw_vec(32, 32), kw_vec(-32, -32), &diagonal, origin, &hit));
    assert_true(hit.time == 0.5F);
}

static void rays_from_an_inside_corner_do_not_leave_through_it(void **state) {
    (void)state;
    const kw_shape cell = tiles_from_text((const char *[]){"###", "#.#", "###"}, 3, TILE, TILE);
    for (int corner = 0; corner < 4; corner++) {
        const kw_vec2 out = kw_vec(corner & 1 ? 8 : -8, corner & 2 ? 8 : -8);
        kw_hit hit;
        assert_true(kw_ray_cast(kw_vec_add(kw_vec(24, 24), out), out, &cell, origin, &hit));
        assert_true(hit.time == 0);
    }
}

static void a_push_along_the_side_of_a_tile_ends(void **state) {
    (void)state;
    const kw_shape tiles = tiles_from_text((const char *[]){"#..", "...", "...", "#.."}, 4, 3, 1);
    const kw_shape stick = kw_segment(kw_vec(4, -3), kw_vec(2, 3));
    kw_hit hit;
    assert_true(kw_shape_contact(&stick, origin, &tiles, origin, &hit));
    assert_true(hit.depth == 1 && hit.normal.x == 1);
}

static void a_ray_from_inside_hits_at_once(void **state) {
    (void)state;
    const kw_shape rock = kw_circle(10);
    kw_hit hit;
    assert_true(kw_ray_cast(kw_vec(6, 0), kw_vec(20, 0), &rock, origin, &hit));
    assert_true(hit.time == 0 && hit.depth == 4);
    assert_false(kw_ray_cast(kw_vec(10, 0), kw_vec(20, 0), &rock, origin, NULL));
}

static void one_way_tiles_stop_only_a_fall_from_above(void **state) {
    (void)state;
    const kw_shape tiles = make_room();
    kw_mask *crate = kw_mask_create_blank(NULL, 8, 12, NULL);
    const kw_shape body = kw_rectangle(8, 8);
    kw_mask_fill(crate, &body, kw_vec(4, 6));
    const kw_shape shapes[] = {body, kw_circle(4), kw_mask_shape_centered(crate)};
    for (const kw_shape *shape = shapes; shape < shapes + KW_COUNT(shapes); shape++) {
        kw_hit hit;
        assert_true(kw_shape_cast(shape, kw_vec(80, 34), kw_vec(5, 20), &tiles, origin, &hit));
        assert_true(hit.time == 0.5F && hit.normal.y == -1);
        assert_true(kw_shape_cast(shape, kw_vec(80, 44.001F), kw_vec(5, 1), &tiles, origin, NULL));
        assert_true(kw_shape_cast(&tiles, origin, kw_vec(0, -20), shape, kw_vec(80, 34), NULL));
        assert_false(kw_shape_cast(shape, kw_vec(80, 45), kw_vec(0, 20), &tiles, origin, NULL));
        assert_false(kw_shape_cast(shape, kw_vec(80, 80), kw_vec(0, -50), &tiles, origin, NULL));
        assert_false(kw_shape_cast(shape, kw_vec(40, 52), kw_vec(100, 1), &tiles, origin, NULL));
        assert_false(kw_shape_cast(shape, kw_vec(40, 43), kw_vec(30, 15), &tiles, origin, NULL));
        assert_false(kw_shape_overlaps(shape, kw_vec(80, 56), &tiles, origin));
    }
    kw_mask_destroy(crate);
}

static void a_move_tells_what_it_met(void **state) {
    (void)state;
    const kw_shape tiles = make_room();
    const kw_shape hero = kw_rectangle(10, 14);
    kw_move move = kw_shape_move(&hero, kw_vec(150, 70), kw_vec(500, 400), &tiles, origin);
    assert_true(move.pos.x == RIGHT_WALL - 5 && move.pos.y == FLOOR_TOP - 7);
    assert_true(move.floor && move.wall_right && !move.wall_left && !move.ceiling);

    move = kw_shape_move(&hero, move.pos, kw_vec(-80, 0), &tiles, origin);
    assert_true(move.floor && !move.wall_right && move.pos.x == RIGHT_WALL - 85);

    move = kw_shape_move(&hero, move.pos, kw_vec(0, -200), &tiles, origin);
    assert_true(move.ceiling && !move.floor && move.pos.y == TILE + 7);

    move = kw_shape_move(&hero, move.pos, kw_vec(0, 200), &tiles, origin);
    assert_true(move.floor && !move.ceiling && move.pos.y == PLATFORM_TOP - 7);

    move = kw_shape_move(&hero, move.pos, kw_vec(-200, 0), &tiles, origin);
    assert_true(move.wall_left && !move.floor && move.pos.x == TILE + 5);
}

static void walking_never_snags(void **state) {
    (void)state;
    const kw_shape tiles = make_room();
    kw_random random = {4};
    for (int round = 0; round < 300; round++) {
        const float size = kw_random_float(&random, 3, 15);
        const kw_shape hero = round % 2 == 0 ? kw_rectangle(size, size) : kw_circle(size / 2);
        const kw_vec2 corner = kw_random_in_circle(&random, round % 3 == 0 ? 30000 : 50);
        const float speed = kw_random_float(&random, 1, 3);
        kw_move move = {.pos = kw_vec_add(corner, kw_vec(30, 80))};
        move = kw_shape_move(&hero, move.pos, kw_vec(0, 30), &tiles, corner);
        for (int frame = 0; frame < 40; frame++) {
            const kw_vec2 before = move.pos;
            move = kw_shape_move(&hero, before, kw_vec(speed, 0.4F), &tiles, corner);
            assert_true(move.floor && !move.wall_left && !move.wall_right);
            assert_near(move.pos.x - before.x, speed, 0.01);
            assert_true(move.pos.y == before.y);
        }
    }
}

static void a_hero_fits_a_gap_of_its_own_size(void **state) {
    (void)state;
    const kw_shape shaft = tiles_from_text((const char *[]){"#.#", "#.#", "#.#"}, 3, TILE, TILE);
    const kw_shape hero = kw_rectangle(TILE, TILE);
    const kw_move move = kw_shape_move(&hero, kw_vec(24, -20), kw_vec(0, 50), &shaft, origin);
    assert_true(move.pos.y == 30 && move.wall_left && move.wall_right && !move.floor);
}

static void contacts_push_out_of_the_whole_terrain(void **state) {
    (void)state;
    const kw_shape tiles = make_room();
    const kw_shape hero = kw_rectangle(10, 14);
    kw_hit hit;
    // It is only half a pixel into the next tile, but that way is not out.
    assert_true(kw_shape_contact(&hero, kw_vec(43.5F, FLOOR_TOP - 4), &tiles, origin, &hit));
    assert_true(hit.normal.x == 0 && hit.normal.y == -1 && hit.depth == 3);
    assert_true(hit.point.y == FLOOR_TOP);
    assert_true(kw_shape_contact(&hero, kw_vec(18, FLOOR_TOP - 3), &tiles, origin, &hit));
    assert_near(hit.normal.x * hit.depth, 3, 1e-5);
    assert_near(hit.normal.y * hit.depth, -4, 1e-5);
}

static void tile_ranges_are_half_open_and_clipped(void **state) {
    (void)state;
    const kw_tiles *tiles = make_room().as.tiles;
    const struct {
        kw_rect area;
        kw_recti cells;
    } cases[] = {{{16, 17, 32, 16}, {1, 1, 2, 2}},
                 {{32, 32, 0, 0}, {2, 2, 1, 1}},
                 {{-1e9F, -8, 2e9F, 9}, {0, 0, 12, 1}},
                 {{-16, 0, 16, 16}, {0}},
                 {{192, 0, 0, 0}, {0}},
                 {{NAN, 0, 16, 16}, {0}}};
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        const kw_recti cells = kw_tiles_range(tiles, origin, cases[i].area);
        assert_memory_equal(&cells, &cases[i].cells, sizeof cells);
    }
    assert_int_equal(kw_tiles_flag(tiles, 4, 3), KW_TILE_ONE_WAY);
    assert_int_equal(kw_tiles_flag(tiles, -1, 0), KW_TILE_EMPTY);
}

static void a_one_way_tile_under_a_solid_one_is_no_floor(void **state) {
    (void)state;
    const kw_shape tiles = tiles_from_text((const char *[]){"#", "-"}, 2, TILE, TILE);
    const kw_vec2 just_below_the_solid = {8, TILE + 0.01F};
    assert_false(kw_ray_cast(just_below_the_solid, kw_vec(1, 10), &tiles, origin, NULL));
}

static void a_walk_from_a_platform_onto_solid_ground_never_snags(void **state) {
    (void)state;
    enum { FRAMES = 40 };
    const kw_shape bridge = tiles_from_text((const char *[]){"--####"}, 1, TILE, TILE);
    const kw_vec2 step = {1.5F, 1.1F};
    kw_random random = {5};
    for (int round = 0; round < 300; round++) {
        const float size = kw_random_float(&random, 3, 15);
        const kw_shape heroes[] = {kw_rectangle(10, size), kw_circle(size / 2), kw_point()};
        const kw_vec2 corner = round % 2 == 0 ? origin : kw_random_in_circle(&random, 3000);
        kw_move move = {.pos = kw_vec_add(corner, kw_vec(0, -10))};
        for (int frame = 0; frame < FRAMES; frame++) {
            move =
                kw_shape_move(&heroes[round % KW_COUNT(heroes)], move.pos, step, &bridge, corner);
            assert_false(move.wall_right);
        }
        assert_true(move.floor);
        assert_near(move.pos.x - corner.x, FRAMES * step.x, 0.01);
    }
}

static void a_hero_comes_to_rest_in_a_valley_of_any_angle(void **state) {
    (void)state;
    const kw_shape heroes[] = {kw_rectangle(10, 10), kw_circle(5)};
    const kw_vec2 fall = {0, 3};
    for (int round = 0; round < 2 * 14; round++) {
        const int tenths = 1 + round / 2;
        const float slope = 0.1F * (float)tenths;
        const kw_vec2 sides[] = {kw_polar(300, -slope), origin, kw_polar(300, KW_PI + slope)};
        const kw_shape valley = kw_path(sides, KW_COUNT(sides), 1);
        const kw_shape *hero = &heroes[round % 2];
        kw_move move = {.pos = {1, -100}};
        for (int frame = 0; frame < 60; frame++) {
            move = kw_shape_move(hero, move.pos, fall, &valley, origin);
        }
        assert_near(move.pos.x, 0, 1e-3);
        const kw_move next = kw_shape_move(hero, move.pos, fall, &valley, origin);
        assert_true(next.floor);
        assert_near(kw_vec_distance(next.pos, move.pos), 0, 1e-4);
    }
}

static void a_push_ends_in_a_gap_of_the_heros_own_size(void **state) {
    (void)state;
    kw_mask *walls = kw_mask_create_blank(NULL, 3 * TILE, 3 * TILE, NULL);
    kw_mask *crate = kw_mask_create_blank(NULL, TILE, TILE, NULL);
    const kw_shape shaft = tiles_from_text((const char *[]){"#.#", "#.#", "#.#"}, 3, TILE, TILE);
    kw_mask_fill(walls, &shaft, origin);
    kw_mask_set_all(crate, true);
    const kw_shape shafts[] = {shaft, kw_mask_shape(walls)};
    const kw_shape heroes[] = {kw_rectangle(TILE, TILE), kw_circle(TILE / 2.0F),
                               kw_mask_shape_centered(crate)};
    for (size_t i = 0; i < KW_COUNT(shafts); i++) {
        for (size_t j = 0; j < KW_COUNT(heroes); j++) {
            kw_hit hit;
            assert_true(kw_shape_contact(&heroes[j], kw_vec(24.3F, 24), &shafts[i], origin, &hit));
            assert_true(hit.normal.x == -1 && hit.normal.y == 0);
            assert_true(hit.depth == 24.3F - 24);
        }
    }
    kw_mask_destroy(walls);
    kw_mask_destroy(crate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_bullet_hits_a_thin_wall),
        cmocka_unit_test(a_ball_bounces_once_anywhere_on_a_row),
        cmocka_unit_test(resting_shapes_slide_and_leave_but_do_not_sink),
        cmocka_unit_test(rays_do_not_leak_through_seams),
        cmocka_unit_test(rays_from_an_inside_corner_do_not_leave_through_it),
        cmocka_unit_test(a_push_along_the_side_of_a_tile_ends),
        cmocka_unit_test(a_ray_from_inside_hits_at_once),
        cmocka_unit_test(one_way_tiles_stop_only_a_fall_from_above),
        cmocka_unit_test(a_move_tells_what_it_met),
        cmocka_unit_test(walking_never_snags),
        cmocka_unit_test(a_hero_fits_a_gap_of_its_own_size),
        cmocka_unit_test(contacts_push_out_of_the_whole_terrain),
        cmocka_unit_test(tile_ranges_are_half_open_and_clipped),
        cmocka_unit_test(a_one_way_tile_under_a_solid_one_is_no_floor),
        cmocka_unit_test(a_walk_from_a_platform_onto_solid_ground_never_snags),
        cmocka_unit_test(a_hero_comes_to_rest_in_a_valley_of_any_angle),
        cmocka_unit_test(a_push_ends_in_a_gap_of_the_heros_own_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
