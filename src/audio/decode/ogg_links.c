// libvorbisfile can find links too, but it tells them apart by their serial numbers, which many
// encoders always set alike. It also takes a half-written file for a shorter whole one. So this
// walks the headers of the pages, and the libraries are given one link at a time.
#include "audio/decode/ogg_links.h"

#include <string.h>

enum { FLAGS_AT = 5, SEGMENT_COUNT_AT = 26, PAGE_HEADER_SIZE = 27, MOST_SEGMENTS = 255 };
enum { BEGINS_STREAM = 2, ENDS_STREAM = 4 };
enum { SIGNATURE_SIZE = 8, SEARCH_PIECE_SIZE = 256, MOST_LINKS = 1024 };

// Its NUL is the version of the format, which comes next in each page.
static const char page_magic[] = "OggS";

// How the first packet of each kind of stream begins.
static const struct {
    const char *signature;
    const kwi_codec *codec;
} streams[] = {
    {"\1vorbis", &kwi_vorbis_codec},
    {"OpusHead", &kwi_opus_codec},
    {"\177FLAC", &kwi_flac_codec},
    {"Speex", NULL},
};

typedef struct page_walk {
    const kwi_span *span;
    kw_buffer *links;
    uint64_t at;
    uint8_t last_flags;
} page_walk;

static bool cut_short(kw_error *error) {
    return kw_error_set(error, KW_ERROR_TRUNCATED, "the Ogg file ends too early");
}

// Moves over whatever is not a page, such as a tag between or after joined files. The first few
// bytes of a page count as one when the file ends with them.
static bool find_page(page_walk *walk, kw_error *error) {
    while (walk->at < walk->span->size) {
        uint8_t piece[SEARCH_PIECE_SIZE + sizeof page_magic];
        if (!kwi_span_peek(walk->span, walk->at, piece, sizeof piece, error)) {
            return false;
        }
        for (size_t i = 0; i < SEARCH_PIECE_SIZE && walk->at < walk->span->size; i++, walk->at++) {
            const uint64_t left = walk->span->size - walk->at;
            const bool may_be_cut = left < sizeof page_magic && !(walk->last_flags & ENDS_STREAM);
            if (memcmp(piece + i, page_magic, may_be_cut ? (size_t)left : sizeof page_magic) == 0) {
                return true;
            }
        }
    }
    return true;
}

static kwi_ogg_link *last_link(const page_walk *walk) {
    return (kwi_ogg_link *)(walk->links->data + walk->links->size) - 1;
}

static bool add_link(page_walk *walk, kw_error *error) {
    if (walk->links->size / sizeof(kwi_ogg_link) == MOST_LINKS) {
        return kw_error_set(error, KW_ERROR_LIMIT, "it is over the limit of %d joined Ogg files",
                            MOST_LINKS);
    }
    kw_buffer_append(walk->links, &(kwi_ogg_link){.offset = walk->at}, sizeof(kwi_ogg_link));
    return !walk->links->failed || kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

// A link may hold other streams beside its sound, such as video. The first sound is used.
static bool choose_codec(kwi_ogg_link *link, const uint8_t *packet, kw_error *error) {
    for (size_t i = 0; i < KW_COUNT(streams) && !link->codec; i++) {
        if (memcmp(packet, streams[i].signature, strlen(streams[i].signature)) == 0) {
            link->codec = streams[i].codec;
            return link->codec ||
                   kw_error_set(error, KW_ERROR_UNSUPPORTED,
                                "Ogg %s is not supported; convert it to WAV or Ogg Vorbis",
                                streams[i].signature);
        }
    }
    return true;
}

static bool take_page(page_walk *walk, const uint8_t *page, kw_error *error) {
    const size_t header_size = PAGE_HEADER_SIZE + page[SEGMENT_COUNT_AT];
    size_t size = header_size;
    for (size_t i = PAGE_HEADER_SIZE; i < header_size; i++) {
        size += page[i];
    }
    if (size > walk->span->size - walk->at) {
        return cut_short(error);
    }
    // The first pages of all a link's streams come together, before any other page.
    const bool begins_stream = page[FLAGS_AT] & BEGINS_STREAM;
    const bool begins_link = begins_stream && !(walk->last_flags & BEGINS_STREAM);
    if ((begins_link || walk->links->size == 0) && !add_link(walk, error)) {
        return false;
    }
    kwi_ogg_link *link = last_link(walk);
    walk->at += size;
    walk->last_flags = page[FLAGS_AT];
    link->size = walk->at - link->offset;
    return !begins_stream || choose_codec(link, page + header_size, error);
}

static bool walk_pages(page_walk *walk, kw_error *error) {
    while (walk->at < walk->span->size) {
        uint8_t page[PAGE_HEADER_SIZE + MOST_SEGMENTS + SIGNATURE_SIZE];
        if (!kwi_span_peek(walk->span, walk->at, page, sizeof page, error)) {
            return false;
        }
        if (memcmp(page, page_magic, sizeof page_magic) == 0) {
            if (!take_page(walk, page, error)) {
                return false;
            }
            continue;
        }
        const uint64_t before = walk->at;
        if (!find_page(walk, error)) {
            return false;
        }
        if (walk->at == before) { // only the first bytes of a page are left
            return cut_short(error);
        }
    }
    return true;
}

bool kwi_ogg_find_links(kwi_decoder *decoder, kw_buffer *links, kw_error *error) {
    page_walk walk = {.span = &decoder->span, .links = links};
    if (!walk_pages(&walk, error)) {
        return false;
    }
    const kwi_ogg_link *found = (const kwi_ogg_link *)links->data;
    bool all_have_sound = links->size > 0;
    for (size_t i = 0; i < links->size / sizeof *found; i++) {
        all_have_sound = all_have_sound && found[i].codec;
    }
    if (!all_have_sound) {
        return kw_error_set(error, KW_ERROR_FORMAT,
                            "the Ogg file holds no readable Vorbis, Opus or FLAC sound");
    }
    if (walk.last_flags & BEGINS_STREAM) {
        return cut_short(error);
    }
    if (!(walk.last_flags & ENDS_STREAM)) {
        kwi_decoder_warn(decoder, "its last Ogg page has no end mark");
    }
    return true;
}
