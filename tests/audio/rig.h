// An offline mixer over the asset tests' fixture.
#ifndef KOWAZA_TESTS_AUDIO_RIG_H
#define KOWAZA_TESTS_AUDIO_RIG_H

#include "../asset/fixture.h"
#include "sound_files.h"

#include <kowaza/audio.h>

enum { RIG_VOICES = 4, GLIDE_SAMPLES = TEST_RATE / 200 };

typedef struct sample {
    float left, right;
} sample;

typedef struct rig {
    fixture *f;
    kw_audio *audio;
    kw_buffer rendered;
    kw_error error;
} rig;

int rig_open(void **state);
int rig_close(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_open, rig_close)

// Replaces the mixer. The rig fills in the assets, the allocator and the report callback.
void rig_restart(rig *r, kw_audio_desc desc);

// Valid until the next call.
const sample *render(rig *r, size_t count);

// The left channel of the next sample.
float next_value(rig *r);

void put_wav(const char *name, signal_desc signal);
void put_ogg(const char *name, signal_desc signal, const char *const *tags);

// A second of one value.
void put_level(const char *name, double level);

void play_music(rig *r, const char *name, kw_music_desc desc);

// Checks that a file is refused both as a sound and as music. It frees the file.
void expect_refusal(rig *r, kw_buffer file, kw_error_code code, const char *text);

// Loads a file as a sound, and returns how many samples it lasts at that rate.
int32_t sound_length(rig *r, const char *name, int32_t rate);

#endif
