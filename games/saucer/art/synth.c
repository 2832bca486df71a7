// saucer_audio FOLDER: makes every sound and song of the game in that folder.
#include "synth.h"

#include <stdio.h>

#define EDGE 0.004f // seconds in which a note starts and stops, so that it does not click
#define VIBRATO_RATE 6.f

// A falling ramp with its jump rounded off over one sample each side, which keeps aliasing down.
static float saw(float phase, float step) {
    const float cycle = phase - kw_floor(phase);
    const float after = kw_max(0, 1 - cycle / step);
    const float before = kw_max(0, 1 - (1 - cycle) / step);
    return 1 - 2 * cycle - after * after + before * before;
}

static float sample_wave(waveform wave, float phase, float step, float time) {
    switch (wave) {
    case TRIANGLE:
        return 4 * kw_abs(phase - 0.5f) - 1;
    case SQUARE:
        return saw(phase, step) - saw(phase + 0.5f, step);
    case PULSE:
        return saw(phase, step) - saw(phase + 0.25f + 0.08f * kw_sin(time * 5), step);
    case SAW:
        return saw(phase, step);
    case BELL:
        return kw_sin(KW_TAU * phase + 2 * kw_exp(-6 * time) * kw_sin(3 * KW_TAU * phase));
    default:
        return kw_sin(KW_TAU * phase);
    }
}

void synth_play(tape *t, const note *n) {
    const int32_t first = kw_round(n->start * RATE);
    const float smoothing = n->cutoff > 0 ? 1 - kw_exp(-KW_TAU * n->cutoff / RATE) : 1;
    const float slide = n->end_pitch > 0 ? n->end_pitch / n->pitch : 1;
    kw_random random = {(uint64_t)first};
    float phase = 0;
    float noise = 0;
    float filtered = 0;
    for (int32_t i = 0; i < kw_floor(n->length * RATE); i++) {
        const float time = (float)i / RATE;
        const float wobble =
            1 + n->vibrato * kw_min(1, time * 5) * kw_sin(KW_TAU * VIBRATO_RATE * time);
        const float step = n->pitch * kw_pow(slide, time / n->length) * wobble / RATE;
        phase += step;
        if (phase >= 1) {
            phase -= 1;
            noise = kw_random_float(&random, -1, 1);
        }
        const float raw = n->wave == NOISE ? noise : sample_wave(n->wave, phase, step, time);
        const float gate =
            kw_min(1, kw_min(time / kw_max(n->attack, EDGE), (n->length - time) / (4 * EDGE)));
        const int32_t at = first + i;
        filtered += (raw - filtered) * smoothing;
        t->samples[at < t->count ? at
                                 : t->loop_start + (at - t->count) % (t->count - t->loop_start)] +=
            filtered * n->volume * gate * kw_exp(-n->decay * time);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: saucer_audio FOLDER\n", stderr);
        return 2;
    }
    kw_error error;
    if (!write_sounds(argv[1], &error) || !write_songs(argv[1], &error)) {
        fprintf(stderr, "saucer_audio: %s\n", error.message);
        return 1;
    }
    return 0;
}
