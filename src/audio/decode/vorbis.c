// Ogg Vorbis files, through libvorbisfile.
#include "audio/decode/decoder.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_HEADER_SIZE = 27, LONGEST_PAGE = PAGE_HEADER_SIZE + 255 + 255 * 255 };
enum { MOST_SAMPLES_A_READ = 4096, DECIMAL = 10 };

static const int64_t longest_file = (int64_t)1 << 40; // samples; keeps all sums far from overflow

typedef struct vorbis_state {
    OggVorbis_File file;
    bool is_open;
    kw_error stream_error; // why the last read failed, which libvorbisfile cannot pass on
} vorbis_state;

static size_t read_stream(void *bytes, size_t size, size_t count, void *context) {
    kwi_decoder *decoder = context;
    vorbis_state *vorbis = decoder->state;
    size_t got = 0;
    const bool ok =
        kw_stream_read(decoder->stream, bytes, size * count, &got, &vorbis->stream_error);
    errno = ok ? 0 : EIO; // how libvorbisfile tells a failure from the end
    return got / size;
}

static int seek_stream(void *context, ogg_int64_t offset, int origin) {
    const kwi_decoder *decoder = context;
    if (origin == SEEK_CUR) {
        offset += (ogg_int64_t)kw_stream_position(decoder->stream);
    } else if (origin == SEEK_END) {
        offset += (ogg_int64_t)kw_stream_size(decoder->stream);
    }
    if (offset < 0) {
        return -1;
    }
    kw_stream_seek(decoder->stream, (uint64_t)offset);
    return 0;
}

static long tell_stream(void *context) {
    const kwi_decoder *decoder = context;
    return (long)kw_stream_position(decoder->stream);
}

static bool fail(const vorbis_state *vorbis, kw_error *error) {
    if (vorbis->stream_error.code != KW_OK) {
        return kw_error_set(error, vorbis->stream_error.code, "%s", vorbis->stream_error.message);
    }
    return kw_error_set(error, KW_ERROR_DAMAGED, "the Ogg Vorbis data is damaged");
}

static bool page_fits(const uint8_t *page, size_t room) {
    if (room < PAGE_HEADER_SIZE) {
        return false;
    }
    const size_t segments = page[PAGE_HEADER_SIZE - 1];
    size_t size = PAGE_HEADER_SIZE + segments;
    for (size_t i = 0; i < segments && size <= room; i++) {
        size += page[PAGE_HEADER_SIZE + i];
    }
    return size <= room;
}

static bool last_page_is_whole(const uint8_t *tail, size_t size) {
    const size_t magic_size = strlen("OggS");
    for (size_t room = magic_size; room <= size; room++) {
        if (memcmp(tail + size - room, "OggS", magic_size) == 0) {
            return page_fits(tail + size - room, room);
        }
    }
    return true; // something large was appended, such as a tag with a picture
}

// libvorbisfile would take a half-written file for a shorter whole one.
static bool check_ending(kwi_decoder *decoder, kw_error *error) {
    const uint64_t file_size = kw_stream_size(decoder->stream);
    const size_t size = file_size < LONGEST_PAGE ? (size_t)file_size : LONGEST_PAGE;
    uint8_t *tail = KW_ALLOC(decoder->allocator, size);
    if (!tail) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    const bool ok = kwi_decoder_bytes(decoder, file_size - size, tail, size, error) &&
                    (last_page_is_whole(tail, size) ||
                     kw_error_set(error, KW_ERROR_TRUNCATED, "the Ogg file ends too early"));
    kw_free(decoder->allocator, tail);
    return ok;
}

// The value of a tag under either of its usual names, or 0.
static int64_t read_tag(kwi_decoder *decoder, const char *name, const char *other_name) {
    vorbis_state *vorbis = decoder->state;
    vorbis_comment *tags = ov_comment(&vorbis->file, 0);
    const char *text = vorbis_comment_query(tags, name, 0);
    if (!text) {
        text = vorbis_comment_query(tags, other_name, 0);
    }
    if (!text) {
        return 0;
    }
    char *end = NULL;
    const long long value = strtoll(text, &end, DECIMAL);
    if (end[strspn(end, " \t\r\n")] != '\0' || value < 0 || value > longest_file) {
        snprintf(decoder->bad_tag, sizeof decoder->bad_tag, "%s=%s", name, text);
        return 0;
    }
    return value;
}

static void read_loop(kwi_decoder *decoder) {
    decoder->loop_start = read_tag(decoder, "LOOPSTART", "LOOP_START");
    const int64_t length = read_tag(decoder, "LOOPLENGTH", "LOOP_LENGTH");
    decoder->loop_end =
        length > 0 ? decoder->loop_start + length : read_tag(decoder, "LOOPEND", "LOOP_END");
}

// Files that were joined end to end make one with several links.
static bool read_format(kwi_decoder *decoder, kw_error *error) {
    vorbis_state *vorbis = decoder->state;
    decoder->rate = ov_info(&vorbis->file, 0)->rate;
    decoder->channels = ov_info(&vorbis->file, 0)->channels;
    for (int link = 0; link < ov_streams(&vorbis->file); link++) {
        const vorbis_info *info = ov_info(&vorbis->file, link);
        if (info->rate != decoder->rate || info->channels != decoder->channels) {
            return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                                "its rate or its channels change part of the way through");
        }
        const int64_t length = ov_pcm_total(&vorbis->file, link);
        if (length < 0 || length > longest_file - decoder->length) {
            return fail(vorbis, error);
        }
        decoder->length += length;
    }
    return kwi_decoder_check_format(decoder, error);
}

static bool open_vorbis(kwi_decoder *decoder, kw_error *error) {
    vorbis_state *vorbis = decoder->state;
    if (!check_ending(decoder, error)) {
        return false;
    }
    kw_stream_seek(decoder->stream, 0);
    const ov_callbacks callbacks = {read_stream, seek_stream, NULL, tell_stream};
    const int status = ov_open_callbacks(decoder, &vorbis->file, NULL, 0, callbacks);
    if (status == OV_ENOTVORBIS && vorbis->stream_error.code == KW_OK) {
        return kw_error_set(error, KW_ERROR_FORMAT, "the Ogg file holds no readable Vorbis sound");
    }
    if (status != 0) {
        return fail(vorbis, error);
    }
    vorbis->is_open = true;
    read_loop(decoder);
    // After opening joined files, libvorbisfile can be at the start of the second.
    const bool is_at_start = ov_pcm_tell(&vorbis->file) == 0;
    return read_format(decoder, error) && (is_at_start || kwi_decoder_seek(decoder, 0, error));
}

static bool read_vorbis(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    vorbis_state *vorbis = decoder->state;
    while (count > 0) {
        float **channels = NULL;
        const int wanted = count < MOST_SAMPLES_A_READ ? (int)count : MOST_SAMPLES_A_READ;
        const int got = (int)ov_read_float(&vorbis->file, &channels, wanted, NULL);
        if (got <= 0) {
            return fail(vorbis, error);
        }
        for (int i = 0; i < got; i++) {
            for (int32_t channel = 0; channel < decoder->channels; channel++) {
                *out++ = channels[channel][i];
            }
        }
        count -= (size_t)got;
    }
    return true;
}

static bool seek_vorbis(kwi_decoder *decoder, int64_t sample, kw_error *error) {
    vorbis_state *vorbis = decoder->state;
    return ov_pcm_seek(&vorbis->file, sample) == 0 || fail(vorbis, error);
}

static void close_vorbis(kwi_decoder *decoder) {
    vorbis_state *vorbis = decoder->state;
    if (vorbis->is_open) {
        ov_clear(&vorbis->file);
    }
}

const kwi_codec kwi_vorbis_codec = {sizeof(vorbis_state), open_vorbis, read_vorbis, seek_vorbis,
                                    close_vorbis};
