#include "rig.h"

#include <math.h>

static const double close_enough = 1e-6;

static kw_voice play(rig *r, const char *name, kw_voice_desc desc) {
    return kw_audio_play(r->audio, name, &desc);
}

static void volume_and_pan_scale_each_side(void **state) {
    static const struct {
        kw_voice_desc desc;
        sample expected;
    } cases[] = {
        {{.pan = 0}, {0.5F, 0.5F}},
        {{.attenuation = 0.5F}, {0.25F, 0.25F}},
        {{.attenuation = 1}, {0, 0}},
        {{.attenuation = 7}, {0, 0}},
        {{.pan = -1}, {0.5F, 0}},
        {{.pan = 0.5F}, {0.25F, 0.5F}},
        {{.pan = 9, .pitch = INFINITY}, {0, 0.5F}},
        {{.pan = NAN, .pitch = NAN}, {0.5F, 0.5F}},
        {{.attenuation = NAN}, {0, 0}},
    };
    rig *r = *state;
    put_level("a.wav", 0.5);
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        const kw_voice voice = play(r, "a.wav", cases[i].desc);
        const sample out = *render(r, 1);
        assert_near(out.left, cases[i].expected.left, close_enough);
        assert_near(out.right, cases[i].expected.right, close_enough);
        kw_voice_stop(r->audio, voice, 0);
    }
}

static void pitch_and_rate_set_the_tone_and_the_length(void **state) {
    rig *r = *state;
    const signal_desc tone = {.rate = 22050, .length = 2205, .stereo = true, .hertz = 440};
    const float pitches[] = {1, 2, 0.5F};
    put_wav("a.wav", tone);
    for (size_t p = 0; p < KW_COUNT(pitches); p++) {
        const kw_voice voice = play(r, "a.wav", (kw_voice_desc){.pitch = pitches[p]});
        const size_t length = (size_t)(TEST_RATE / 10.0 / pitches[p]);
        const size_t edge = 10;
        const sample *out = render(r, length - 1);
        for (size_t i = edge; i < length - edge; i++) {
            const double place = (double)i * pitches[p] * tone.rate / TEST_RATE;
            assert_near(out[i].left, signal_at(&tone, place, 0), 1e-4);
            assert_near(out[i].right, signal_at(&tone, place, 1), 1e-4);
        }
        assert_true(kw_voice_is_playing(r->audio, voice));
        render(r, 1);
        assert_false(kw_voice_is_playing(r->audio, voice));
    }
}

static void two_hundred_requests_in_a_frame_play_once(void **state) {
    enum { REQUESTS = 200, LOUDEST = 77 };
    rig *r = *state;
    put_level("a.wav", 0.125);
    kw_audio_end_frame(r->audio);
    for (int i = 0; i < REQUESTS; i++) {
        play(r, i % 2 ? "a.wav" : "A.WAV", (kw_voice_desc){.attenuation = i == LOUDEST ? 0 : 0.5F});
    }
    assert_near(next_value(r), 0.125, 0);
    play(r, "a.wav", (kw_voice_desc){0}); // the device has mixed, but the frame goes on
    assert_near(next_value(r), 0.125, 0);
    assert_int_equal(kw_audio_get_stats(r->audio).merged, REQUESTS);

    kw_audio_end_frame(r->audio);
    play(r, "a.wav", (kw_voice_desc){0});
    assert_near(next_value(r), 0.25, 0);
    play(r, "a.wav", (kw_voice_desc){.overlap = true});
    assert_near(next_value(r), 0.375, 0);
}

static void a_program_that_marks_no_frames_can_still_repeat_a_sound(void **state) {
    rig *r = *state;
    put_level("a.wav", 0.125);
    for (int i = 1; i <= 2; i++) {
        kw_audio_play(r->audio, "a.wav", NULL);
        kw_audio_play(r->audio, "a.wav", NULL);
        assert_near(next_value(r), 0.125 * i, 0);
    }
}

static void a_loud_mix_clips_and_never_wraps(void **state) {
    rig *r = *state;
    const signal_desc tone = {.length = 500, .hertz = 440};
    put_wav("a.wav", tone);
    for (int i = 0; i < RIG_VOICES; i++) {
        play(r, "a.wav", (kw_voice_desc){.overlap = true});
    }
    const sample *out = render(r, (size_t)tone.length);
    for (int32_t i = 0; i < tone.length; i++) {
        const double sum = RIG_VOICES * signal_at(&tone, i, 0);
        assert_near(out[i].left, fmax(-1, fmin(sum, 1)), close_enough);
    }
}

static void the_oldest_unimportant_voice_gives_way(void **state) {
    rig *r = *state;
    put_level("a.wav", 0.125);
    const kw_voice engine = play(r, "a.wav", (kw_voice_desc){.overlap = true, .loop = true});
    const kw_voice speech = play(r, "a.wav", (kw_voice_desc){.overlap = true, .priority = 1});
    const kw_voice older = play(r, "a.wav", (kw_voice_desc){.overlap = true});
    const kw_voice newer = play(r, "a.wav", (kw_voice_desc){.overlap = true});
    assert_int_equal(play(r, "a.wav", (kw_voice_desc){.priority = -1}).bits, 0);
    const kw_voice newest = play(r, "a.wav", (kw_voice_desc){0});
    assert_false(kw_voice_is_playing(r->audio, older));
    kw_voice_stop(r->audio, older, 0); // stale: it must not stop the voice that took its place
    kw_voice_stop(r->audio, (kw_voice){UINT64_MAX}, 0);
    const kw_voice survivors[] = {engine, speech, newer, newest};
    for (size_t i = 0; i < KW_COUNT(survivors); i++) {
        assert_true(kw_voice_is_playing(r->audio, survivors[i]));
    }
    assert_near(next_value(r), 0.125 * RIG_VOICES, 0);
    assert_int_equal(kw_audio_get_stats(r->audio).voices, RIG_VOICES);
    assert_int_equal(kw_audio_get_stats(r->audio).stolen, 2);
}

static void changes_glide_and_a_stop_fades(void **state) {
    enum { FADE = TEST_RATE / 100 };
    rig *r = *state;
    put_level("a.wav", 1);
    const kw_voice voice = play(r, "a.wav", (kw_voice_desc){0});
    render(r, 1);
    kw_voice_set(r->audio, voice, 0.5F, 1, 1);
    const sample *out = render(r, GLIDE_SAMPLES + 1);
    assert_near(out[GLIDE_SAMPLES / 2].left, 0.5, close_enough);
    assert_near(out[GLIDE_SAMPLES].left, 0, 0);
    assert_near(out[GLIDE_SAMPLES].right, 0.5, 0);

    kw_voice_stop(r->audio, voice, 0.01F);
    out = render(r, FADE);
    for (int i = 0; i < FADE; i++) {
        assert_near(out[i].right, 0.5 * (FADE - i) / FADE, close_enough);
    }
    assert_false(kw_voice_is_playing(r->audio, voice));
}

static void buses_have_their_own_volume_pause_and_stop(void **state) {
    rig *r = *state;
    put_level("effect.wav", 0.5);
    put_level("music.wav", 0.25);
    kw_audio_set_volume(r->audio, KW_BUS_EFFECTS, 0.5F);
    kw_audio_set_volume(r->audio, KW_BUS_MUSIC, 0.25F);
    kw_audio_play(r->audio, "effect.wav", NULL);
    play_music(r, "music.wav", (kw_music_desc){0});
    assert_near(next_value(r), 0.25 + 0.0625, 0);

    kw_audio_set_volume(r->audio, KW_BUS_MASTER, 2);
    assert_near(kw_audio_volume(r->audio, KW_BUS_MASTER), 2, 0);
    assert_near(render(r, GLIDE_SAMPLES)->left, 0.25 + 0.0625, close_enough);
    kw_audio_set_paused(r->audio, KW_BUS_EFFECTS, true);
    assert_near(render(r, 2 * TEST_RATE)->left, 0.125, 0);
    kw_audio_set_paused(r->audio, KW_BUS_EFFECTS, false);
    kw_audio_stop(r->audio, KW_BUS_MUSIC, 0);
    assert_near(next_value(r), 0.5, 0);

    kw_audio_set_paused(r->audio, KW_BUS_MASTER, true);
    assert_near(next_value(r), 0, 0);
    kw_audio_stop(r->audio, KW_BUS_MASTER, 1);
    assert_int_equal(kw_audio_get_stats(r->audio).voices, 0);
}

static void a_playing_sound_outlives_its_reload_and_release(void **state) {
    rig *r = *state;
    put_level("a.wav", 0.5);
    const kw_sound sound = kw_sound_load(r->f->assets, "a.wav", NULL, NULL);
    kw_sound_play(r->audio, sound, NULL);
    put_wav("a.wav", (signal_desc){.length = 10, .level = 0.125});
    assert_int_equal(poll_for_a_while(r->f->assets), 1);
    kw_audio_end_frame(r->audio);
    kw_sound_play(r->audio, sound, NULL);
    kw_asset_release(r->f->assets, sound.asset);
    kw_audio_end_frame(r->audio);
    const sample *out = render(r, TEST_RATE);
    assert_near(out[0].left, 0.625, 0);
    assert_near(out[TEST_RATE - 1].left, 0.5, 0);
    assert_int_equal(kw_sound_play(r->audio, sound, NULL).bits, 0);
}

static void a_loop_follows_its_file_and_ends_with_its_sound(void **state) {
    enum { LENGTH = 3, SAMPLES = 10 };
    rig *r = *state;
    put_wav("a.wav", (signal_desc){.length = LENGTH, .slope = 0.25});
    const kw_sound sound = kw_sound_load(r->f->assets, "a.wav", NULL, NULL);
    const kw_voice voice = kw_sound_play(r->audio, sound, &(kw_voice_desc){.loop = true});
    for (int i = 0; i < SAMPLES; i++) {
        assert_near(next_value(r), 0.25 * (i % LENGTH), 0);
    }
    put_wav("a.wav", (signal_desc){.rate = 8000, .length = 1, .level = -0.5});
    poll_for_a_while(r->f->assets);
    kw_audio_end_frame(r->audio);
    assert_near(render(r, SAMPLES)[SAMPLES - 1].left, -0.5, 0);

    kw_asset_release(r->f->assets, sound.asset);
    kw_audio_end_frame(r->audio);
    render(r, GLIDE_SAMPLES);
    assert_false(kw_voice_is_playing(r->audio, voice));

    put_wav("empty.wav", (signal_desc){.length = 0});
    play(r, "empty.wav", (kw_voice_desc){.loop = true});
    assert_near(next_value(r), 0, 0);
    assert_int_equal(r->f->reports, 0);
}

static void a_missing_sound_is_reported_once_and_plays_when_it_appears(void **state) {
    enum { FRAMES = 100 };
    rig *r = *state;
    put_level("shoot.wav", 0.5);
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_int_equal(kw_audio_play(r->audio, "shot.wav", NULL).bits, 0);
        kw_audio_end_frame(r->audio);
    }
    assert_int_equal(r->f->reports, 1);
    assert_error(&r->f->last_report, KW_ERROR_NOT_FOUND, "did you mean shoot.wav?");

    put_level("shot.wav", 0.25);
    for (int frame = 0; frame < FRAMES; frame++) {
        kw_audio_end_frame(r->audio);
    }
    kw_audio_play(r->audio, "shot.wav", NULL);
    assert_near(next_value(r), 0.25, 0);
    assert_int_equal(r->f->reports, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(volume_and_pan_scale_each_side),
        RIG_TEST(pitch_and_rate_set_the_tone_and_the_length),
        RIG_TEST(two_hundred_requests_in_a_frame_play_once),
        RIG_TEST(a_program_that_marks_no_frames_can_still_repeat_a_sound),
        RIG_TEST(a_loud_mix_clips_and_never_wraps),
        RIG_TEST(the_oldest_unimportant_voice_gives_way),
        RIG_TEST(changes_glide_and_a_stop_fades),
        RIG_TEST(buses_have_their_own_volume_pause_and_stop),
        RIG_TEST(a_playing_sound_outlives_its_reload_and_release),
        RIG_TEST(a_loop_follows_its_file_and_ends_with_its_sound),
        RIG_TEST(a_missing_sound_is_reported_once_and_plays_when_it_appears),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
