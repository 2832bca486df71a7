// The three kinds of ADPCM that WAV files hold. Each stores a value as a code of a few bits, which
// gives its distance from a prediction in steps whose size adapts to the sound.
#ifndef KOWAZA_AUDIO_DECODE_ADPCM_H
#define KOWAZA_AUDIO_DECODE_ADPCM_H

#include <kowaza/api.h>

enum { KWI_IMA_FEWEST_BITS = 2, KWI_IMA_MOST_BITS = 5 };

// The state of one channel.
typedef struct kwi_adpcm {
    int32_t value;      // the latest, of 16 bits
    int32_t step;       // for IMA, the index of the step in its table
    int32_t earlier;    // Microsoft only: the value before `value`
    int32_t weights[2]; // Microsoft only: of `value` and `earlier` in the prediction, in 256ths
} kwi_adpcm;

// Each takes one code and returns the next value. Microsoft's and Yamaha's codes have four bits.
int16_t kwi_adpcm_next_ima(kwi_adpcm *channel, uint32_t code, uint32_t bits);
int16_t kwi_adpcm_next_microsoft(kwi_adpcm *channel, uint32_t code);
int16_t kwi_adpcm_next_yamaha(kwi_adpcm *channel, uint32_t code);

#endif
