// zstd, with its memory taken from a kw_allocator.
#ifndef KOWAZA_PACK_KWP_CODEC_H
#define KOWAZA_PACK_KWP_CODEC_H

#include <kowaza/allocator.h>
#include <kowaza/error.h>

#include <zstd.h>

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

// NULL when out of memory.
ZSTD_DCtx *kwi_decompressor_create(const kw_allocator *allocator);

#endif
