// zstd contexts that take their memory from a kw_allocator. NULL when out of memory.
#ifndef KOWAZA_PACK_CODEC_H
#define KOWAZA_PACK_CODEC_H

#include <kowaza/allocator.h>

#include <zstd.h>

ZSTD_CCtx *kwi_compressor_create(const kw_allocator *allocator, int32_t level);
ZSTD_DCtx *kwi_decompressor_create(const kw_allocator *allocator);

#endif
