// Changing levels: live, across snapshots and in replays.
#include "fixture.h"

enum { SOLID, HERO, EXIT, FLOWER };
enum { GROUND = 1, GOAL = 2 };
enum { FRAMES = 60 };

// The hero slides along the floor into an exit, whose property names the next level.
#define LEVEL(floor, art, next, extra)                                                             \
    SMALL_MAP(TILESET LAYER_WITH("name='solid'", CSV(floor)) LAYER(art) OBJECTS(                   \
        "<object id='1' type='hero' x='3' y='4'><point/></object>"                                 \
        "<object id='2' type='solid' x='30' y='0'><polygon points='0,0 9,0 9,9 5,2 "               \
        "0,9'/></object>"                                                                          \
        "<object id='3' type='exit' x='20' y='0' width='4' height='8'>" PROPERTIES(                \
            PROPERTY("to", "string", next)) "</object>" extra))
#define FLOOR "0,0,0,1,1,1"
#define NO_ART "0,0,0,0,0,0"
#define FLOWER_OBJECT "<object id='4' type='flower' x='9' y='4'/>"

static void run(kw_world *world, kw_task *hero) {
    hero->vel = kw_vec(kw_held(world, 0, KW_RIGHT) ? 1 : 0, 1);
}

static void leave(kw_world *world, kw_task *hero, const kw_contact *contact) {
    (void)hero;
    if (contact->kind == EXIT) {
        const kw_map_object *exit = kw_task_object(world, kw_task_get(world, contact->other));
        kw_level_enter(world, kw_level_find(world, kw_property_text(exit->properties, "to", "")));
    }
}

static void start_over(kw_world *world, kw_task *hero, kw_death reason) {
    (void)hero;
    (void)reason;
    kw_level_enter(world, kw_level_number(world));
}

static kw_world *make_game(const char *first_level) {
    kw_world *world = make_world(load_map("one.tmx", first_level));
    kw_define_levels(world, load_map("two.tmx", LEVEL("0,0,0,2,2,2", NO_ART, "One", "")));
    kw_define(world, SOLID, &(kw_kind_desc){.name = "solid", .group = GROUND});
    kw_define(world, HERO,
              &(kw_kind_desc){.name = "hero",
                              .shape = kw_rectangle(2, 2),
                              .motion = KW_MOTION_SLIDING,
                              .solids = GROUND,
                              .hits = GOAL,
                              .update = run,
                              .hit = leave,
                              .die = start_over});
    kw_define(world, EXIT, &(kw_kind_desc){.name = "exit", .group = GOAL});
    kw_define(world, FLOWER, &(kw_kind_desc){.name = "flower", .looks = true});
    start_world(world);
    return world;
}

static const kw_input right = {.buttons = KW_RIGHT};

static void a_level_takes_its_own_tasks_with_it(void **state) {
    (void)state;
    kw_world *world = make_game(LEVEL(FLOOR, NO_ART, "two", FLOWER_OBJECT));
    assert_string_equal(kw_level_current(world)->name, "one");
    const kw_id own = kw_spawn(world, FLOWER, NULL);
    const kw_id child =
        kw_spawn(world, FLOWER, &(kw_spawn_desc){.parent = first_of(world, HERO)->id});
    assert_int_equal(kw_task_object(world, kw_task_get(world, own))->id, 0);
    assert_int_equal(kw_task_object(world, first_of(world, FLOWER))->id, 4);
    for (int i = 0; i < FRAMES && kw_level_number(world) == 0; i++) {
        assert_true(first_of(world, HERO)->pos.y <= 7);
        kw_world_step(world, &right);
    }
    assert_int_equal(kw_level_number(world), 1);
    assert_int_equal(first_of(world, HERO)->age, 1); // it has updated before it is first drawn
    assert_int_equal(kw_count(world, kw_of_kind(HERO)), 1);
    assert_int_equal(kw_count(world, kw_of_kind(FLOWER)), 1);
    assert_non_null(kw_task_get(world, own));
    assert_null(kw_task_get(world, child));

    kw_kill(world, first_of(world, HERO)->id);
    kw_world_step(world, NULL);
    assert_int_equal(kw_level_number(world), 1);
    assert_near(first_of(world, HERO)->pos.x, 3, 0);

    kw_level_enter(world, kw_level_count(world));
    kw_world_step(world, NULL);
    assert_null(kw_level_current(world));
    assert_int_equal(kw_count(world, kw_everything()), 1);
}

static void every_frame_survives_a_snapshot(void **state) {
    (void)state;
    kw_world *world = make_game(LEVEL(FLOOR, NO_ART, "two", FLOWER_OBJECT));
    kw_world *other = make_game(LEVEL(FLOOR, NO_ART, "two", FLOWER_OBJECT));
    kw_buffer snapshot = {0};
    kw_error error;
    for (int i = 0; i < FRAMES; i++) {
        kw_buffer_clear(&snapshot);
        assert_true(kw_snapshot_append(world, &snapshot));
        start_world(other);
        assert_ok(kw_snapshot_restore(other, snapshot.data, snapshot.size, &error), &error);
        assert_ok(kw_world_step_checked(world, &right, &error), &error);
        kw_world_step(other, &right);
        assert_int_equal(kw_world_hash(other), kw_world_hash(world));
        assert_int_equal(kw_task_object(other, first_of(other, EXIT))->id, 3);
    }
    kw_buffer_free(&snapshot);
}

static kw_replay *record(kw_world *world) {
    kw_error error;
    kw_replay *recording = kw_replay_create(world, &(kw_replay_desc){.hash_interval = 1}, &error);
    for (int i = 0; i < FRAMES; i++) {
        kw_world_step(world, &right);
        assert_ok(kw_replay_record(recording, world, &error), &error);
    }
    kw_buffer bytes = {0};
    assert_true(kw_replay_write(recording, world, &bytes));
    kw_replay *replay = kw_replay_read(bytes.data, bytes.size, NULL, &error);
    assert_ok(replay, &error);
    kw_buffer_free(&bytes);
    kw_replay_destroy(recording);
    return replay;
}

static void a_replay_crosses_levels_and_survives_new_art(void **state) {
    (void)state;
    kw_world *recorded = make_game(LEVEL(FLOOR, NO_ART, "two", ""));
    kw_replay *replay = record(recorded);
    kw_error error;
    kw_world *repainted = make_game(LEVEL("0,0,0,3,4,2", "1,2,3,0,0,0", "two",
                                          FLOWER_OBJECT "<object id='5' gid='2' x='1' y='9'/>"));
    assert_ok(kw_replay_start(replay, repainted, &error), &error);
    assert_ok(kw_replay_seek(replay, repainted, FRAMES, &error), &error);
    assert_int_equal(kw_world_hash(repainted), kw_world_hash(recorded));
    assert_ok(kw_replay_seek(replay, repainted, 25, &error), &error);
    assert_int_equal(kw_level_number(repainted), 1);

    static const char *const changed[] = {
        LEVEL("0,0,0,1,0,1", NO_ART, "two", ""),
        LEVEL(FLOOR, NO_ART, "one", ""),
        LEVEL(FLOOR, NO_ART, "two", "<object id='9' name='marker' x='1' y='1'/>"),
    };
    for (size_t i = 0; i < KW_COUNT(changed); i++) {
        assert_false(kw_replay_start(replay, make_game(changed[i]), &error));
        assert_error(&error, KW_ERROR_MISMATCH, "the levels' collision, objects or properties");
    }
    kw_replay_destroy(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(a_level_takes_its_own_tasks_with_it),
        MAP_TEST(every_frame_survives_a_snapshot),
        MAP_TEST(a_replay_crosses_levels_and_survives_new_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
