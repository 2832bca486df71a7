// MSZIP: a total, then blocks of raw DEFLATE, each of which may refer to the output before it.
#include "base/bits.h"
#include "xfile/format.h"
#include "xfile/message.h"

#include <inttypes.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    BLOCK_SIZE = 32768,
    TOTAL_SIZE = 4,
    LENGTHS_SIZE = 4, // a block's inflated and stored lengths
    SIGNATURE_SIZE = 2,
    MEMORY_LEVEL = 8, // zlib's default
    END_OF_DOS_FILE = 0x1A,
};

static const char signature[SIGNATURE_SIZE] = {'C', 'K'};

static void *allocate(void *buffer, uInt count, uInt size) {
    return KW_ALLOC(((const kw_buffer *)buffer)->allocator, (size_t)count * size);
}

static void release(void *buffer, void *block) {
    kw_free(((const kw_buffer *)buffer)->allocator, block);
}

static uInt history_size(size_t done) {
    return done < BLOCK_SIZE ? (uInt)done : BLOCK_SIZE;
}

typedef struct inflater {
    z_stream stream;
    const uint8_t *at;
    const uint8_t *end;
    size_t done;  // inflated bytes
    size_t total; // that the file declares
} inflater;

static bool inflate_block(inflater *state, kw_buffer *out, kw_error *error) {
    const size_t left = (size_t)(state->end - state->at);
    if (left < LENGTHS_SIZE + SIGNATURE_SIZE || left - LENGTHS_SIZE < kwi_load_u16(state->at + 2)) {
        return kw_error_set(error, KW_ERROR_TRUNCATED,
                            "the compressed data ends after %zu of the %zu bytes that it declares",
                            state->done, state->total);
    }
    const uInt size = kwi_load_u16(state->at);
    const uInt stored = kwi_load_u16(state->at + 2);
    const uint8_t *data = state->at + LENGTHS_SIZE;
    if (stored < SIGNATURE_SIZE || memcmp(data, signature, SIGNATURE_SIZE) != 0 || size == 0 ||
        size > BLOCK_SIZE) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "expected the header of a compressed block");
    }
    if (size > state->total - state->done) {
        return kw_error_set(error, KW_ERROR_DAMAGED,
                            "the compressed data holds more than the %zu bytes that it declares",
                            state->total);
    }
    uint8_t *block = kw_buffer_extend(out, size);
    if (!block) {
        return kwi_x_out_of_memory(error);
    }
    z_stream *stream = &state->stream;
    stream->next_in = data + SIGNATURE_SIZE;
    stream->avail_in = stored - SIGNATURE_SIZE;
    stream->next_out = block;
    stream->avail_out = size;
    const uInt history = history_size(state->done);
    inflateReset(stream);
    int status = inflateSetDictionary(stream, block - history, history);
    if (status == Z_OK) {
        status = inflate(stream, Z_FINISH);
    }
    if (status == Z_MEM_ERROR) {
        return kwi_x_out_of_memory(error);
    }
    if (status != Z_STREAM_END || stream->avail_out > 0) {
        return kw_error_set(error, KW_ERROR_DAMAGED,
                            "the compressed block does not inflate to its %u bytes", size);
    }
    state->done += size;
    state->at = data + stored;
    return true;
}

static bool check_only_padding_is_left(inflater *state, kw_error *error) {
    for (; state->at < state->end; state->at++) {
        const uint8_t byte = *state->at;
        if (byte != '\0' && byte != '\r' && byte != '\n' && byte != END_OF_DOS_FILE) {
            return kw_error_set(error, KW_ERROR_DAMAGED,
                                "the compressed data goes on past the %zu bytes that it declares",
                                state->total);
        }
    }
    return true;
}

static bool check_total(uint32_t total, size_t stored, const kwi_x_budget *budget,
                        kw_error *error) {
    enum { MOST_DEFLATE_GROWTH = 1032 };
    const uint64_t limit =
        budget->inflated < budget->file_size ? budget->inflated : budget->file_size;
    if (total <= limit) {
        return true;
    }
    if (total <= budget->file_size && total / MOST_DEFLATE_GROWTH > stored) {
        return kw_error_set(
            error, KW_ERROR_TRUNCATED,
            "the compressed data is too short for the %" PRIu32 " bytes that it declares", total);
    }
    return kw_error_set(error, KW_ERROR_LIMIT,
                        "it would inflate to %" PRIu32 " bytes; the limit is %" PRIu64
                        " unless the size limit is raised",
                        total, limit);
}

bool kwi_x_inflate(const uint8_t *bytes, size_t size, const kwi_x_budget *budget, kw_buffer *out,
                   kw_error *error) {
    if (size == 0) {
        return kw_error_set(error, KW_ERROR_TRUNCATED, "byte %d: the compressed data is missing",
                            KWI_X_HEADER_SIZE);
    }
    if (size < TOTAL_SIZE || kwi_load_u32(bytes) < KWI_X_HEADER_SIZE) {
        return kw_error_set(error, size < TOTAL_SIZE ? KW_ERROR_TRUNCATED : KW_ERROR_DAMAGED,
                            "byte %d: expected the inflated size", KWI_X_HEADER_SIZE);
    }
    const uint32_t total = kwi_load_u32(bytes);
    if (!check_total(total, size, budget, error)) {
        return kw_error_prefix(error, "byte %d", KWI_X_HEADER_SIZE);
    }
    inflater state = {
        .stream = {.zalloc = allocate, .zfree = release, .opaque = out},
        .at = bytes + TOTAL_SIZE,
        .end = bytes + size,
        .total = total - KWI_X_HEADER_SIZE,
    };
    if (inflateInit2(&state.stream, -MAX_WBITS) != Z_OK) {
        return kwi_x_out_of_memory(error);
    }
    bool ok = true;
    while (ok && state.done < state.total) {
        ok = inflate_block(&state, out, error);
    }
    inflateEnd(&state.stream);
    if (!ok || !check_only_padding_is_left(&state, error)) {
        return kw_error_prefix(error, "byte %zu", KWI_X_HEADER_SIZE + (size_t)(state.at - bytes));
    }
    return true;
}

// Appends `size` bytes as one stored DEFLATE block. zlib might split data that does not shrink
// into several, which is longer than some readers allow.
static void store_block(const uint8_t *block, uInt size, kw_buffer *out) {
    const uint8_t final_and_stored = 1;
    kw_buffer_u8(out, final_and_stored);
    kw_buffer_u16(out, (uint16_t)size);
    kw_buffer_u16(out, (uint16_t)~size);
    kw_buffer_append(out, block, size);
}

static void deflate_block(z_stream *stream, const uint8_t *block, uInt size, uInt history,
                          kw_buffer *out) {
    const size_t start = out->size;
    kw_buffer_u16(out, (uint16_t)size);
    kw_buffer_u16(out, 0);
    kw_buffer_append(out, signature, SIGNATURE_SIZE);
    uint8_t *room = kw_buffer_extend(out, size);
    if (!room) {
        return;
    }
    deflateReset(stream);
    deflateSetDictionary(stream, block - history, history);
    stream->next_in = block;
    stream->avail_in = size;
    stream->next_out = room;
    stream->avail_out = size;
    if (deflate(stream, Z_FINISH) == Z_STREAM_END) {
        kw_buffer_truncate(out, out->size - stream->avail_out);
    } else {
        kw_buffer_truncate(out, out->size - size);
        store_block(block, size, out);
    }
    kwi_store_u16(out->data + start + 2, (uint16_t)(out->size - start - LENGTHS_SIZE));
}

bool kwi_x_deflate(const uint8_t *body, size_t size, kw_buffer *out, kw_error *error) {
    if (size > UINT32_MAX - KWI_X_HEADER_SIZE) {
        return kw_error_set(error, KW_ERROR_LIMIT, "a compressed .x file holds less than 4 GiB");
    }
    if (size == 0) { // a block cannot be empty, and binary readers ignore one stray byte
        body = (const uint8_t *)"\n";
        size = 1;
    }
    z_stream stream = {.zalloc = allocate, .zfree = release, .opaque = out};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        return kwi_x_out_of_memory(error);
    }
    kw_buffer_u32(out, (uint32_t)(size + KWI_X_HEADER_SIZE));
    for (size_t done = 0; done < size; done += BLOCK_SIZE) {
        const uInt block_size = size - done < BLOCK_SIZE ? (uInt)(size - done) : BLOCK_SIZE;
        deflate_block(&stream, body + done, block_size, history_size(done), out);
    }
    deflateEnd(&stream);
    return !out->failed || kwi_x_out_of_memory(error);
}
