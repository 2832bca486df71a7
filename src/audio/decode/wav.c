// WAV files whose values each stand alone: integers, floats, A-law and mu-law. Those of other
// encodings are handed over. SDL's reader is not used, because it can only read a file whole.
#include "audio/decode/wav.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { PIECE_SIZE = 4096 };

// A-law and mu-law (G.711) are tiny floats: a sign, three bits of exponent and four of mantissa.
enum { LAW_SIGN = 0x80, LAW_MANTISSA_BITS = 4, LAW_MANTISSA = 0x0F, LAW_EXPONENT = 0x07 };
enum { A_LAW_INVERTED_BITS = 0x55, MU_LAW_BIAS = 33, LAW_FULL_SCALE = 32768 };

// Encodings that are only named.
static const struct {
    uint32_t encoding;
    const char *name;
} other_encodings[] = {
    {0x0031, "GSM"},   {0x0038, "NMS ADPCM"}, {0x0040, "G.721"},       {0x0045, "G.726"},
    {0x0064, "G.726"}, {0x0065, "G.722"},     {0x028F, "G.722"},       {0x00FF, "AAC"},
    {0x0161, "WMA"},   {0x2000, "AC-3"},      {0x5346, "Flash ADPCM"}, {0x566F, "Vorbis"},
};

typedef struct wav_state {
    kwi_wav file;
    size_t value_size; // bytes in one channel's value
} wav_state;

static bool refuse_encoding(uint32_t encoding, kw_error *error) {
    for (size_t i = 0; i < KW_COUNT(other_encodings); i++) {
        if (other_encodings[i].encoding == encoding) {
            return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                                "%s inside WAV is not supported; convert it to PCM",
                                other_encodings[i].name);
        }
    }
    return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                        "WAV encoding 0x%04X is not supported; convert it to PCM",
                        (unsigned)encoding);
}

// Some recorders keep 24 bits in four bytes, and say so only through the sizes of a block and of a
// second. Either size alone is too often wrong to be trusted.
static size_t value_size_of(const kwi_decoder *decoder, const kwi_wav *file) {
    const size_t size = (file->bits + CHAR_BIT - 1) / CHAR_BIT;
    const bool is_padded = size == sizeof(int32_t) - 1 &&
                           file->block_size == sizeof(int32_t) * (size_t)decoder->layout.channels &&
                           file->bytes_a_second == decoder->rate * file->block_size;
    return is_padded ? sizeof(int32_t) : size;
}

static bool open_values(kwi_decoder *decoder, kw_error *error) {
    wav_state *wav = decoder->state;
    const uint32_t encoding = wav->file.encoding;
    const bool is_law = encoding == KWI_WAV_A_LAW || encoding == KWI_WAV_MU_LAW;
    const size_t size = is_law ? 1 : value_size_of(decoder, &wav->file);
    const bool is_float = encoding == KWI_WAV_FLOAT;
    if (size == 0 || size > sizeof(int64_t) ||
        (is_float && size != sizeof(float) && size != sizeof(double))) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED, "%u-bit %s WAV is not supported",
                            (unsigned)wav->file.bits, is_float ? "float" : "integer");
    }
    wav->value_size = size;
    decoder->length = (int64_t)(wav->file.data_size / size) / decoder->layout.channels;
    return true;
}

static bool open_wav(kwi_decoder *decoder, kw_error *error) {
    wav_state *wav = decoder->state;
    if (!kwi_wav_read_chunks(decoder, &wav->file, error)) {
        return false;
    }
    const kwi_span data = kwi_span_part(&decoder->span, wav->file.data_at, wav->file.data_size);
    switch (wav->file.encoding) {
    case KWI_WAV_INTEGER:
    case KWI_WAV_FLOAT:
    case KWI_WAV_A_LAW:
    case KWI_WAV_MU_LAW:
        return open_values(decoder, error);
    case KWI_WAV_MS_ADPCM:
    case KWI_WAV_IMA_ADPCM:
    case KWI_WAV_YAMAHA_ADPCM:
        return kwi_decoder_hand_over(decoder, &kwi_wav_adpcm_codec, decoder->span, error);
    case KWI_WAV_MP2:
    case KWI_WAV_MP3:
        return kwi_decoder_hand_over(decoder, &kwi_mp3_codec, data, error);
    default:
        return refuse_encoding(wav->file.encoding, error);
    }
}

static float float_value(uint64_t bits, size_t size) {
    if (size == sizeof(double)) {
        double wide;
        memcpy(&wide, &bits, sizeof wide);
        return fabs(wide) <= FLT_MAX ? (float)wide : 0;
    }
    float value;
    memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
    return value;
}

// Moves the value to the top of 64 bits. Only 8-bit values are unsigned.
static float integer_value(uint64_t bits, size_t size) {
    const uint64_t sign_bit = (uint64_t)INT64_MAX + 1;
    bits <<= (sizeof bits - size) * CHAR_BIT;
    return (float)(int64_t)(size == 1 ? bits ^ sign_bit : bits) / (float)sign_bit;
}

// The result is the middle of the range that the code stands for. Above exponent 0, the mantissa
// has a leading 1 that is not stored.
static float a_law_value(uint8_t code) {
    code ^= A_LAW_INVERTED_BITS;
    const int exponent = code >> LAW_MANTISSA_BITS & LAW_EXPONENT;
    const int mantissa = (code & LAW_MANTISSA) + (exponent > 0 ? 1 << LAW_MANTISSA_BITS : 0);
    const int size = (2 * mantissa + 1) << (exponent > 0 ? exponent + 2 : 3);
    return (float)(code & LAW_SIGN ? size : -size) / LAW_FULL_SCALE;
}

static float mu_law_value(uint8_t code) {
    code ^= UINT8_MAX;
    const int exponent = code >> LAW_MANTISSA_BITS & LAW_EXPONENT;
    const int size = 4 * (((2 * (code & LAW_MANTISSA) + MU_LAW_BIAS) << exponent) - MU_LAW_BIAS);
    return (float)(code & LAW_SIGN ? -size : size) / LAW_FULL_SCALE;
}

static float value_of(const wav_state *wav, const uint8_t *bytes) {
    const uint64_t bits = kwi_load_ordered(bytes, wav->value_size, wav->file.order);
    switch (wav->file.encoding) {
    case KWI_WAV_FLOAT:
        return float_value(bits, wav->value_size);
    case KWI_WAV_A_LAW:
        return a_law_value(*bytes);
    case KWI_WAV_MU_LAW:
        return mu_law_value(*bytes);
    default:
        return integer_value(bits, wav->value_size);
    }
}

static int64_t read_wav(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    const wav_state *wav = decoder->state;
    const size_t sample_size = wav->value_size * (size_t)decoder->layout.channels;
    uint8_t piece[PIECE_SIZE];
    count = count < sizeof piece / sample_size ? count : sizeof piece / sample_size;
    const uint64_t at = wav->file.data_at + (uint64_t)decoder->position * sample_size;
    if (!kwi_span_read_at(&decoder->span, at, piece, count * sample_size, error)) {
        return -1;
    }
    for (size_t i = 0; i < count * sample_size; i += wav->value_size) {
        *out++ = value_of(wav, piece + i);
    }
    return (int64_t)count;
}

const kwi_codec kwi_wav_codec = {
    .state_size = sizeof(wav_state), .open = open_wav, .read = read_wav};
