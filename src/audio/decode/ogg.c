// Ogg files. One with a single link is handed over to that link's codec. Joined files play one
// after the other, at the highest of their rates, and with one of them open at a time.
//
// A link is opened while the music plays, so its memory is the C library's, as that of the codecs'
// libraries is. The game's own allocator is then never called from the thread that reads music.
#include "audio/decode/ogg_links.h"

#include <string.h>

typedef struct ogg_state {
    kw_buffer links; // of kwi_ogg_link
    const kwi_ogg_link *link;
    kwi_decoder *part;        // decodes `link`
    kwi_resampler *resampler; // brings `part` to the rate of the whole
    kw_error failure;         // of `part`, which the resampler cannot pass on
} ogg_state;

static kwi_decoder *open_part(const kwi_decoder *decoder, const kwi_ogg_link *link,
                              kw_error *error) {
    const kwi_span span = kwi_span_part(&decoder->span, link->offset, link->size);
    return kwi_decoder_open_span(link->codec, &span, NULL, error);
}

static void close_part(ogg_state *ogg) {
    kwi_decoder_close(ogg->part);
    kw_free(NULL, ogg->resampler);
    ogg->part = NULL;
    ogg->resampler = NULL;
}

// Opens each link to find its place in the whole. The loop tags are those of the first.
static bool measure_links(kwi_decoder *decoder, kwi_ogg_link *links, size_t count,
                          kw_error *error) {
    for (size_t i = 0; i < count; i++) {
        kwi_decoder *part = open_part(decoder, &links[i], error);
        if (!part) {
            return false;
        }
        links[i].rate = part->rate;
        links[i].length = part->length;
        decoder->rate = part->rate > decoder->rate ? part->rate : decoder->rate;
        if (part->channels > decoder->layout.channels) {
            decoder->layout.channels = part->channels;
        }
        if (i == 0) {
            decoder->loop_tags = part->loop_tags;
        }
        kwi_decoder_close(part);
    }
    for (size_t i = 0; i < count; i++) {
        links[i].start = decoder->length;
        decoder->length += links[i].length * decoder->rate / links[i].rate;
        links[i].end = decoder->length;
    }
    if (!kwi_decoder_check_format(decoder, error)) {
        return false;
    }
    if (links[0].rate != decoder->rate) {
        const int64_t length = decoder->length * links[0].rate / decoder->rate;
        kwi_loop_tags_change_rate(&decoder->loop_tags, links[0].rate, length, decoder->rate);
    }
    return true;
}

static bool open_ogg(kwi_decoder *decoder, kw_error *error) {
    ogg_state *ogg = decoder->state;
    ogg->links.allocator = decoder->allocator;
    if (!kwi_ogg_find_links(decoder, &ogg->links, error)) {
        return false;
    }
    kwi_ogg_link *links = (kwi_ogg_link *)ogg->links.data;
    const size_t count = ogg->links.size / sizeof *links;
    if (count > 1) {
        return measure_links(decoder, links, count, error);
    }
    const kwi_span span = kwi_span_part(&decoder->span, links->offset, links->size);
    return kwi_decoder_hand_over(decoder, links->codec, span, error);
}

static void feed_resampler(void *context, kwi_stereo *out, size_t count) {
    ogg_state *ogg = context;
    const int64_t left = ogg->part->length - ogg->part->position;
    memset(out, 0, count * sizeof *out);
    if (ogg->failure.code == KW_OK && left > 0) {
        const size_t wanted = left < (int64_t)count ? (size_t)left : count;
        kwi_decoder_read_stereo(ogg->part, out, wanted, &ogg->failure);
    }
}

static bool seek_ogg(kwi_decoder *decoder, int64_t sample, kw_error *error) {
    ogg_state *ogg = decoder->state;
    const kwi_ogg_link *link = (const kwi_ogg_link *)ogg->links.data;
    KW_ASSERT(sample < decoder->length, "a seek must stay within the sound");
    while (sample >= link->end) {
        link++;
    }
    close_part(ogg);
    ogg->link = link;
    ogg->part = open_part(decoder, link, error);
    const int64_t within = (sample - link->start) * link->rate / decoder->rate;
    if (!ogg->part || (within > 0 && !kwi_decoder_seek(ogg->part, within, error))) {
        return false;
    }
    ogg->resampler = kwi_resampler_create(&(kwi_resampler_desc){
        .from_rate = link->rate, .to_rate = decoder->rate, .fill = feed_resampler, .context = ogg});
    return ogg->resampler || kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

static int64_t read_ogg(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    ogg_state *ogg = decoder->state;
    const bool needs_next_link = !ogg->resampler || decoder->position == ogg->link->end;
    if (needs_next_link && !seek_ogg(decoder, decoder->position, error)) {
        return -1;
    }
    const int64_t left = ogg->link->end - decoder->position;
    const int64_t got = left < (int64_t)count ? left : (int64_t)count;
    for (int64_t i = 0; i < got; i++) {
        const kwi_stereo sample = kwi_resampler_next(ogg->resampler);
        *out++ = sample.left;
        if (decoder->layout.channels == KWI_STEREO) {
            *out++ = sample.right;
        }
    }
    if (ogg->failure.code != KW_OK) {
        kw_error_set(error, ogg->failure.code, "%s", ogg->failure.message);
        return -1;
    }
    return got;
}

static void close_ogg(kwi_decoder *decoder) {
    ogg_state *ogg = decoder->state;
    close_part(ogg);
    kw_buffer_free(&ogg->links);
}

const kwi_codec kwi_ogg_codec = {sizeof(ogg_state), open_ogg, read_ogg, seek_ogg, close_ogg};
