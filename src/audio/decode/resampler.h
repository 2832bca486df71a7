// Converts an endless stereo stream to another rate, with a windowed sinc. Its position is an exact
// fraction, so it never gains or loses a sample however long it runs.
#ifndef KOWAZA_AUDIO_DECODE_RESAMPLER_H
#define KOWAZA_AUDIO_DECODE_RESAMPLER_H

#include <kowaza/allocator.h>

typedef struct kwi_stereo {
    float left, right;
} kwi_stereo;

typedef struct kwi_resampler_desc {
    int64_t from_rate, to_rate;
    void (*fill)(void *context, kwi_stereo *out, size_t count); // gives the next input
    void *context;
    const kw_allocator *allocator;
} kwi_resampler_desc;

typedef struct kwi_resampler kwi_resampler;

// NULL when out of memory. Free it with kw_free.
kwi_resampler *kwi_resampler_create(const kwi_resampler_desc *desc);

kwi_stereo kwi_resampler_next(kwi_resampler *resampler);

#endif
