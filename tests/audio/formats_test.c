#include "rig.h"

#include <kowaza/random.h>

static void another_format_is_named(void **state) {
    static const char *const cases[][2] = {
        {"MThd", "MIDI"},
        {"FORMsizeAIFF", "AIFF"},
        {"sizeftypM4A ", "AAC"},
        {"\xFF\xF1\x50", "AAC"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        kw_buffer file = {0};
        kw_buffer_text(&file, cases[i][0]);
        expect_refusal(*state, file, KW_ERROR_UNSUPPORTED, cases[i][1]);
    }
    expect_refusal(*state, (kw_buffer){0}, KW_ERROR_FORMAT, "empty");
    expect_refusal(*state, make_raw_wav(&(wav_desc){WAV_INTEGER, 33, 16, TEST_RATE, true, "", 0}),
                   KW_ERROR_UNSUPPORTED, "33 channels");
    expect_refusal(*state, make_raw_wav(&(wav_desc){WAV_INTEGER, 1, 16, 0, false, "", 0}),
                   KW_ERROR_UNSUPPORTED, "0 Hz");
    expect_refusal(*state, make_raw_wav(&(wav_desc){WAV_INTEGER, 1, 0, TEST_RATE, false, "", 0}),
                   KW_ERROR_UNSUPPORTED, "0-bit");
}

static void a_file_cut_short_is_refused(void **state) {
    const signal_desc tone = {.length = 9000, .hertz = 440};
    kw_buffer files[] = {make_wav(&tone), make_ogg(&tone, NULL)};
    for (size_t i = 0; i < KW_COUNT(files); i++) {
        kw_buffer_truncate(&files[i], files[i].size - 9);
        expect_refusal(*state, files[i], KW_ERROR_TRUNCATED, "too early");
    }
}

static void changed_bytes_give_an_error_or_samples_in_range(void **state) {
    enum { ROUNDS = 150, HEADER_SIZE = 56, SAMPLES = 600 };
    rig *r = *state;
    const signal_desc tone = {.rate = 22050, .length = 3000, .hertz = 440};
    kw_buffer files[] = {make_wav(&tone), make_ogg(&tone, NULL)};
    kw_random random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        const kw_buffer *file = &files[round % 2];
        const int32_t span = round % 2 ? (int32_t)file->size : HEADER_SIZE;
        uint8_t *byte = file->data + kw_random_int(&random, 0, span - 1);
        const uint8_t change = (uint8_t)kw_random_int(&random, 1, UINT8_MAX);
        *byte ^= change;
        put_file("a.snd", file->data, file->size);
        *byte ^= change;

        rig_restart(r, (kw_audio_desc){.offline = true});
        const int reports = r->f->reports;
        const bool plays = kw_audio_play(r->audio, "a.snd", NULL).bits != 0;
        assert_int_equal(r->f->reports - reports, !plays);
        kw_music_play(r->audio, "a.snd", &(kw_music_desc){.start = 0.13}, NULL);
        const sample *out = render(r, SAMPLES);
        for (int i = 0; i < SAMPLES; i++) {
            assert_near(out[i].left, 0, 1);
        }
    }
    kw_buffer_free(&files[0]);
    kw_buffer_free(&files[1]);
}

static void each_allocation_may_fail(void **state) {
    rig *r = *state;
    put_ogg("a.ogg", (signal_desc){.rate = 44100, .length = 2000, .hertz = 440}, NULL);
    bool refused = true;
    for (uint64_t nth = 1; refused; nth++) {
        const uint64_t before = kw_tracker_get_stats(r->f->tracker).requests;
        kw_tracker_fail_at(r->f->tracker, nth);
        rig_restart(r, (kw_audio_desc){.offline = true});
        if (r->audio) {
            kw_audio_play(r->audio, "a.ogg", NULL);
        }
        if (!r->audio || !kw_music_play(r->audio, "a.ogg", NULL, &r->error)) {
            assert_error(&r->error, KW_ERROR_MEMORY, "memory");
        }
        refused = kw_tracker_get_stats(r->f->tracker).requests - before >= nth;
    }
    assert_true(kw_music_is_playing(r->audio));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(another_format_is_named),
        RIG_TEST(a_file_cut_short_is_refused),
        RIG_TEST(changed_bytes_give_an_error_or_samples_in_range),
        RIG_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
