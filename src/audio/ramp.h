// A gain that moves to its target in a straight line, one sample at a time.
#ifndef KOWAZA_AUDIO_RAMP_H
#define KOWAZA_AUDIO_RAMP_H

#include <kowaza/api.h>

typedef struct kwi_ramp {
    float target;
    float step;
    int64_t left; // samples until the target
} kwi_ramp;

static inline float kwi_ramp_value(const kwi_ramp *ramp) {
    return ramp->target - ramp->step * (float)ramp->left;
}

// With 0 samples it jumps.
static inline void kwi_ramp_to(kwi_ramp *ramp, float target, int64_t samples) {
    const float distance = target - kwi_ramp_value(ramp);
    *ramp = (kwi_ramp){target, samples > 0 ? distance / (float)samples : 0, samples};
}

// The gain for this sample.
static inline float kwi_ramp_next(kwi_ramp *ramp) {
    const float value = kwi_ramp_value(ramp);
    ramp->left -= ramp->left > 0;
    return value;
}

// Heads for silence. A fade that would get there sooner is left alone.
static inline void kwi_ramp_fade_out(kwi_ramp *ramp, int64_t samples) {
    if (ramp->target != 0 || samples < ramp->left) {
        kwi_ramp_to(ramp, 0, samples);
    }
}

static inline bool kwi_ramp_has_faded(const kwi_ramp *ramp) {
    return ramp->target == 0 && ramp->left == 0;
}

#endif
