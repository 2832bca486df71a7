#include "rig.h"

#include "base/bits.h"

#include <kowaza/random.h>

#include <math.h>

// Plays a file as a sound and then as music. Both must give `first`, `second` and silence.
static void check_two_values(rig *r, kw_buffer file, float first, float second) {
    put_buffer("a.wav", &file);
    for (int as_music = 0; as_music < 2; as_music++) {
        rig_restart(r, (kw_audio_desc){.offline = true});
        if (as_music) {
            play_music(r, "a.wav", (kw_music_desc){.once = true});
        } else {
            kw_audio_play(r->audio, "a.wav", NULL);
        }
        const sample *out = render(r, 3);
        assert_near(out[0].left, first, 0);
        assert_near(out[1].right, second, 0);
        assert_near(out[2].left, 0, 0);
    }
}

static void expect_refusal(rig *r, kw_buffer file, kw_error_code code, const char *text) {
    put_buffer("bad.wav", &file);
    assert_int_equal(kw_sound_load(r->f->assets, "bad.wav", NULL, &r->error).asset.bits, 0);
    assert_error(&r->error, code, text);
    assert_false(kw_music_play(r->audio, "bad.wav", NULL, &r->error));
    assert_error(&r->error, code, "bad.wav: ");
}

static void every_wav_encoding_plays(void **state) {
    const float floats[] = {0.5F, -1};
    const double doubles[] = {0.5, -1};
    const wav_desc encodings[] = {
        {WAV_INTEGER, 1, 8, TEST_RATE, false, "\xC0\0", 2},
        {WAV_INTEGER, 1, 16, TEST_RATE, false, "\0\x40\0\x80", 4},
        {WAV_INTEGER, 2, 16, TEST_RATE, false, "\0\x40\1\1\1\1\0\x80", 8},
        {WAV_INTEGER, 1, 24, TEST_RATE, true, "\0\0\x40\0\0\x80", 6},
        {WAV_INTEGER, 1, 32, TEST_RATE, false, "\0\0\0\x40\0\0\0\x80", 8},
        {WAV_FLOAT, 1, 32, TEST_RATE, true, floats, sizeof floats},
        {WAV_FLOAT, 1, 64, TEST_RATE, false, doubles, sizeof doubles},
    };
    for (size_t i = 0; i < KW_COUNT(encodings); i++) {
        check_two_values(*state, make_raw_wav(&encodings[i]), 0.5F, -1);
    }
    const float mu_law_peak = 32124.0F / 32768; // from G.711
    const wav_desc mu_law = {WAV_MU_LAW, 1, 8, TEST_RATE, false, "\x80\0", 2};
    check_two_values(*state, make_raw_wav(&mu_law), mu_law_peak, -mu_law_peak);

    const float wild[] = {NAN, INFINITY};
    const wav_desc not_finite = {WAV_FLOAT, 1, 32, TEST_RATE, false, wild, sizeof wild};
    check_two_values(*state, make_raw_wav(&not_finite), 0, 1);
}

static void a_wav_written_to_a_pipe_runs_to_the_end(void **state) {
    const uint32_t unknown_sizes[] = {0, 0x7FFFF000, UINT32_MAX};
    const wav_desc desc = {WAV_INTEGER, 1, 8, TEST_RATE, false, "\xC0\0", 2};
    for (size_t i = 0; i < KW_COUNT(unknown_sizes); i++) {
        kw_buffer file = make_raw_wav(&desc);
        kwi_store_u32(file.data + strlen("RIFF"), unknown_sizes[i]);
        kwi_store_u32(file.data + file.size - desc.size - sizeof(uint32_t), unknown_sizes[i]);
        check_two_values(*state, file, 0.5F, -1);
    }
}

static void an_ogg_sound_is_close_to_what_was_encoded(void **state) {
    rig *r = *state;
    const signal_desc tone = {.length = 9001, .stereo = true, .hertz = 440};
    put_ogg("a.ogg", tone, NULL);
    const kw_sound sound = kw_sound_load(r->f->assets, "a.ogg", NULL, NULL);
    assert_near(kw_sound_duration(r->f->assets, sound) * TEST_RATE, tone.length, 1e-6);
    kw_sound_play(r->audio, sound, NULL);
    const sample *out = render(r, (size_t)tone.length);
    for (int32_t i = 0; i < tone.length; i++) {
        assert_near(out[i].left, signal_at(&tone, i, 0), 0.05);
        assert_near(out[i].right, signal_at(&tone, i, 1), 0.05);
    }
    kw_asset_release(r->f->assets, sound.asset);
}

static void joined_ogg_files_play_one_after_the_other(void **state) {
    rig *r = *state;
    const signal_desc parts[] = {{.length = 900, .hertz = 440}, {.length = 800, .hertz = 660}};
    kw_buffer joined = make_ogg(&parts[0], NULL);
    kw_buffer second = make_ogg(&parts[1], NULL);
    kw_buffer_append(&joined, second.data, second.size);
    kw_buffer_free(&second);
    put_buffer("a.ogg", &joined);
    assert_ok(kw_audio_play(r->audio, "a.ogg", NULL).bits, &r->f->last_report);
    for (size_t part = 0; part < KW_COUNT(parts); part++) {
        const sample *out = render(r, (size_t)parts[part].length);
        for (int32_t i = 0; i < parts[part].length; i++) {
            assert_near(out[i].left, signal_at(&parts[part], i, 0), 0.05);
        }
    }
}

static void an_ogg_sound_with_a_damaged_page_is_refused(void **state) {
    rig *r = *state;
    kw_buffer file = make_ogg(&(signal_desc){.length = 4 * TEST_RATE, .hertz = 440}, NULL);
    file.data[file.size * 3 / 4] ^= 1;
    put_buffer("a.ogg", &file);
    assert_int_equal(kw_sound_load(r->f->assets, "a.ogg", NULL, &r->error).asset.bits, 0);
    assert_error(&r->error, KW_ERROR_DAMAGED, "a.ogg: the Ogg Vorbis data is damaged");
}

static void another_format_is_named(void **state) {
    static const char *const cases[][2] = {
        {"ID3\4", "MP3"},
        {"\xFF\xFB\x90", "MP3"},
        {"fLaC", "FLAC"},
        {"MThd", "MIDI"},
        {"FORMsizeAIFF", "AIFF"},
        {"sizeftypM4A ", "AAC"},
        {"OggS........................OpusHead", "Ogg Opus"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        kw_buffer file = {0};
        kw_buffer_text(&file, cases[i][0]);
        expect_refusal(*state, file, KW_ERROR_UNSUPPORTED, cases[i][1]);
    }
    expect_refusal(*state, (kw_buffer){0}, KW_ERROR_FORMAT, "empty");
    expect_refusal(*state, make_raw_wav(&(wav_desc){WAV_INTEGER, 6, 16, TEST_RATE, true, "", 0}),
                   KW_ERROR_UNSUPPORTED, "6 channels");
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
        RIG_TEST(every_wav_encoding_plays),
        RIG_TEST(a_wav_written_to_a_pipe_runs_to_the_end),
        RIG_TEST(an_ogg_sound_is_close_to_what_was_encoded),
        RIG_TEST(joined_ogg_files_play_one_after_the_other),
        RIG_TEST(an_ogg_sound_with_a_damaged_page_is_refused),
        RIG_TEST(another_format_is_named),
        RIG_TEST(a_file_cut_short_is_refused),
        RIG_TEST(changed_bytes_give_an_error_or_samples_in_range),
        RIG_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
