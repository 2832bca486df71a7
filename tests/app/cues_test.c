// What is heard, and what the game is told, around rewinds and replays. Each file holds one steady
// level, so a mixed sample tells what is playing.
#include "fixture.h"

enum { RATE = 48000, FRAME_SAMPLES = RATE / 60, FULL_SCALE = 32768 };

#define FIRST_LEVEL 0.0625
#define SECOND_LEVEL 0.125

static scene game;

static void write_level(const char *path, double level, uint32_t samples) {
    kw_buffer wav = {0};
    kw_buffer_text(&wav, "RIFF");
    kw_buffer_u32(&wav, 36 + 2 * samples);
    kw_buffer_text(&wav, "WAVEfmt ");
    kw_buffer_u32(&wav, 16);
    kw_buffer_u16(&wav, 1); // PCM
    kw_buffer_u16(&wav, 1); // channels
    kw_buffer_u32(&wav, RATE);
    kw_buffer_u32(&wav, 2 * RATE);
    kw_buffer_u16(&wav, 2);  // bytes in a sample
    kw_buffer_u16(&wav, 16); // bits
    kw_buffer_text(&wav, "data");
    kw_buffer_u32(&wav, 2 * samples);
    for (uint32_t i = 0; i < samples; i++) {
        kw_buffer_i16(&wav, (int16_t)(level * FULL_SCALE));
    }
    assert_true(kw_file_write(path, wav.data, wav.size, NULL));
    kw_buffer_free(&wav);
}

static kw_app_desc noisy_scene(void) {
    test_fresh_folder("sounds");
    write_level("sounds/first.wav", FIRST_LEVEL, 4 * RATE);
    write_level("sounds/second.wav", SECOND_LEVEL, 4 * RATE);
    write_level("sounds/shot.wav", 0.25, FRAME_SAMPLES);
    game = (scene){.noisy = true};
    kw_app_desc desc = scene_desc(&game);
    desc.rewind = true;
    return desc;
}

static kw_app *open_noisy_scene(void) {
    const kw_app_desc desc = noisy_scene();
    return open_app(&desc, "--headless --assets sounds");
}

static int32_t voices(kw_app *app) {
    return kw_audio_get_stats(kw_app_audio(app)).voices;
}

// Plays and mixes, and gives the last sample.
static float listen(kw_app *app, int frames) {
    float mixed[2 * FRAME_SAMPLES] = {0};
    for (int i = 0; i < frames; i++) {
        run_frames(app, 1);
        kw_audio_render(kw_app_audio(app), mixed, FRAME_SAMPLES);
    }
    return mixed[2 * FRAME_SAMPLES - 1];
}

static void a_rewind_fires_nothing_and_brings_back_the_music(void **state) {
    (void)state;
    kw_error error;
    kw_app *app = open_noisy_scene();
    run_frames(app, 1);
    assert_int_equal(voices(app), 1);
    assert_near(listen(app, 174), SECOND_LEVEL, 0.001);
    assert_int_equal(game.signals, 18);

    assert_ok(kw_app_rewind(app, 114, &error), &error); // to just after a shot
    run_frames(app, 1);
    assert_int_equal(app_frame(app), 61);
    assert_int_equal(voices(app), 0);
    assert_int_equal(game.signals, 18);
    assert_near(listen(app, 34), FIRST_LEVEL, 0.001);
    assert_near(kw_music_position(kw_app_audio(app)), 95 / 60.0, 0.02);

    assert_ok(kw_app_seek(app, 30, &error), &error); // within one tune
    listen(app, 5);
    assert_near(kw_music_position(kw_app_audio(app)), 35 / 60.0, 0.02);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void a_replay_is_heard_but_sends_no_signal(void **state) {
    (void)state;
    kw_error error;
    kw_app *app = open_noisy_scene();
    assert_ok(kw_app_record(app, "noisy.kwr", &error), &error);
    listen(app, 195);
    game.signals = 0;
    assert_ok(kw_app_play_replay(app, "noisy.kwr", &error), &error);
    run_frames(app, 1);
    assert_int_equal(voices(app), 1);
    assert_near(listen(app, 44), FIRST_LEVEL, 0.001);
    assert_ok(kw_app_seek(app, 151, &error), &error);
    assert_int_equal(voices(app), 0);
    assert_near(listen(app, 34), SECOND_LEVEL, 0.001);
    assert_near(kw_music_position(kw_app_audio(app)), (185 - SCENE_SECOND_TUNE_AT) / 60.0, 0.02);
    assert_int_equal(game.signals, 0);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void a_menu_has_its_own_music_while_the_world_is_held(void **state) {
    (void)state;
    kw_app *app = open_noisy_scene();
    for (int visit = 0; visit < 3; visit++) {
        kw_app_hold(app, true);
        kw_music_set(kw_app_audio(app), "second.wav", NULL);
        assert_near(listen(app, 35), SECOND_LEVEL, 0.001);
        if (visit != 1) { // a title screen, a pause menu, and the title again
            kw_app_restart(app, 1, NULL);
        }
        kw_app_hold(app, false);
        assert_near(listen(app, 35), FIRST_LEVEL, 0.001);
    }
    assert_int_equal(kw_app_destroy(app), 0);
}

static void a_seek_under_a_menu_leaves_its_music_on(void **state) {
    (void)state;
    kw_error error;
    kw_app *app = open_noisy_scene();
    listen(app, 175); // into the second tune
    kw_app_hold(app, true);
    kw_music_set(kw_app_audio(app), NULL, NULL);
    assert_ok(kw_app_seek(app, 30, &error), &error);
    assert_near(listen(app, 35), 0, 0.001);
    kw_app_hold(app, false);
    assert_near(listen(app, 35), FIRST_LEVEL, 0.001);
    assert_near(kw_music_position(kw_app_audio(app)), 65 / 60.0, 0.02);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void start_with_a_shot(kw_world *world) {
    kw_play(world, "shot.wav", NULL);
}

static void a_replay_of_no_steps_does_not_repeat_the_sounds_of_its_start(void **state) {
    (void)state;
    kw_error error;
    kw_app_desc desc = noisy_scene();
    desc.start = start_with_a_shot;
    kw_app *app = open_app(&desc, "--headless --assets sounds");
    assert_ok(kw_app_record(app, "empty.kwr", &error), &error);
    assert_ok(kw_app_play_replay(app, "empty.kwr", &error), &error);
    listen(app, 5);
    run_frames(app, 1);
    assert_int_equal(voices(app), 0);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void open_menu(kw_app *app, const kw_cue *cue) {
    (void)cue;
    kw_app_hold(app, true);
    kw_music_set(kw_app_audio(app), "second.wav", NULL);
}

// The scene's first step both brings in its music and sends a signal.
static void the_music_that_a_signal_starts_is_the_last_word(void **state) {
    (void)state;
    kw_app_desc desc = noisy_scene();
    desc.signal = open_menu;
    kw_app *app = open_app(&desc, "--headless --assets sounds");
    assert_near(listen(app, 35), SECOND_LEVEL, 0.001);
    assert_int_equal(app_frame(app), 1);
    kw_app_hold(app, false);
    run_frames(app, 1);
    assert_near(kw_music_position(kw_app_audio(app)), 1 / 60.0, 0.001);
    assert_int_equal(kw_app_destroy(app), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rewind_fires_nothing_and_brings_back_the_music),
        cmocka_unit_test(a_replay_is_heard_but_sends_no_signal),
        cmocka_unit_test(a_menu_has_its_own_music_while_the_world_is_held),
        cmocka_unit_test(a_seek_under_a_menu_leaves_its_music_on),
        cmocka_unit_test(a_replay_of_no_steps_does_not_repeat_the_sounds_of_its_start),
        cmocka_unit_test(the_music_that_a_signal_starts_is_the_last_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
