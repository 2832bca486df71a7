// Burrow's sounds and tunes, for Saucer's synthesiser.
#include "synth.h"

#include <string.h>

enum { MOST_SAMPLES = 20 * RATE, NOTES_IN_BAR = 8 };

#define MIDDLE_C 261.63F // hertz

// In `notes` and `bass`, a letter is that many semitones above 'a', and a dot is a rest.
typedef struct tune {
    const char *name;
    waveform wave;
    float lowest;  // the pitch of 'a'
    float seconds; // of each note
    float slide;   // each note's pitch ends this many times as high; 0 holds it
    const char *notes;
    const char *bass; // one note for each bar, or NULL
} tune;

static const tune effects[] = {
    {"jump.wav", PULSE, MIDDLE_C, 0.12F, 2.2F, "a", NULL},
    {"spring.wav", TRIANGLE, MIDDLE_C / 2, 0.3F, 6, "a", NULL},
    {"stomp.wav", SQUARE, MIDDLE_C, 0.06F, 0.5F, "ma", NULL},
    {"hurt.wav", SAW, MIDDLE_C, 0.1F, 0.8F, "mhda", NULL},
    {"spit.wav", SINE, 2 * MIDDLE_C, 0.08F, 0.4F, "a", NULL},
    {"carrot.wav", BELL, 4 * MIDDLE_C, 0.07F, 0, "ah", NULL},
    {"lantern.wav", BELL, 2 * MIDDLE_C, 0.09F, 0, "aehm", NULL},
    {"home.wav", PULSE, 2 * MIDDLE_C, 0.11F, 0, "aehm.hm.fjmq", NULL},
};

static const tune songs[] = {
    {"meadow.ogg", PULSE, MIDDLE_C, 0.19F, 0,
     "m.qmh.jlm.j.f.jmo.l.h.loq.o.m..."
     "m.qmt.rqr.m.j.mrq.m.o.l.m.h.m...",
     "afhaafha"},
    {"cliffs.ogg", TRIANGLE, MIDDLE_C, 0.17F, 0,
     "j.mqv.tqr.q.m.j.h.lot.qoq...l..."
     "j.mqv.yvr.v.y.vrt.q.o.l.j.e.j...",
     "jfhejfhj"},
    {"cave.ogg", BELL, MIDDLE_C, 0.24F, 0,
     "c..fj..ok..o.r..h..ko..rn..q.j.."
     "c..jo..vw..r.o..t..ok..hj..n.o..",
     "ckhjckhj"},
};

static float pitch_of(const tune *piece, char letter) {
    return piece->lowest * kw_pow(2, (float)(letter - 'a') / 12);
}

static tape perform(const tune *piece) {
    static float samples[MOST_SAMPLES];
    const int32_t count = (int32_t)strlen(piece->notes);
    tape recording = {samples, kw_round((float)count * piece->seconds * RATE), 0};
    memset(samples, 0, sizeof samples);
    for (int32_t i = 0; i < count; i++) {
        note played = {.wave = piece->wave,
                       .start = (float)i * piece->seconds,
                       .length = piece->seconds * (piece->bass ? 1.8F : 1),
                       .pitch = pitch_of(piece, piece->notes[i]),
                       .volume = piece->bass ? 0.14F : 0.25F,
                       .decay = 6};
        played.end_pitch = played.pitch * piece->slide;
        if (piece->notes[i] != '.') {
            synth_play(&recording, &played);
        }
        if (piece->bass && i % 2 == 0) {
            played.wave = TRIANGLE;
            played.pitch = pitch_of(piece, piece->bass[i / NOTES_IN_BAR]) / (i % 4 ? 2.0F : 4.0F);
            synth_play(&recording, &played);
        }
    }
    return recording;
}

bool write_sounds(const char *folder, kw_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < KW_COUNT(effects); i++) {
        const tape recording = perform(&effects[i]);
        ok = write_wav(&recording, folder, effects[i].name, error);
    }
    return ok;
}

bool write_songs(const char *folder, kw_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < KW_COUNT(songs); i++) {
        const tape recording = perform(&songs[i]);
        ok = write_ogg(&recording, folder, songs[i].name, error);
    }
    return ok;
}
