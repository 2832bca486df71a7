#include "support/support.h"

#include <kowaza/kowaza.h>

enum { RATE = 8000, BLOCK = RATE / 10, LONGEST_SONG = 45 * RATE };

// Plays until the position jumps back, and returns where it lands, in seconds.
static double find_loop_start(kw_audio *audio) {
    static float samples[2 * BLOCK];
    for (int32_t played = 0; played < LONGEST_SONG; played += BLOCK) {
        const double before = kw_music_position(audio);
        kw_audio_render(audio, samples, BLOCK);
        if (kw_music_position(audio) < before) {
            return kw_music_position(audio);
        }
    }
    return 0;
}

static void each_song_loops_to_the_end_of_its_two_bar_intro(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double tempo;
    } songs[] = {{"title.ogg", 104},
                 {"pasture.ogg", 144},
                 {"cave.ogg", 122},
                 {"city.ogg", 156},
                 {"boss.ogg", 172}};
    kw_error error;
    kw_vfs *vfs = kw_vfs_create(NULL, &error);
    const kw_mount_desc folder = {.path = test_source_path("games/saucer/assets")};
    assert_ok(kw_vfs_mount(vfs, &folder, &error), &error);
    kw_assets *assets = kw_assets_create(&(kw_assets_desc){.vfs = vfs}, &error);
    kw_audio *audio =
        kw_audio_create(&(kw_audio_desc){.assets = assets, .rate = RATE, .offline = true}, &error);
    for (size_t i = 0; i < KW_COUNT(songs); i++) {
        const double bar = 4 * 60 / songs[i].tempo;
        assert_ok(kw_music_play(audio, songs[i].name, &(kw_music_desc){.start = 17 * bar}, &error),
                  &error);
        assert_near(find_loop_start(audio), 2 * bar, 0.15);
    }
    kw_audio_destroy(audio);
    kw_assets_destroy(assets);
    kw_vfs_destroy(vfs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_song_loops_to_the_end_of_its_two_bar_intro),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
