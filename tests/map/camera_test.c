// Following and zooming. The view is 24 by 16 pixels, and the level 160 by 80.
#include "fixture.h"

enum { SPARK, HUD };

static kw_world *open_world(void) {
    kw_world *world = make_world(load_map("map.tmx", MAP("width='20' height='10'", "")));
    kw_define(world, SPARK, &(kw_kind_desc){.cull_margin = 1});
    kw_define(world, HUD, &(kw_kind_desc){.cull_margin = 1, .screen = true});
    start_world(world);
    return world;
}

static void expect_centre(const kw_world *world, float x, float y) {
    const kw_rect view = kw_camera(world);
    assert_near(view.x + view.w / 2, x, 0);
    assert_near(view.y + view.h / 2, y, 0);
}

static void it_moves_only_when_the_target_leaves_the_dead_zone(void **state) {
    (void)state;
    kw_world *world = open_world();
    kw_camera_desc desc = {.dead_zone = {8, 4}, .lag = 0.5F};
    kw_camera_follow(world, kw_vec(50, 40), &desc); // a level's first step is a cut
    expect_centre(world, 50, 40);
    kw_world_step(world, NULL);
    kw_camera_follow(world, kw_vec(54, 38), &desc);
    expect_centre(world, 50, 40);
    kw_camera_follow(world, kw_vec(58, 36), &desc);
    expect_centre(world, 52, 39);
    desc.cut = true;
    kw_camera_follow(world, kw_vec(100, 50), &desc);
    expect_centre(world, 100, 50);
}

static void it_stays_within_bounds(void **state) {
    (void)state;
    kw_world *world = open_world();
    kw_camera_follow(world, kw_vec(-50, 500), NULL);
    expect_centre(world, 12, 72);
    kw_camera_follow(world, kw_vec(-50, 500), &(kw_camera_desc){.unbounded = true});
    expect_centre(world, -50, 500);
    kw_camera_follow(world, kw_vec(0, 0), &(kw_camera_desc){.bounds = {100, 100, 10, 100}});
    expect_centre(world, 105, 108);
    kw_set_camera_zoom(world, 2);
    expect_centre(world, 105, 108);
    kw_camera_follow(world, kw_vec(-50, 500), NULL);
    expect_centre(world, 6, 76);
}

static void the_zoom_is_state_and_play_follows_it(void **state) {
    (void)state;
    kw_world *world = open_world();
    kw_set_camera_zoom(world, 0.5F);
    kw_set_camera(world, kw_vec(0, 0));
    const kw_id spark = kw_spawn(world, SPARK, &(kw_spawn_desc){.pos = {40, 4}});
    const kw_id hud = kw_spawn(world, HUD, &(kw_spawn_desc){.pos = {40, 4}});
    kw_world_step(world, &(kw_input){.pointer_x = 10});
    assert_non_null(kw_task_get(world, spark));
    assert_null(kw_task_get(world, hud));
    assert_near(kw_pointer(world, 0).x, 20, 0);

    kw_buffer snapshot = {0};
    assert_true(kw_snapshot_append(world, &snapshot));
    const uint64_t hash = kw_world_hash(world);
    kw_set_camera_zoom(world, 1);
    kw_set_camera(world, kw_vec(0, 0));
    assert_int_not_equal(kw_world_hash(world), hash);
    assert_true(kw_snapshot_restore(world, snapshot.data, snapshot.size, NULL));
    assert_near(kw_camera_zoom(world), 0.5, 0);
    start_world(world);
    assert_near(kw_camera_zoom(world), 1, 0);
    kw_buffer_free(&snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(it_moves_only_when_the_target_leaves_the_dead_zone),
        MAP_TEST(it_stays_within_bounds),
        MAP_TEST(the_zoom_is_state_and_play_follows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
