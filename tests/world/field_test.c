#include "fixture.h"

#include <math.h>

enum { ROCK, DUST, SHIP };
enum { PULLED = 1, OTHER = 2 };

static const kw_vec2 STILL = {0, 0};

static kw_world *field_world(void) {
    kw_world *world = make_world(&(kw_world_desc){.field_capacity = 2});
    kw_define(world, ROCK, &(kw_kind_desc){.group = PULLED});
    kw_define(world, DUST,
              &(kw_kind_desc){.swarm = true, .group = PULLED, .cull_margin = KW_NO_CULL});
    kw_define(world, SHIP, &(kw_kind_desc){.group = PULLED, .clock = 1});
    start_world(world);
    return world;
}

// Where one step of `field` takes something still at `pos`. A task and a bullet must agree.
static kw_vec2 pulled_from(kw_field field, kw_vec2 pos) {
    kw_world *world = field_world();
    field.groups = field.groups != 0 ? field.groups : PULLED;
    kw_field_add(world, &field);
    const kw_task *rock = spawn_at(world, ROCK, pos, STILL);
    const kw_volley_id dust = kw_emit(world, DUST, &(kw_emit_desc){.pos = pos});
    step(world, 1);
    const kw_vec2 end = rock->pos;
    assert_vec(bullet_pos(world, dust, 0), end.x, end.y, 0);
    assert_int_equal(kw_vec_length(rock->vel) > 0,
                     field.accelerates && kw_vec_distance(end, pos) > 0);
    close_world(world);
    return end;
}

static void the_pull_follows_its_formula(void **state) {
    (void)state;
    kw_random random = {5};
    for (int32_t i = 0; i < 60; i++) {
        kw_field field = {.falloff = (kw_falloff)(i % 2), .accelerates = i % 3 == 0, .max_pull = 3};
        field.pos = kw_random_in_circle(&random, 20);
        field.weights = kw_random_in_rect(&random, (kw_rect){0.5F, 0.5F, 4, 4});
        field.strength = kw_random_float(&random, -500, 2000);
        const kw_vec2 away = kw_vec_scale(kw_random_direction(&random), 10.0F + i);
        const double k = field.weights.x * away.x * away.x + field.weights.y * away.y * away.y;
        const double size = fmax(-3, fmin(3, field.strength / (i % 2 ? sqrt(k) : k)));
        const double remaining = 1 - size / hypot(away.x, away.y);
        assert_vec(pulled_from(field, kw_vec_add(field.pos, away)),
                   field.pos.x + away.x * remaining, field.pos.y + away.y * remaining, 1e-4);
    }
}

static void weights_of_4_and_2_pull_harder_from_below(void **state) {
    (void)state;
    const kw_field beam = {.strength = 400, .weights = {4, 2}};
    assert_vec(pulled_from(beam, kw_vec(0, 10)), 0, 8, 1e-6);
    assert_vec(pulled_from(beam, kw_vec(10, 0)), 9, 0, 1e-6);
}

static void there_is_no_nan_at_or_near_the_centre(void **state) {
    (void)state;
    const float distances[] = {0, 1e-45F, 1e-23F, 1e-20F, 1e-3F};
    for (size_t i = 0; i < 2 * KW_COUNT(distances); i++) {
        const kw_field field = {.strength = 1e30F, .accelerates = i % 2 == 1, .weights = {0, 1}};
        const kw_vec2 end = pulled_from(field, kw_vec(distances[i / 2], 0));
        assert_vec(end, 0, 0, field.accelerates ? 1000.1 : 1e-9);
    }
    const float distant = 1.5e19F; // the square of its distance overflows
    assert_vec(pulled_from((kw_field){.strength = 1}, kw_vec(distant, distant)), distant, distant,
               0);
}

static void a_field_keeps_to_its_groups_range_and_area(void **state) {
    (void)state;
    const kw_vec2 below = {0, 10};
    assert_vec(pulled_from((kw_field){.strength = 100, .groups = OTHER}, below), 0, 10, 0);
    assert_vec(pulled_from((kw_field){.strength = 100, .range = 9}, below), 0, 10, 0);
    const kw_field beam = {.strength = 100, .area = {-5, 0, 10, 50}};
    assert_vec(pulled_from(beam, below), 0, 9, 1e-6);
    assert_vec(pulled_from(beam, kw_vec(0, -10)), 0, -10, 0);
}

static void a_field_moves_pauses_and_ends_with_its_task(void **state) {
    (void)state;
    kw_world *world = field_world();
    const kw_task *ship = spawn_at(world, SHIP, kw_vec(100, 0), STILL);
    const kw_task *rock = spawn_at(world, ROCK, kw_vec(100, 50), STILL);
    const kw_field_id beam = kw_field_add(
        world,
        &(kw_field){
            .follow = ship->id, .pos = {0, 10}, .groups = PULLED, .strength = 1e6F, .max_pull = 2});
    step(world, 1);
    assert_vec(rock->pos, 100, 48, 0);
    assert_vec(ship->pos, 100, 0, 0);
    kw_clock_pause(world, 1, 1);
    step(world, 1);
    assert_vec(rock->pos, 100, 48, 0);
    step(world, 30);
    assert_vec(rock->pos, 100, 10, 0);
    kw_kill(world, ship->id);
    assert_null(kw_field_get(world, beam));
    close_world(world);
}

static void fields_are_removed_and_counted(void **state) {
    (void)state;
    kw_world *world = field_world();
    const kw_field_id first = kw_field_add(world, &(kw_field){.strength = 1});
    const kw_field_id second = kw_field_add(world, &(kw_field){.strength = 2});
    assert_int_equal(kw_field_add(world, &(kw_field){0}).serial, 0);
    assert_int_equal(kw_world_get_stats(world).fields_refused, 1);
    kw_field_remove(world, first);
    step(world, 1);
    assert_int_not_equal(kw_field_add(world, &(kw_field){0}).serial, 0);
    assert_null(kw_field_get(world, first));
    assert_near(kw_field_get(world, second)->strength, 2, 0);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pull_follows_its_formula),
        cmocka_unit_test(weights_of_4_and_2_pull_harder_from_below),
        cmocka_unit_test(there_is_no_nan_at_or_near_the_centre),
        cmocka_unit_test(a_field_keeps_to_its_groups_range_and_area),
        cmocka_unit_test(a_field_moves_pauses_and_ends_with_its_task),
        cmocka_unit_test(fields_are_removed_and_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
