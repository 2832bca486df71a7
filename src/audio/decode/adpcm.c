// The tables are part of the formats.
#include "audio/decode/adpcm.h"

enum { NIBBLE_SIGN = 8, SCALE_ONE = 256 };

static int32_t clamp(int64_t value, int32_t lowest, int32_t highest) {
    if (value < lowest) {
        return lowest;
    }
    return value > highest ? highest : (int32_t)value;
}

static int16_t set_value(kwi_adpcm *channel, int64_t value) {
    channel->value = clamp(value, INT16_MIN, INT16_MAX);
    return (int16_t)channel->value;
}

int16_t kwi_adpcm_next_ima(kwi_adpcm *channel, uint32_t code, uint32_t bits) {
    static const int16_t steps[] = {
        7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
        25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
        88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
        307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
        1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
        3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
        12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
    // How far the index moves, by the bits in a code and by the code without its sign.
    static const int8_t moves[KWI_IMA_MOST_BITS + 1][1 << (KWI_IMA_MOST_BITS - 1)] = {
        [2] = {-1, 2},
        [3] = {-1, -1, 1, 2},
        [4] = {-1, -1, -1, -1, 2, 4, 6, 8},
        [5] = {-1, -1, -1, -1, -1, -1, -1, -1, 1, 2, 4, 6, 8, 10, 13, 16},
    };
    const uint32_t sign = 1U << (bits - 1);
    const int32_t index = clamp(channel->step, 0, KW_COUNT(steps) - 1);
    // The top bit after the sign is worth a whole step, and each later one half of the one before.
    int32_t share = steps[index];
    int32_t distance = 0;
    for (uint32_t bit = sign >> 1; bit > 0; bit >>= 1, share >>= 1) {
        distance += code & bit ? share : 0;
    }
    distance += share;
    channel->step = index + moves[bits][code & (sign - 1)];
    return set_value(channel, channel->value + (code & sign ? -distance : distance));
}

int16_t kwi_adpcm_next_microsoft(kwi_adpcm *channel, uint32_t code) {
    enum { SMALLEST_STEP = 16 };
    static const int16_t step_scales[] = {230, 230, 230, 230, 307, 409, 512, 614,
                                          768, 614, 512, 409, 307, 230, 230, 230};
    const int64_t prediction = ((int64_t)channel->value * channel->weights[0] +
                                (int64_t)channel->earlier * channel->weights[1]) /
                               SCALE_ONE;
    const int32_t steps = (int32_t)code - (code & NIBBLE_SIGN ? 2 * NIBBLE_SIGN : 0);
    const int32_t distance = steps * channel->step;
    channel->step = clamp(channel->step * step_scales[code] / SCALE_ONE, SMALLEST_STEP, UINT16_MAX);
    channel->earlier = channel->value;
    return set_value(channel, prediction + distance);
}

int16_t kwi_adpcm_next_yamaha(kwi_adpcm *channel, uint32_t code) {
    enum { SMALLEST_STEP = 127, LARGEST_STEP = 24576, PARTS_OF_A_STEP = 8 };
    static const int16_t step_scales[] = {230, 230, 230, 230, 307, 409, 512, 614};
    const int32_t size = (int32_t)code % NIBBLE_SIGN;
    const int32_t step = clamp(channel->step, SMALLEST_STEP, LARGEST_STEP);
    const int32_t distance = step * (2 * size + 1) / PARTS_OF_A_STEP;
    channel->step = step * step_scales[size] / SCALE_ONE;
    return set_value(channel, channel->value + (code & NIBBLE_SIGN ? -distance : distance));
}
