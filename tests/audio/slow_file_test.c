// Music from a file whose reads stall. Nothing here is timed: a call that waited for the read would
// never return, and the test would count as hung.
#include "rig.h"

#include "base/os.h"

#include <kowaza/pack.h>

enum { MOST_WAITS = 20000, MUSIC_SECONDS = 20 };

static const double a_wait = 0.002; // seconds

// A pack in memory, with a gate that holds up its reads while it is shut.
typedef struct gated_pack {
    kw_buffer bytes;
    kwi_mutex lock;
    kwi_condition has_opened;
    bool is_shut;
    bool holds_a_read;
} gated_pack;

static bool read_through_gate(void *context, uint64_t offset, void *bytes, size_t size,
                              kw_error *error) {
    (void)error;
    gated_pack *pack = context;
    kwi_mutex_lock(&pack->lock);
    while (pack->is_shut) {
        pack->holds_a_read = true;
        kwi_condition_wait(&pack->has_opened, &pack->lock);
    }
    pack->holds_a_read = false;
    kwi_mutex_unlock(&pack->lock);
    memcpy(bytes, pack->bytes.data + offset, size);
    return true;
}

static void set_gate(gated_pack *pack, bool shut) {
    kwi_mutex_lock(&pack->lock);
    pack->is_shut = shut;
    kwi_condition_wake_all(&pack->has_opened);
    kwi_mutex_unlock(&pack->lock);
}

static bool holds_a_read(gated_pack *pack) {
    kwi_mutex_lock(&pack->lock);
    const bool holds = pack->holds_a_read;
    kwi_mutex_unlock(&pack->lock);
    return holds;
}

static void mount_gated_music(rig *r, gated_pack *pack) {
    put_wav("music/a.wav", (signal_desc){.length = MUSIC_SECONDS * TEST_RATE, .hertz = 440});
    const kw_pack_desc desc = {.folder = "data/music", .output = "music.kwp", .store = true};
    assert_ok(kw_pack_write(&desc, NULL, &r->error), &r->error);
    assert_true(kw_file_read("music.kwp", 0, &pack->bytes, NULL));
    kwi_mutex_init(&pack->lock);
    kwi_condition_init(&pack->has_opened);
    const kw_mount_desc mount = {.reader = {read_through_gate, pack}, .size = pack->bytes.size};
    assert_ok(kw_vfs_mount(r->f->vfs, &mount, &r->error), &r->error);
}

static void pass_a_frame(rig *r, int *waits) {
    assert_true(++*waits < MOST_WAITS);
    kw_time_sleep(a_wait);
    kw_audio_end_frame(r->audio);
}

static void a_stalled_read_holds_up_neither_the_game_nor_the_sound(void **state) {
    static gated_pack pack;
    rig *r = *state;
    mount_gated_music(r, &pack);
    put_wav("click.wav", (signal_desc){.length = 2000, .level = 0.25});
    rig_restart(r, (kw_audio_desc){0});
    play_music(r, "a.wav", (kw_music_desc){0});
    set_gate(&pack, true);
    int waits = 0;
    while (!holds_a_read(&pack)) {
        pass_a_frame(r, &waits);
    }

    const kw_voice click = kw_audio_play(r->audio, "click.wav", NULL);
    assert_int_not_equal(click.bits, 0);
    while (kw_voice_is_playing(r->audio, click)) {
        pass_a_frame(r, &waits);
    }
    assert_true(kw_music_is_playing(r->audio) && kw_music_position(r->audio) > 0);
    kw_audio_stop(r->audio, KW_BUS_MUSIC, 0);
    kw_audio_end_frame(r->audio);
    assert_false(kw_music_is_playing(r->audio));
    assert_true(holds_a_read(&pack));

    // The music's file is let go once its read has ended, which leaves only the click.
    set_gate(&pack, false);
    while (kw_assets_next(r->f->assets, kw_assets_next(r->f->assets, (kw_asset){0})).bits) {
        pass_a_frame(r, &waits);
    }
    kw_buffer_free(&pack.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_stalled_read_holds_up_neither_the_game_nor_the_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
