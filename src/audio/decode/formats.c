// Tells a sound file's format by its first bytes.
#include "audio/decode/decoder.h"

#include <string.h>

enum { SNIFF_SIZE = 64, PADDING_PIECE_SIZE = 1024, MOST_PIECES_SKIPPED = 1024 };

// An ID3v2 tag gives its size in four bytes of seven bits each, without its header and footer.
enum { ID3_FLAGS_AT = 5, ID3_SIZE_AT = 6, ID3_HEADER_SIZE = 10 };
enum { ID3_HAS_FOOTER = 0x10, ID3_SIZE_BITS = 7 };

// The first match counts. A format with no codec is only there to be named.
static const struct {
    const char *name;
    size_t offset;
    const char *magic;
    const kwi_codec *codec;
} formats[] = {
    {"WAV", 8, "WAVE", &kwi_wav_codec},
    {"Wave64", 0, "riff\x2E\x91\xCF\x11", &kwi_wav_codec},
    {"Ogg", 0, "OggS", &kwi_ogg_codec},
    {"FLAC", 0, "fLaC", &kwi_flac_codec},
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
};

// An index into `formats`, or their count when none matches.
static size_t find_format(const uint8_t start[SNIFF_SIZE]) {
    size_t i = 0;
    while (i < KW_COUNT(formats) &&
           memcmp(start + formats[i].offset, formats[i].magic, strlen(formats[i].magic)) != 0) {
        i++;
    }
    return i;
}

// An MPEG frame starts with eleven set bits, then two for its version and two for its layer.
static bool starts_mpeg_frame(const uint8_t *bytes) {
    enum { SYNC_BITS = 0xE0, LAYER_BITS = 0x06, LAYER_3 = 0x02, LAYER_2 = 0x04 };
    const int layer = bytes[1] & LAYER_BITS;
    return bytes[0] == UINT8_MAX && (bytes[1] & SYNC_BITS) == SYNC_BITS &&
           (layer == LAYER_3 || layer == LAYER_2);
}

static uint64_t id3_tag_size(const uint8_t *header) {
    uint64_t size = 0;
    for (size_t i = ID3_SIZE_AT; i < ID3_HEADER_SIZE; i++) {
        size = size << ID3_SIZE_BITS | (header[i] & ((1U << ID3_SIZE_BITS) - 1));
    }
    return size + ID3_HEADER_SIZE + (header[ID3_FLAGS_AT] & ID3_HAS_FOOTER ? ID3_HEADER_SIZE : 0);
}

// Tag editors put ID3v2 tags before files of any format. They may leave zeros after a tag, or in
// the place of one that they removed.
static bool skip_id3_tags(const kwi_span *span, uint64_t *at, kw_error *error) {
    for (int i = 0; i < MOST_PIECES_SKIPPED && *at < span->size; i++) {
        uint8_t piece[PADDING_PIECE_SIZE];
        if (!kwi_span_peek(span, *at, piece, sizeof piece, error)) {
            return false;
        }
        size_t zeros = 0;
        while (zeros < sizeof piece && piece[zeros] == 0) {
            zeros++;
        }
        if (zeros == 0 && memcmp(piece, "ID3", strlen("ID3")) != 0) {
            break;
        }
        *at += zeros > 0 ? zeros : id3_tag_size(piece);
    }
    return true;
}

static bool find_sound(const kwi_span *span, uint8_t start[SNIFF_SIZE], uint64_t *at, bool *has_tag,
                       kw_error *error) {
    if (!kwi_span_peek(span, 0, start, SNIFF_SIZE, error)) {
        return false;
    }
    *has_tag = memcmp(start, "ID3", strlen("ID3")) == 0;
    if (!*has_tag && find_format(start) < KW_COUNT(formats)) { // some formats start with zeros
        return true;
    }
    if (!skip_id3_tags(span, at, error)) {
        return false;
    }
    if (*has_tag && *at >= span->size) {
        return kw_error_set(error, KW_ERROR_TRUNCATED, "the file ends too early, in its ID3 tag");
    }
    return kwi_span_peek(span, *at, start, SNIFF_SIZE, error);
}

static bool open_any(kwi_decoder *decoder, kw_error *error) {
    const kwi_span *span = &decoder->span;
    if (span->size == 0) {
        return kw_error_set(error, KW_ERROR_FORMAT, "the file is empty");
    }
    uint64_t at = 0;
    bool has_tag = false;
    uint8_t start[SNIFF_SIZE];
    if (!find_sound(span, start, &at, &has_tag, error)) {
        return false;
    }
    const size_t format = find_format(start);
    if (format < KW_COUNT(formats) && !formats[format].codec) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                            "%s is not supported; convert it to WAV or Ogg Vorbis",
                            formats[format].name);
    }
    if (format < KW_COUNT(formats)) {
        const kwi_span rest = kwi_span_part(span, at, span->size - at);
        return kwi_decoder_hand_over(decoder, formats[format].codec, rest, error);
    }
    // The MP3 codec is given the tags too, since they may hold the loop.
    if (has_tag || starts_mpeg_frame(start)) {
        const uint64_t from = has_tag ? 0 : at;
        const kwi_span rest = kwi_span_part(span, from, span->size - from);
        return kwi_decoder_hand_over(decoder, &kwi_mp3_codec, rest, error);
    }
    return kw_error_set(error, KW_ERROR_FORMAT,
                        "not a WAV or Ogg Vorbis file, nor MP3, FLAC or Opus");
}

const kwi_codec kwi_any_codec = {.open = open_any};
