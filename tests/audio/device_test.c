// The mixer in real time. SDL's "disk" driver stands in for a device, and keeps what it is given.
#include "rig.h"

#include <kowaza/system.h>

#include <signal.h>
#include <stdio.h>

enum { MOST_WAITS = 20000 };

static const double a_wait = 0.002; // seconds

static void open_device(rig *r, const char *driver) {
    test_set_environment("SDL_AUDIODRIVER", driver);
    test_set_environment("SDL_DISKAUDIOFILE", "device.raw");
    rig_restart(r, (kw_audio_desc){0});
    assert_non_null(r->audio);
}

static void wait_for_the_end(rig *r, kw_voice voice) {
    for (int waits = 0; kw_voice_is_playing(r->audio, voice) || kw_music_is_playing(r->audio);) {
        assert_true(++waits < MOST_WAITS);
        kw_time_sleep(a_wait);
        kw_audio_end_frame(r->audio);
    }
}

// Closes the device, and gives all that it was sent.
static size_t read_device_file(rig *r, const sample **out) {
    rig_restart(r, (kw_audio_desc){.offline = true});
    assert_true(kw_file_read("device.raw", 0, &r->rendered, NULL));
    *out = (const sample *)r->rendered.data;
    return r->rendered.size / sizeof **out;
}

static void check_that_a_click_is_heard(rig *r) {
    const signal_desc click = {.length = 2000, .level = 0.25};
    put_wav("a.wav", click);
    wait_for_the_end(r, kw_audio_play(r->audio, "a.wav", &(kw_voice_desc){.pan = -1}));
    const sample *out = NULL;
    const size_t count = read_device_file(r, &out);
    int32_t heard = 0;
    for (size_t i = 0; i < count; i++) {
        heard += out[i].left == click.level;
        assert_near(out[i].right, 0, 0);
    }
    assert_int_equal(heard, click.length);
}

static void open_disk_device(rig *r) {
    open_device(r, "disk");
    if (!kw_audio_get_stats(r->audio).has_device) {
        skip(); // this SDL was built without that driver
    }
}

static void wait_for_a_device(rig *r) {
    for (int waits = 0; !kw_audio_get_stats(r->audio).has_device; waits++) {
        assert_true(waits < MOST_WAITS);
        kw_time_sleep(a_wait);
        kw_audio_end_frame(r->audio);
    }
}

static void the_device_gets_every_sample(void **state) {
    open_disk_device(*state);
    check_that_a_click_is_heard(*state);
}

// The music is longer than what is read ahead, so its samples go round that buffer.
static void the_device_gets_the_music_in_order(void **state) {
    const signal_desc line = {.length = 5 * TEST_RATE, .level = 0.25, .slope = 1.0 / (1 << 20)};
    rig *r = *state;
    put_wav("a.wav", line);
    test_set_environment("SDL_DISKAUDIODELAY",
                         "1"); // milliseconds for each block: ten times too fast
    open_device(r, "disk");
    test_set_environment("SDL_DISKAUDIODELAY", NULL);
    if (!kw_audio_get_stats(r->audio).has_device) {
        skip();
    }
    play_music(r, "a.wav", (kw_music_desc){.once = true});
    wait_for_the_end(r, (kw_voice){0});
    const sample *out = NULL;
    const size_t count = read_device_file(r, &out);
    int32_t heard = 0;
    for (size_t i = 0; i < count; i++) {
        if (out[i].left != 0) {
            assert_near(out[i].left, signal_at(&line, heard++, 0), 0);
        }
    }
    assert_int_equal(heard, line.length);
}

static void a_device_that_comes_late_is_used(void **state) {
    rig *r = *state;
    open_disk_device(r);
    test_set_environment("SDL_DISKAUDIOFILE", "no-such-folder/device.raw");
    rig_restart(r, (kw_audio_desc){0});
    assert_false(kw_audio_get_stats(r->audio).has_device);
    test_set_environment("SDL_DISKAUDIOFILE", "device.raw");
    wait_for_a_device(r);
    check_that_a_click_is_heard(r);
    assert_int_equal(r->f->reports, 1);
}

// SDL takes a failed write for a device that was unplugged.
static void a_lost_device_is_reported_and_replaced(void **state) {
    rig *r = *state;
    open_disk_device(r);
    FILE *full = fopen("/dev/full", "wb");
    if (!full) {
        skip();
    } else {
        fclose(full);
    }
    test_set_environment("SDL_DISKAUDIOFILE", "/dev/full");
    rig_restart(r, (kw_audio_desc){0});
    test_set_environment("SDL_DISKAUDIOFILE", "device.raw");
    for (int waits = 0; r->f->reports == 0; waits++) {
        assert_true(waits < MOST_WAITS);
        kw_time_sleep(a_wait);
        kw_audio_end_frame(r->audio);
    }
    assert_error(&r->f->last_report, KW_ERROR_DEVICE, "the audio device was lost");
    assert_false(kw_audio_get_stats(r->audio).has_device);
    wait_for_a_device(r);
    check_that_a_click_is_heard(r);
    assert_int_equal(r->f->reports, 1);
}

static void with_no_device_it_says_so_once_and_keeps_time(void **state) {
    rig *r = *state;
    put_wav("a.wav", (signal_desc){.length = 2000, .level = 0.25});
    open_device(r, "none-such");
    assert_false(kw_audio_get_stats(r->audio).has_device);
    play_music(r, "a.wav", (kw_music_desc){.once = true});
    wait_for_the_end(r, kw_audio_play(r->audio, "a.wav", NULL));
    assert_int_equal(r->f->reports, 1);
    assert_error(&r->f->last_report, KW_ERROR_DEVICE, "no audio device");
}

// The sanitizers are the judge of what the device's thread touches.
static void files_can_be_reloaded_under_a_running_device(void **state) {
    enum { RELOADS = 60 };
    rig *r = *state;
    put_level("a.wav", 0.25);
    open_device(r, "dummy");
    const kw_sound sound = kw_sound_load(r->f->assets, "a.wav", NULL, NULL);
    const kw_voice loop = kw_sound_play(r->audio, sound, &(kw_voice_desc){.loop = true});
    play_music(r, "a.wav", (kw_music_desc){0});
    for (int i = 1; i <= RELOADS; i++) {
        kw_sound_play(r->audio, sound, NULL);
        put_wav("a.wav", (signal_desc){.rate = 44100, .length = 100 * i, .hertz = 440});
        assert_int_equal(poll_for_a_while(r->f->assets), 2);
        kw_time_sleep(a_wait);
        kw_audio_end_frame(r->audio);
    }
    assert_true(kw_voice_is_playing(r->audio, loop) && kw_music_is_playing(r->audio));
    assert_int_equal(r->f->reports, 0);
    kw_asset_release(r->f->assets, sound.asset);
}

static void opening_a_device_leaves_ctrl_c_alone(void **state) {
    signal(SIGINT, SIG_DFL);
    open_device(*state, "dummy");
    assert_true(signal(SIGINT, SIG_DFL) == SIG_DFL);
}

static void a_bad_descriptor_is_refused(void **state) {
    rig *r = *state;
    rig_restart(r, (kw_audio_desc){.rate = 100});
    assert_null(r->audio);
    assert_error(&r->error, KW_ERROR_INVALID, "not 100");
    rig_restart(r, (kw_audio_desc){.voices = -1});
    assert_null(r->audio);
    assert_error(&r->error, KW_ERROR_INVALID, "voices");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_device_gets_every_sample),
        RIG_TEST(the_device_gets_the_music_in_order),
        RIG_TEST(a_device_that_comes_late_is_used),
        RIG_TEST(a_lost_device_is_reported_and_replaced),
        RIG_TEST(with_no_device_it_says_so_once_and_keeps_time),
        RIG_TEST(files_can_be_reloaded_under_a_running_device),
        RIG_TEST(opening_a_device_leaves_ctrl_c_alone),
        RIG_TEST(a_bad_descriptor_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
