// One link of an Ogg Opus file, through opusfile.
#include "audio/decode/decoder.h"

#include <opusfile.h>

enum { OPUS_RATE = 48000 }; // Opus always decodes at this rate, whatever was encoded

// After a seek, the decoder takes a while to agree with one that has played from the start.
// opusfile allows it 80 ms, which leaves a step that is heard as a click at the seam of a loop.
enum { SETTLING_SAMPLES = OPUS_RATE / 2, DISCARD_PIECE_VALUES = 2048 };

typedef struct opus_state {
    OggOpusFile *file;
} opus_state;

static int read_span(void *span, unsigned char *bytes, int size) {
    return (int)kwi_span_read(span, bytes, (size_t)size);
}

static int seek_span(void *span, opus_int64 offset, int origin) {
    return kwi_span_seek(span, offset, origin) < 0 ? -1 : 0;
}

static opus_int64 tell_span(void *span) {
    return (opus_int64)((const kwi_span *)span)->position;
}

static bool fail(const kwi_decoder *decoder, kw_error *error) {
    return kwi_span_fail(&decoder->span, "Ogg Opus", error);
}

static bool open_opus(kwi_decoder *decoder, kw_error *error) {
    opus_state *opus = decoder->state;
    const OpusFileCallbacks callbacks = {read_span, seek_span, tell_span, NULL};
    int status = 0;
    opus->file = op_open_callbacks(&decoder->span, &callbacks, NULL, 0, &status);
    if (status == OP_EIMPL) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                            "Ogg Opus whose channels are not for speakers is not supported; "
                            "convert it to stereo");
    }
    // A second link could have other channels. Only damage can have hidden it from ogg_links.c.
    if (!opus->file || op_link_count(opus->file) != 1) {
        return fail(decoder, error);
    }
    decoder->rate = OPUS_RATE;
    decoder->layout =
        (kwi_speaker_layout){.channels = op_channel_count(opus->file, 0), .in_vorbis_order = true};
    decoder->length = op_pcm_total(opus->file, 0);
    const OpusTags *tags = op_tags(opus->file, 0);
    for (int i = 0; i < tags->comments; i++) {
        kwi_loop_tags_add(&decoder->loop_tags, tags->user_comments[i],
                          (size_t)tags->comment_lengths[i]);
    }
    return true;
}

static int64_t read_opus(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    const opus_state *opus = decoder->state;
    const int got = op_read_float(opus->file, out, (int)count * decoder->layout.channels, NULL);
    if (got < 0) {
        fail(decoder, error);
        return -1;
    }
    return got;
}

static bool seek_opus(kwi_decoder *decoder, int64_t sample, kw_error *error) {
    const opus_state *opus = decoder->state;
    int64_t left = sample < SETTLING_SAMPLES ? sample : SETTLING_SAMPLES;
    if (op_pcm_seek(opus->file, sample - left) != 0) {
        return fail(decoder, error);
    }
    const int64_t largest = DISCARD_PIECE_VALUES / decoder->layout.channels;
    for (int64_t got = 1; left > 0 && got > 0; left -= got) {
        float discarded[DISCARD_PIECE_VALUES];
        got = read_opus(decoder, discarded, (size_t)(left < largest ? left : largest), error);
        if (got < 0) {
            return false;
        }
    }
    return true;
}

static void close_opus(kwi_decoder *decoder) {
    const opus_state *opus = decoder->state;
    op_free(opus->file);
}

const kwi_codec kwi_opus_codec = {sizeof(opus_state), open_opus, read_opus, seek_opus, close_opus};
