// One link of an Ogg Vorbis file, through libvorbisfile.
#include "audio/decode/decoder.h"
#include "audio/decode/vorbis_setup.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <errno.h>
#include <stdlib.h>

typedef struct vorbis_state {
    OggVorbis_File file;
    bool is_open;
} vorbis_state;

static size_t read_span(void *bytes, size_t size, size_t count, void *span) {
    const int64_t got = kwi_span_read(span, bytes, size * count);
    errno = got < 0 ? EIO : 0; // how libvorbisfile tells a failure from the end
    return got < 0 ? 0 : (size_t)got / size;
}

static int seek_span(void *span, ogg_int64_t offset, int origin) {
    return kwi_span_seek(span, offset, origin) < 0 ? -1 : 0;
}

static long tell_span(void *span) {
    return (long)((const kwi_span *)span)->position;
}

static bool fail(const kwi_decoder *decoder, kw_error *error) {
    return kwi_span_fail(&decoder->span, "Ogg Vorbis", error);
}

// libvorbisfile takes the length from the last page that passes its checksum. If the very last one
// fails, the sound would end early without a word. That page can also hide the start of another
// link, and libvorbisfile leaks memory when it then cannot open that.
static bool check_last_page(const kwi_decoder *decoder, kw_error *error) {
    enum { LARGEST_PAGE = 65307 };
    const kwi_span *span = &decoder->span;
    long left = span->size < LARGEST_PAGE ? (long)span->size : LARGEST_PAGE;
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    char *tail = ogg_sync_buffer(&sync, left);
    const bool was_read =
        tail ? kwi_span_read_at(span, span->size - (uint64_t)left, tail, (size_t)left, error)
             : kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    ogg_sync_wrote(&sync, was_read ? left : 0);
    long step = -1; // the size of a page, or below 0 for bytes that are none
    for (ogg_page page; was_read && left > 0 && step != 0; left -= labs(step)) {
        step = ogg_sync_pageseek(&sync, &page);
    }
    ogg_sync_clear(&sync);
    return was_read && (step > 0 || fail(decoder, error));
}

static bool open_vorbis(kwi_decoder *decoder, kw_error *error) {
    vorbis_state *vorbis = decoder->state;
    if (!kwi_vorbis_check_setup(&decoder->span, error) || !check_last_page(decoder, error)) {
        return false;
    }
    const ov_callbacks callbacks = {read_span, seek_span, NULL, tell_span};
    vorbis->is_open = ov_open_callbacks(&decoder->span, &vorbis->file, NULL, 0, callbacks) == 0;
    // A second link could have other channels. Only damage can have hidden it from ogg_links.c.
    if (!vorbis->is_open || ov_streams(&vorbis->file) != 1) {
        return fail(decoder, error);
    }
    const vorbis_info *info = ov_info(&vorbis->file, 0);
    decoder->rate = info->rate;
    decoder->layout = (kwi_speaker_layout){.channels = info->channels, .in_vorbis_order = true};
    decoder->length = ov_pcm_total(&vorbis->file, 0);
    const vorbis_comment *tags = ov_comment(&vorbis->file, 0);
    for (int i = 0; i < tags->comments; i++) {
        kwi_loop_tags_add(&decoder->loop_tags, tags->user_comments[i],
                          (size_t)tags->comment_lengths[i]);
    }
    return true;
}

static int64_t read_vorbis(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    vorbis_state *vorbis = decoder->state;
    float **channels = NULL;
    const long got = ov_read_float(&vorbis->file, &channels, (int)count, NULL);
    if (got < 0 || decoder->span.failure.code != KW_OK) {
        fail(decoder, error);
        return -1;
    }
    for (long i = 0; i < got; i++) {
        for (int32_t channel = 0; channel < decoder->layout.channels; channel++) {
            *out++ = channels[channel][i];
        }
    }
    return got;
}

static bool seek_vorbis(kwi_decoder *decoder, int64_t sample, kw_error *error) {
    vorbis_state *vorbis = decoder->state;
    return ov_pcm_seek(&vorbis->file, sample) == 0 || fail(decoder, error);
}

static void close_vorbis(kwi_decoder *decoder) {
    vorbis_state *vorbis = decoder->state;
    if (vorbis->is_open) {
        ov_clear(&vorbis->file);
    }
}

const kwi_codec kwi_vorbis_codec = {sizeof(vorbis_state), open_vorbis, read_vorbis, seek_vorbis,
                                    close_vorbis};
