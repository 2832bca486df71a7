// Loops, checked to the sample.
#include "rig.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum { LENGTH = 9000, LOOP_START = 1234, LOOP_END = 6555, RENDERED = 40000 };
enum { SAMPLER_CHUNK_SIZE = 68 };

// A rising line: no two samples are alike, so a slip of one shows.
static const signal_desc line = {.length = LENGTH, .slope = 1.0 / 16384};

static int32_t place_in_loop(int32_t played, int32_t start, int32_t end) {
    return played < end ? played : start + (played - start) % (end - start);
}

static void check_line(rig *r, int32_t from, int32_t start, int32_t end) {
    const sample *out = render(r, RENDERED);
    for (int32_t i = 0; i < RENDERED; i++) {
        assert_near(out[i].left, signal_at(&line, place_in_loop(from + i, start, end), 0), 0);
    }
    assert_near(kw_music_position(r->audio) * TEST_RATE, place_in_loop(from + RENDERED, start, end),
                1e-6);
}

static void an_intro_plays_once_and_the_loop_repeats(void **state) {
    rig *r = *state;
    put_wav("a.wav", line);
    kw_music_desc desc = {.loop_start = LOOP_START, .loop_length = LOOP_END - LOOP_START};
    play_music(r, "a.wav", desc);
    check_line(r, 0, LOOP_START, LOOP_END);
    desc.start = 2.5;
    play_music(r, "a.wav", desc);
    check_line(r, (int32_t)(desc.start * TEST_RATE), LOOP_START, LOOP_END);
    play_music(r, "a.wav", (kw_music_desc){.loop_start = LOOP_START});
    check_line(r, 0, LOOP_START, LENGTH);
    play_music(r, "a.wav", (kw_music_desc){.loop_start = LOOP_START, .loop_length = 1});
    check_line(r, 0, LOOP_START, LOOP_START + 1);
    play_music(r, "a.wav", (kw_music_desc){0});
    check_line(r, 0, 0, LENGTH);
}

static void put_wav_with_loop(const signal_desc *signal, uint32_t start, uint32_t last) {
    // Seven fields about the instrument, a count of loops, padding, and one loop.
    const uint32_t sampler[] = {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, start, last, 0, 0};
    kw_buffer file = make_wav(signal);
    kw_buffer_text(&file, "smpl");
    kw_buffer_u32(&file, sizeof sampler);
    kw_buffer_append(&file, sampler, sizeof sampler);
    put_buffer("a.wav", &file);
}

static void a_wav_file_can_carry_its_loop(void **state) {
    rig *r = *state;
    put_wav_with_loop(&line, LOOP_START, LOOP_END - 1);
    play_music(r, "a.wav", (kw_music_desc){0});
    check_line(r, 0, LOOP_START, LOOP_END);
    put_wav_with_loop(&line, 0, 0);
    play_music(r, "a.wav", (kw_music_desc){0});
    check_line(r, 0, 0, LENGTH);
}

static void a_loop_too_long_to_keep_in_memory_is_exact_too(void **state) {
    enum { LONG_LOOP_END = 20000 };
    rig *r = *state;
    put_wav_with_loop(&(signal_desc){.length = RENDERED, .slope = line.slope, .level = -1},
                      LOOP_START, LONG_LOOP_END - 1);
    play_music(r, "a.wav", (kw_music_desc){0});
    const sample *out = render(r, RENDERED);
    for (int32_t i = 0; i < RENDERED; i++) {
        const int32_t place = place_in_loop(i, LOOP_START, LONG_LOOP_END);
        assert_near(out[i].left, signal_at(&line, place, 0) - 1, 0);
    }
}

// The loop holds whole turns of a sine, and the samples just outside it are wrong for that sine. At
// half speed, an effect that drew on them at the seam would show it.
static void a_looping_effect_keeps_to_the_loop_of_its_file(void **state) {
    enum { LOOP_LENGTH = LOOP_END - LOOP_START, TURNS = 20 };
    rig *r = *state;
    const signal_desc tone = {.length = LOOP_END + 1,
                              .hertz = 1.0 * TEST_RATE * TURNS / LOOP_LENGTH};
    put_wav_with_loop(&tone, LOOP_START, LOOP_END - 1);
    kw_buffer file = {0};
    assert_true(kw_file_read("data/a.wav", 0, &file, NULL));
    float *after_loop = (float *)(file.data + file.size - SAMPLER_CHUNK_SIZE) - 1;
    after_loop[0] = after_loop[-LOOP_LENGTH - 1] = 1;
    put_buffer("a.wav", &file);

    kw_audio_play(r->audio, "a.wav", &(kw_voice_desc){.loop = true, .pitch = 0.5F});
    const sample *out = render(r, RENDERED);
    for (int32_t i = LOOP_END; i < RENDERED; i++) {
        assert_near(out[i].left, signal_at(&tone, i / 2.0, 0), 1e-4);
    }
}

static void an_effect_ignores_a_loop_that_cannot_be(void **state) {
    rig *r = *state;
    put_wav_with_loop(&line, LENGTH, LENGTH + 1);
    kw_audio_play(r->audio, "a.wav", &(kw_voice_desc){.loop = true});
    assert_near(render(r, LENGTH + 2)[LENGTH + 1].left, signal_at(&line, 1, 0), 0);
}

// The loop holds whole turns of a sine, so a perfect mixer gives one unbroken sine at any rate.
// One sample gained or lost at any seam would be a thousand times the tolerance.
static void no_sample_is_lost_when_the_rate_changes(void **state) {
    enum { TURNS = 50, LOOP_LENGTH = 1009, SECONDS = 3, SETTLED = 200 };
    static const int32_t rates[][2] = {
        {44100, 48000}, {48000, 44100}, {22050, 48000}, {96000, 48000}, {32001, 44100}};
    rig *r = *state;
    for (size_t c = 0; c < KW_COUNT(rates); c++) {
        const int32_t from = rates[c][0];
        const int32_t to = rates[c][1];
        const signal_desc tone = {.rate = from,
                                  .length = LENGTH,
                                  .stereo = true,
                                  .hertz = (double)from * TURNS / LOOP_LENGTH};
        put_wav("a.wav", tone);
        rig_restart(r, (kw_audio_desc){.offline = true, .rate = to});
        play_music(r, "a.wav",
                   (kw_music_desc){.loop_start = LOOP_START, .loop_length = LOOP_LENGTH});
        const sample *out = render(r, (size_t)to * SECONDS);
        for (int32_t i = SETTLED; i < to * SECONDS; i++) {
            assert_near(out[i].left, signal_at(&tone, (double)i * from / to, 0), 1e-4);
            assert_near(out[i].right, -out[i].left, 1e-6);
        }
    }
}

static void a_tone_too_high_for_the_device_is_filtered_out(void **state) {
    enum { SAMPLES = 2000, SETTLED = 200 };
    rig *r = *state;
    put_wav("a.wav", (signal_desc){.rate = 96000, .length = LENGTH, .hertz = 30000});
    play_music(r, "a.wav", (kw_music_desc){0});
    const sample *out = render(r, SAMPLES);
    for (int i = SETTLED; i < SAMPLES; i++) {
        assert_near(out[i].left, 0, 1e-3);
    }
}

// The reference never seeks.
static void decode_straight_through(const char *path, float values[LENGTH]) {
    OggVorbis_File file;
    assert_int_equal(ov_fopen(path, &file), 0);
    for (int32_t done = 0; done < LENGTH;) {
        float **channels = NULL;
        const int32_t got = (int32_t)ov_read_float(&file, &channels, LENGTH - done, NULL);
        assert_true(got > 0);
        memcpy(values + done, channels[0], (size_t)got * sizeof(float));
        done += got;
    }
    ov_clear(&file);
}

static void ogg_tags_set_the_loop(void **state) {
    static const struct {
        const char *tags[3];
        kw_music_desc desc;
        int32_t start, end;
    } cases[] = {
        {{"LOOPSTART=1234", "LOOPLENGTH=5321"}, {.fade = 0}, LOOP_START, LOOP_END},
        {{"LoopEnd=6555", "loop_start= 1234 "}, {.fade = 0}, LOOP_START, LOOP_END},
        {{"LOOPSTART=1234"}, {.fade = 0}, LOOP_START, LENGTH},
        {{"LOOPSTART=1234", "LOOPLENGTH=7767"}, {.fade = 0}, LOOP_START, LENGTH},
        {{"LOOPLENGTH=6555"}, {.fade = 0}, 0, LOOP_END},
        {{"Loop-Start=0:00.025", "Loop End=0:00:00,125"}, {.fade = 0}, 1200, 6000},
        {{"LOOP_START=0.025", "LOOP_LENGTH=.1"}, {.fade = 0}, 1200, 6000},
        {{"LOOPSTART=1234.0", "LOOPEND=-1"}, {.fade = 0}, LOOP_START, LENGTH},
        {{"COMMENT=LOOPSTART=1234 LOOPLENGTH=5321"}, {.fade = 0}, LOOP_START, LOOP_END},
        {{"LOOP_BEGIN=1234", "LOOP_END=6555"}, {.fade = 0}, LOOP_START, LOOP_END},
        {{"LOOP=77", "LOOPSTART=1234"}, {.fade = 0}, LOOP_START, LENGTH},
        {{"LOOP=1", "LOOPPOINT=yes"}, {.fade = 0}, 0, LENGTH},
        {{"LOOPSTART=soon"}, {.loop_start = 8000}, 8000, LENGTH},
    };
    rig *r = *state;
    for (size_t c = 0; c < KW_COUNT(cases); c++) {
        static float expected[LENGTH];
        put_ogg("a.ogg", (signal_desc){.length = LENGTH, .hertz = 997}, cases[c].tags);
        decode_straight_through("data/a.ogg", expected);
        play_music(r, "a.ogg", cases[c].desc);
        const sample *out = render(r, RENDERED);
        for (int32_t i = 0; i < RENDERED; i++) {
            assert_near(out[i].left, expected[place_in_loop(i, cases[c].start, cases[c].end)], 0);
        }
    }
}

static void a_loop_that_cannot_be_is_refused(void **state) {
    rig *r = *state;
    const signal_desc tone = {.length = 1000, .hertz = 440};
    put_ogg("time.ogg", tone, (const char *[]){"LOOPSTART=1,000", NULL});
    assert_false(kw_music_play(r->audio, "time.ogg", NULL, &r->error));
    assert_error(&r->error, KW_ERROR_INVALID, "time.ogg: the tag LOOPSTART=1,000 is not");

    put_ogg("late.ogg", tone, (const char *[]){"LOOPSTART=1000", NULL});
    assert_false(kw_music_play(r->audio, "late.ogg", NULL, &r->error));
    assert_error(&r->error, KW_ERROR_INVALID, "starts at sample 1000");

    const kw_music_desc too_long = {.loop_start = 1, .loop_length = INT64_MAX};
    assert_false(kw_music_play(r->audio, "late.ogg", &too_long, &r->error));
    assert_error(&r->error, KW_ERROR_INVALID, "does not fit in its 1000 samples");

    put_wav("empty.wav", (signal_desc){.length = 0});
    assert_false(kw_music_play(r->audio, "empty.wav", NULL, &r->error));
    assert_error(&r->error, KW_ERROR_INVALID, "no samples");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(an_intro_plays_once_and_the_loop_repeats),
        RIG_TEST(a_wav_file_can_carry_its_loop),
        RIG_TEST(a_loop_too_long_to_keep_in_memory_is_exact_too),
        RIG_TEST(a_looping_effect_keeps_to_the_loop_of_its_file),
        RIG_TEST(an_effect_ignores_a_loop_that_cannot_be),
        RIG_TEST(no_sample_is_lost_when_the_rate_changes),
        RIG_TEST(a_tone_too_high_for_the_device_is_filtered_out),
        RIG_TEST(ogg_tags_set_the_loop),
        RIG_TEST(a_loop_that_cannot_be_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
