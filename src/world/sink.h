// Where the bytes of a state go. One walk over the world serves to size a snapshot, write it, hash
// the state, and compare it with a snapshot.
#ifndef KOWAZA_WORLD_SINK_H
#define KOWAZA_WORLD_SINK_H

#include "world/snapshot.h"
#include "world/snapshot_members.h"

typedef enum kwi_sink_mode {
    KWI_SINK_COUNT,
    KWI_SINK_WRITE,
    KWI_SINK_HASH, // leaves out decoration, and writes every NaN alike
    KWI_SINK_COMPARE,
} kwi_sink_mode;

// What the walk is at, for naming a difference.
typedef struct kwi_place {
    const char *owner; // "task", "volley", "the world"
    const char *kind;  // NULL when it has none
    uint64_t serial;   // 0 when it has none
} kwi_place;

typedef struct kwi_sink {
    const kw_world *world;
    kwi_sink_mode mode;
    uint8_t *out;            // when writing; the scratch memory when hashing
    const uint8_t *expected; // when comparing
    size_t capacity;         // of either
    size_t size;
    size_t hashed;
    size_t plain_end; // when writing: up to here, bytes need only be copied
    uint64_t hash;
    bool unsealed; // when writing: no checksum is wanted
    bool failed;   // out of room, or a difference was found
    kwi_place place;
    kw_error *error; // gets the difference
} kwi_sink;

// The part of kwi_sink_bytes that is not inline.
void kwi_sink_bytes_slowly(kwi_sink *sink, const char *what, const void *bytes, size_t size);

// `what` names the bytes within the place.
KWI_INLINE void kwi_sink_bytes(kwi_sink *sink, const char *what, const void *bytes, size_t size) {
    const size_t at = sink->size;
    if (at + size >= sink->plain_end) {
        kwi_sink_bytes_slowly(sink, what, bytes, size);
        return;
    }
    memcpy(sink->out + at, bytes, size);
    sink->size = at + size;
}

void kwi_sink_floats(kwi_sink *sink, const char *what, const void *floats, size_t size);

// A game's struct, any aligned word of which may be a float.
void kwi_sink_state(kwi_sink *sink, const char *what, const void *bytes, size_t size);

void kwi_sink_stored_members(kwi_sink *sink, const kwi_member *members, uint8_t *stored,
                             size_t size);

KWI_INLINE void kwi_sink_members(kwi_sink *sink, const kwi_member *members, size_t count,
                                 const void *owner) {
    const size_t at = sink->size;
    if (at + KWI_MEMBERS_MAX_SIZE < sink->plain_end) {
        sink->size = at + kwi_members_store(members, count, owner, sink->out + at);
        return;
    }
    uint8_t stored[KWI_MEMBERS_MAX_SIZE];
    kwi_sink_stored_members(sink, members, stored,
                            kwi_members_store(members, count, owner, stored));
}

// The values of a swarm's living bullets.
void kwi_sink_column(kwi_sink *sink, const kwi_swarm *swarm, int32_t column);

// The hash of all that was written.
uint64_t kwi_sink_finish(kwi_sink *sink);

#endif
