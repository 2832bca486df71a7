// Files that other programs saved, played as effects and as music. samples/quirks holds ordinary
// files with something unusual about each, and make_samples.sh makes samples/encodings.
#include "rig.h"

#include "audio/decode/decoder.h"

#include <math.h>

enum { FADE_SAMPLES = 50, WINDOW = 200, NOTE_RATE = 8000 };

// A sine of amplitude 0.5 that starts at phase 0, and fades in and out.
typedef struct note {
    double hertz;
    int32_t length;
} note;

typedef struct tune {
    int32_t rate;
    note notes[3];
    int32_t loop_start, loop_end; // 0 and 0 for the whole file
} tune;

static const tune plain = {NOTE_RATE, {{440, 2000}, {660, 2000}}, 0, 0};

static int open_with_samples(void **state) {
    rig_open(state);
    rig *r = *state;
    const kw_mount_desc folder = {.path = test_source_path("tests/audio/samples")};
    assert_ok(kw_vfs_mount(r->f->vfs, &folder, &r->error), &r->error);
    return 0;
}

#define SAMPLES_TEST(test) cmocka_unit_test_setup_teardown(test, open_with_samples, rig_close)

// The format that a sample needs and this build lacks, or NULL.
static const char *left_out_format(const char *name) {
    if (!HAS_MP3 && strstr(name, "mp3")) {
        return "MP3";
    }
    if (!HAS_FLAC && strstr(name, "flac")) {
        return "FLAC";
    }
    return !HAS_OPUS && strstr(name, "opus") ? "Opus" : NULL;
}

// When the answer is no, this also checks that a game would be told why.
static bool can_play(rig *r, const char *name) {
    const char *format = left_out_format(name);
    if (format) {
        assert_false(kw_music_play(r->audio, name, NULL, &r->error));
        assert_error(&r->error, KW_ERROR_UNSUPPORTED, format);
        assert_error(&r->error, KW_ERROR_UNSUPPORTED, "was left out of this build");
    }
    return !format;
}

static double tune_at(const tune *t, int32_t place) {
    if (t->loop_end > 0 && place >= t->loop_end) {
        place = t->loop_start + (place - t->loop_start) % (t->loop_end - t->loop_start);
    }
    const note *n = t->notes;
    for (; place >= n->length; n++) {
        place -= n->length;
    }
    const double fade = fmin(1, fmin(place, n->length - 1 - place) / FADE_SAMPLES);
    return fade * signal_at(&(signal_desc){.rate = t->rate, .hertz = n->hertz}, place, 0);
}

// `spare` is how many samples of padding the file may have at its end.
static void check_tune(rig *r, const char *name, tune t, int32_t spare) {
    if (!can_play(r, name)) {
        return;
    }
    const int32_t length = t.notes[0].length + t.notes[1].length + t.notes[2].length;
    assert_in_range(sound_length(r, name, t.rate), length, length + spare);
    t.loop_end = t.loop_end == 0 && spare == 0 ? length : t.loop_end;
    const int32_t count = t.loop_end > 0 ? 3 * length : length;
    for (int as_music = 0; as_music < 2; as_music++) {
        rig_restart(r, (kw_audio_desc){.offline = true, .rate = t.rate});
        if (as_music) {
            play_music(r, name, (kw_music_desc){0});
        } else {
            kw_audio_play(r->audio, name, &(kw_voice_desc){.loop = true});
        }
        const sample *out = render(r, (size_t)count);
        for (int32_t first = 0; first + WINDOW <= count; first += WINDOW) {
            double squares = 0;
            for (int32_t i = first; i < first + WINDOW; i++) {
                squares += pow(out[i].left - tune_at(&t, i), 2);
            }
            kw_error_set(&r->error, KW_ERROR_MISMATCH, "%s is wrong from sample %d", name, first);
            assert_ok(sqrt(squares / WINDOW) < 0.07, &r->error);
        }
    }
    assert_ok(r->f->reports == 0, &r->f->last_report);
}

static void files_with_quirks_play_whole(void **state) {
    rig *r = *state;
    check_tune(r, "quirks/clean.wav", plain, 0);
    check_tune(r, "quirks/clean.ogg", plain, 0);
    check_tune(r, "quirks/id3_first.ogg", plain, 0);
    check_tune(r, "quirks/long_data_size.wav", plain, 0);
    check_tune(r, "quirks/tone.flac", plain, 0);
    check_tune(r, "quirks/tone.mp3", (tune){44100, {{440, 11025}, {660, 11025}}, 0, 0}, 0);
    check_tune(r, "quirks/tone.opus", (tune){48000, {{523, 9600}, {784, 14400}}, 0, 0}, 0);
    check_tune(r, "quirks/same_serial.ogg", (tune){8000, {{440, 2000}, {660, 3000}}, 0, 0}, 0);
    check_tune(r, "quirks/long_granule.ogg", (tune){44100, {{440, 44100}, {660, 44100}}, 0, 0},
               705);
    check_tune(r, "quirks/adpcm_ima_wav_96000.wav",
               (tune){96000, {{440, 24000}, {660, 24000}}, 0, 0}, 2100);
}

static void an_mp3_may_start_with_zeros_where_its_tag_was(void **state) {
    enum { TAG_SIZE = 45 };
    rig *r = *state;
    kw_buffer file = {0};
    assert_true(kw_vfs_read(r->f->vfs, "quirks/tone.mp3", &file, NULL));
    memset(file.data, 0, TAG_SIZE);
    put_buffer("blanked.mp3", &file);
    check_tune(r, "blanked.mp3", (tune){44100, {{440, 11025}, {660, 11025}}, 0, 0}, 0);
    put_file("zeros", (uint8_t[TAG_SIZE]){0}, TAG_SIZE);
    assert_false(kw_music_play(r->audio, "zeros", NULL, &r->error));
    assert_error(&r->error, KW_ERROR_FORMAT, "not a WAV");
}

static void every_format_can_carry_a_loop(void **state) {
    rig *r = *state;
    check_tune(r, "quirks/loop_time.ogg", (tune){8000, {{440, 12000}, {660, 4000}}, 12000, 16000},
               0);
    check_tune(r, "quirks/smpl_loop.wav",
               (tune){8000, {{440, 1000}, {660, 2000}, {880, 1000}}, 1000, 3000}, 0);
    check_tune(r, "encodings/loop.flac", (tune){8000, {{440, 2000}, {660, 2000}}, 2000, 4000}, 0);

    // These were resampled or hold other notes, so only the place that they go back to is checked.
    static const struct {
        const char *name;
        double start, end; // seconds
    } others[] = {{"quirks/clean_loop.ogg", 0.5, 1.5},
                  {"encodings/loop.opus", 0.25, 0.5},
                  {"encodings/loop.mp3", 0.25, 0.5}};
    for (size_t i = 0; i < KW_COUNT(others); i++) {
        if (can_play(r, others[i].name)) {
            play_music(r, others[i].name, (kw_music_desc){.start = others[i].end});
            assert_near(kw_music_position(r->audio), others[i].start, 1e-9);
        }
    }
}

static void every_container_and_encoding_plays(void **state) {
    enum { ADPCM_PADDING = 100 };
    static const char *const exact[] = {
        "encodings/rf64.wav",  "encodings/bw64.wav",     "encodings/a_law.w64",
        "encodings/piped.w64", "encodings/piped.flac",   "encodings/flac.oga",
        "encodings/rifx.wav",  "encodings/rifx_ima.wav", "encodings/rifx_microsoft.wav"};
    static const char *const padded[] = {"encodings/ima.w64", "encodings/microsoft_rf64.wav",
                                         "encodings/yamaha.wav"};
    rig *r = *state;
    for (size_t i = 0; i < KW_COUNT(exact); i++) {
        check_tune(r, exact[i], plain, 0);
    }
    for (size_t i = 0; i < KW_COUNT(padded); i++) {
        check_tune(r, padded[i], plain, ADPCM_PADDING);
    }
    assert_in_range(sound_length(r, "encodings/microsoft_extensible.wav", NOTE_RATE), 4000, 4100);
    if (can_play(r, "encodings/mp3.wav")) {
        assert_in_range(sound_length(r, "encodings/mp3.wav", NOTE_RATE), 4000, 4400);
    }
}

// Front left, front right, centre, subwoofer, rear left and rear right sound in turn.
static void surround_is_mixed_down(void **state) {
    enum { TURN = 640, MARGIN = 120 };
    static const char *const names[] = {"quirks/surround.wav", "encodings/surround.ogg",
                                        "encodings/surround.opus", "encodings/surround.flac",
                                        "encodings/surround_microsoft.wav"};
    const double side = sqrt(0.5);
    const double gains[][2] = {{1, 0}, {0, 1}, {side, side}, {0, 0}, {side, 0}, {0, side}};
    const double full_rms = 0.5 * sqrt(0.5) / (1 + 2 * side);
    rig *r = *state;
    for (size_t n = 0; n < KW_COUNT(names); n++) {
        rig_restart(r, (kw_audio_desc){.offline = true, .rate = NOTE_RATE});
        if (!can_play(r, names[n])) {
            continue;
        }
        assert_int_equal(sound_length(r, names[n], NOTE_RATE), KW_COUNT(gains) * TURN);
        play_music(r, names[n], (kw_music_desc){0});
        for (size_t turn = 0; turn < KW_COUNT(gains); turn++) {
            const sample *out = render(r, TURN);
            double squares[2] = {0, 0};
            for (int i = MARGIN; i < TURN - MARGIN; i++) {
                squares[0] += pow(out[i].left, 2) / (TURN - 2 * MARGIN);
                squares[1] += pow(out[i].right, 2) / (TURN - 2 * MARGIN);
            }
            assert_near(sqrt(squares[0]), gains[turn][0] * full_rms, 0.02);
            assert_near(sqrt(squares[1]), gains[turn][1] * full_rms, 0.02);
        }
    }
}

// A loop is only seamless if what follows a seek is what playing from the start gives.
static void a_seek_is_exact_in_every_format(void **state) {
    enum { LONGEST = 24000 };
    static const char *const names[] = {
        "quirks/tone.mp3",      "quirks/tone.opus",   "quirks/tone.flac",
        "encodings/piped.flac", "encodings/flac.oga", "quirks/same_serial.ogg",
        "encodings/yamaha.wav", "encodings/ima.w64",  "encodings/rifx_microsoft.wav"};
    static const double shares[] = {0.7, 0.3, 0.3, 0, 0.999};
    static kwi_stereo straight[LONGEST];
    static kwi_stereo sought[LONGEST];
    rig *r = *state;
    for (size_t n = 0; n < KW_COUNT(names); n++) {
        if (!can_play(r, names[n])) {
            continue;
        }
        kwi_decoder *decoder = kwi_decoder_open(r->f->vfs, names[n], NULL, &r->error);
        assert_ok(decoder && decoder->length <= LONGEST, &r->error);
        const size_t length = (size_t)decoder->length;
        assert_ok(kwi_decoder_read_stereo(decoder, straight, length, &r->error), &r->error);
        for (size_t s = 0; s < KW_COUNT(shares); s++) {
            const size_t from = (size_t)(shares[s] * (double)length);
            assert_ok(kwi_decoder_seek(decoder, (int64_t)from, &r->error) &&
                          kwi_decoder_read_stereo(decoder, sought, length - from, &r->error),
                      &r->error);
            for (size_t i = from; i < length; i++) {
                assert_near(sought[i - from].left, straight[i].left, 1e-5);
            }
        }
        kwi_decoder_close(decoder);
    }
}

static void a_file_cut_anywhere_is_refused_or_reported(void **state) {
    enum { SHORTEST = 16, STEP = 53 };
    static const char *const names[] = {
        "quirks/clean.wav",   "quirks/clean.ogg",       "quirks/tone.mp3",
        "quirks/tone.flac",   "quirks/tone.opus",       "encodings/ima.w64",
        "encodings/rf64.wav", "encodings/rifx_ima.wav", "encodings/flac.oga",
        "encodings/loop.mp3", "quirks/same_serial.ogg"};
    rig *r = *state;
    for (size_t n = 0; n < KW_COUNT(names); n++) {
        kw_buffer file = {0};
        assert_true(kw_vfs_read(r->f->vfs, names[n], &file, NULL));
        for (size_t size = SHORTEST; size < file.size && !left_out_format(names[n]); size += STEP) {
            put_file("cut", file.data, size);
            r->f->last_report = (kw_error){0};
            const kw_sound sound = kw_sound_load(r->f->assets, "cut", NULL, &r->f->last_report);
            kw_asset_release(r->f->assets, sound.asset);
            kw_error_set(&r->error, KW_ERROR_MISMATCH, "%s, cut to %d bytes: %s", names[n],
                         (int)size, r->f->last_report.message);
            assert_ok(r->f->last_report.code == KW_ERROR_TRUNCATED, &r->error);
        }
        kw_buffer_free(&file);
    }
    assert_false(kw_music_play(r->audio, "quirks/half.wav", NULL, &r->error));
    assert_error(&r->error, KW_ERROR_TRUNCATED, "too early");
    assert_false(kw_music_play(r->audio, "quirks/half.ogg", NULL, &r->error));
    assert_error(&r->error, KW_ERROR_TRUNCATED, "too early");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLES_TEST(files_with_quirks_play_whole),
        SAMPLES_TEST(an_mp3_may_start_with_zeros_where_its_tag_was),
        SAMPLES_TEST(every_format_can_carry_a_loop),
        SAMPLES_TEST(every_container_and_encoding_plays),
        SAMPLES_TEST(surround_is_mixed_down),
        SAMPLES_TEST(a_seek_is_exact_in_every_format),
        SAMPLES_TEST(a_file_cut_anywhere_is_refused_or_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
