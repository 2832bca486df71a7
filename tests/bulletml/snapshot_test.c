// Running patterns are state: they survive a snapshot, a rewind and a replay.
#include "fixture.h"
#include "time/reseal.h"

#include <kowaza/replay.h>
#include <kowaza/rewind.h>

enum { FRAMES = 400, SEED = 5 };

static const stage_desc BUSY = {.text = BUSY_PATTERN, .rank = 0.5, .seed = SEED};

// What a game might do to bullets between steps. It depends on the frame alone.
static void meddle(kw_world *world) {
    const uint32_t frame = kw_frame(world);
    const kw_selection near = kw_in_area(BULLETS, kw_circle(50), kw_vec(EMITTER_X, EMITTER_Y));
    if (frame % 47 == 0) {
        kw_clear(world, near);
    } else if (frame % 31 == 0) {
        kw_freeze(world, near, true);
    } else if (frame % 19 == 0) {
        kw_freeze(world, kw_everything(), false);
    } else if (frame % 13 == 0) {
        kw_reaim(world, near, kw_vec(0, 0), 2);
    }
}

// One world is never saved, so that its dead scripts pile up. The other is rebuilt on every frame.
static void a_restored_world_goes_on_alike(void **state) {
    (void)state;
    static const int32_t capacities[] = {0, 24};
    for (size_t i = 0; i < KW_COUNT(capacities); i++) {
        stage_desc desc = BUSY;
        desc.script_capacity = capacities[i];
        stage plain;
        stage restored;
        stage_open(&plain, &desc);
        stage_open(&restored, &desc);
        kw_buffer bytes = {0};
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            kw_error error;
            kw_buffer_clear(&bytes);
            assert_true(kw_snapshot_append(restored.world, &bytes));
            assert_ok(kw_snapshot_restore(restored.world, bytes.data, bytes.size, &error), &error);
            meddle(plain.world);
            meddle(restored.world);
            stage_step(&plain, 1);
            stage_step(&restored, 1);
        }
        assert_int_equal(kw_world_hash(plain.world), kw_world_hash(restored.world));
        assert_int_equal(kw_bulletml_get_stats(plain.world).refused > 0, capacities[i] != 0);
        kw_buffer_free(&bytes);
        stage_close(&plain);
        stage_close(&restored);
    }
}

static void a_rewind_reaches_every_frame(void **state) {
    (void)state;
    stage scene;
    stage_open(&scene, &BUSY);
    kw_error error;
    kw_rewind *history = kw_rewind_create(scene.world, NULL, &error);
    uint64_t hashes[FRAMES];
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        hashes[frame] = kw_world_hash(scene.world);
        assert_ok(kw_world_step_checked(scene.world, NULL, &error), &error);
        assert_ok(kw_rewind_record(history, &error), &error);
    }
    for (uint32_t frame = FRAMES; frame-- > 0;) {
        assert_ok(kw_rewind_seek(history, frame, &error), &error);
        assert_int_equal(kw_world_hash(scene.world), hashes[frame]);
    }
    kw_rewind_destroy(history);
    stage_close(&scene);
}

static uint64_t hash_of_run(bool simd) {
    test_use_simd(simd);
    stage scene;
    stage_open(&scene, &BUSY);
    stage_step(&scene, FRAMES);
    const uint64_t hash = kw_world_hash(scene.world);
    stage_close(&scene);
    return hash;
}

static void vector_kernels_give_the_same_hash(void **state) {
    (void)state;
    const uint64_t plain = hash_of_run(false);
    assert_int_equal(hash_of_run(true), plain);
}

static void a_replay_survives_tidying_but_not_an_edit(void **state) {
    (void)state;
    stage scene;
    stage_open(&scene, &(stage_desc){.text = PATTERN(TOP(FIRE("1+1")))});
    kw_error error;
    kw_replay *replay = kw_replay_create(scene.world, NULL, &error);
    const uint64_t fingerprint = kw_world_fingerprint(scene.world);
    stage_close(&scene);

    stage_open(&scene, &(stage_desc){.text = PATTERN("\n<!-- tidied -->\n" TOP(FIRE(" 2 ")))});
    assert_ok(kw_replay_start(replay, scene.world, &error), &error);
    assert_int_equal(kw_world_fingerprint(scene.world), fingerprint);
    stage_close(&scene);

    // The fixture has a `fired`, which could act on a label.
    static const char *const edits[] = {
        PATTERN(TOP(FIRE("3"))), PATTERN(TOP("<fire><speed>2</speed><bullet label='a'/></fire>"))};
    for (size_t i = 0; i < KW_COUNT(edits); i++) {
        stage_open(&scene, &(stage_desc){.text = edits[i]});
        assert_false(kw_replay_start(replay, scene.world, &error));
        assert_error(&error, KW_ERROR_MISMATCH, "BulletML pattern 0 has changed");
        assert_true(kw_world_fingerprint(scene.world) != fingerprint);
        stage_close(&scene);
    }
    kw_replay_destroy(replay);
}

// Each byte is changed in turn, with the checksum put right.
static void a_forged_snapshot_is_refused_or_plays_repeatably(void **state) {
    (void)state;
    stage scene;
    stage_open(&scene, &BUSY);
    stage_step(&scene, 7);
    kw_buffer bytes = {0};
    assert_true(kw_snapshot_append(scene.world, &bytes));
    int32_t refusals = 0;
    for (size_t at = KWI_SNAPSHOT_HEADER_SIZE; at < bytes.size; at++) {
        kw_error error;
        bytes.data[at] ^= 0x41;
        reseal_snapshot(bytes.data, bytes.size);
        if (kw_snapshot_restore(scene.world, bytes.data, bytes.size, &error)) {
            stage_step(&scene, 2);
            assert_ok(kw_world_step_checked(scene.world, NULL, &error), &error);
        } else {
            refusals += strstr(error.message, "BulletML") != NULL;
        }
        bytes.data[at] ^= 0x41;
    }
    assert_true(refusals > 50);
    kw_buffer_free(&bytes);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_world_goes_on_alike),
        cmocka_unit_test(a_rewind_reaches_every_frame),
        cmocka_unit_test(vector_kernels_give_the_same_hash),
        cmocka_unit_test(a_replay_survives_tidying_but_not_an_edit),
        cmocka_unit_test(a_forged_snapshot_is_refused_or_plays_repeatably),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
