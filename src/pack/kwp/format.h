// The pack format, which docs/formats/pack.md describes.
//
// A pack is a tree of blocks. The trailer refers to the root, the root to the pages of the index,
// and a page to the chunks of its files. Each reference carries the check of its block, so a block
// can be trusted as soon as it is read, and mounting reads no more than the root.
#ifndef KOWAZA_PACK_KWP_FORMAT_H
#define KOWAZA_PACK_KWP_FORMAT_H

#include "base/bits.h"

#include <kowaza/buffer.h>

typedef enum kwi_protection {
    KWI_UNPROTECTED = 0,
    KWI_ENCRYPTED = 1,
    KWI_DISGUISED = 2,
} kwi_protection;

enum {
    KWI_PACK_VERSION = 1,
    KWI_HEADER_SIZE = 40,
    KWI_TRAILER_SIZE = 68,
    KWI_KEY_CHECK_SIZE = 16,
    KWI_CHUNK_SIZE = 1 << 16,
    KWI_DISGUISED_BYTES = 1024,
    KWI_HASH_CHECK_SIZE = 8,    // XXH3
    KWI_CIPHER_CHECK_SIZE = 40, // a nonce and a tag
    KWI_BLOCK_PLACE_SIZE = 12,  // a reference without its check: offset and size
    KWI_MAX_FILES = 1 << 24,
    KWI_MAX_INDEX_BLOCK = 1 << 30,
};

#define KWI_MAX_FILE_SIZE ((uint64_t)1 << 40)

// A reference to a block.
typedef struct kwi_block {
    uint64_t offset; // from the start of the pack
    uint32_t size;   // as stored
    uint8_t check[KWI_CIPHER_CHECK_SIZE];
} kwi_block;

static inline kwi_block kwi_block_load(const uint8_t *bytes, size_t check_size) {
    kwi_block block = {.offset = kwi_load_u64(bytes),
                       .size = kwi_load_u32(bytes + sizeof block.offset)};
    memcpy(block.check, bytes + KWI_BLOCK_PLACE_SIZE, check_size);
    return block;
}

static inline void kwi_block_append(kw_buffer *out, const kwi_block *block, size_t check_size) {
    kw_buffer_u64(out, block->offset);
    kw_buffer_u32(out, block->size);
    kw_buffer_append(out, block->check, check_size);
}

static inline uint64_t kwi_chunk_count(uint64_t file_size) {
    return (file_size + KWI_CHUNK_SIZE - 1) / KWI_CHUNK_SIZE;
}

// How many of a file's bytes one of its chunks holds.
static inline size_t kwi_chunk_length(uint64_t file_size, uint64_t chunk) {
    const uint64_t rest = file_size - chunk * KWI_CHUNK_SIZE;
    return rest < KWI_CHUNK_SIZE ? (size_t)rest : KWI_CHUNK_SIZE;
}

#endif
