// The music. A song is a chord and a line of melody for each bar; the band adds the rest.
#include "synth.h"

#include <stdlib.h>
#include <string.h>

enum { INTRO_BARS = 2, LOOP_BARS = 16, BARS = INTRO_BARS + LOOP_BARS, EIGHTHS = 8, STEPS = 16 };
enum { OCTAVE = 12, CONCERT_A = 4 * OCTAVE + 9 };

#define PEAK 0.7f

typedef struct song {
    const char *name;
    float tempo; // beats a minute
    waveform lead;
    const char *drums; // a letter for each sixteenth: kick, snare or hat
    const char *bass;  // likewise: the root, the fifth or the octave
    // A chord, then eight eighths: a note with its octave, "-" to hold it, or "." to rest.
    const char *bars[BARS];
} song;

// clang-format off
static const song songs[] = {
    {"title.ogg", 104, SINE, "k...h...s...h.h.", "r.....f.o.....f.", {
        "Am  . . . . . . . .",            "E   . . . . . . b4 d5",
        "Am  e5 - - - a5 - - b5",         "F   c6 - - b5 a5 - - -",
        "C   g5 - - - e5 - c5 -",         "E   b4 - - - - - . .",
        "Am  e5 - - - a5 - - b5",         "F   c6 - - d6 c6 - a5 -",
        "E   b5 - - - g#5 - e5 -",        "Am  a5 - - - - - . .",
        "Dm  f5 - a5 - d6 - - -",         "G   d6 - c6 - b5 - g5 -",
        "C   e5 - g5 - c6 - - -",         "F   c6 - b5 - a5 - f5 -",
        "Dm  d5 - f5 - a5 - - -",         "Am  c6 - b5 - a5 - e5 -",
        "F   f5 - - - a5 - - -",          "E   g#5 - - - - - b4 d5"}},
    {"pasture.ogg", 144, PULSE, "k.h.s.h.k.k.s.hh", "r.r.o.r.r.r.o.f.", {
        "Em  . . . . . . . .",            "D   . . . . . a4 b4 d5",
        "Em  e5 - - b4 e5 f#5 g5 -",      "C   g5 - e5 - c5 - e5 g5",
        "D   f#5 - - d5 a4 - d5 f#5",     "G   g5 a5 b5 - - - . .",
        "Em  e5 - - b4 e5 f#5 g5 -",      "C   c6 - b5 - g5 - e5 g5",
        "D   a5 - - g5 f#5 - d5 -",       "Em  e5 - - - - - . .",
        "C   e5 g5 c6 - - b5 c6 -",       "D   d6 - a5 - f#5 - a5 -",
        "Bm  b5 - - a5 f#5 - d5 f#5",     "Em  g5 - f#5 g5 e5 - - -",
        "Am  c5 e5 a5 - - g5 a5 -",       "C   c6 - b5 - g5 - e5 -",
        "B   f#5 - - - b5 - - -",         "B   d#6 - - - b5 - f#5 d#5"}},
    {"cave.ogg", 122, BELL, "k..h..k.s..h..h.", "r..r..f.r..r..o.", {
        "Dm  . . . . . . . .",            "Dm  . . . . . . . .",
        "Dm  d5 - f5 a5 - - e5 -",        "Dm  f5 - - - d5 - . .",
        "A#  d5 - f5 a#5 - - a5 -",       "A   e5 - - - c#5 - . .",
        "Dm  d5 - f5 a5 - - d6 -",        "Gm  a#5 - - a5 g5 - d5 -",
        "A   e5 - a5 - c#6 - e6 -",       "Dm  d6 - - - - - . .",
        "Gm  g5 a#5 d6 - a#5 - g5 -",     "C   e5 g5 c6 - g5 - e5 -",
        "F   f5 a5 c6 - f6 - e6 -",       "A#  d6 - - - a#5 - . .",
        "Gm  d6 - a#5 - g5 - a#5 -",      "Dm  a5 - f5 - d5 - f5 -",
        "A   e5 - - c#5 e5 - g5 -",       "A   a5 - - - - - . ."}},
    {"city.ogg", 156, SAW, "k.hhs.h.k.hhs.hk", "r.o.r.o.r.o.r.of", {
        "G#  . . . . . . . .",            "A#  . . . . d5 f5 a#5 -",
        "Cm  c6 - - g5 - - d#5 g5",       "G#  g#5 - g5 - d#5 - c5 -",
        "A#  d5 - f5 - a#5 - g#5 -",      "D#  g5 - - - - d#5 f5 g5",
        "Cm  c6 - - g5 - - c6 d6",        "G#  d#6 - d6 - c6 - g#5 -",
        "A#  a#5 - - f5 a#5 - d6 -",      "Cm  c6 - - - - - . .",
        "Fm  g#5 - g#5 g5 f5 - c6 -",     "A#  a#5 - a#5 g#5 f5 - d5 -",
        "D#  d#5 f5 g5 - a#5 - d#6 -",    "G#  c6 - - - g#5 - . .",
        "Fm  f5 g5 g#5 - c6 - f6 -",      "Cm  d#6 - d6 - c6 - g5 -",
        "G   b5 - - - d6 - - -",          "G   g5 - b5 - d6 - b5 -"}},
    {"boss.ogg", 172, SQUARE, "k.hks.hkk.hks.ss", "rro.rro.rro.rfo.", {
        "Bm  b4 b4 . b4 . . . .",         "F#  c#5 c#5 . c#5 . f#5 a#5 -",
        "Bm  b5 - f#5 b5 - f#5 d6 c#6",   "Bm  b5 - f#5 - d5 e5 f#5 -",
        "C   c6 - g5 c6 - g5 e6 d6",      "C   c6 - g5 - e5 f#5 g5 -",
        "Bm  b5 - f#5 b5 - f#5 d6 c#6",   "G   d6 - b5 - g5 a5 b5 -",
        "F#  a#5 - c#6 - a#5 - f#5 -",    "F#  c#5 e5 f#5 a#5 c#6 - . .",
        "Em  e6 - - b5 - - g5 -",         "Bm  d6 - - b5 - - f#5 -",
        "G   g5 a5 b5 - d6 - b5 -",       "A   a5 b5 c#6 - e6 - c#6 -",
        "Em  e6 - d6 - b5 - g5 -",        "C   e5 g5 c6 - e6 - c6 -",
        "F#  c#6 - - - a#5 - - -",        "F#  f#5 f#5 . f#5 . f#5 a#5 -"}},
};
// clang-format on

// Reads a name such as "f#" or "A", and gives its semitones above C.
static int32_t read_name(const char **text) {
    static const char scale[] = "c d ef g a bC D EF G A B";
    const int32_t semitone = (int32_t)(strchr(scale, *(*text)++) - scale) % OCTAVE;
    const bool is_sharp = **text == '#';
    *text += is_sharp;
    return semitone + is_sharp;
}

static float pitch_of(int32_t semitone) {
    return 440 * kw_pow(2, (float)(semitone - CONCERT_A) / OCTAVE);
}

static void play_with_echo(tape *t, note n, float delay) {
    for (int32_t echo = 0; echo < 3; echo++) {
        synth_play(t, &n);
        n.start += delay;
        n.volume *= 0.33f;
        n.cutoff = 2200;
    }
}

static void play_melody(tape *t, const song *s, const char *text, float start, float eighth) {
    for (int32_t i = 0; i < EIGHTHS; i++) {
        text += strspn(text, " ");
        if (*text == '.' || *text == '-') {
            text++;
            continue;
        }
        const int32_t name = read_name(&text);
        const int32_t octave = *text++ - '0';
        const size_t held = strspn(text, " -") / 2;
        play_with_echo(t,
                       (note){.wave = s->lead,
                              .start = start + i * eighth,
                              .length = (held + 0.92f) * eighth,
                              .pitch = pitch_of(octave * OCTAVE + name),
                              .volume = s->lead == SINE || s->lead == BELL ? 0.26f : 0.17f,
                              .decay = s->lead == BELL ? 3 : 0.8f,
                              .vibrato = s->lead == SINE ? 0.018f : 0.007f,
                              .cutoff = 4200},
                       1.5f * eighth);
    }
}

static void play_drum(tape *t, char drum, float start) {
    const note kick = {SINE, start, 0.14f, 150, 42, .volume = 0.5f, .decay = 14};
    const note snare = {NOISE, start, 0.16f, 9000, 6000, .volume = 0.26f, .decay = 20};
    const note hat = {NOISE, start, 0.04f, 15000, .volume = 0.09f, .decay = 70};
    if (drum != '.') {
        synth_play(t, drum == 'k' ? &kick : drum == 's' ? &snare : &hat);
    }
}

static void play_bass(tape *t, char degree, int32_t root, float start, float length) {
    const int32_t interval = degree == 'o' ? OCTAVE : degree == 'f' ? 7 : 0;
    const float pitch = pitch_of(2 * OCTAVE + root + interval);
    if (degree != '.') {
        synth_play(t,
                   &(note){SAW, start, length, pitch, .volume = 0.3f, .decay = 5, .cutoff = 600});
    }
}

static void play_bar(tape *t, const song *s, int32_t bar, float step) {
    static const int32_t arpeggio[] = {0, 1, 2, 3, 2, 1, 2, 3};
    const char *text = s->bars[bar];
    const int32_t root = read_name(&text);
    const bool is_minor = *text == 'm';
    const int32_t chord[] = {0, is_minor ? 3 : 4, 7, OCTAVE};
    const char *drums = bar % 8 == 1 ? "k...s...s.s.ssss" : s->drums; // a fill leads into each half
    const float start = bar * STEPS * step;
    play_melody(t, s, text + is_minor, start, 2 * step);
    for (int32_t i = 0; i < 3; i++) {
        synth_play(t, &(note){SAW, start, STEPS * step, pitch_of(3 * OCTAVE + root + chord[i]),
                              .volume = 0.05f, .attack = 0.2f, .vibrato = 0.003f, .cutoff = 900});
    }
    for (int32_t i = 0; i < STEPS; i++) {
        const float at = start + i * step;
        const float pitch = pitch_of(4 * OCTAVE + root + chord[arpeggio[i % KW_COUNT(arpeggio)]]);
        synth_play(t,
                   &(note){SQUARE, at, step, pitch, .volume = 0.055f, .decay = 14, .cutoff = 2400});
        play_bass(t, s->bass[i], root, at, 1.7f * step);
        if (bar > 0) {
            play_drum(t, drums[i], at);
        }
    }
}

static void normalize(tape *t) {
    float peak = 0;
    for (int32_t i = 0; i < t->count; i++) {
        peak = kw_max(peak, kw_abs(t->samples[i]));
    }
    for (int32_t i = 0; i < t->count; i++) {
        t->samples[i] *= PEAK / peak;
    }
}

static bool write_song(const song *s, const char *folder, kw_error *error) {
    const int32_t step = kw_round(RATE * 60 / s->tempo / 4); // samples in a sixteenth
    tape t = {.count = BARS * STEPS * step, .loop_start = INTRO_BARS * STEPS * step};
    t.samples = calloc(t.count, sizeof *t.samples);
    if (!t.samples) {
        return kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", s->name);
    }
    for (int32_t bar = 0; bar < BARS; bar++) {
        play_bar(&t, s, bar, (float)step / RATE);
    }
    normalize(&t);
    const bool written = write_ogg(&t, folder, s->name, error);
    free(t.samples);
    return written;
}

bool write_songs(const char *folder, kw_error *error) {
    for (size_t i = 0; i < KW_COUNT(songs); i++) {
        if (!write_song(&songs[i], folder, error)) {
            return false;
        }
    }
    return true;
}
