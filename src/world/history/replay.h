// The inside of a replay. docs/formats/replay.md defines its file.
#ifndef KOWAZA_WORLD_HISTORY_REPLAY_H
#define KOWAZA_WORLD_HISTORY_REPLAY_H

#include <kowaza/replay.h>

#include "world/history/capacities.h"
#include "world/history/input_log.h"
#include "world/history/keyframes.h"
#include "world/history/origin.h"

// A little over 77 hours. A few bytes of file could otherwise ask for years of stepping.
enum { KWI_REPLAY_MAX_FRAMES = 1 << 24 };

typedef struct kwi_frame_hash {
    uint64_t hash;
    uint32_t frame;
} kwi_frame_hash;

struct kw_replay {
    kw_replay_desc desc;
    kwi_replay_origin origin;
    kwi_input_log inputs;
    kw_buffer hashes;          // of kwi_frame_hash, ascending, all after the first frame
    kwi_full_pools full_pools; // in format 2
    bool cut_short;
    kwi_keyframes keys;        // made while playing
    uint64_t keys_fingerprint; // of the world that made them

    // What kw_replay_flush has given out.
    bool flushed_origin;
    uint32_t flushed_end;
    uint64_t flushed_checksum;
};

// NULL when out of memory.
kw_replay *kwi_replay_allocate(const kw_replay_desc *desc, kw_error *error);

static inline size_t kwi_replay_hash_count(const kw_replay *replay) {
    return replay->hashes.size / sizeof(kwi_frame_hash);
}

static inline const kwi_frame_hash *kwi_replay_hash(const kw_replay *replay, size_t index) {
    return (const kwi_frame_hash *)replay->hashes.data + index;
}

// The index of the first hash that is after `frame`.
size_t kwi_replay_hash_after(const kw_replay *replay, uint32_t frame);

// False when out of memory.
bool kwi_replay_add_hash(kw_replay *replay, uint32_t frame, uint64_t hash);

// Forgets the steps from `frame` on.
void kwi_replay_cut(kw_replay *replay, uint32_t frame);

// The file

#define KWI_REPLAY_MAGIC "KWRP"

enum { KWI_REPLAY_HEADER_SIZE = 8 };

// A part is its type, its size and a check of those, then its bytes, then a checksum.
typedef enum kwi_part_type { KWI_PART_ORIGIN = 1, KWI_PART_FRAMES, KWI_PART_END } kwi_part_type;
enum {
    KWI_PART_SIZE_AT = 1,
    KWI_PART_CHECK_AT = 5,
    KWI_PART_HEAD_SIZE = 7,
    KWI_PART_TAIL_SIZE = 8
};

// An input is stored as 16-bit words, and only those that changed.
enum { KWI_INPUT_WORDS = sizeof(kw_input) / sizeof(uint16_t) };
enum { KWI_VARINT_BITS = 7, KWI_VARINT_MORE = 1 << KWI_VARINT_BITS };

#endif
