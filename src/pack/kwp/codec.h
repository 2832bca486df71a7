// Compresses chunks with zstd. zstd takes its own memory from the C library, because the calls that
// would give it our allocator are not stable, and an update of it could then stop a shipped game.
#ifndef KOWAZA_PACK_KWP_CODEC_H
#define KOWAZA_PACK_KWP_CODEC_H

#include <kowaza/allocator.h>
#include <kowaza/error.h>

typedef struct kwi_chunk_bytes {
    const uint8_t *data;
    size_t size;
} kwi_chunk_bytes;

typedef struct kwi_compressor kwi_compressor;

// NULL when out of memory.
kwi_compressor *kwi_compressor_create(const kw_allocator *allocator, int32_t level);

// NULL is ignored.
void kwi_compressor_destroy(kwi_compressor *compressor);

// Points `chunk` at a shorter zstd frame, valid until the next call, or leaves it as it is where
// compression does not pay.
bool kwi_compress(kwi_compressor *compressor, kwi_chunk_bytes *chunk, kw_error *error);

#endif
