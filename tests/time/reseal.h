// Gives changed bytes the checksums that they need, as someone who edits a file on purpose would.
// Tests and fuzzers then reach the checks that lie behind the checksums.
#ifndef KOWAZA_TESTS_TIME_RESEAL_H
#define KOWAZA_TESTS_TIME_RESEAL_H

#include "base/hash.h"
#include "world/history/replay.h"

static inline void reseal_snapshot(uint8_t *bytes, size_t size) {
    if (size < KWI_SNAPSHOT_HEADER_SIZE) {
        return;
    }
    uint64_t checksum = 0;
    for (size_t at = KWI_SNAPSHOT_HEADER_SIZE; at < size; at += KWI_HASH_BLOCK) {
        const size_t block = size - at < KWI_HASH_BLOCK ? size - at : KWI_HASH_BLOCK;
        checksum = kwi_hash(bytes + at, block, checksum);
    }
    kwi_store_u64(bytes + KWI_SNAPSHOT_SIZE_AT, size);
    kwi_store_u64(bytes + KWI_SNAPSHOT_CHECKSUM_AT, checksum);
}

static inline void reseal_replay(uint8_t *bytes, size_t size) {
    uint64_t checksum = 0;
    size_t at = KWI_REPLAY_HEADER_SIZE;
    while (at + KWI_PART_HEAD_SIZE <= size) {
        uint8_t *part = bytes + at;
        const size_t part_size = (size_t)KWI_PART_HEAD_SIZE + kwi_load_u32(part + KWI_PART_SIZE_AT);
        kwi_store_u16(part + KWI_PART_CHECK_AT, (uint16_t)kwi_hash(part, KWI_PART_CHECK_AT, 0));
        at += part_size + KWI_PART_TAIL_SIZE;
        if (at <= size) {
            checksum = kwi_hash(part, part_size, checksum);
            kwi_store_u64(part + part_size, checksum);
        }
    }
}

#endif
