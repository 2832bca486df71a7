// Mixes surround sound down to stereo.
#ifndef KOWAZA_AUDIO_DECODE_DOWNMIX_H
#define KOWAZA_AUDIO_DECODE_DOWNMIX_H

#include "audio/decode/resampler.h"

enum { KWI_STEREO = 2, KWI_MOST_CHANNELS = 32 };

// Which speaker each of a file's channels is for.
typedef struct kwi_speaker_layout {
    int32_t channels;
    uint32_t mask;        // a bit for each speaker, as in WAV; 0 means the usual ones
    bool in_vorbis_order; // Vorbis and Opus put the centre second, and the subwoofer last
} kwi_speaker_layout;

typedef struct kwi_downmix {
    int32_t channels;
    kwi_stereo gains[KWI_MOST_CHANNELS];
} kwi_downmix;

kwi_downmix kwi_downmix_make(kwi_speaker_layout layout);

// `in` and `out` each hold `count` interleaved samples.
void kwi_downmix_apply(const kwi_downmix *downmix, const float *in, float *out, size_t count);

#endif
