// Homing, values, the appearing phase, cancel effects and the options of a conversion.
#include "fixture.h"

#include <math.h>

enum { ORB, ARROW, SPARK, SHIP, WALL };
enum { BULLETS = 1, OTHER_BULLETS = 2, WALLS = 4 };

static const kw_vec2 MIDDLE = {320, 240};
static const kw_vec2 STILL = {0, 0};
static const kw_color RED = {255, 0, 0, 255};

static kw_world *world_with(kw_kind_desc orb) {
    kw_world *world = make_world(NULL);
    orb.swarm = true;
    orb.shape = kw_circle(2);
    orb.group = BULLETS;
    kw_define(world, ORB, &orb);
    orb.group = OTHER_BULLETS;
    kw_define(world, ARROW, &orb);
    kw_define(world, SPARK, &(kw_kind_desc){.swarm = true, .looks = true, .lifetime = 9});
    kw_define(world, SHIP,
              &(kw_kind_desc){.shape = kw_circle(4),
                              .sensor = kw_circle(30),
                              .hits = BULLETS | OTHER_BULLETS,
                              .hit = log_contact});
    kw_define(world, WALL, &(kw_kind_desc){.shape = kw_rectangle(10, 10), .group = WALLS});
    start_world(world);
    return world;
}

static void homing_turns_no_faster_than_its_rate(void **state) {
    (void)state;
    enum { COUNT = 21 };
    kw_world *world = world_with((kw_kind_desc){0});
    const kw_task *wall = spawn_at(world, WALL, kw_vec(600, 100), STILL);
    const float rates[] = {0.05F, 0.3F, 0};
    kw_volley_id rings[KW_COUNT(rates)];
    for (size_t i = 0; i < KW_COUNT(rates); i++) {
        rings[i] = kw_emit(world, ORB,
                           &(kw_emit_desc){.pos = MIDDLE,
                                           .count = COUNT,
                                           .ring = true,
                                           .speed = 2,
                                           .steering = {.follow = wall->id, .homing = rates[i]}});
    }
    for (int32_t frame = 0; frame < 30; frame++) {
        double expected[KW_COUNT(rates)][COUNT];
        for (size_t i = 0; i < KW_COUNT(rates) * COUNT; i++) {
            const kw_vec2 pos = bullet_pos(world, rings[i / COUNT], (int32_t)(i % COUNT));
            const kw_vec2 vel = bullet_vel(world, rings[i / COUNT], (int32_t)(i % COUNT));
            const double heading = atan2(vel.y, vel.x);
            const double turn = remainder(atan2(100 - pos.y, 600 - pos.x) - heading, 2 * M_PI);
            const double rate = rates[i / COUNT];
            expected[i / COUNT][i % COUNT] = heading + fmax(-rate, fmin(rate, turn));
        }
        step(world, 1);
        for (size_t i = 0; i < KW_COUNT(rates) * COUNT; i++) {
            const double angle = expected[i / COUNT][i % COUNT];
            assert_vec(bullet_vel(world, rings[i / COUNT], (int32_t)(i % COUNT)), 2 * cos(angle),
                       2 * sin(angle), 1e-4);
        }
    }
    close_world(world);
}

static void a_value_reaches_the_contact_after_packing(void **state) {
    (void)state;
    kw_world *world = world_with((kw_kind_desc){.has_values = true});
    spawn_at(world, SHIP, MIDDLE, STILL);
    kw_emit(world, ORB, &(kw_emit_desc){.count = 200, .lifetime = 1, .value = 1});
    const kw_volley_id shot = kw_emit(
        world, ORB, &(kw_emit_desc){.pos = {240, 240}, .speed = 10, .value = UINT32_MAX - 1});
    step(world, 4);
    kw_bullets bullet;
    assert_true(kw_bullet_get(world, shot.first, &bullet));
    bullet.values[0]++;
    step(world, 1);
    assert_int_equal(contact_count, 1);
    assert_int_equal(contacts[0].contact.value, UINT32_MAX);
    close_world(world);
}

static void an_appearing_bullet_touches_only_its_solids(void **state) {
    (void)state;
    kw_world *world = world_with((kw_kind_desc){.appear = 3, .solids = WALLS});
    spawn_at(world, SHIP, MIDDLE, STILL);
    spawn_at(world, WALL, kw_vec(50, 50), STILL);
    kw_emit(world, ORB, &(kw_emit_desc){.pos = MIDDLE});
    kw_emit(world, ORB, &(kw_emit_desc){.pos = {50, 50}});
    step(world, 3);
    assert_int_equal(contact_count, 0);
    assert_int_equal(kw_count(world, kw_of_kind(ORB)), 1);
    step(world, 1);
    assert_int_equal(contact_count, 2); // the sensor's and the shape's
    close_world(world);
}

static void cancelled_bullets_leave_an_effect_outside_the_hash(void **state) {
    (void)state;
    const kw_kind_desc orbs[] = {{.cancel_effect = KW_KIND(SPARK)}, {0}};
    uint64_t hashes[KW_COUNT(orbs)];
    for (size_t i = 0; i < KW_COUNT(orbs); i++) {
        kw_world *world = world_with(orbs[i]);
        const kw_emit_desc three = {.pos = MIDDLE, .count = 3, .tint = RED};
        kw_kill(world, kw_emit(world, ORB, &three).first);
        kw_emit(world, ORB, &(kw_emit_desc){.pos = {-500, 0}});
        step(world, 1);
        assert_int_equal(kw_count(world, kw_of_kind(SPARK)), i == 0 ? 1 : 0);
        kw_convert(world, kw_of_kind(ORB), ARROW, NULL);
        kw_clear(world, kw_of_kind(ARROW));
        assert_int_equal(kw_count(world, kw_of_kind(SPARK)), i == 0 ? 5 : 0);
        kw_selection sparks = kw_of_kind(SPARK);
        kw_bullets_const run;
        if (kw_next_bullets_const(world, &sparks, &run)) {
            assert_vec(kw_vec(run.x[0], run.y[0]), 320, 240, 0);
            assert_memory_equal(&run.volley->tint, &RED, sizeof RED);
        }
        hashes[i] = kw_world_hash(world);
        close_world(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_conversion_keeps_what_it_is_asked_to(void **state) {
    (void)state;
    for (int32_t keeps = 0; keeps <= 1; keeps++) {
        kw_world *world = world_with((kw_kind_desc){.has_values = true, .lifetime = 50});
        spawn_at(world, SHIP, MIDDLE, STILL);
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = {340, 240},
                                .angle = 1,
                                .speed = 1,
                                .steering.max_speed = 9,
                                .frame = 4,
                                .spin = 2,
                                .value = 8});
        step(world, 2);
        assert_int_equal(contact_count, 1);
        const kw_convert_desc desc = {&(kw_emit_desc){.angle = 0.5F, .speed = 2}, keeps, keeps,
                                      keeps, keeps};
        const kw_volley_id id = kw_convert_with(world, kw_of_kind(ORB), ARROW, &desc);
        kw_bullets arrow;
        assert_true(kw_bullet_get(world, id.first, &arrow));
        assert_near(atan2(arrow.vy[0], arrow.vx[0]), keeps + 0.5, 1e-6);
        assert_int_equal(arrow.values[0], 8);
        assert_int_equal(arrow.volley->frame, 4 * keeps);
        assert_near(arrow.volley->spin, 2 * keeps, 0);
        assert_int_equal(arrow.volley->lifetime - arrow.volley->age, 50);
        assert_near(arrow.volley->steering.max_speed, 9 * keeps, 0);
        step(world, 1);
        assert_int_equal(contact_count, !keeps);
        close_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(homing_turns_no_faster_than_its_rate),
        cmocka_unit_test(a_value_reaches_the_contact_after_packing),
        cmocka_unit_test(an_appearing_bullet_touches_only_its_solids),
        cmocka_unit_test(cancelled_bullets_leave_an_effect_outside_the_hash),
        cmocka_unit_test(a_conversion_keeps_what_it_is_asked_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
