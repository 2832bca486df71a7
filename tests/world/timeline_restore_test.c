// A restore closes the gaps between bullets and drops empty volleys. With random timelines, a world
// that is restored on every frame must play exactly as one that never is.
#include "fixture.h"

enum { SWARMS = 3, SHIP = SWARMS, TIMELINES = 6, MOST_STEPS = 5, SEEDS = 25, FRAMES = 120 };
enum { BULLETS = 1, PLAYER = 2, CAPACITY = 600 };

static kw_change random_change(kw_random *random, float most) {
    const kw_change_mode mode = (kw_change_mode)kw_random_int(random, 0, KW_CHANGE_BY);
    return (kw_change){mode == KW_CHANGE_NONE ? 0 : kw_random_float(random, -most, most), mode};
}

static kw_timeline_step random_step(kw_random *random, bool is_last) {
    static const kw_steering homing = {.homing = 0.1F, .drag = 0.01F};
    kw_timeline_step made = {.at_edge = kw_random_chance(random, 0.3F)};
    made.after = kw_random_int(random, 0, 6);
    made.over = kw_random_int(random, 0, 8);
    made.times = made.after > 0 || made.at_edge ? kw_random_int(random, is_last ? -1 : 0, 2) : 0;
    made.bounce = made.at_edge && kw_random_chance(random, 0.7F);
    made.speed = random_change(random, 30);
    made.angle = random_change(random, 3);
    made.aim = made.angle.mode != KW_CHANGE_TO && kw_random_chance(random, 0.3F) ? PLAYER : 0;
    made.steering = kw_random_chance(random, 0.2F) ? &homing : NULL;
    made.follow = made.steering ? PLAYER : 0;
    if (kw_random_chance(random, 0.2F)) {
        made.emit = (kw_kind_ref)KW_KIND(kw_random_int(random, 0, SWARMS - 1));
        made.emitted = (kw_emit_desc){.count = 2, .speed = 20, .angle_jitter = 1};
        made.emitted.then = kw_random_int(random, 0, TIMELINES);
    }
    if (kw_random_chance(random, 0.3F)) {
        made.become = (kw_kind_ref)KW_KIND(kw_random_int(random, 0, SWARMS - 1));
    }
    made.vanish = is_last && kw_random_chance(random, 0.3F);
    return made;
}

static void ship_update(kw_world *world, kw_task *ship) {
    kw_random *random = kw_rng(world);
    ship->pos = kw_random_in_rect(random, kw_camera(world));
    const int32_t kind = kw_random_int(random, 0, SWARMS - 1);
    kw_emit_desc desc = {.pos = {320, 240}, .ring = true, .speed = 15, .lifetime = 40};
    desc.then = kw_random_int(random, 0, TIMELINES);
    desc.value = (uint32_t)ship->age;
    for (desc.count = 1; desc.count <= 3; desc.count++) {
        kw_emit(world, kind, &desc);
    }
    kw_clear(world, kw_in_area(BULLETS, kw_circle(60), ship->pos));
    if (kw_random_chance(random, 0.05F)) {
        kw_clock_pause(world, 1, 3);
    }
}

static kw_world *random_world(uint64_t seed) {
    kw_random random = {seed};
    kw_world *world = kw_world_create(&(kw_world_desc){0}, NULL);
    for (int32_t kind = 0; kind < SWARMS; kind++) {
        kw_define(world, kind,
                  &(kw_kind_desc){.swarm = true,
                                  .capacity = CAPACITY,
                                  .group = BULLETS,
                                  .has_values = true,
                                  .clock = kind == 1});
    }
    kw_define(world, SHIP, &(kw_kind_desc){.group = PLAYER, .update = ship_update});
    for (int32_t timeline = 1; timeline <= TIMELINES; timeline++) {
        kw_timeline_step steps[MOST_STEPS];
        const int32_t count = kw_random_int(&random, 1, MOST_STEPS);
        for (int32_t i = 0; i < count; i++) {
            steps[i] = random_step(&random, i == count - 1);
        }
        kw_define_timeline(world, timeline, steps, count);
    }
    start_world(world);
    for (uint64_t ships = 1 + seed % 2; ships > 0; ships--) {
        kw_spawn(world, SHIP, NULL);
    }
    return world;
}

static void a_restore_changes_nothing(void **state) {
    (void)state;
    kw_buffer snapshot = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        kw_world *steady = random_world(seed);
        kw_world *restored = random_world(seed);
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            kw_world_step(steady, NULL);
            kw_world_step(restored, NULL);
            kw_buffer_clear(&snapshot);
            assert_true(kw_snapshot_append(restored, &snapshot));
            assert_true(kw_snapshot_restore(restored, snapshot.data, snapshot.size, NULL));
            assert_int_equal(kw_world_hash(steady), kw_world_hash(restored));
        }
        assert_true(kw_count(steady, kw_in_groups(BULLETS)) > 0);
        kw_world_destroy(steady);
        kw_world_destroy(restored);
    }
    kw_buffer_free(&snapshot);
}

static void other_timelines_give_another_fingerprint(void **state) {
    (void)state;
    kw_world *worlds[] = {random_world(1), random_world(1), random_world(3)};
    assert_int_equal(kw_world_fingerprint(worlds[0]), kw_world_fingerprint(worlds[1]));
    assert_int_not_equal(kw_world_fingerprint(worlds[0]), kw_world_fingerprint(worlds[2]));
    for (size_t i = 0; i < KW_COUNT(worlds); i++) {
        kw_world_destroy(worlds[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restore_changes_nothing),
        cmocka_unit_test(other_timelines_give_another_fingerprint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
