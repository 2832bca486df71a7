// Effects and a tune, as mono WAV files of 16 bits.
#include "generator.h"

#include <string.h>

enum { RATE = 22050, NOTE_SAMPLES = RATE / 6, INTRO_NOTES = 8, NOTES_IN_BAR = 8 };

#define MIDDLE_C 261.63f // Hz

// A letter is that many semitones above middle C, counting from 'a'. A dot is a rest.
static const char melody[] = "aehmq.y." // the intro
                             "m.hmq.om"
                             "j.ejm.lj"
                             "f.jmr.qo"
                             "h.lot.o.";
static const char bass[] = ".mjfh"; // one note for each bar, two octaves lower

// The sample at `index`, from -1 to 1.
typedef float waveform(int32_t index);

// A soft square wave that dies away by a factor of e, `decay` times a second.
static float pluck(float hertz, int32_t index, float decay) {
    const float seconds = (float)index / RATE;
    const float phase = KW_TAU * hertz * seconds;
    const float attack = kw_min(seconds * 500, 1);
    return attack * kw_exp(-decay * seconds) * (kw_sin(phase) + kw_sin(3 * phase) / 3);
}

static float note(char letter, float octave_factor, int32_t index) {
    const float hertz = MIDDLE_C * octave_factor * kw_pow(2, (letter - 'a') / 12.0f);
    const float release = kw_min((NOTE_SAMPLES - index) / 200.0f, 1);
    return letter == '.' ? 0 : release * pluck(hertz, index, 8);
}

static float blip(int32_t index) {
    return 0.4f * pluck(2 * MIDDLE_C, index, 25);
}

static float coin(int32_t index) {
    const int32_t second_note = RATE / 16;
    return 0.3f *
           (index < second_note ? pluck(988, index, 20) : pluck(1319, index - second_note, 20));
}

static float jump(int32_t index) {
    return 0.3f * pluck(240 + 1200.0f * index / RATE, index, 20);
}

// Noise, with each value held for a while so that it rumbles.
static float boom(int32_t index) {
    kw_random random = {(uint64_t)index / 14};
    return 0.5f * kw_random_float(&random, -1, 1) * kw_exp(-10.0f * index / RATE);
}

static float tune(int32_t index) {
    const int32_t step = index / NOTE_SAMPLES;
    const int32_t within = index % NOTE_SAMPLES;
    const float bass_octave = step % 2 ? 0.5f : 0.25f;
    return 0.25f *
           (note(melody[step], 1, within) + note(bass[step / NOTES_IN_BAR], bass_octave, within));
}

static bool write_wav(const char *folder, const char *name, waveform *wave, int32_t samples,
                      kw_error *error) {
    enum { SAMPLE_SIZE = sizeof(int16_t), HEADER_REST = 36, FORMAT_SIZE = 16, PCM = 1, MONO = 1 };
    kw_buffer file = {0};
    kw_buffer_text(&file, "RIFF");
    kw_buffer_u32(&file, HEADER_REST + samples * SAMPLE_SIZE);
    kw_buffer_text(&file, "WAVEfmt ");
    kw_buffer_u32(&file, FORMAT_SIZE);
    kw_buffer_u16(&file, PCM);
    kw_buffer_u16(&file, MONO);
    kw_buffer_u32(&file, RATE);
    kw_buffer_u32(&file, RATE * SAMPLE_SIZE);
    kw_buffer_u16(&file, SAMPLE_SIZE);
    kw_buffer_u16(&file, 8 * SAMPLE_SIZE);
    kw_buffer_text(&file, "data");
    kw_buffer_u32(&file, samples * SAMPLE_SIZE);
    for (int32_t i = 0; i < samples; i++) {
        kw_buffer_i16(&file, (int16_t)kw_round(INT16_MAX * wave(i)));
    }
    char path[KW_PATH_SIZE];
    const bool ok = file.failed ? kw_error_set(error, KW_ERROR_MEMORY, "out of memory")
                                : kw_path_join(folder, name, path, error) &&
                                      kw_file_write(path, file.data, file.size, error);
    kw_buffer_free(&file);
    return ok;
}

bool write_sounds(const char *folder, kw_error *error) {
    return write_wav(folder, "blip.wav", blip, RATE / 5, error) &&
           write_wav(folder, "coin.wav", coin, RATE / 3, error) &&
           write_wav(folder, "jump.wav", jump, RATE / 4, error) &&
           write_wav(folder, "boom.wav", boom, RATE / 2, error) &&
           write_wav(folder, "tune.wav", tune, (int32_t)strlen(melody) * NOTE_SAMPLES, error);
}

int32_t tune_loop_start(void) {
    return INTRO_NOTES * NOTE_SAMPLES;
}
