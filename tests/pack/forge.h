// Makes the checksums of an edited, unprotected pack right again, as a forger would, so that tests
// and the fuzzer reach the checks behind them.
#ifndef KOWAZA_TESTS_PACK_FORGE_H
#define KOWAZA_TESTS_PACK_FORGE_H

#include "base/bits.h"
#include "base/hash.h"

// From docs/formats/pack.md.
enum {
    HEADER_SIZE = 40,
    TRAILER_SIZE = 68,
    MAGIC_SIZE = 8,
    HASH_SIZE = 8,
    TRAILER_ROOT_SIZE = 16,
    TRAILER_ROOT_CHECK = 20,
    ROOT_HEAD_SIZE = 12,
    ENTRY_SIZE_FIELD = 9,
    ENTRY_HEAD_SIZE = 17,
    REFERENCE_SIZE_FIELD = 8,
    REFERENCE_CHECK = 12,
    REFERENCE_SIZE = 20,
    CHUNK_BYTES = 1 << 16,
};

typedef struct span {
    uint8_t *at;
    size_t size;
} span;

static inline uint64_t forge_hash(const uint8_t *bytes, size_t size) {
    return kwi_hash(bytes, size, 0);
}

static inline void forge_record(uint8_t *record, size_t size) {
    kwi_store_u64(record + size - HASH_SIZE,
                  forge_hash(record + MAGIC_SIZE, size - MAGIC_SIZE - HASH_SIZE));
}

static inline void span_skip(span *rest, size_t size) {
    size = size < rest->size ? size : rest->size;
    rest->at += size;
    rest->size -= size;
}

static inline void span_skip_text(span *rest) {
    const uint8_t *end = memchr(rest->at, 0, rest->size);
    span_skip(rest, end ? (size_t)(end - rest->at) + 1 : rest->size);
}

// Empty when the reference leads outside the pack.
static inline span forge_target(span pack, const uint8_t *reference) {
    const uint64_t offset = kwi_load_u64(reference);
    const uint32_t size = kwi_load_u32(reference + REFERENCE_SIZE_FIELD);
    const bool fits = offset <= pack.size && size <= pack.size - offset;
    return fits ? (span){pack.at + offset, size} : (span){pack.at, 0};
}

static inline void forge_reference(span pack, span *rest) {
    const span target = forge_target(pack, rest->at);
    kwi_store_u64(rest->at + REFERENCE_CHECK, forge_hash(target.at, target.size));
    span_skip(rest, REFERENCE_SIZE);
}

static inline void forge_page(span pack, span page) {
    while (page.size >= ENTRY_HEAD_SIZE) {
        const uint64_t size = kwi_load_u64(page.at + ENTRY_SIZE_FIELD);
        span_skip(&page, ENTRY_HEAD_SIZE);
        span_skip_text(&page);
        span_skip_text(&page);
        for (uint64_t done = 0; done < size && page.size >= REFERENCE_SIZE; done += CHUNK_BYTES) {
            forge_reference(pack, &page);
        }
    }
}

// `pack` must have room for a header and a trailer.
static inline span forge_root(span pack) {
    uint8_t *trailer = pack.at + pack.size - TRAILER_SIZE;
    const size_t size = kwi_load_u32(trailer + TRAILER_ROOT_SIZE);
    return size <= pack.size - TRAILER_SIZE ? (span){trailer - size, size} : (span){trailer, 0};
}

// Leaves the checksums of whole files as they are.
static inline void forge_checksums(span pack) {
    if (pack.size < HEADER_SIZE + TRAILER_SIZE) {
        return;
    }
    forge_record(pack.at, HEADER_SIZE);
    const span root = forge_root(pack);
    span rest = root;
    span_skip(&rest, ROOT_HEAD_SIZE);
    while (rest.size >= REFERENCE_SIZE) {
        forge_page(pack, forge_target(pack, rest.at));
        forge_reference(pack, &rest);
        span_skip(&rest, sizeof(uint32_t));
        span_skip_text(&rest);
    }
    uint8_t *trailer = pack.at + pack.size - TRAILER_SIZE;
    kwi_store_u64(trailer + TRAILER_ROOT_CHECK, forge_hash(root.at, root.size));
    forge_record(trailer, TRAILER_SIZE);
}

#endif
