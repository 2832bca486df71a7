#include "audio/decode/decoder.h"

#include <kowaza/maths.h>

#include <math.h>
#include <string.h>

enum { LOWEST_RATE = 1000, HIGHEST_RATE = 384000 };
enum { SNIFF_SIZE = 64, OGG_FIRST_PACKET_AT = 28 };

// Far above any real peak, and low enough that no sum of voices reaches infinity.
static const float loudest_value = 1024;

// The first match counts. A format with no codec is only there to be named.
static const struct {
    const char *name;
    size_t offset;
    const char *magic;
    const kwi_codec *codec;
} formats[] = {
    {"RF64", 0, "RF64", NULL},
    {"big-endian WAV", 0, "RIFX", NULL},
    {"WAV", 8, "WAVE", &kwi_wav_codec},
    {"Ogg Opus", OGG_FIRST_PACKET_AT, "OpusHead", NULL},
    {"Ogg FLAC", OGG_FIRST_PACKET_AT, "\177FLAC", NULL},
    {"Ogg Speex", OGG_FIRST_PACKET_AT, "Speex", NULL},
    {"Ogg Vorbis", 0, "OggS", &kwi_vorbis_codec},
    {"MP3", 0, "ID3", NULL},
    {"FLAC", 0, "fLaC", NULL},
    {"MIDI", 0, "MThd", NULL},
    {"AIFF", 8, "AIF", NULL},
    {"MP4 (AAC)", 4, "ftyp", NULL},
    {"WMA", 0, "\x30\x26\xB2\x75", NULL},
    {"WebM", 0, "\x1A\x45\xDF\xA3", NULL},
    {"Core Audio", 0, "caff", NULL},
    {"Sun AU", 0, ".snd", NULL},
    {"XM", 0, "Extended Module", NULL},
    {"Impulse Tracker", 0, "IMPM", NULL},
    {"S3M", 44, "SCRM", NULL},
    {"AAC", 0, "\xFF\xF1", NULL},
    {"AAC", 0, "\xFF\xF9", NULL},
    {"MP3", 0, "\xFF\xFB", NULL},
    {"MP3", 0, "\xFF\xFA", NULL},
    {"MP3", 0, "\xFF\xF3", NULL},
    {"MP3", 0, "\xFF\xF2", NULL},
    {"MP3", 0, "\xFF\xE3", NULL},
};

static bool choose_codec(kwi_decoder *decoder, kw_error *error) {
    uint8_t start[SNIFF_SIZE] = {0};
    size_t size = 0;
    if (!kw_stream_read(decoder->stream, start, sizeof start, &size, error)) {
        return false;
    }
    for (size_t i = 0; i < KW_COUNT(formats); i++) {
        if (memcmp(start + formats[i].offset, formats[i].magic, strlen(formats[i].magic)) == 0) {
            decoder->codec = formats[i].codec;
            return decoder->codec ||
                   kw_error_set(error, KW_ERROR_UNSUPPORTED,
                                "%s is not supported; convert it to WAV or Ogg Vorbis",
                                formats[i].name);
        }
    }
    return kw_error_set(error, KW_ERROR_FORMAT, "%s",
                        size == 0 ? "the file is empty" : "not a WAV or Ogg Vorbis file");
}

static bool start_codec(kwi_decoder *decoder, kw_error *error) {
    decoder->state = KW_NEW(decoder->allocator, uint8_t, decoder->codec->state_size);
    if (!decoder->state) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    return decoder->codec->open(decoder, error);
}

kwi_decoder *kwi_decoder_open(kw_vfs *vfs, const char *name, const kw_allocator *allocator,
                              kw_error *error) {
    kwi_decoder *decoder = KW_NEW(allocator, kwi_decoder, 1);
    if (!decoder) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    decoder->allocator = allocator;
    decoder->stream = kw_vfs_open(vfs, name, error);
    if (!decoder->stream || !choose_codec(decoder, error) || !start_codec(decoder, error)) {
        kwi_decoder_close(decoder);
        return NULL;
    }
    return decoder;
}

void kwi_decoder_close(kwi_decoder *decoder) {
    if (!decoder) {
        return;
    }
    if (decoder->state) {
        decoder->codec->close(decoder);
    }
    kw_stream_close(decoder->stream);
    kw_free(decoder->allocator, decoder->state);
    kw_free(decoder->allocator, decoder);
}

bool kwi_decoder_read(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    if (!decoder->codec->read(decoder, out, count, error)) {
        return false;
    }
    for (size_t i = 0; i < count * (size_t)decoder->channels; i++) {
        out[i] = isnan(out[i]) ? 0 : kw_clamp(out[i], -loudest_value, loudest_value);
    }
    return true;
}

bool kwi_decoder_seek(kwi_decoder *decoder, int64_t sample, kw_error *error) {
    return decoder->codec->seek(decoder, sample, error);
}

bool kwi_decoder_bytes(kwi_decoder *decoder, uint64_t offset, void *bytes, size_t size,
                       kw_error *error) {
    size_t got = 0;
    kw_stream_seek(decoder->stream, offset);
    if (!kw_stream_read(decoder->stream, bytes, size, &got, error)) {
        return false;
    }
    return got == size || kw_error_set(error, KW_ERROR_TRUNCATED, "the file ends too early");
}

bool kwi_decoder_check_format(const kwi_decoder *decoder, kw_error *error) {
    if (decoder->channels < 1 || decoder->channels > KWI_STEREO) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                            "it has %d channels; convert it to mono or stereo", decoder->channels);
    }
    if (decoder->rate < LOWEST_RATE || decoder->rate > HIGHEST_RATE) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED, "its rate of %lld Hz is not from %d to %d",
                            (long long)decoder->rate, LOWEST_RATE, HIGHEST_RATE);
    }
    return true;
}
