// WAV files. Plain samples are read as they are needed, which SDL cannot do. Compressed ones
// (ADPCM, A-law, mu-law) go to SDL, which expands them whole to 16 bits.
#include "audio/decode/decoder.h"

#include "base/bits.h"

#include <SDL_audio.h>

#include <float.h>
#include <limits.h>
#include <math.h>

enum { ID_SIZE = 4, CHUNK_HEADER_SIZE = 8, RIFF_HEADER_SIZE = 12, MOST_CHUNKS = 4096 };

enum {
    FORMAT_CHANNELS_AT = 2,
    FORMAT_RATE_AT = 4,
    FORMAT_BITS_AT = 14,
    FORMAT_PLAIN_SIZE = 16,
    FORMAT_REAL_TAG_AT = 24,
    FORMAT_EXTENSIBLE_SIZE = 26,
};

enum { SAMPLER_LOOPS_AT = 28, SAMPLER_START_AT = 44, SAMPLER_LAST_AT = 48, SAMPLER_SIZE = 52 };

enum {
    TAG_INTEGER = 1,
    TAG_MS_ADPCM = 2,
    TAG_FLOAT = 3,
    TAG_A_LAW = 6,
    TAG_MU_LAW = 7,
    TAG_IMA_ADPCM = 0x11,
    TAG_MP3 = 0x55,
    TAG_EXTENSIBLE = 0xFFFE,
};

// A program that writes to a pipe cannot go back to fill in the size, and leaves 0 or about this.
enum { UNKNOWN_SIZE_FROM = 0x7FFF0000 };

enum { PIECE_SIZE = 4096 };

typedef struct wav_state {
    uint32_t tag;
    size_t value_size; // bytes in one channel's value; 0 until the format is read
    uint64_t data_at, data_size;
    uint64_t next;     // bytes into the data
    uint8_t *expanded; // SDL's output, or NULL
} wav_state;

static bool read_format(kwi_decoder *decoder, uint64_t at, uint64_t size, kw_error *error) {
    wav_state *wav = decoder->state;
    uint8_t format[FORMAT_EXTENSIBLE_SIZE] = {0};
    if (size < FORMAT_PLAIN_SIZE) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "the WAV file's format chunk is too short");
    }
    if (!kwi_decoder_bytes(decoder, at, format, size < sizeof format ? size : sizeof format,
                           error)) {
        return false;
    }
    wav->tag = kwi_load_u16(format);
    if (wav->tag == TAG_EXTENSIBLE) {
        wav->tag = kwi_load_u16(format + FORMAT_REAL_TAG_AT);
    }
    wav->value_size = (kwi_load_u16(format + FORMAT_BITS_AT) + CHAR_BIT - 1U) / CHAR_BIT;
    decoder->channels = kwi_load_u16(format + FORMAT_CHANNELS_AT);
    decoder->rate = kwi_load_u32(format + FORMAT_RATE_AT);
    return kwi_decoder_check_format(decoder, error);
}

// Sample editors keep a loop in this chunk. One that cannot be read is no loop.
static void read_sampler_loop(kwi_decoder *decoder, uint64_t at, uint64_t size) {
    uint8_t sampler[SAMPLER_SIZE];
    if (size >= sizeof sampler && kwi_decoder_bytes(decoder, at, sampler, sizeof sampler, NULL) &&
        kwi_load_u32(sampler + SAMPLER_LOOPS_AT) > 0) {
        decoder->loop_start = kwi_load_u32(sampler + SAMPLER_START_AT);
        decoder->loop_end = (int64_t)kwi_load_u32(sampler + SAMPLER_LAST_AT) + 1;
    }
}

static bool place_data(kwi_decoder *decoder, uint64_t at, uint64_t *size, kw_error *error) {
    wav_state *wav = decoder->state;
    const uint64_t file_size = kw_stream_size(decoder->stream);
    uint8_t riff[CHUNK_HEADER_SIZE];
    if (!kwi_decoder_bytes(decoder, 0, riff, sizeof riff, error)) {
        return false;
    }
    const bool riff_is_finished = kwi_load_u32(riff + ID_SIZE) + sizeof riff == file_size;
    const bool overruns = *size > file_size - at;
    if ((*size == 0 && !riff_is_finished) || (overruns && *size >= UNKNOWN_SIZE_FROM)) {
        *size = file_size - at;
    } else if (overruns) {
        return kw_error_set(error, KW_ERROR_TRUNCATED, "the WAV file ends %llu bytes too early",
                            (unsigned long long)(at + *size - file_size));
    }
    wav->data_at = at;
    wav->data_size = *size;
    return true;
}

static bool read_chunks(kwi_decoder *decoder, kw_error *error) {
    const wav_state *wav = decoder->state;
    const uint64_t file_size = kw_stream_size(decoder->stream);
    uint64_t at = RIFF_HEADER_SIZE;
    for (int i = 0; i < MOST_CHUNKS && at + CHUNK_HEADER_SIZE <= file_size; i++) {
        uint8_t header[CHUNK_HEADER_SIZE];
        if (!kwi_decoder_bytes(decoder, at, header, sizeof header, error)) {
            return false;
        }
        at += sizeof header;
        uint64_t size = kwi_load_u32(header + ID_SIZE);
        bool ok = true;
        if (memcmp(header, "fmt ", ID_SIZE) == 0 && !decoder->channels) {
            ok = read_format(decoder, at, size, error);
        } else if (memcmp(header, "data", ID_SIZE) == 0 && !wav->data_at) {
            ok = place_data(decoder, at, &size, error);
        } else if (memcmp(header, "smpl", ID_SIZE) == 0) {
            read_sampler_loop(decoder, at, size);
        }
        if (!ok) {
            return false;
        }
        at += size + size % 2; // chunks start on even bytes
    }
    if (!decoder->channels || !wav->data_at) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "the WAV file has no %s chunk",
                            decoder->channels ? "data" : "format");
    }
    return true;
}

static bool expand_bytes(kwi_decoder *decoder, const uint8_t *file, int size, kw_error *error) {
    wav_state *wav = decoder->state;
    SDL_AudioSpec spec;
    Uint32 expanded_size = 0;
    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(file, size), 1, &spec, &wav->expanded, &expanded_size)) {
        wav->expanded = NULL;
        return kw_error_set(error, KW_ERROR_DAMAGED, "the WAV file cannot be expanded (%s)",
                            SDL_GetError());
    }
    if (spec.format != AUDIO_S16LSB || spec.channels != decoder->channels) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "the WAV file's format contradicts itself");
    }
    wav->tag = TAG_INTEGER;
    wav->value_size = sizeof(int16_t);
    wav->data_size = expanded_size;
    return true;
}

static bool expand(kwi_decoder *decoder, kw_error *error) {
    const uint64_t size = kw_stream_size(decoder->stream);
    if (size > INT_MAX) {
        return kw_error_set(error, KW_ERROR_LIMIT, "a compressed WAV file must be under 2 GiB");
    }
    uint8_t *file = KW_ALLOC(decoder->allocator, (size_t)size);
    if (!file) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    const bool ok = kwi_decoder_bytes(decoder, 0, file, (size_t)size, error) &&
                    expand_bytes(decoder, file, (int)size, error);
    kw_free(decoder->allocator, file);
    return ok;
}

static bool prepare_encoding(kwi_decoder *decoder, kw_error *error) {
    const wav_state *wav = decoder->state;
    const size_t size = wav->value_size;
    switch (wav->tag) {
    case TAG_INTEGER:
        return (size > 0 && size <= sizeof(int32_t)) ||
               kw_error_set(error, KW_ERROR_UNSUPPORTED, "%d-bit integer WAV is not supported",
                            (int)size * CHAR_BIT);
    case TAG_FLOAT:
        return size == sizeof(float) || size == sizeof(double) ||
               kw_error_set(error, KW_ERROR_UNSUPPORTED, "%d-bit float WAV is not supported",
                            (int)size * CHAR_BIT);
    case TAG_MS_ADPCM:
    case TAG_IMA_ADPCM:
    case TAG_A_LAW:
    case TAG_MU_LAW:
        return expand(decoder, error);
    case TAG_MP3:
        return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                            "MP3 inside WAV is not supported; convert it to PCM or Ogg Vorbis");
    default:
        return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                            "WAV encoding 0x%04X is not supported; convert it to PCM", wav->tag);
    }
}

static size_t sample_size(const kwi_decoder *decoder) {
    const wav_state *wav = decoder->state;
    return wav->value_size * (size_t)decoder->channels;
}

static bool open_wav(kwi_decoder *decoder, kw_error *error) {
    const wav_state *wav = decoder->state;
    if (!read_chunks(decoder, error) || !prepare_encoding(decoder, error)) {
        return false;
    }
    KW_ASSERT(sample_size(decoder) > 0, "a WAV format passed its checks with empty samples");
    decoder->length = (int64_t)(wav->data_size / sample_size(decoder));
    return true;
}

static float float_value(const uint8_t *bytes, size_t size) {
    if (size == sizeof(double)) {
        double wide;
        memcpy(&wide, bytes, sizeof wide);
        return fabs(wide) <= FLT_MAX ? (float)wide : 0;
    }
    float value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

// Moves the value to the top of 32 bits. Only 8-bit values are unsigned.
static float integer_value(const uint8_t *bytes, size_t size) {
    const uint32_t sign_bit = 0x80000000U;
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++) {
        bits = bits >> CHAR_BIT | (uint32_t)bytes[i] << (3 * CHAR_BIT);
    }
    return (float)(int32_t)(size == 1 ? bits ^ sign_bit : bits) / (float)sign_bit;
}

static bool read_wav(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    wav_state *wav = decoder->state;
    const size_t step = wav->value_size;
    const size_t largest = PIECE_SIZE / step * step;
    for (size_t left = count * sample_size(decoder); left > 0;) {
        uint8_t piece[PIECE_SIZE];
        const size_t size = left < largest ? left : largest;
        if (wav->expanded) {
            memcpy(piece, wav->expanded + wav->next, size);
        } else if (!kwi_decoder_bytes(decoder, wav->data_at + wav->next, piece, size, error)) {
            return false;
        }
        for (size_t at = 0; at < size; at += step) {
            *out++ = wav->tag == TAG_FLOAT ? float_value(piece + at, step)
                                           : integer_value(piece + at, step);
        }
        wav->next += size;
        left -= size;
    }
    return true;
}

static bool seek_wav(kwi_decoder *decoder, int64_t sample, kw_error *error) {
    (void)error;
    wav_state *wav = decoder->state;
    wav->next = (uint64_t)sample * sample_size(decoder);
    return true;
}

static void close_wav(kwi_decoder *decoder) {
    const wav_state *wav = decoder->state;
    SDL_FreeWAV(wav->expanded);
}

const kwi_codec kwi_wav_codec = {sizeof(wav_state), open_wav, read_wav, seek_wav, close_wav};
