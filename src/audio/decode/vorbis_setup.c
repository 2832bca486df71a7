// The third packet of a Vorbis stream, its setup header, holds up to 256 codebooks. A dozen bytes
// can describe one of millions of entries, and libvorbis expands them all with no limit on their
// sum. So they are measured first. Their layout is in section 3.2.1 of the Vorbis I specification.
#include "audio/decode/vorbis_setup.h"

#include "base/bits.h"

#include <ogg/ogg.h>

#include <math.h>

// Encoders need about 20 values for each byte of the header.
enum { VALUES_ALWAYS_ALLOWED = 1 << 16, MOST_VALUES_A_BYTE = 256 };

enum { SIGNATURE_SIZE = sizeof "\5vorbis" - 1, PIECE_SIZE = 4096 };

// The widths of a codebook's fields.
enum { BOOK_COUNT_BITS = 8, SYNC_BITS = 24, DIMENSIONS_BITS = 16, ENTRIES_BITS = 24 };
enum { LENGTH_BITS = 5, LOOKUP_TYPE_BITS = 4, RANGE_BITS = 64, VALUE_WIDTH_BITS = 4 };

enum { NO_LOOKUP, LATTICE_LOOKUP };

// Past the end of the packet, every field reads as 0.
static int64_t read_field(oggpack_buffer *bits, int width) {
    const long value = oggpack_read(bits, width);
    return value < 0 ? 0 : value;
}

static bool has_ended(oggpack_buffer *bits) {
    return oggpack_look(bits, 1) < 0;
}

// Steps over the lengths of the codewords, and returns how many entries have one.
static int64_t count_used_entries(oggpack_buffer *bits, int64_t entries) {
    const bool is_ordered = read_field(bits, 1);
    if (is_ordered) { // runs of entries with the same length
        read_field(bits, LENGTH_BITS);
        for (int64_t left = entries; left > 0 && !has_ended(bits);) {
            left -= read_field(bits, (int)kwi_highest_bit((uint64_t)left) + 1);
        }
        return entries;
    }
    const bool is_sparse = read_field(bits, 1);
    int64_t used = 0;
    for (int64_t i = 0; i < entries && !has_ended(bits); i++) {
        if (!is_sparse || read_field(bits, 1)) {
            read_field(bits, LENGTH_BITS);
            used++;
        }
    }
    return used;
}

// The largest whole number whose power `dimensions` is no more than `entries`.
static int64_t lattice_side(int64_t entries, int64_t dimensions) {
    const double side = round(pow((double)entries, 1 / (double)dimensions));
    return (int64_t)side - (pow(side, (double)dimensions) > (double)entries + 0.5);
}

// Steps over a codebook, and returns how many values libvorbis would keep for it.
static int64_t measure_codebook(oggpack_buffer *bits) {
    read_field(bits, SYNC_BITS);
    const int64_t dimensions = read_field(bits, DIMENSIONS_BITS);
    const int64_t entries = read_field(bits, ENTRIES_BITS);
    const int64_t used = count_used_entries(bits, entries);
    const int64_t lookup = read_field(bits, LOOKUP_TYPE_BITS);
    if (lookup == NO_LOOKUP) {
        return entries;
    }
    oggpack_adv(bits, RANGE_BITS);
    const int width = (int)read_field(bits, VALUE_WIDTH_BITS) + 1;
    read_field(bits, 1); // whether the values add up
    const bool is_lattice = lookup == LATTICE_LOOKUP && dimensions > 0;
    const int64_t count = is_lattice ? lattice_side(entries, dimensions) : entries * dimensions;
    for (int64_t i = 0; i < count && !has_ended(bits); i++) {
        read_field(bits, width);
    }
    return entries + used * dimensions;
}

static bool check_codebooks(const ogg_packet *setup, kw_error *error) {
    oggpack_buffer bits;
    oggpack_readinit(&bits, setup->packet + SIGNATURE_SIZE, (int)setup->bytes - SIGNATURE_SIZE);
    int64_t values = 0;
    for (int64_t left = read_field(&bits, BOOK_COUNT_BITS) + 1; left > 0; left--) {
        values += measure_codebook(&bits);
    }
    return values <= VALUES_ALWAYS_ALLOWED + (int64_t)setup->bytes * MOST_VALUES_A_BYTE ||
           kw_error_set(error, KW_ERROR_LIMIT,
                        "its Vorbis codebooks are over the limit of %d values a byte of header",
                        MOST_VALUES_A_BYTE);
}

static bool has_signature(const unsigned char *bytes, long size, const char *signature) {
    return size >= SIGNATURE_SIZE && memcmp(bytes, signature, SIGNATURE_SIZE) == 0;
}

static bool read_page(kwi_span *span, ogg_sync_state *sync, ogg_page *page) {
    int status = 0;
    while ((status = ogg_sync_pageout(sync, page)) != 1) {
        if (status < 0) {
            continue; // libogg has skipped bytes that are not a page
        }
        char *piece = ogg_sync_buffer(sync, PIECE_SIZE);
        const int64_t got = piece ? kwi_span_read(span, piece, PIECE_SIZE) : 0;
        if (got <= 0) {
            return false;
        }
        ogg_sync_wrote(sync, (long)got);
    }
    return true;
}

// Finds the setup header of the first Vorbis stream, which is the one that libvorbisfile plays.
static bool find_setup(kwi_span *span, ogg_sync_state *sync, ogg_stream_state *stream,
                       ogg_packet *packet) {
    bool has_stream = false;
    for (ogg_page page; read_page(span, sync, &page);) {
        if (!has_stream && has_signature(page.body, page.body_len, "\1vorbis")) {
            has_stream = ogg_stream_reset_serialno(stream, ogg_page_serialno(&page)) == 0;
        }
        ogg_stream_pagein(stream, &page); // ignores a page of another stream
        while (has_stream && ogg_stream_packetout(stream, packet) == 1) {
            if (has_signature(packet->packet, packet->bytes, "\5vorbis")) {
                return true;
            }
        }
    }
    return false;
}

bool kwi_vorbis_check_setup(const kwi_span *link, kw_error *error) {
    kwi_span span = *link;
    ogg_sync_state sync;
    ogg_stream_state stream;
    ogg_packet setup;
    ogg_sync_init(&sync);
    ogg_stream_init(&stream, 0);
    const bool ok = find_setup(&span, &sync, &stream, &setup)
                        ? check_codebooks(&setup, error)
                        : kwi_span_fail(&span, "Ogg Vorbis", error);
    ogg_stream_clear(&stream);
    ogg_sync_clear(&sync);
    return ok;
}
