// The chunks of a WAV file, in any of its containers:
// - RIFF has names of 4 bytes and sizes of 32 bits. RIFX is the same, but big-endian.
// - RF64 and BW64 are RIFF, with the two sizes that may not fit moved into a "ds64" chunk.
// - Wave64 has names of 16 bytes that begin as RIFF's do, and sizes of 64 bits that count the
//   chunk's header too.
#include "audio/decode/wav.h"

#include <string.h>

enum { ID_SIZE = 4, LONGEST_HEADER = 24, MOST_CHUNKS = 4096 };

// Places in the format chunk. An extensible one moves the encoding into a GUID.
enum { CHANNELS_AT = 2, RATE_AT = 4, BYTES_A_SECOND_AT = 8, BLOCK_SIZE_AT = 12, BITS_AT = 14 };
enum { PLAIN_FORMAT_SIZE = 16, PLAIN_EXTRA_AT = 18 };
enum { EXTENSIBLE = 0xFFFE, SPEAKER_MASK_AT = 20, GUID_AT = 24, EXTENSIBLE_EXTRA_AT = 40 };

enum { SAMPLER_LOOPS_AT = 28, SAMPLER_START_AT = 44, SAMPLER_LAST_AT = 48, SAMPLER_SIZE = 52 };

// How far from its stated place the chunk after the data is looked for.
enum { SEARCH_REACH = 128 };

typedef struct container {
    size_t name_size, size_size; // bytes in the two fields of a chunk's header
    size_t alignment;
    bool size_counts_header;
    // A program that writes to a pipe cannot go back to fill in a size. It leaves 0, or this or
    // more.
    uint64_t unknown_size;
} container;

static const container riff = {4, 4, 2, false, 0x7FFF0000};
static const container wave64 = {16, 8, 8, true, (uint64_t)1 << 62};

typedef struct chunk_reader {
    kwi_decoder *decoder;
    kwi_wav *wav;
    container container;
    size_t header_size;
    uint64_t stated_file_size;
    uint64_t long_data_size; // from ds64
} chunk_reader;

typedef struct wav_chunk {
    char id[ID_SIZE];
    uint64_t at, size; // of its contents
} wav_chunk;

static uint32_t load_16(const chunk_reader *reader, const uint8_t *bytes) {
    return (uint32_t)kwi_load_ordered(bytes, sizeof(uint16_t), reader->wav->order);
}

static uint32_t load_32(const chunk_reader *reader, const uint8_t *bytes) {
    return (uint32_t)kwi_load_ordered(bytes, sizeof(uint32_t), reader->wav->order);
}

static bool has_id(const wav_chunk *chunk, const char *id) {
    return memcmp(chunk->id, id, ID_SIZE) == 0;
}

static wav_chunk parse_header(const chunk_reader *reader, const uint8_t *header, uint64_t at) {
    const container *form = &reader->container;
    wav_chunk chunk = {.at = at + reader->header_size};
    memcpy(chunk.id, header, ID_SIZE);
    chunk.size = kwi_load_ordered(header + form->name_size, form->size_size, reader->wav->order);
    if (form->size_counts_header) {
        chunk.size = chunk.size > reader->header_size ? chunk.size - reader->header_size : 0;
    }
    return chunk;
}

// Fills `bytes` with the start of a chunk, and with zeros where the chunk is shorter.
static bool read_contents(const chunk_reader *reader, const wav_chunk *chunk, uint8_t *bytes,
                          size_t size, kw_error *error) {
    memset(bytes, 0, size);
    return kwi_span_read_at(&reader->decoder->span, chunk->at, bytes,
                            chunk->size < size ? (size_t)chunk->size : size, error);
}

// --- Chunks that describe the sound ---

static bool read_format(const chunk_reader *reader, const wav_chunk *chunk, kw_error *error) {
    kwi_decoder *decoder = reader->decoder;
    kwi_wav *wav = reader->wav;
    uint8_t format[EXTENSIBLE_EXTRA_AT + KWI_WAV_EXTRA_SIZE];
    if (chunk->size < PLAIN_FORMAT_SIZE) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "the WAV file's format chunk is too short");
    }
    if (!read_contents(reader, chunk, format, sizeof format, error)) {
        return false;
    }
    wav->encoding = load_16(reader, format);
    decoder->layout.channels = (int32_t)load_16(reader, format + CHANNELS_AT);
    decoder->rate = load_32(reader, format + RATE_AT);
    wav->bytes_a_second = load_32(reader, format + BYTES_A_SECOND_AT);
    wav->block_size = load_16(reader, format + BLOCK_SIZE_AT);
    wav->bits = load_16(reader, format + BITS_AT);
    size_t extra_at = PLAIN_EXTRA_AT;
    if (wav->encoding == EXTENSIBLE) {
        // The GUID's first field has 32 bits. In big-endian files, programs disagree on which half
        // holds the encoding, and the other half is 0.
        wav->encoding = load_16(reader, format + GUID_AT) |
                        load_16(reader, format + GUID_AT + sizeof(uint16_t));
        decoder->layout.mask = load_32(reader, format + SPEAKER_MASK_AT);
        extra_at = EXTENSIBLE_EXTRA_AT;
    }
    const uint64_t extra_size = chunk->size > extra_at ? chunk->size - extra_at : 0;
    wav->extra_size = extra_size < sizeof wav->extra ? (size_t)extra_size : sizeof wav->extra;
    memcpy(wav->extra, format + extra_at, wav->extra_size);
    return kwi_decoder_check_format(decoder, error);
}

// Sample editors keep a loop in this chunk. Some write one from 0 to 0 when there is none.
static void read_sampler_loop(const chunk_reader *reader, const wav_chunk *chunk) {
    uint8_t sampler[SAMPLER_SIZE];
    if (chunk->size >= sizeof sampler &&
        read_contents(reader, chunk, sampler, sizeof sampler, NULL) &&
        load_32(reader, sampler + SAMPLER_LOOPS_AT) > 0) {
        const int64_t start = load_32(reader, sampler + SAMPLER_START_AT);
        const int64_t last = load_32(reader, sampler + SAMPLER_LAST_AT);
        kwi_loop_tags_set(&reader->decoder->loop_tags, (kwi_loop){start, last > 0 ? last + 1 : 0});
    }
}

static void read_stated_length(const chunk_reader *reader, const wav_chunk *chunk) {
    uint8_t fact[sizeof(uint32_t)];
    if (read_contents(reader, chunk, fact, sizeof fact, NULL)) {
        reader->wav->stated_length = load_32(reader, fact);
    }
}

static bool read_long_sizes(chunk_reader *reader, const wav_chunk *chunk, kw_error *error) {
    enum { SIZE = sizeof(uint64_t) };
    uint8_t sizes[2 * SIZE];
    if (!read_contents(reader, chunk, sizes, sizeof sizes, error)) {
        return false;
    }
    reader->stated_file_size =
        kwi_load_ordered(sizes, SIZE, KWI_LITTLE_ENDIAN) + reader->header_size;
    reader->long_data_size = kwi_load_ordered(sizes + SIZE, SIZE, KWI_LITTLE_ENDIAN);
    reader->container.unknown_size = wave64.unknown_size;
    return true;
}

// --- The data chunk ---

static bool is_usual_last_chunk(const wav_chunk *chunk, uint64_t file_size) {
    static const char *const ids[] = {"LIST", "smpl", "cue ", "id3 ", "ID3 ", "inst", "acid"};
    bool is_usual = false;
    for (size_t i = 0; i < KW_COUNT(ids); i++) {
        is_usual = is_usual || has_id(chunk, ids[i]);
    }
    return is_usual && chunk->at <= file_size && chunk->size <= file_size - chunk->at;
}

// When the data's size is a little off, the next chunk would be missed, or be played as noise. This
// ends the data where the first such chunk near its stated end begins. Returns the next one's
// place.
static uint64_t find_end_of_data(const chunk_reader *reader, wav_chunk *data) {
    const kwi_span *span = &reader->decoder->span;
    const uint64_t stated_end = data->at + data->size;
    const uint64_t from = data->size > SEARCH_REACH ? stated_end - SEARCH_REACH : data->at;
    uint8_t bytes[2 * SEARCH_REACH + LONGEST_HEADER];
    const bool was_read = kwi_span_peek(span, from, bytes, sizeof bytes, NULL);
    for (size_t i = 0; was_read && i < 2 * SEARCH_REACH; i++) {
        const wav_chunk next = parse_header(reader, bytes + i, from + i);
        if (is_usual_last_chunk(&next, span->size)) {
            data->size = from + i < stated_end ? from + i - data->at : data->size;
            return from + i;
        }
    }
    return 0;
}

// Settles the size of data that is said to run past the end of the file.
static bool settle_overrun(const chunk_reader *reader, wav_chunk *data, kw_error *error) {
    const uint64_t file_size = reader->decoder->span.size;
    const uint64_t stated = reader->stated_file_size;
    if (stated > data->at && stated <= file_size) {
        data->size = stated - data->at; // the file is whole by its own size, so this one is wrong
        return true;
    }
    // Some programs count the headers into both sizes. A cut of just that length looks the same.
    const bool counts_headers = data->size == file_size ||
                                data->size + reader->header_size == file_size ||
                                stated == file_size + reader->header_size;
    if (counts_headers) {
        kwi_decoder_warn(reader->decoder, "its WAV header states a few more bytes than it holds");
    } else if (data->size < reader->container.unknown_size) {
        return kw_error_set(error, KW_ERROR_TRUNCATED, "the WAV file ends %llu bytes too early",
                            (unsigned long long)(data->at + data->size - file_size));
    }
    data->size = file_size - data->at;
    return true;
}

static bool place_data(const chunk_reader *reader, wav_chunk *data, uint64_t *next_at,
                       kw_error *error) {
    const uint64_t file_size = reader->decoder->span.size;
    if (data->size == UINT32_MAX && reader->container.unknown_size > UINT32_MAX) {
        data->size = reader->long_data_size;
    }
    if (data->size == 0 && reader->stated_file_size != file_size) {
        data->size = file_size - data->at;
    }
    if (data->size > file_size - data->at && !settle_overrun(reader, data, error)) {
        return false;
    }
    *next_at = find_end_of_data(reader, data);
    reader->wav->data_at = data->at;
    reader->wav->data_size = data->size;
    return true;
}

// --- The walk through the file ---

static bool read_file_header(chunk_reader *reader, kw_error *error) {
    uint8_t header[LONGEST_HEADER];
    if (!kwi_span_peek(&reader->decoder->span, 0, header, sizeof header, error)) {
        return false;
    }
    reader->wav->order = memcmp(header, "RIFX", ID_SIZE) == 0 ? KWI_BIG_ENDIAN : KWI_LITTLE_ENDIAN;
    reader->container = memcmp(header, "riff", ID_SIZE) == 0 ? wave64 : riff;
    reader->header_size = reader->container.name_size + reader->container.size_size;
    const wav_chunk whole = parse_header(reader, header, 0);
    reader->stated_file_size = whole.at + whole.size;
    return true;
}

// Chunks are padded to the container's alignment, but some programs leave the padding out. A name
// never starts with the 0 that padding should be, or with a control character.
static uint64_t place_after(const chunk_reader *reader, const wav_chunk *chunk) {
    const uint64_t end = chunk->at + chunk->size;
    const size_t alignment = reader->container.alignment;
    const uint64_t padding = (alignment - chunk->size % alignment) % alignment;
    uint8_t header[LONGEST_HEADER];
    if (padding > 0 && kwi_span_peek(&reader->decoder->span, end, header, sizeof header, NULL)) {
        const wav_chunk next = parse_header(reader, header, end);
        if (has_id(&next, "fmt ") || has_id(&next, "data") ||
            is_usual_last_chunk(&next, reader->decoder->span.size)) {
            return end;
        }
    }
    return end + padding;
}

// Reads the chunk at `*at`, and moves that to the next one.
static bool read_chunk(chunk_reader *reader, uint64_t *at, kw_error *error) {
    const kwi_span *span = &reader->decoder->span;
    uint8_t header[LONGEST_HEADER];
    if (!kwi_span_read_at(span, *at, header, reader->header_size, error)) {
        return false;
    }
    wav_chunk chunk = parse_header(reader, header, *at);
    uint64_t next_at = 0;
    bool ok = true;
    if (has_id(&chunk, "fmt ") && !reader->decoder->layout.channels) {
        ok = read_format(reader, &chunk, error);
    } else if (has_id(&chunk, "data") && !reader->wav->data_at) {
        ok = place_data(reader, &chunk, &next_at, error);
    } else if (has_id(&chunk, "ds64")) {
        ok = read_long_sizes(reader, &chunk, error);
    } else if (has_id(&chunk, "smpl")) {
        read_sampler_loop(reader, &chunk);
    } else if (has_id(&chunk, "fact")) {
        read_stated_length(reader, &chunk);
    }
    if (chunk.size > span->size - chunk.at) {
        next_at = span->size;
    }
    *at = next_at ? next_at : place_after(reader, &chunk);
    return ok;
}

bool kwi_wav_read_chunks(kwi_decoder *decoder, kwi_wav *wav, kw_error *error) {
    chunk_reader reader = {.decoder = decoder, .wav = wav};
    decoder->layout = (kwi_speaker_layout){0};
    if (!read_file_header(&reader, error)) {
        return false;
    }
    uint64_t at = reader.header_size + reader.container.name_size; // past the name "WAVE"
    for (int i = 0; i < MOST_CHUNKS && at + reader.header_size <= decoder->span.size; i++) {
        if (!read_chunk(&reader, &at, error)) {
            return false;
        }
    }
    if (decoder->layout.channels && wav->data_at) {
        return true;
    }
    const char *missing = decoder->layout.channels ? "data" : "format";
    if (reader.stated_file_size > decoder->span.size) {
        return kw_error_set(error, KW_ERROR_TRUNCATED,
                            "the WAV file ends too early, and has no %s chunk", missing);
    }
    return kw_error_set(error, KW_ERROR_DAMAGED, "the WAV file has no %s chunk", missing);
}
