#include "rig.h"

#include "base/bits.h"

#include <math.h>

enum { RIFF_SIZE_AT = 4, CHUNK_HEADER_SIZE = 8 };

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

static void every_wav_encoding_plays(void **state) {
    const float floats[] = {0.5F, -1};
    const double doubles[] = {0.5, -1};
    const wav_desc encodings[] = {
        {WAV_INTEGER, 1, 8, TEST_RATE, false, "\xC0\0", 2},
        {WAV_INTEGER, 1, 16, TEST_RATE, false, "\0\x40\0\x80", 4},
        {WAV_INTEGER, 2, 16, TEST_RATE, false, "\0\x40\1\1\1\1\0\x80", 8},
        {WAV_INTEGER, 1, 24, TEST_RATE, true, "\0\0\x40\0\0\x80", 6},
        {WAV_INTEGER, 1, 32, TEST_RATE, false, "\0\0\0\x40\0\0\0\x80", 8},
        {WAV_INTEGER, 1, 64, TEST_RATE, true, "\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\0\x80", 16},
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

static void add_to_size(kw_buffer *file, size_t at, int32_t change) {
    kwi_store_u32(file->data + at, kwi_load_u32(file->data + at) + (uint32_t)change);
}

static void a_data_size_that_is_a_little_off_loses_nothing(void **state) {
    enum { LENGTH = 100, LIST_SIZE = 60 };
    static const int32_t changes[] = {1, 8, 36, 100};
    rig *r = *state;
    for (size_t i = 0; i < KW_COUNT(changes); i++) {
        for (int has_last_chunk = 0; has_last_chunk < 2; has_last_chunk++) {
            kw_buffer file = make_wav(&(signal_desc){.length = LENGTH, .level = 0.5});
            add_to_size(&file, file.size - LENGTH * sizeof(float) - sizeof(uint32_t), changes[i]);
            if (has_last_chunk) {
                kw_buffer_text(&file, "LIST");
                kw_buffer_u32(&file, LIST_SIZE);
                kw_buffer_append(&file, (char[LIST_SIZE]){"INFO"}, LIST_SIZE);
                add_to_size(&file, RIFF_SIZE_AT, CHUNK_HEADER_SIZE + LIST_SIZE);
            }
            put_buffer("a.wav", &file);
            assert_int_equal(sound_length(r, "a.wav", TEST_RATE), LENGTH);
        }
    }
    assert_int_equal(r->f->reports, 0);
}

static void sizes_that_count_the_headers_play_with_a_warning(void **state) {
    enum { LENGTH = 100 };
    rig *r = *state;
    kw_buffer file = make_wav(&(signal_desc){.length = LENGTH});
    const size_t header_size = file.size - LENGTH * sizeof(float);
    add_to_size(&file, header_size - sizeof(uint32_t), (int32_t)header_size);
    add_to_size(&file, RIFF_SIZE_AT, (int32_t)header_size);
    put_buffer("a.wav", &file);
    assert_int_equal(sound_length(r, "a.wav", TEST_RATE), LENGTH);
    assert_error(&r->f->last_report, KW_ERROR_TRUNCATED, "a.wav: it plays, but may have been cut");
}

// The values were worked out from IMA's description, for a first value of 0 and a step of 7.
static void ima_codes_may_have_other_widths(void **state) {
    enum { WAV_IMA_ADPCM = 0x11, BLOCK_SIZE = 16, BLOCK_SIZE_AT = 32 };
    static const struct {
        uint16_t bits;
        const char block[BLOCK_SIZE];
        int32_t length;
        int16_t values[3];
    } cases[] = {
        {2, "\0\0\0\0\x0D", 49, {0, 10, -3}},      // the codes 1 and 3
        {3, "\0\0\0\0\x33", 33, {0, 11, 0}},       // 3 and 6
        {5, "\0\0\0\0\x0F\x03", 20, {0, 11, -25}}, // 15 and 24
    };
    rig *r = *state;
    for (size_t c = 0; c < KW_COUNT(cases); c++) {
        kw_buffer file = make_raw_wav(&(wav_desc){WAV_IMA_ADPCM, 1, cases[c].bits, TEST_RATE, false,
                                                  cases[c].block, BLOCK_SIZE});
        kwi_store_u16(file.data + BLOCK_SIZE_AT, BLOCK_SIZE);
        put_buffer("a.wav", &file);
        assert_int_equal(sound_length(r, "a.wav", TEST_RATE), cases[c].length);
        play_music(r, "a.wav", (kw_music_desc){0});
        for (size_t i = 0; i < KW_COUNT(cases[c].values); i++) {
            assert_near(next_value(r) * -INT16_MIN, cases[c].values[i], 0);
        }
    }
}

static void the_speaker_mask_places_each_channel(void **state) {
    enum { MASK_AT = 40, FRONT_PAIR = 0x3, CENTRE = 0x4, SUBWOOFER = 0x8, SIDE_LEFT = 0x200 };
    const float half_power = sqrtf(0.5F);
    const float gain = half_power / (1 + half_power); // turned down so that nothing clips
    const struct {
        uint32_t mask;
        sample expected;
    } cases[] = {{FRONT_PAIR | CENTRE, {gain, gain}},
                 {FRONT_PAIR | SUBWOOFER, {0, 0}},
                 {FRONT_PAIR | SIDE_LEFT, {gain, 0}}};
    const float third_only[] = {0, 0, 1};
    rig *r = *state;
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        kw_buffer file = make_raw_wav(
            &(wav_desc){WAV_FLOAT, 3, 32, TEST_RATE, true, third_only, sizeof third_only});
        kwi_store_u32(file.data + MASK_AT, cases[i].mask);
        put_buffer("a.wav", &file);
        play_music(r, "a.wav", (kw_music_desc){0});
        const sample *out = render(r, 1);
        assert_near(out->left, cases[i].expected.left, 1e-6);
        assert_near(out->right, cases[i].expected.right, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_wav_encoding_plays),
        RIG_TEST(a_wav_written_to_a_pipe_runs_to_the_end),
        RIG_TEST(a_data_size_that_is_a_little_off_loses_nothing),
        RIG_TEST(sizes_that_count_the_headers_play_with_a_warning),
        RIG_TEST(ima_codes_may_have_other_widths),
        RIG_TEST(the_speaker_mask_places_each_channel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
