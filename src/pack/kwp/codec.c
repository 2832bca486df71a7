#include "pack/kwp/codec.h"

#include "pack/kwp/format.h"
#include "pack/mount/catalog.h"

#include <kowaza/pack.h>

#include <zstd.h>
#include <zstd_errors.h>

enum {
    LEAST_SAVING = 16, // a chunk is stored unless compression saves one byte in this many
    LONG_MATCH = 6,
    LONG_MATCH_PRICE = 16,   // long matches may cost one byte more in this many
    LAST_BALANCED_LEVEL = 9, // whoever asks for more wants the smallest pack
    FRAME_ROOM = ZSTD_COMPRESSBOUND(KWI_CHUNK_SIZE),
};

struct kwi_compressor {
    const kw_allocator *allocator;
    ZSTD_CCtx *context;
    bool tries_long_matches;
    uint8_t usual[FRAME_ROOM];
    uint8_t with_long_matches[FRAME_ROOM];
};

kwi_compressor *kwi_compressor_create(const kw_allocator *allocator, int32_t level) {
    kwi_compressor *compressor = KW_ALLOC(allocator, sizeof *compressor);
    if (!compressor) {
        return NULL;
    }
    compressor->allocator = allocator;
    compressor->tries_long_matches = level >= KW_PACK_DEFAULT_LEVEL && level <= LAST_BALANCED_LEVEL;
    compressor->context = ZSTD_createCCtx();
    if (!compressor->context) {
        kw_free(allocator, compressor);
        return NULL;
    }
    ZSTD_CCtx_setParameter(compressor->context, ZSTD_c_compressionLevel, level);
    return compressor;
}

void kwi_compressor_destroy(kwi_compressor *compressor) {
    if (compressor) {
        ZSTD_freeCCtx(compressor->context);
        kw_free(compressor->allocator, compressor);
    }
}

// A `shortest_match` of 0 is the level's own.
static bool make_frame(ZSTD_CCtx *context, kwi_chunk_bytes plain, int shortest_match,
                       uint8_t room[FRAME_ROOM], kwi_chunk_bytes *frame, kw_error *error) {
    ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, shortest_match);
    const size_t size = ZSTD_compress2(context, room, FRAME_ROOM, plain.data, plain.size);
    *frame = (kwi_chunk_bytes){room, size};
    if (!ZSTD_isError(size)) {
        return true;
    }
    return ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation
               ? kwi_out_of_memory(error)
               : kw_error_set(error, KW_ERROR_IO, "zstd: %s", ZSTD_getErrorName(size));
}

static bool pays(kwi_chunk_bytes frame, kwi_chunk_bytes plain) {
    return frame.size < plain.size - plain.size / LEAST_SAVING;
}

// Decoding takes time for each match, and a pack is read far more often than it is made. So a
// second frame with fewer, longer matches is tried, and kept if it is hardly larger.
bool kwi_compress(kwi_compressor *compressor, kwi_chunk_bytes *chunk, kw_error *error) {
    const kwi_chunk_bytes plain = *chunk;
    kwi_chunk_bytes usual;
    if (!make_frame(compressor->context, plain, 0, compressor->usual, &usual, error)) {
        return false;
    }
    if (!pays(usual, plain)) {
        return true;
    }
    *chunk = usual;
    if (!compressor->tries_long_matches) {
        return true;
    }
    kwi_chunk_bytes quick;
    if (!make_frame(compressor->context, plain, LONG_MATCH, compressor->with_long_matches, &quick,
                    error)) {
        return false;
    }
    if (pays(quick, plain) && quick.size <= usual.size + usual.size / LONG_MATCH_PRICE) {
        *chunk = quick;
    }
    return true;
}
