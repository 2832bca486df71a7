// Custom allocators are in the part of zstd's API that must be asked for. The calls used here have
// kept their form since 1.0, and its shared library exports them.
#define ZSTD_STATIC_LINKING_ONLY
#include "pack/codec.h"

static void *allocate(void *allocator, size_t size) {
    return KW_ALLOC(allocator, size);
}

static void release(void *allocator, void *block) {
    kw_free(allocator, block);
}

static ZSTD_customMem memory_from(const kw_allocator *allocator) {
    return (ZSTD_customMem){allocate, release, (void *)allocator};
}

ZSTD_CCtx *kwi_compressor_create(const kw_allocator *allocator, int32_t level) {
    ZSTD_CCtx *context = ZSTD_createCCtx_advanced(memory_from(allocator));
    if (context) {
        ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
    }
    return context;
}

ZSTD_DCtx *kwi_decompressor_create(const kw_allocator *allocator) {
    return ZSTD_createDCtx_advanced(memory_from(allocator));
}
