// Loops over bullets, and what play may learn of decoration.
#include "fixture.h"

#include <math.h>

enum { ORB, SHARD, SPARK, SHIP };
enum { BULLETS = 1 };

static const kw_vec2 MIDDLE = {320, 240};

static kw_world *bullet_world(void) {
    kw_world *world = make_world(NULL);
    kw_kind_desc bullet = {.swarm = true, .shape = kw_point(), .group = BULLETS};
    kw_define(world, ORB, &bullet);
    kw_define(world, SHARD, &bullet);
    bullet.looks = true;
    kw_define(world, SPARK, &bullet);
    kw_define(world, SHIP,
              &(kw_kind_desc){.shape = kw_circle(3), .hits = BULLETS, .hit = log_contact});
    start_world(world);
    return world;
}

static void a_loop_does_not_meet_what_it_emits(void **state) {
    (void)state;
    kw_world *world = bullet_world();
    kw_emit(world, ORB, &(kw_emit_desc){.pos = MIDDLE, .count = 3});
    kw_emit(world, SHARD, &(kw_emit_desc){.pos = MIDDLE});
    kw_selection bullets = kw_in_groups(BULLETS);
    int32_t met = 0;
    for (kw_bullets run; kw_next_bullets(world, &bullets, &run); met += run.count) {
        kw_emit(world, ORB, &(kw_emit_desc){.pos = MIDDLE});
        kw_emit(world, SHARD, &(kw_emit_desc){.pos = MIDDLE});
    }
    assert_int_equal(met, 4);
    assert_int_equal(kw_count(world, kw_in_groups(BULLETS)), 8);
    close_world(world);
}

static void runs_in_an_area_end_at_its_edge_and_at_each_gap(void **state) {
    (void)state;
    kw_world *world = bullet_world();
    const kw_volley_id line =
        kw_emit(world, ORB, &(kw_emit_desc){.pos = MIDDLE, .rows = 20, .speed_step = 1});
    kw_selection all = kw_in_volley(line);
    kw_bullets run;
    assert_true(kw_next_bullets(world, &all, &run));
    for (int32_t i = 0; i < run.count; i += 4) {
        kw_kill(world, kw_bullet_id(&run, i));
    }
    step(world, 1);
    kw_selection inside = kw_in_area(BULLETS, kw_rectangle(9, 9), kw_vec(326, 240));
    while (kw_next_bullets(world, &inside, &run)) {
        log_event("%d+%d", (int)(run.x[0] - MIDDLE.x), (int)run.count);
    }
    assert_string_equal(events, "2+2 5+3 9+2 ");
    close_world(world);
}

static void decoration_is_never_converted_into_play(void **state) {
    (void)state;
    kw_world *world = bullet_world();
    kw_emit(world, ORB, &(kw_emit_desc){.pos = MIDDLE, .count = 3});
    kw_emit(world, SPARK, &(kw_emit_desc){.pos = MIDDLE, .count = 5});
    assert_int_equal(kw_convert(world, kw_everything(), SHARD, NULL), 3);
    assert_int_equal(kw_count(world, kw_of_kind(SHARD)), 3);
    assert_int_equal(kw_convert(world, kw_everything(), SPARK, NULL), 3);
    assert_int_equal(kw_count(world, kw_of_kind(SPARK)), 8);
    close_world(world);
}

static void an_infinite_bullet_is_counted_once_and_a_point_still_hits(void **state) {
    (void)state;
    kw_world *world = bullet_world();
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = MIDDLE});
    kw_emit(world, ORB, &(kw_emit_desc){.pos = {INFINITY, 1}});
    kw_emit(world, ORB, &(kw_emit_desc){.pos = MIDDLE, .count = 20});
    step(world, 2);
    assert_int_equal(kw_kind_get_stats(world, ORB).not_finite, 1);
    assert_int_equal(contact_count, 40);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_does_not_meet_what_it_emits),
        cmocka_unit_test(runs_in_an_area_end_at_its_edge_and_at_each_gap),
        cmocka_unit_test(decoration_is_never_converted_into_play),
        cmocka_unit_test(an_infinite_bullet_is_counted_once_and_a_point_still_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
