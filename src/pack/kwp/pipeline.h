// Reads, compresses and seals the chunks of a list of files on several threads, and hands them
// over in order. Its memory depends on the number of threads, not on the files.
#ifndef KOWAZA_PACK_KWP_PIPELINE_H
#define KOWAZA_PACK_KWP_PIPELINE_H

#include "pack/kwp/seal.h"
#include "pack/mount/catalog.h"

typedef struct kwi_chunk {
    const kwi_item *file;
    uint64_t number;
    size_t length;   // of `plain`
    kwi_block block; // all but its offset
    uint8_t plain[KWI_CHUNK_SIZE];
    uint8_t stored[KWI_CHUNK_SIZE];
} kwi_chunk;

typedef struct kwi_pipeline kwi_pipeline;

// A `level` of 0 stores. `threads` counts the caller's. NULL when out of memory.
kwi_pipeline *kwi_pipeline_start(const kwi_catalog *files, const kwi_sealer *sealer, int32_t level,
                                 int32_t threads, kw_error *error);

// The next chunk, valid until the next call; NULL on failure. An empty file has no chunks.
const kwi_chunk *kwi_pipeline_next(kwi_pipeline *pipeline, kw_error *error);

// May come at any point. NULL is ignored.
void kwi_pipeline_stop(kwi_pipeline *pipeline);

#endif
