// Signals and sounds, while frames are stepped again and again.
#include "table.h"

#include <string.h>

static size_t count_of(const kw_buffer *cues) {
    return cues->size / sizeof(kw_cue);
}

static const kw_cue *cue_at(const kw_buffer *cues, size_t index) {
    return (const kw_cue *)cues->data + index;
}

static table *play_match(uint64_t seed) {
    const weather bad = {.latency = 0.12F, .jitter = 0.05F, .loss = 0.2F};
    table *t = table_begin(bad, seed, (peer_desc){.game.players = 3, .frames = 600});
    table_finish(t);
    table_check_all(t, 600);
    return t;
}

static void signals_are_those_of_a_local_run_once_each_and_in_order(void **state) {
    (void)state;
    table *t = play_match(1);
    kw_buffer expected = {0};
    table_local_hash(t, 600, KW_CUE_GAME, &expected);
    assert_true(count_of(&expected) > 30);
    for (int32_t i = 0; i < t->count; i++) {
        const kw_buffer *signals = &t->peers[i].signals;
        assert_true(t->peers[i].info->rollbacks > 30);
        assert_int_equal(count_of(signals), count_of(&expected));
        for (size_t k = 0; k < count_of(signals); k++) {
            assert_int_equal(cue_at(signals, k)->code, cue_at(&expected, k)->code);
            assert_int_equal(cue_at(signals, k)->value, cue_at(&expected, k)->value);
        }
    }
    kw_buffer_free(&expected);
    table_destroy(t);
}

// A guess repeats the last input, so in this game it never fires, and no sound is false. The other
// players' shots are all brought in by corrections.
static void each_sound_is_heard_once(void **state) {
    (void)state;
    table *t = play_match(2);
    kw_buffer expected = {0};
    table_local_hash(t, 600, KW_CUE_SOUND, &expected);
    assert_true(count_of(&expected) > 30);
    for (int32_t i = 0; i < t->count; i++) {
        const kw_buffer *heard = &t->peers[i].sounds;
        assert_int_equal(count_of(heard), count_of(&expected));
        for (size_t k = 0; k < count_of(&expected); k++) {
            const kw_cue *wanted = cue_at(&expected, k);
            int32_t times = 0;
            for (size_t h = 0; h < count_of(heard); h++) {
                times += cue_at(heard, h)->frame == wanted->frame &&
                         strcmp(cue_at(heard, h)->name, wanted->name) == 0;
            }
            assert_int_equal(times, 1);
        }
    }
    kw_buffer_free(&expected);
    table_destroy(t);
}

static bool is_played(kwi_heard *heard, const char *name, uint32_t frame) {
    kw_cue cue = {.frame = frame};
    memcpy(cue.name, name, strlen(name));
    return kwi_heard_note(heard, &cue);
}

static void a_sound_that_a_correction_moves_is_not_played_again(void **state) {
    (void)state;
    kwi_heard heard = {0};
    assert_true(is_played(&heard, "hit", 100));
    assert_true(is_played(&heard, "hit", 101));
    kwi_heard_roll_back(&heard, 95);
    assert_true(is_played(&heard, "jump", 100));
    assert_false(is_played(&heard, "hit", 102));
    assert_false(is_played(&heard, "hit", 103));
    assert_true(is_played(&heard, "hit", 104)); // one more than before

    kwi_heard_confirm(&heard, 104);
    kwi_heard_roll_back(&heard, 104);
    assert_true(is_played(&heard, "hit", 104 + KWI_HEARD_TOLERANCE + 1)); // too far to be the same
    kwi_heard_confirm(&heard, 200);
    assert_int_equal(heard.cues.size, 0);
    kw_buffer_free(&heard.cues);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signals_are_those_of_a_local_run_once_each_and_in_order),
        cmocka_unit_test(each_sound_is_heard_once),
        cmocka_unit_test(a_sound_that_a_correction_moves_is_not_played_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
