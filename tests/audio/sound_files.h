// Sound files made on the spot.
#ifndef KOWAZA_TESTS_AUDIO_SOUND_FILES_H
#define KOWAZA_TESTS_AUDIO_SOUND_FILES_H

#include <kowaza/buffer.h>

typedef struct signal_desc {
    int32_t rate; // 0 means TEST_RATE
    int32_t length;
    bool stereo;
    double level; // a steady value, to which the rest is added
    double slope; // for each sample
    double hertz; // of a sine of amplitude 0.5; the right channel is its opposite
} signal_desc;

enum { TEST_RATE = 48000 };
enum { WAV_INTEGER = 1, WAV_FLOAT = 3, WAV_MU_LAW = 7 };

// `sample` need not be whole.
double signal_at(const signal_desc *signal, double sample, int channel);

typedef struct wav_desc {
    uint16_t tag, channels, bits;
    uint32_t rate;
    bool extensible;
    const void *data;
    size_t size;
} wav_desc;

// Its data chunk comes last, after one of odd size that a reader must skip.
kw_buffer make_raw_wav(const wav_desc *desc);

// In floats, so that it holds the signal exactly.
kw_buffer make_wav(const signal_desc *signal);

// `tags` ends with NULL, or is NULL.
kw_buffer make_ogg(const signal_desc *signal, const char *const *tags);

#endif
