#include "rig.h"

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
