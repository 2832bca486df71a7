// FLAC files, and one link of an Ogg FLAC file, through libFLAC.
#include "audio/decode/decoder.h"

#include <FLAC/stream_decoder.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEXADECIMAL = 16, SYNC_SIZE = 2, SYNC_SECOND_BYTE = 0xF8 };

typedef struct flac_state {
    FLAC__StreamDecoder *library;
    uint32_t usual_block_size; // samples in every frame but the last; 0 if that varies
    uint64_t first_number;     // of the first sample: above 0 in a file cut from a longer one
    uint64_t frame_number;     // of the first sample in `frame`
    kw_buffer frame;           // the latest frame, as interleaved floats
    size_t frame_used;         // bytes
    bool is_damaged;
} flac_state;

// --- What libFLAC calls ---

static kwi_span *span_of(const FLAC__StreamDecoder *library, void *decoder) {
    (void)library;
    return &((kwi_decoder *)decoder)->span;
}

static FLAC__StreamDecoderReadStatus on_read(const FLAC__StreamDecoder *library, FLAC__byte *bytes,
                                             size_t *size, void *decoder) {
    const int64_t got = kwi_span_read(span_of(library, decoder), bytes, *size);
    *size = got > 0 ? (size_t)got : 0;
    if (got < 0) {
        return FLAC__STREAM_DECODER_READ_STATUS_ABORT;
    }
    return got > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                   : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
}

static FLAC__StreamDecoderSeekStatus on_seek(const FLAC__StreamDecoder *library,
                                             FLAC__uint64 offset, void *decoder) {
    return kwi_span_seek(span_of(library, decoder), (int64_t)offset, SEEK_SET) < 0
               ? FLAC__STREAM_DECODER_SEEK_STATUS_ERROR
               : FLAC__STREAM_DECODER_SEEK_STATUS_OK;
}

static FLAC__StreamDecoderTellStatus on_tell(const FLAC__StreamDecoder *library,
                                             FLAC__uint64 *offset, void *decoder) {
    *offset = span_of(library, decoder)->position;
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
}

static FLAC__StreamDecoderLengthStatus on_length(const FLAC__StreamDecoder *library,
                                                 FLAC__uint64 *size, void *decoder) {
    *size = span_of(library, decoder)->size;
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
}

static FLAC__bool on_end_test(const FLAC__StreamDecoder *library, void *decoder) {
    const kwi_span *span = span_of(library, decoder);
    return span->position >= span->size;
}

static FLAC__StreamDecoderWriteStatus on_frame(const FLAC__StreamDecoder *library,
                                               const FLAC__Frame *frame,
                                               const FLAC__int32 *const channels[], void *context) {
    (void)library;
    const kwi_decoder *decoder = context;
    flac_state *flac = decoder->state;
    const FLAC__FrameHeader *header = &frame->header;
    flac->frame_number = header->number.sample_number;
    flac->frame_used = 0;
    kw_buffer_clear(&flac->frame);
    float *out = kw_buffer_extend(&flac->frame, sizeof *out * header->blocksize * header->channels);
    if (!out || header->channels != (uint32_t)decoder->layout.channels) {
        kw_buffer_clear(&flac->frame);
        return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
    }
    const float scale = ldexpf(1, 1 - (int)header->bits_per_sample);
    for (uint32_t i = 0; i < header->blocksize; i++) {
        for (uint32_t channel = 0; channel < header->channels; channel++) {
            *out++ = (float)channels[channel][i] * scale;
        }
    }
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

static void take_tag(kwi_decoder *decoder, const FLAC__StreamMetadata_VorbisComment_Entry *tag) {
    static const char mask_name[] = "WAVEFORMATEXTENSIBLE_CHANNEL_MASK=";
    const char *text = (const char *)tag->entry; // libFLAC ends it with a NUL
    if (text && strncmp(text, mask_name, strlen(mask_name)) == 0) {
        decoder->layout.mask = (uint32_t)strtoul(text + strlen(mask_name), NULL, HEXADECIMAL);
    } else if (text) {
        kwi_loop_tags_add(&decoder->loop_tags, text, tag->length);
    }
}

// This is called again after each rewind, when the description must stay as it is.
static void on_metadata(const FLAC__StreamDecoder *library, const FLAC__StreamMetadata *block,
                        void *context) {
    (void)library;
    kwi_decoder *decoder = context;
    flac_state *flac = decoder->state;
    if (block->type == FLAC__METADATA_TYPE_STREAMINFO && decoder->layout.channels == 0) {
        const FLAC__StreamMetadata_StreamInfo *info = &block->data.stream_info;
        decoder->rate = info->sample_rate;
        decoder->layout.channels = (int32_t)info->channels;
        decoder->length = (int64_t)info->total_samples;
        flac->usual_block_size =
            info->min_blocksize == info->max_blocksize ? info->max_blocksize : 0;
    } else if (block->type == FLAC__METADATA_TYPE_VORBIS_COMMENT) {
        for (uint32_t i = 0; i < block->data.vorbis_comment.num_comments; i++) {
            take_tag(decoder, &block->data.vorbis_comment.comments[i]);
        }
    }
}

static void on_error(const FLAC__StreamDecoder *library, FLAC__StreamDecoderErrorStatus status,
                     void *context) {
    (void)library;
    (void)status;
    flac_state *flac = ((kwi_decoder *)context)->state;
    flac->is_damaged = true;
}

// --- The codec ---

static bool has_ended(const flac_state *flac) {
    return FLAC__stream_decoder_get_state(flac->library) == FLAC__STREAM_DECODER_END_OF_STREAM;
}

static bool cut_short(kw_error *error) {
    return kw_error_set(error, KW_ERROR_TRUNCATED, "the FLAC file ends too early");
}

// Goes to just before the first frame.
static bool rewind_flac(kwi_decoder *decoder, kw_error *error) {
    flac_state *flac = decoder->state;
    kw_buffer_clear(&flac->frame);
    flac->frame_used = 0;
    const bool ok = FLAC__stream_decoder_reset(flac->library) &&
                    FLAC__stream_decoder_process_until_end_of_metadata(flac->library);
    flac->is_damaged = false;
    if (!ok && has_ended(flac)) {
        return cut_short(error);
    }
    return ok || kwi_span_fail(&decoder->span, "FLAC", error);
}

// Finds the length by going through every frame, for a file that does not state it rightly. One
// that was written to a pipe states 0.
static bool count_samples(kwi_decoder *decoder, kw_error *error) {
    const flac_state *flac = decoder->state;
    const int64_t stated = decoder->length;
    uint32_t last_block_size = 0;
    FLAC__uint64 end = 0; // of the last whole frame; libFLAC cannot tell this in an Ogg file
    decoder->length = 0;
    FLAC__stream_decoder_get_decode_position(flac->library, &end);
    while (FLAC__stream_decoder_skip_single_frame(flac->library) && !has_ended(flac) &&
           !flac->is_damaged) {
        last_block_size = FLAC__stream_decoder_get_blocksize(flac->library);
        decoder->length += last_block_size;
        FLAC__stream_decoder_get_decode_position(flac->library, &end);
    }
    uint8_t next[SYNC_SIZE];
    if (!kwi_span_peek(&decoder->span, end, next, sizeof next, error)) {
        return false;
    }
    if (!has_ended(flac)) {
        return kwi_span_fail(&decoder->span, "FLAC", error);
    }
    const bool starts_frame = next[0] == UINT8_MAX && (next[1] == 0 || next[1] >= SYNC_SECOND_BYTE);
    if (starts_frame || (stated > 0 && decoder->length == 0)) {
        return cut_short(error);
    }
    // A short frame comes only at the true end.
    if (decoder->length < stated && last_block_size >= flac->usual_block_size) {
        kwi_decoder_warn(decoder, "it holds fewer samples than its FLAC header states");
    }
    return true;
}

// The stated length is trusted when its last sample can be found.
static bool settle_length(kwi_decoder *decoder, kw_error *error) {
    flac_state *flac = decoder->state;
    FLAC__stream_decoder_process_single(flac->library);
    flac->first_number = flac->frame_number;
    const uint64_t stated = (uint64_t)decoder->length;
    if (stated > 0 && flac->first_number == 0 &&
        FLAC__stream_decoder_seek_absolute(flac->library, stated - 1)) {
        return true;
    }
    return rewind_flac(decoder, error) && count_samples(decoder, error);
}

static bool open_flac(kwi_decoder *decoder, kw_error *error) {
    flac_state *flac = decoder->state;
    char magic[sizeof "OggS" - 1];
    if (!kwi_span_peek(&decoder->span, 0, magic, sizeof magic, error)) {
        return false;
    }
    flac->library = FLAC__stream_decoder_new();
    if (!flac->library) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    FLAC__stream_decoder_set_metadata_respond(flac->library, FLAC__METADATA_TYPE_VORBIS_COMMENT);
    const bool is_ogg = memcmp(magic, "OggS", sizeof magic) == 0;
    const FLAC__StreamDecoderInitStatus status =
        (is_ogg ? FLAC__stream_decoder_init_ogg_stream : FLAC__stream_decoder_init_stream)(
            flac->library, on_read, on_seek, on_tell, on_length, on_end_test, on_frame, on_metadata,
            on_error, decoder);
    if (status != FLAC__STREAM_DECODER_INIT_STATUS_OK) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED, "libFLAC cannot read it (%s)",
                            FLAC__StreamDecoderInitStatusString[status]);
    }
    return rewind_flac(decoder, error) && kwi_decoder_check_format(decoder, error) &&
           settle_length(decoder, error) && rewind_flac(decoder, error);
}

static int64_t read_flac(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    flac_state *flac = decoder->state;
    while (flac->frame_used == flac->frame.size && !has_ended(flac)) {
        if (!FLAC__stream_decoder_process_single(flac->library) || flac->is_damaged) {
            kwi_span_fail(&decoder->span, "FLAC", error);
            return -1;
        }
    }
    const size_t sample_size = (size_t)decoder->layout.channels * sizeof *out;
    const size_t left = (flac->frame.size - flac->frame_used) / sample_size;
    count = count < left ? count : left;
    if (count > 0) {
        memcpy(out, flac->frame.data + flac->frame_used, count * sample_size);
        flac->frame_used += count * sample_size;
    }
    return (int64_t)count;
}

// libFLAC gives on_frame the rest of the frame, from that very sample.
static bool seek_flac(kwi_decoder *decoder, int64_t sample, kw_error *error) {
    const flac_state *flac = decoder->state;
    if (sample == 0) {
        return rewind_flac(decoder, error);
    }
    const uint64_t number = flac->first_number + (uint64_t)sample;
    return FLAC__stream_decoder_seek_absolute(flac->library, number) ||
           kwi_span_fail(&decoder->span, "FLAC", error);
}

static void close_flac(kwi_decoder *decoder) {
    flac_state *flac = decoder->state;
    if (flac->library) {
        FLAC__stream_decoder_delete(flac->library);
    }
    kw_buffer_free(&flac->frame);
}

const kwi_codec kwi_flac_codec = {sizeof(flac_state), open_flac, read_flac, seek_flac, close_flac};
