// MP3 files, through libmpg123. It leaves out the delay and the padding that a LAME header states,
// so that loops have no gap.
#include "audio/decode/decoder.h"

#include "asset/byte_order.h"

#include <mpg123.h>

#include <stdio.h>
#include <string.h>

enum { GROWING_INDEX = -1024 }; // asks for the place of every frame, which makes seeks exact

// A frame borrows up to 511 bytes from those before it, which at a low bit rate are many frames.
enum { FRAMES_BEFORE_SEEK = 16 };

// An encoder's header, marked "Xing" or "Info", fills a silent frame before the first real one.
enum { LONGEST_FRAME = 1441, XING_FLAGS_AT = 4, XING_FRAMES_AT = 8, XING_SIZE = 12 };
enum { XING_STATES_FRAMES = 1 };

// Encoders differ on whether that silent frame counts.
enum { FRAMES_FORGIVEN = 1 };

typedef struct mp3_state {
    mpg123_handle *handle;
} mp3_state;

static mpg123_ssize_t read_span(void *span, void *bytes, size_t size) {
    return (mpg123_ssize_t)kwi_span_read(span, bytes, size);
}

static off_t seek_span(void *span, off_t offset, int origin) {
    return (off_t)kwi_span_seek(span, offset, origin);
}

static bool fail(const kwi_decoder *decoder, kw_error *error) {
    return kwi_span_fail(&decoder->span, "MP3", error);
}

static bool cut_short(kw_error *error) {
    return kw_error_set(error, KW_ERROR_TRUNCATED, "the MP3 file ends too early");
}

static void take_tag(kwi_decoder *decoder, const char *name, const mpg123_string *value) {
    if (name && value->p) {
        char text[KWI_TAG_TEXT_SIZE];
        snprintf(text, sizeof text, "%s=%s", name, value->p);
        kwi_loop_tags_add(&decoder->loop_tags, text, strlen(text));
    }
}

// Tags of the user's own naming are ID3's TXXX frames, which libmpg123 calls extras.
static void read_tags(kwi_decoder *decoder, mpg123_handle *handle) {
    mpg123_id3v2 *tags = NULL;
    if (mpg123_id3(handle, NULL, &tags) != MPG123_OK || !tags) {
        return;
    }
    for (size_t i = 0; i < tags->extras; i++) {
        take_tag(decoder, tags->extra[i].description.p, &tags->extra[i].text);
    }
    for (size_t i = 0; i < tags->comments; i++) {
        take_tag(decoder, "COMMENT", &tags->comment_list[i].text);
    }
}

// The count of frames in the encoder's header, or 0. libmpg123 reads it, but does not give it out.
static uint64_t stated_frame_count(const kwi_span *span, uint64_t first_frame_at) {
    uint8_t frame[LONGEST_FRAME];
    const size_t size = first_frame_at < sizeof frame ? (size_t)first_frame_at : sizeof frame;
    if (!kwi_span_read_at(span, first_frame_at - size, frame, size, NULL)) {
        return 0;
    }
    for (size_t at = 0; at + XING_SIZE <= size; at++) {
        const uint8_t *header = frame + at;
        const uint64_t flags =
            kwi_load_ordered(header + XING_FLAGS_AT, sizeof(uint32_t), KWI_BIG_ENDIAN);
        const bool is_marked = memcmp(header, "Xing", strlen("Xing")) == 0 ||
                               memcmp(header, "Info", strlen("Info")) == 0;
        if (is_marked && flags <= UINT8_MAX && (flags & XING_STATES_FRAMES)) {
            return kwi_load_ordered(header + XING_FRAMES_AT, sizeof(uint32_t), KWI_BIG_ENDIAN);
        }
    }
    return 0;
}

// A seek stops some frames early, so the frame itself has to be read as well.
static bool describe_frame(mpg123_handle *handle, size_t frame, struct mpg123_frameinfo *info) {
    return mpg123_seek_frame(handle, (off_t)frame, SEEK_SET) >= 0 &&
           mpg123_framebyframe_next(handle) != MPG123_ERR && mpg123_info(handle, info) == MPG123_OK;
}

// libmpg123 takes a file that is cut short for a shorter whole one. The signs of a cut are fewer
// frames than the header states, and a last frame that is not whole.
static bool check_ending(kwi_decoder *decoder, mpg123_handle *handle, kw_error *error) {
    off_t *places = NULL;
    off_t step = 0;
    size_t count = 0;
    if (mpg123_index(handle, &places, &step, &count) != MPG123_OK || count == 0 || step != 1) {
        return fail(decoder, error);
    }
    const uint64_t stated = stated_frame_count(&decoder->span, (uint64_t)places[0]);
    const uint64_t last_at = (uint64_t)places[count - 1];
    struct mpg123_frameinfo last;
    uint8_t next = 0;
    if (!describe_frame(handle, count - 1, &last)) {
        return fail(decoder, error);
    }
    if (last.rate != decoder->rate) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                            "the MP3 file's rate changes part of the way through");
    }
    const uint64_t end = last_at + (uint64_t)last.framesize;
    if (!kwi_span_peek(&decoder->span, end, &next, 1, error)) {
        return false;
    }
    const bool ends_within_frame = end > decoder->span.size || next == UINT8_MAX;
    if (ends_within_frame && stated >= count) {
        return cut_short(error);
    }
    if (ends_within_frame) { // as a recording of a stream does
        kwi_decoder_warn(decoder, "it ends within an MP3 frame");
    } else if (stated > count + FRAMES_FORGIVEN) {
        kwi_decoder_warn(decoder, "it holds fewer frames than its MP3 header states");
    }
    return true;
}

// Holding the output to the first frame's format makes libmpg123 convert later channels.
static bool choose_format(kwi_decoder *decoder, mpg123_handle *handle, kw_error *error) {
    long rate = 0;
    int channels = 0;
    int encoding = 0;
    const int status = mpg123_getformat(handle, &rate, &channels, &encoding);
    if (status == MPG123_DONE && decoder->span.failure.code == KW_OK) {
        return cut_short(error);
    }
    decoder->rate = rate;
    decoder->layout = (kwi_speaker_layout){.channels = channels};
    return (status == MPG123_OK && encoding == MPG123_ENC_FLOAT_32 &&
            mpg123_format_none(handle) == MPG123_OK &&
            mpg123_format(handle, rate, channels, encoding) == MPG123_OK) ||
           fail(decoder, error);
}

static bool seek_mp3(kwi_decoder *decoder, int64_t sample, kw_error *error) {
    const mp3_state *mp3 = decoder->state;
    return mpg123_seek(mp3->handle, (off_t)sample, SEEK_SET) >= 0 || fail(decoder, error);
}

static bool open_mp3(kwi_decoder *decoder, kw_error *error) {
    mp3_state *mp3 = decoder->state;
    mpg123_handle *handle = mp3->handle = mpg123_new(NULL, NULL);
    if (!handle) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT, 0);
    mpg123_param(handle, MPG123_INDEX_SIZE, GROWING_INDEX, 0);
    mpg123_param(handle, MPG123_RESYNC_LIMIT, -1, 0); // tags between joined files can be large
    mpg123_param(handle, MPG123_PREFRAMES, FRAMES_BEFORE_SEEK, 0);
    if (mpg123_replace_reader_handle(handle, read_span, seek_span, NULL) != MPG123_OK ||
        mpg123_open_handle(handle, &decoder->span) != MPG123_OK) {
        return fail(decoder, error);
    }
    if (!choose_format(decoder, handle, error)) {
        return false;
    }
    read_tags(decoder, handle);
    if (mpg123_scan(handle) != MPG123_OK || decoder->span.failure.code != KW_OK) {
        return fail(decoder, error);
    }
    decoder->length = mpg123_length(handle);
    return check_ending(decoder, handle, error) && seek_mp3(decoder, 0, error);
}

static int64_t read_mp3(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    const mp3_state *mp3 = decoder->state;
    const size_t sample_size = (size_t)decoder->layout.channels * sizeof *out;
    size_t size = 0;
    int status = MPG123_NEW_FORMAT;
    while (status == MPG123_NEW_FORMAT && size == 0) {
        status = mpg123_read(mp3->handle, out, count * sample_size, &size);
    }
    if (decoder->span.failure.code != KW_OK || (size == 0 && status != MPG123_DONE)) {
        fail(decoder, error);
        return -1;
    }
    return (int64_t)(size / sample_size);
}

static void close_mp3(kwi_decoder *decoder) {
    const mp3_state *mp3 = decoder->state;
    mpg123_delete(mp3->handle);
}

const kwi_codec kwi_mp3_codec = {sizeof(mp3_state), open_mp3, read_mp3, seek_mp3, close_mp3};
