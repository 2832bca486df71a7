// A small synthesiser, for the sound effects and the music.
#ifndef SAUCER_SYNTH_H
#define SAUCER_SYNTH_H

#include <kowaza/kowaza.h>

enum { RATE = 32000 }; // samples a second

typedef enum waveform { SINE, TRIANGLE, SQUARE, PULSE, SAW, BELL, NOISE } waveform;

// Times are seconds, and pitches hertz.
typedef struct note {
    waveform wave;
    float start, length;
    float pitch;
    float end_pitch; // it slides there; 0 holds the pitch
    float volume;
    float decay;   // how fast it dies away, per second
    float attack;  // 0 means at once
    float vibrato; // as a share of the pitch
    float cutoff;  // of a low-pass filter; 0 means none
} note;

// Mono samples. What runs past the end goes on at `loop_start`, so that a loop has no seam.
typedef struct tape {
    float *samples;
    int32_t count;
    int32_t loop_start;
} tape;

void synth_play(tape *t, const note *n);

// Each writes all its files into a folder.
bool write_sounds(const char *folder, kw_error *error);
bool write_songs(const char *folder, kw_error *error);

// The Ogg file has LOOPSTART and LOOPLENGTH tags.
bool write_wav(const tape *t, const char *folder, const char *name, kw_error *error);
bool write_ogg(const tape *t, const char *folder, const char *name, kw_error *error);

#endif
