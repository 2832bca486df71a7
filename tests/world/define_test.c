#include "fixture.h"

static void do_nothing(kw_world *world, kw_task *task) {
    (void)world;
    (void)task;
}

static void bad_definitions_fail_the_start_with_their_cause(void **state) {
    (void)state;
    const struct {
        kw_kind_desc desc;
        const char *cause;
    } cases[] = {
        {{.swarm = true, .update = do_nothing}, "a swarm has no callbacks"},
        {{.swarm = true, .motion = KW_MOTION_BOUNCING}, "use a task"},
        {{.swarm = true, .capacity = -1}, "capacity"},
        {{.capacity = 5}, "task_capacity"},
        {{.clock = KW_MAX_CLOCKS}, "`clock`"},
        {{.solids = 1}, "`solids`"},
        {{.looks = true, .hit = log_contact}, "`looks`"},
        {{.shape = kw_circle(-1)}, "not valid"},
        {{.terrain = true}, "terrain needs"},
        {{.trail = 4}, "needs a circle"},
        {{.mask_from_sprite = true}, "needs a `sprite`"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        kw_world *world = make_world(NULL);
        kw_define(world, 3, &cases[i].desc);
        kw_error error;
        assert_false(kw_world_start(world, 1, NULL, &error));
        assert_error(&error, KW_ERROR_INVALID, cases[i].cause);
        assert_error(&error, KW_ERROR_INVALID, "'kind 3'");
        close_world(world);
    }
}

static void a_number_is_defined_once_and_a_capacity_is_not_negative(void **state) {
    (void)state;
    kw_error error;
    kw_world *world = make_world(NULL);
    kw_define(world, 0, &(kw_kind_desc){0});
    kw_define(world, 0, &(kw_kind_desc){.name = "twin"});
    assert_false(kw_world_start(world, 1, NULL, &error));
    assert_error(&error, KW_ERROR_INVALID, "'twin': its number is taken");
    close_world(world);
    assert_null(kw_world_create(&(kw_world_desc){.players = 5}, &error));
    assert_error(&error, KW_ERROR_INVALID, "`players` is 5");
}

static void spawn_undefined(void *world) {
    kw_spawn(world, 1, NULL);
}

static void emit_a_task(void *world) {
    kw_emit(world, 2, &(kw_emit_desc){0});
}

static void define_late(void *world) {
    kw_define(world, 1, &(kw_kind_desc){0});
}

static void use_missing_state(void *world) {
    kw_task_state(kw_task_get(world, kw_spawn(world, 2, NULL)));
}

static void give_missing_state(void *world) {
    kw_spawn(world, 2, &(kw_spawn_desc){.state = &(int32_t){1}});
}

static void read_missing_table(void *world) {
    kw_table(world, 7, NULL);
}

static void read_missing_terrain(void *world) {
    kw_terrain_at(world, NULL, kw_vec(0, 0));
}

static void misuse_asserts(void **state) {
    (void)state;
    kw_world *world = make_world(NULL);
    kw_define(world, 2, &(kw_kind_desc){0});
    start_world(world);
    assert_aborts(spawn_undefined, world, "kind 1 is not defined");
    assert_aborts(use_missing_state, world, "kind 2 has no state");
    assert_aborts(give_missing_state, world, "'kind 2' has no state");
    assert_aborts(read_missing_table, world, "table 7 is not defined");
    assert_aborts(read_missing_terrain, world, "task is NULL");
    assert_aborts(emit_a_task, world, "use kw_spawn");
    assert_aborts(define_late, world, "already started");
    close_world(world);
}

static uint64_t fingerprint_of(kw_kind_desc kind, int32_t table_value) {
    kw_world *world = make_world(NULL);
    kw_define(world, 0, &kind);
    kw_define_table(world, 0, &table_value, sizeof table_value);
    start_world(world);
    size_t size = 0;
    assert_int_equal(*(const int32_t *)kw_table(world, 0, &size), table_value);
    assert_int_equal(size, sizeof table_value);
    const uint64_t fingerprint = kw_world_fingerprint(world);
    close_world(world);
    return fingerprint;
}

static void the_fingerprint_covers_play_and_not_art(void **state) {
    (void)state;
    const uint64_t plain = fingerprint_of((kw_kind_desc){0}, 1);
    const kw_kind_desc changes[] = {{.hp = 1},    {.shape = kw_circle(1)}, {.state_size = 4},
                                    {.group = 1}, {.update = do_nothing},  {.cull_margin = 5}};
    for (size_t i = 0; i < KW_COUNT(changes); i++) {
        assert_int_not_equal(fingerprint_of(changes[i], 1), plain);
    }
    assert_int_not_equal(fingerprint_of((kw_kind_desc){0}, 2), plain);
    assert_int_equal(fingerprint_of((kw_kind_desc){.sprite = "new.png", .layer = 3}, 1), plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_definitions_fail_the_start_with_their_cause),
        cmocka_unit_test(a_number_is_defined_once_and_a_capacity_is_not_negative),
        cmocka_unit_test(misuse_asserts),
        cmocka_unit_test(the_fingerprint_covers_play_and_not_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
