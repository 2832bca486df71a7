#include "audio/decode/decoder.h"

#include <kowaza/maths.h>

#include <math.h>
#include <string.h>

enum { LOWEST_RATE = 1000, HIGHEST_RATE = 384000 };
enum { PIECE_VALUES = 2048 };

// A converter that works from rounded times can state a length that is a little more than the file
// holds. Silence makes up the difference, if it is no more than this.
enum { MOST_MISSING_SECONDS = 2 };

static const int64_t longest_file = (int64_t)1 << 40; // samples; keeps all sums far from overflow

// Far above any real peak, and low enough that no sum of voices reaches infinity.
static const float loudest_value = 1024;

// --- Opening and closing ---

static void close_codec(kwi_decoder *decoder) {
    if (decoder->state && decoder->codec->close) {
        decoder->codec->close(decoder);
    }
    kw_free(decoder->allocator, decoder->state);
    decoder->state = NULL;
}

bool kwi_decoder_hand_over(kwi_decoder *decoder, const kwi_codec *codec, kwi_span span,
                           kw_error *error) {
    close_codec(decoder);
    decoder->codec = codec;
    decoder->span = span;
    decoder->state = KW_NEW(decoder->allocator, uint8_t, codec->state_size);
    if (!decoder->state) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    return codec->open(decoder, error);
}

bool kwi_decoder_check_format(const kwi_decoder *decoder, kw_error *error) {
    if (decoder->layout.channels < 1 || decoder->layout.channels > KWI_MOST_CHANNELS) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED, "it has %d channels, and not from 1 to %d",
                            decoder->layout.channels, KWI_MOST_CHANNELS);
    }
    if (decoder->rate < LOWEST_RATE || decoder->rate > HIGHEST_RATE) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED, "its rate of %lld Hz is not from %d to %d",
                            (long long)decoder->rate, LOWEST_RATE, HIGHEST_RATE);
    }
    if (decoder->length < 0 || decoder->length > longest_file) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "its stated length is impossible");
    }
    return true;
}

void kwi_decoder_warn(kwi_decoder *decoder, const char *reason) {
    kw_error_set(&decoder->warning, KW_ERROR_TRUNCATED, "it plays, but may have been cut short: %s",
                 reason);
}

kwi_decoder *kwi_decoder_open_span(const kwi_codec *codec, const kwi_span *span,
                                   const kw_allocator *allocator, kw_error *error) {
    kwi_decoder *decoder = KW_NEW(allocator, kwi_decoder, 1);
    if (!decoder) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    decoder->allocator = allocator;
    if (!kwi_decoder_hand_over(decoder, codec, *span, error) ||
        !kwi_decoder_check_format(decoder, error)) {
        kwi_decoder_close(decoder);
        return NULL;
    }
    decoder->channels = decoder->layout.channels;
    if (decoder->channels > KWI_STEREO) {
        decoder->channels = KWI_STEREO;
        decoder->downmix = kwi_downmix_make(decoder->layout);
    }
    return decoder;
}

kwi_decoder *kwi_decoder_open(kw_vfs *vfs, const char *name, const kw_allocator *allocator,
                              kw_error *error) {
    kw_stream *stream = kw_vfs_open(vfs, name, error);
    if (!stream) {
        return NULL;
    }
    const kwi_span whole = {.stream = stream, .size = kw_stream_size(stream)};
    kwi_decoder *decoder = kwi_decoder_open_span(&kwi_any_codec, &whole, allocator, error);
    if (!decoder) {
        kw_stream_close(stream);
        return NULL;
    }
    decoder->owned_stream = stream;
    return decoder;
}

void kwi_decoder_close(kwi_decoder *decoder) {
    if (!decoder) {
        return;
    }
    close_codec(decoder);
    kw_stream_close(decoder->owned_stream);
    kw_free(decoder->allocator, decoder);
}

// --- Reading ---

// Gives from 1 to `count` samples in the file's own channels, and returns how many, or -1.
static int64_t read_piece(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    const int64_t got = decoder->codec->read(decoder, out, count, error);
    if (got != 0) {
        return got;
    }
    if (decoder->length - decoder->position > MOST_MISSING_SECONDS * decoder->rate) {
        kw_error_set(error, KW_ERROR_TRUNCATED,
                     "the sound ends too early, after %lld of its %lld samples",
                     (long long)decoder->position, (long long)decoder->length);
        return -1;
    }
    memset(out, 0, count * (size_t)decoder->layout.channels * sizeof *out);
    return (int64_t)count;
}

bool kwi_decoder_read(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    const size_t file_channels = (size_t)decoder->layout.channels;
    const size_t largest = PIECE_VALUES / file_channels;
    while (count > 0) {
        float piece[PIECE_VALUES];
        const int64_t got = read_piece(decoder, piece, count < largest ? count : largest, error);
        if (got < 0) {
            return false;
        }
        const size_t value_count = (size_t)got * file_channels;
        for (size_t i = 0; i < value_count; i++) {
            piece[i] = isnan(piece[i]) ? 0 : kw_clamp(piece[i], -loudest_value, loudest_value);
        }
        if (file_channels > KWI_STEREO) {
            kwi_downmix_apply(&decoder->downmix, piece, out, (size_t)got);
        } else {
            memcpy(out, piece, value_count * sizeof *out);
        }
        out += got * decoder->channels;
        count -= (size_t)got;
        decoder->position += got;
    }
    return true;
}

bool kwi_decoder_read_stereo(kwi_decoder *decoder, kwi_stereo *out, size_t count, kw_error *error) {
    const size_t channels = (size_t)decoder->channels;
    const size_t largest = PIECE_VALUES / KWI_STEREO;
    while (count > 0) {
        float values[PIECE_VALUES];
        const size_t wanted = count < largest ? count : largest;
        if (!kwi_decoder_read(decoder, values, wanted, error)) {
            return false;
        }
        for (size_t i = 0; i < wanted; i++) {
            *out++ = (kwi_stereo){values[i * channels], values[i * channels + channels - 1]};
        }
        count -= wanted;
    }
    return true;
}

bool kwi_decoder_seek(kwi_decoder *decoder, int64_t sample, kw_error *error) {
    decoder->position = sample;
    return !decoder->codec->seek || decoder->codec->seek(decoder, sample, error);
}

bool kwi_decoder_get_loop(const kwi_decoder *decoder, kwi_loop *loop, kw_error *error) {
    return kwi_loop_tags_read(&decoder->loop_tags, decoder->rate, decoder->length, loop, error);
}
