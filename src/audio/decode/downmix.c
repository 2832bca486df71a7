// The gains are those of ITU-R BS.775: the centre and the surround speakers are 3 dB down, and the
// subwoofer is left out.
#include "audio/decode/downmix.h"

#include "base/bits.h"

#include <kowaza/maths.h>

#define HALF_POWER 0.70710678F

// Speakers in the order of their bits in a WAV file's mask: front, back, side and top, with left,
// right and centre. LFE is the subwoofer, and FLC and FRC stand on each side of the front centre.
typedef enum speaker {
    FL,
    FR,
    FC,
    LFE,
    BL,
    BR,
    FLC,
    FRC,
    BC,
    SL,
    SR,
    TC,
    TFL,
    TFC,
    TFR,
    TBL,
    TBC,
    TBR,
    SPEAKER_COUNT
} speaker;

static const kwi_stereo speaker_gains[SPEAKER_COUNT] = {
    [FL] = {1, 0},           [FR] = {0, 1},           [FC] = {HALF_POWER, HALF_POWER},
    [FLC] = {1, 0},          [FRC] = {0, 1},          [LFE] = {0, 0},
    [BL] = {HALF_POWER, 0},  [BR] = {0, HALF_POWER},  [BC] = {0.5F, 0.5F},
    [SL] = {HALF_POWER, 0},  [SR] = {0, HALF_POWER},  [TC] = {0.5F, 0.5F},
    [TFL] = {HALF_POWER, 0}, [TFR] = {0, HALF_POWER}, [TFC] = {0.5F, 0.5F},
    [TBL] = {HALF_POWER, 0}, [TBR] = {0, HALF_POWER}, [TBC] = {0.5F, 0.5F},
};

// The usual speakers for each number of channels.
enum { MOST_USUAL_CHANNELS = 8 };

static const speaker wav_orders[MOST_USUAL_CHANNELS + 1][MOST_USUAL_CHANNELS] = {
    [3] = {FL, FR, FC},
    [4] = {FL, FR, BL, BR},
    [5] = {FL, FR, FC, BL, BR},
    [6] = {FL, FR, FC, LFE, BL, BR},
    [7] = {FL, FR, FC, LFE, BC, SL, SR},
    [8] = {FL, FR, FC, LFE, BL, BR, SL, SR},
};

static const speaker vorbis_orders[MOST_USUAL_CHANNELS + 1][MOST_USUAL_CHANNELS] = {
    [3] = {FL, FC, FR},
    [4] = {FL, FR, BL, BR},
    [5] = {FL, FC, FR, BL, BR},
    [6] = {FL, FC, FR, BL, BR, LFE},
    [7] = {FL, FC, FR, SL, SR, BC, LFE},
    [8] = {FL, FC, FR, SL, SR, BL, BR, LFE},
};

// The mix is turned down so that all speakers at full level do not clip, but never by more than
// this. With very many channels, that would make each one too quiet to hear.
static const float most_attenuation = 4;

// Channels that the file gives no place are taken for pairs of left and right.
static speaker speaker_of(kwi_speaker_layout layout, int32_t channel) {
    uint32_t mask = layout.mask & ((1U << SPEAKER_COUNT) - 1);
    if (mask == 0 && layout.channels <= MOST_USUAL_CHANNELS) {
        return (layout.in_vorbis_order ? vorbis_orders : wav_orders)[layout.channels][channel];
    }
    for (int32_t i = 0; i < channel; i++) {
        mask &= mask - 1; // clears the lowest bit
    }
    if (mask != 0) {
        return (speaker)kwi_lowest_bit(mask);
    }
    return channel % KWI_STEREO == 0 ? FL : FR;
}

kwi_downmix kwi_downmix_make(kwi_speaker_layout layout) {
    kwi_downmix downmix = {.channels = layout.channels};
    kwi_stereo sum = {0, 0};
    for (int32_t i = 0; i < layout.channels; i++) {
        downmix.gains[i] = speaker_gains[speaker_of(layout, i)];
        sum.left += downmix.gains[i].left;
        sum.right += downmix.gains[i].right;
    }
    const float attenuation = kw_clamp(kw_max(sum.left, sum.right), 1, most_attenuation);
    for (int32_t i = 0; i < layout.channels; i++) {
        downmix.gains[i].left /= attenuation;
        downmix.gains[i].right /= attenuation;
    }
    return downmix;
}

void kwi_downmix_apply(const kwi_downmix *downmix, const float *in, float *out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        kwi_stereo sum = {0, 0};
        for (int32_t channel = 0; channel < downmix->channels; channel++, in++) {
            sum.left += *in * downmix->gains[channel].left;
            sum.right += *in * downmix->gains[channel].right;
        }
        *out++ = sum.left;
        *out++ = sum.right;
    }
}
