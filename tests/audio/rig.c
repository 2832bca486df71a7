#include "rig.h"

#include <math.h>

void rig_restart(rig *r, kw_audio_desc desc) {
    kw_audio_destroy(r->audio);
    desc.assets = r->f->assets;
    desc.allocator = kw_tracker_allocator(r->f->tracker);
    desc.report = fixture_report;
    desc.report_context = r->f;
    r->audio = kw_audio_create(&desc, &r->error);
}

int rig_open(void **state) {
    rig *r = KW_NEW(NULL, rig, 1);
    assert_non_null(r);
    fixture_open(state);
    r->f = *state;
    rig_restart(r, (kw_audio_desc){.offline = true, .voices = RIG_VOICES});
    *state = r;
    return 0;
}

int rig_close(void **state) {
    rig *r = *state;
    kw_audio_destroy(r->audio);
    kw_buffer_free(&r->rendered);
    *state = r->f;
    kw_free(NULL, r);
    return fixture_close(state);
}

const sample *render(rig *r, size_t count) {
    kw_buffer_clear(&r->rendered);
    void *out = kw_buffer_extend(&r->rendered, count * sizeof(sample));
    assert_non_null(out);
    kw_audio_render(r->audio, out, count);
    return out;
}

float next_value(rig *r) {
    return render(r, 1)->left;
}

void put_wav(const char *name, signal_desc signal) {
    kw_buffer file = make_wav(&signal);
    put_buffer(name, &file);
}

void put_ogg(const char *name, signal_desc signal, const char *const *tags) {
    kw_buffer file = make_ogg(&signal, tags);
    put_buffer(name, &file);
}

void put_level(const char *name, double level) {
    put_wav(name, (signal_desc){.length = TEST_RATE, .level = level});
}

void play_music(rig *r, const char *name, kw_music_desc desc) {
    assert_ok(kw_music_play(r->audio, name, &desc, &r->error), &r->error);
}

void expect_refusal(rig *r, kw_buffer file, kw_error_code code, const char *text) {
    put_buffer("bad.wav", &file);
    assert_int_equal(kw_sound_load(r->f->assets, "bad.wav", NULL, &r->error).asset.bits, 0);
    assert_error(&r->error, code, text);
    assert_false(kw_music_play(r->audio, "bad.wav", NULL, &r->error));
    assert_error(&r->error, code, "bad.wav: ");
}

int32_t sound_length(rig *r, const char *name, int32_t rate) {
    const kw_sound sound = kw_sound_load(r->f->assets, name, NULL, &r->error);
    assert_ok(sound.asset.bits, &r->error);
    const double seconds = kw_sound_duration(r->f->assets, sound);
    kw_asset_release(r->f->assets, sound.asset);
    return (int32_t)lround(seconds * rate);
}
