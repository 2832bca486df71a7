#include "rig.h"

#include <stdio.h>

static const signal_desc line = {.length = TEST_RATE, .slope = 1.0 / 65536};

static void music_that_plays_once_ends_on_its_last_sample(void **state) {
    rig *r = *state;
    put_wav("a.wav", (signal_desc){.rate = 44100, .length = 4410, .level = 0.5});
    play_music(r, "a.wav", (kw_music_desc){.once = true, .attenuation = 0.5F});
    assert_near(render(r, TEST_RATE / 10 - 1)[1000].right, 0.25, 1e-4);
    assert_true(kw_music_is_playing(r->audio));
    render(r, 1);
    assert_false(kw_music_is_playing(r->audio));
    assert_near(next_value(r), 0, 0);

    play_music(r, "a.wav", (kw_music_desc){.once = true, .start = 1e300});
    assert_false(kw_music_is_playing(r->audio));
}

static void a_pause_keeps_the_place(void **state) {
    enum { PLAYED = 1000 };
    rig *r = *state;
    put_wav("a.wav", line);
    play_music(r, "a.wav", (kw_music_desc){0});
    render(r, PLAYED);
    kw_audio_set_paused(r->audio, KW_BUS_MUSIC, true);
    assert_near(render(r, PLAYED)->left, 0, 0);
    assert_true(kw_music_is_playing(r->audio));
    const double position = kw_music_position(r->audio);
    kw_audio_set_paused(r->audio, KW_BUS_MUSIC, false);
    assert_near(next_value(r), signal_at(&line, PLAYED, 0), 0);

    kw_audio_stop(r->audio, KW_BUS_MUSIC, 0);
    assert_near(kw_music_position(r->audio), 0, 0);
    play_music(r, "a.wav", (kw_music_desc){.start = position});
    assert_near(next_value(r), signal_at(&line, PLAYED, 0), 0);
}

static void music_fades_in_across_and_out(void **state) {
    enum { FADE = TEST_RATE / 8 };
    const kw_music_desc fading = {.fade = 0.125F};
    const double levels[] = {0, 0.5, -0.25, 0};
    const char *names[] = {NULL, "a.wav", "b.wav", NULL};
    rig *r = *state;
    put_level("a.wav", levels[1]);
    put_level("b.wav", levels[2]);
    for (size_t step = 1; step < KW_COUNT(levels); step++) {
        kw_music_set(r->audio, names[step], &fading);
        const sample *out = render(r, FADE + 1);
        for (int i = 0; i <= FADE; i++) {
            const double share = (double)i / FADE;
            assert_near(out[i].left, levels[step - 1] * (1 - share) + levels[step] * share, 1e-6);
        }
    }
    kw_audio_end_frame(r->audio);
    assert_int_equal(kw_assets_next(r->f->assets, (kw_asset){0}).bits, 0);
}

static void quick_changes_end_on_the_last_music(void **state) {
    enum { CHANGES = 20 };
    rig *r = *state;
    put_level("a.wav", 0.5);
    put_level("b.wav", 0.25);
    for (int i = 1; i <= CHANGES; i++) {
        kw_music_set(r->audio, i % 2 ? "a.wav" : "b.wav", &(kw_music_desc){.fade = 0.5F});
        render(r, 100);
    }
    render(r, TEST_RATE / 2);
    assert_near(next_value(r), 0.25, 0);
}

static void setting_the_same_music_changes_nothing(void **state) {
    enum { FRAMES = 100 };
    rig *r = *state;
    put_wav("a.wav", line);
    put_text("broken.ogg", "MThd");
    for (int frame = 0; frame < FRAMES; frame++) {
        kw_music_set(r->audio, "a.wav", NULL);
        assert_false(kw_music_play(r->audio, "broken.ogg", NULL, NULL));
        assert_near(next_value(r), signal_at(&line, frame, 0), 0);
        kw_audio_end_frame(r->audio);
    }
}

static void broken_music_is_silent_reported_once_and_plays_when_mended(void **state) {
    enum { FRAMES = 100, FRAMES_A_PIECE = 10 };
    rig *r = *state;
    put_level("good.wav", 0.5);
    put_text("bad.ogg", "MThd");
    for (int frame = 0; frame < FRAMES; frame++) {
        const bool is_bad = frame / FRAMES_A_PIECE % 2;
        kw_music_set(r->audio, is_bad ? "bad.ogg" : "good.wav", NULL);
        assert_near(next_value(r), is_bad ? 0 : 0.5, 0);
        kw_audio_end_frame(r->audio);
    }
    assert_int_equal(r->f->reports, 1);
    assert_error(&r->f->last_report, KW_ERROR_UNSUPPORTED, "bad.ogg: MIDI");

    put_level("bad.ogg", 0.25);
    for (int frame = 0; frame < FRAMES; frame++) {
        kw_music_set(r->audio, "bad.ogg", NULL);
        kw_audio_end_frame(r->audio);
    }
    assert_near(next_value(r), 0.25, 0);
}

static void changed_music_goes_on_from_the_same_place(void **state) {
    enum { PLAYED = 1000 };
    rig *r = *state;
    put_level("a.wav", 0.5);
    play_music(r, "a.wav", (kw_music_desc){0});
    render(r, PLAYED);
    put_wav("a.wav", line);
    assert_int_equal(poll_for_a_while(r->f->assets), 1);
    kw_audio_end_frame(r->audio);
    assert_near(next_value(r), signal_at(&line, PLAYED, 0), 0);
}

static void music_emptied_as_it_plays_stops_until_it_is_back(void **state) {
    rig *r = *state;
    put_level("a.wav", 0.5);
    play_music(r, "a.wav", (kw_music_desc){0});
    FILE *emptied = fopen("data/a.wav", "wb");
    assert_non_null(emptied);
    fclose(emptied);
    for (int frame = 0; frame < 3; frame++) {
        render(r, TEST_RATE);
        kw_audio_end_frame(r->audio);
    }
    assert_false(kw_music_is_playing(r->audio));
    assert_int_equal(r->f->reports, 1);
    assert_non_null(strstr(r->f->last_report.message, "a.wav: the music has stopped"));

    put_level("a.wav", 0.25);
    poll_for_a_while(r->f->assets);
    kw_audio_end_frame(r->audio);
    assert_near(next_value(r), 0.25, 0);
}

static void long_music_takes_little_memory(void **state) {
    enum { SECONDS = 20, MOST_BYTES = 256 * 1024 };
    rig *r = *state;
    put_wav("a.wav", (signal_desc){.length = SECONDS * TEST_RATE, .level = 0.5});
    const size_t before = kw_tracker_get_stats(r->f->tracker).live_bytes;
    play_music(r, "a.wav", (kw_music_desc){.start = SECONDS - 1});
    const uint64_t requests = kw_tracker_get_stats(r->f->tracker).requests;
    assert_near(render(r, 2 * TEST_RATE)[2 * TEST_RATE - 1].left, 0.5, 0);
    assert_true(kw_tracker_get_stats(r->f->tracker).peak_bytes - before < MOST_BYTES);
    assert_int_equal(kw_tracker_get_stats(r->f->tracker).requests, requests);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(music_that_plays_once_ends_on_its_last_sample),
        RIG_TEST(a_pause_keeps_the_place),
        RIG_TEST(music_fades_in_across_and_out),
        RIG_TEST(quick_changes_end_on_the_last_music),
        RIG_TEST(setting_the_same_music_changes_nothing),
        RIG_TEST(broken_music_is_silent_reported_once_and_plays_when_mended),
        RIG_TEST(changed_music_goes_on_from_the_same_place),
        RIG_TEST(music_emptied_as_it_plays_stops_until_it_is_back),
        RIG_TEST(long_music_takes_little_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
