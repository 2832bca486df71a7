// A replay survives each patch that cannot change play, and is refused by name after any other.
#include "runs.h"

enum { TURRET, ORB, DRONE, STAR, SPARK, SMOKE, LATE_COMER };
enum { DRONES = 1, WAVES = 2, FRAMES = 100, MID_GAME = 40 };

// How a build of the game differs from the first. The zero value is the first.
typedef struct patch {
    kw_world_desc world; // its name, view, players and capacities
    kw_kind_desc turret, orb;
    bool new_look, no_decoration, more_decoration, new_kind, no_drones, new_table, no_table;
} patch;

static void scatter_smoke(kw_world *world, kw_task *task, kw_death reason) {
    (void)reason;
    kw_spawn(world, SMOKE, &(kw_spawn_desc){.pos = task->pos});
}

static void drift(kw_world *world, kw_task *task) {
    task->vel = kw_random_direction(kw_rng(world));
}

static void count_touch(kw_world *world, kw_task *task, const kw_contact *contact) {
    (void)world;
    task->hp += contact->began;
}

// At most, the run needs 12 tasks, 110 contacts, 2 fields, and 60 orbs in 20 volleys.
static void fire(kw_world *world, kw_task *turret) {
    const patch *build = kw_world_user(world);
    const float look = build->new_look ? 0.5F : 0;
    const kw_color tint = kw_rgb(build->new_look ? 0xFF0000 : 0x0000FF);
    kw_emit(world, ORB,
            &(kw_emit_desc){.pos = turret->pos,
                            .count = 3,
                            .speed = 2,
                            .angle_jitter = 3,
                            .lifetime = 19,
                            .tint = tint,
                            .scale = look});
    kw_spawn(world, DRONE, &(kw_spawn_desc){.pos = turret->pos, .tint = tint});
    turret->fade = look;
    turret->scale.x = look;
    turret->hidden = build->new_look;
    kw_set_music(world, build->new_look && turret->age > 9 ? "remix.ogg" : "stage.ogg");
    if (!build->no_decoration) {
        kw_emit(world, SPARK, &(kw_emit_desc){.pos = turret->pos, .speed = 9, .angle_jitter = 3});
    }
    if (build->more_decoration) {
        kw_spawn(world, SMOKE, &(kw_spawn_desc){.parent = turret->id, .attached = true});
    }
}

static void start(kw_world *world) {
    const patch *build = kw_world_user(world);
    if (!build->no_decoration) {
        kw_spawn(world, STAR, NULL);
    }
    kw_spawn(world, TURRET, &(kw_spawn_desc){.pos = {320, 240}});
    kw_field_add(world, &(kw_field){.strength = 1});
    kw_field_add(world, &(kw_field){.strength = 2});
}

static void define_play(kw_world *world, const patch *build) {
    kw_kind_desc turret = build->turret;
    kw_kind_desc orb = build->orb;
    turret.name = turret.name ? turret.name : "turret";
    turret.update = fire;
    orb.name = "orb";
    orb.swarm = true;
    kw_define(world, TURRET, &turret);
    kw_define(world, ORB, &orb);
    if (!build->no_drones) {
        kw_define(world, DRONE,
                  &(kw_kind_desc){.shape = kw_circle(4),
                                  .group = DRONES,
                                  .hits = DRONES,
                                  .lifetime = 10,
                                  .hit = count_touch,
                                  .die = build->more_decoration ? scatter_smoke : NULL});
    }
    if (build->new_kind) {
        kw_define(world, LATE_COMER, &(kw_kind_desc){.name = "late comer"});
    }
    if (!build->no_table) {
        kw_define_table(world, WAVES, build->new_table ? "new" : "old", 3);
    }
}

// The world has not started. `build` must outlive it.
static kw_world *make_world(const patch *build) {
    kw_world_desc desc = build->world;
    desc.start = start;
    desc.user = (void *)build;
    kw_world *world = kw_world_create(&desc, NULL);
    define_play(world, build);
    if (!build->no_decoration) {
        kw_define(world, STAR, &(kw_kind_desc){.looks = true, .update = drift});
        kw_define(world, SPARK, &(kw_kind_desc){.looks = true, .swarm = true});
    }
    if (build->more_decoration) {
        kw_define(
            world, SMOKE,
            &(kw_kind_desc){
                .looks = true, .priority = -1, .state_size = 400, .late = drift, .lifetime = 5});
    }
    return world;
}

// It goes through a file that is written in parts, as the app writes it.
static kw_replay *record(const patch *build, uint32_t first_frame) {
    kw_error error;
    kw_world *world = make_world(build);
    assert_ok(kw_world_start(world, 1, NULL, &error), &error);
    scene_play_to(world, first_frame);
    kw_replay *recording = kw_replay_create(world, NULL, NULL);
    kw_buffer file = {0};
    while (kw_frame(world) < FRAMES) {
        record_to(recording, world, kw_frame(world) + 5);
        assert_true(kw_replay_flush(recording, &file));
    }
    kw_replay *replay = kw_replay_read(file.data, file.size, NULL, &error);
    assert_ok(replay, &error);
    kw_buffer_free(&file);
    kw_replay_destroy(recording);
    kw_world_destroy(world);
    return replay;
}

static bool plays(kw_replay *replay, const patch *build, kw_error *error) {
    kw_world *world = make_world(build);
    const bool ok = kw_replay_start(replay, world, error) &&
                    kw_replay_seek(replay, world, FRAMES, error) &&
                    kw_replay_seek(replay, world, FRAMES - 1, error);
    kw_world_destroy(world);
    return ok;
}

static const patch first_build = {.new_look = false};

static void a_replay_survives_what_cannot_change_play(void **state) {
    (void)state;
    const patch builds[] = {
        first_build,
        {.new_look = true},
        {.no_decoration = true},
        {.more_decoration = true},
        {.turret = {.name = "gun", .sprite = "gun.png", .layer = 3, .parallax = 0.5F}},
        {.world = {.task_capacity = 12, .touch_capacity = 110, .field_capacity = 2}},
        {.world = {.task_capacity = 9000, .looks_capacity = 1, .cue_capacity = 1}},
        {.world = {.looks_capacity = 1}, .more_decoration = true},
        {.orb = {.capacity = 60, .volley_capacity = 20}},
        {.orb = {.capacity = 20000}},
    };
    const uint32_t first_frames[] = {0, MID_GAME};
    kw_error error;
    for (size_t i = 0; i < KW_COUNT(builds) * KW_COUNT(first_frames); i++) {
        kw_replay *replay = record(&builds[i / 2], first_frames[i % 2]);
        for (size_t patched = 0; patched < KW_COUNT(builds); patched++) {
            assert_ok(plays(replay, &builds[patched], &error), &error);
        }
        kw_replay_destroy(replay);
    }
}

static int32_t stars_at_the_start(kw_replay *replay, const patch *build) {
    kw_world *world = make_world(build);
    assert_true(kw_replay_start(replay, world, NULL));
    const int32_t stars = kw_count(world, kw_of_kind(STAR));
    kw_world_destroy(world);
    return stars;
}

static void a_snapshots_decoration_is_kept_while_it_fits(void **state) {
    (void)state;
    kw_replay *replay = record(&first_build, MID_GAME);
    assert_int_equal(stars_at_the_start(replay, &first_build), 1);
    assert_int_equal(stars_at_the_start(replay, &(patch){.turret = {.name = "gun"}}), 1);
    assert_int_equal(stars_at_the_start(replay, &(patch){.more_decoration = true}), 0);
    kw_replay_destroy(replay);
}

static void check_refused(const patch *recorded, const patch *played, const char *message) {
    kw_error error;
    kw_replay *replay = record(recorded, 0);
    assert_ok(plays(replay, recorded, &error), &error);
    assert_false(plays(replay, played, &error));
    assert_error(&error, KW_ERROR_MISMATCH, message);
    kw_replay_destroy(replay);
}

static void a_refusal_names_what_changed(void **state) {
    (void)state;
    const struct {
        patch build;
        const char *message;
    } changes[] = {
        {{.turret = {.hp = 3}}, "kind 'turret' (number 0) has changed"},
        {{.turret = {.priority = 1}}, "kind 'turret' (number 0) has changed"},
        {{.orb = {.shape = kw_circle(1)}}, "kind 'orb' (number 1) has changed"},
        {{.orb = {.parallax = 0.5F}}, "kind 'orb' (number 1) has changed"},
        {{.orb = {.looks = true}}, "kind 'orb' (number 1) has been removed"},
        {{.no_drones = true}, "kind 2 has been removed"},
        {{.new_kind = true}, "kind 'late comer' (number 6) has been added"},
        {{.new_table = true}, "table 2 has changed"},
        {{.no_table = true}, "table 2 has been removed"},
        {{.world = {.name = "sequel"}}, "another game"},
        {{.world = {.width = 800}}, "`width` or `height`"},
        {{.world = {.players = 2}}, "`players`"},
        {{.world = {.globals_size = 4}}, "`globals_size`"},
        {{.world = {.start_size = 4}}, "`start_size`"},
    };
    for (size_t i = 0; i < KW_COUNT(changes); i++) {
        check_refused(&first_build, &changes[i].build, changes[i].message);
    }
}

static void a_capacity_that_is_reached_is_named(void **state) {
    (void)state;
    const struct {
        patch tight;
        const char *when_raised, *when_lowered;
    } pools[] = {
        {{.world = {.task_capacity = 5, .touch_capacity = 99}},
         "`task_capacity` has changed from 5 to 4096",
         "`task_capacity` ran out"},
        {{.world = {.field_capacity = 1}},
         "filled that pool by frame 0",
         "`field_capacity` ran out"},
        {{.world = {.touch_capacity = 9}},
         "`touch_capacity` has changed",
         "`touch_capacity` ran out"},
        {{.orb = {.capacity = 30}},
         "`capacity` of kind 'orb' has changed from 30",
         "'orb' ran out"},
        {{.orb = {.volley_capacity = 7}}, "`volley_capacity` of kind 'orb' has", "'orb' ran out"},
    };
    for (size_t i = 0; i < KW_COUNT(pools); i++) {
        check_refused(&pools[i].tight, &first_build, pools[i].when_raised);
        check_refused(&first_build, &pools[i].tight, pools[i].when_lowered);
    }
}

static void a_pool_that_was_full_only_after_the_end_does_not_count(void **state) {
    (void)state;
    const patch tight = {.orb = {.capacity = 30}};
    kw_error error;
    kw_world *world = make_world(&tight);
    assert_true(kw_world_start(world, 1, NULL, NULL));
    kw_replay *recording = kw_replay_create(world, NULL, NULL);
    kw_buffer file = {0};
    record_to(recording, world, FRAMES);
    assert_true(kw_replay_flush(recording, &file));
    assert_true(kw_replay_seek(recording, world, 4, NULL));
    record_to(recording, world, 6);
    assert_true(kw_replay_flush(recording, &file));
    kw_replay *replay = kw_replay_read(file.data, file.size, NULL, NULL);
    assert_ok(plays(replay, &first_build, &error), &error);
    kw_buffer_free(&file);
    kw_replay_destroy(replay);
    kw_replay_destroy(recording);
    kw_world_destroy(world);
}

static void rules_1_keep_their_strict_fingerprint(void **state) {
    (void)state;
    check_refused(&(patch){.world = {.rules = 1}}, &(patch){.turret = {.name = "gun"}},
                  "fingerprint");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_survives_what_cannot_change_play),
        cmocka_unit_test(a_snapshots_decoration_is_kept_while_it_fits),
        cmocka_unit_test(a_refusal_names_what_changed),
        cmocka_unit_test(a_capacity_that_is_reached_is_named),
        cmocka_unit_test(a_pool_that_was_full_only_after_the_end_does_not_count),
        cmocka_unit_test(rules_1_keep_their_strict_fingerprint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
