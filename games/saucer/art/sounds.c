// The sound effects, each a few notes.
#include "synth.h"

#include <string.h>

enum { MAX_NOTES = 6, MAX_SAMPLES = 3 * RATE };

// clang-format off
static const struct {
    const char *name;
    note notes[MAX_NOTES];
} sounds[] = {
    //                wave  start  length  pitch   end  volume decay attack vibrato cutoff
    {"shot.wav",    {{PULSE,    0,  0.07f,  1500,  500, 0.08f,  25,     0,      0,  5000}}},
    {"hit.wav",     {{NOISE,    0,  0.04f,  5000, 2000, 0.12f,  50,     0,      0,     0}}},
    {"fire.wav",    {{TRIANGLE, 0,  0.10f,   620,  240, 0.16f,  18,     0,      0,     0}}},
    {"graze.wav",   {{NOISE,    0,  0.05f, 14000,    0, 0.14f,  50,     0,      0,     0},
                     {SINE,     0,  0.06f,  2600, 3400, 0.12f,  30,     0,      0,     0}}},
    {"coin.wav",    {{SQUARE,   0,  0.04f,  1568,    0, 0.07f,   0,     0,      0,  6000},
                     {SQUARE, .04f, 0.12f,  2093,    0, 0.07f,  22,     0,      0,  6000}}},
    {"beam.wav",    {{SINE,     0,  0.30f,   330,  660, 0.16f,   0, 0.08f,  0.06f,     0},
                     {SINE,     0,  0.30f,   497,  995, 0.08f,   0, 0.08f,  0.06f,     0}}},
    {"catch.wav",   {{BELL,     0,  0.12f,   784,    0, 0.22f,  10,     0,      0,     0},
                     {BELL,  .06f,  0.12f,   988,    0, 0.22f,  10,     0,      0,     0},
                     {BELL,  .12f,  0.32f,  1319,    0, 0.22f,  10,     0,      0,     0}}},
    {"moo.wav",     {{SAW,      0,  0.18f,   120,  175, 0.40f,   0, 0.08f,      0,   450},
                     {SAW,   .16f,  0.45f,   175,  125, 0.45f,   3, 0.02f,  0.02f,   900}}},
    {"pop.wav",     {{NOISE,    0,  0.28f,  5000,  500, 0.40f,  12,     0,      0,  4000},
                     {SINE,     0,  0.16f,   190,   50, 0.35f,  14,     0,      0,     0}}},
    {"boom.wav",    {{NOISE,    0,  0.75f,  3000,  150, 0.50f,   5,     0,      0,  2500},
                     {SINE,     0,  0.45f,   120,   32, 0.45f,   6,     0,      0,     0}}},
    {"crash.wav",   {{PULSE,    0,  0.90f,  1200,   60, 0.28f,   2,     0,  0.15f,  4000}}},
    {"bomb.wav",    {{NOISE,    0,  1.50f,  9000,  120, 0.45f,   2, 0.03f,      0,  3500},
                     {SINE,     0,  1.20f,   110,   28, 0.45f,   2,     0,      0,     0},
                     {BELL,     0,  0.90f,   400, 2400, 0.12f,   3,     0,  0.04f,     0}}},
    {"charge.wav",  {{SAW,      0,  0.85f,   180, 1300, 0.12f,   0, 0.60f,  0.03f,  3000}}},
    {"laser.wav",   {{SAW,      0,  0.50f,   900,  130, 0.22f,   5,     0,  0.08f,  3500},
                     {NOISE,    0,  0.40f,  9000, 3000, 0.10f,   7,     0,      0,     0}}},
    {"siren.wav",   {{SAW,      0,  0.75f,   330,  620, 0.25f,   0, 0.15f,      0,  1800},
                     {SAW,      1,  0.75f,   330,  620, 0.25f,   0, 0.15f,      0,  1800},
                     {SAW,      2,  0.75f,   330,  620, 0.25f,   0, 0.15f,      0,  1800}}},
    {"fanfare.wav", {{PULSE,    0,  0.13f,   523,    0, 0.18f,   2,     0,      0,  5000},
                     {PULSE, .14f,  0.13f,   659,    0, 0.18f,   2,     0,      0,  5000},
                     {PULSE, .28f,  0.13f,   784,    0, 0.18f,   2,     0,      0,  5000},
                     {PULSE, .42f,  1.00f,  1047,    0, 0.18f,   2,     0,  0.01f,  5000},
                     {SQUARE,.42f,  1.00f,   659,    0, 0.10f,   2,     0,  0.01f,  3000},
                     {TRIANGLE,.42f,1.00f,   131,    0, 0.30f,   2,     0,      0,     0}}},
    {"cursor.wav",  {{SQUARE,   0,  0.04f,   880,    0, 0.12f,  30,     0,      0,  4000}}},
    {"confirm.wav", {{BELL,     0,  0.07f,   880,    0, 0.22f,  10,     0,      0,     0},
                     {BELL,  .06f,  0.18f,  1319,    0, 0.22f,  14,     0,      0,     0}}},
};
// clang-format on

bool write_sounds(const char *folder, kw_error *error) {
    static float samples[MAX_SAMPLES];
    for (size_t i = 0; i < KW_COUNT(sounds); i++) {
        tape t = {.samples = samples, .count = MAX_SAMPLES};
        float end = 0;
        memset(samples, 0, sizeof samples);
        for (const note *n = sounds[i].notes; n < sounds[i].notes + MAX_NOTES; n++) {
            synth_play(&t, n);
            end = kw_max(end, n->start + n->length);
        }
        t.count = kw_round(end * RATE);
        if (!write_wav(&t, folder, sounds[i].name, error)) {
            return false;
        }
    }
    return true;
}
