// Where the bytes of a state go. One walk over the world serves to size a snapshot, write it, hash
// the state, and compare it with a snapshot.
#ifndef KOWAZA_WORLD_SNAPSHOT_SERIALIZER_H
#define KOWAZA_WORLD_SNAPSHOT_SERIALIZER_H

#include "world/snapshot/members.h"
#include "world/snapshot/snapshot.h"

typedef enum kwi_serializer_mode {
    KWI_SERIALIZE_COUNT,
    KWI_SERIALIZE_WRITE,
    KWI_SERIALIZE_HASH, // leaves out decoration, and writes every NaN alike
    KWI_SERIALIZE_COMPARE,
} kwi_serializer_mode;

// What the walk is at, for naming a difference.
typedef struct kwi_state_place {
    const char *owner; // "task", "volley", "the world"
    const char *kind;  // NULL when it has none
    uint64_t serial;   // 0 when it has none
} kwi_state_place;

typedef struct kwi_serializer {
    const kw_world *world;
    kwi_serializer_mode mode;
    uint8_t *out;            // when writing; the scratch memory when hashing
    const uint8_t *expected; // when comparing
    size_t capacity;         // of either
    size_t size;
    size_t hashed;
    size_t plain_end; // when writing: up to here, bytes need only be copied
    uint64_t hash;
    bool unsealed;           // when writing: no checksum is wanted
    bool without_decoration; // when counting or writing: for a snapshot of play alone
    bool without_appearance; // when hashing: members that only drawing reads count as zeros
    bool failed;             // out of room, or a difference was found
    kwi_state_place place;
    kw_error *error; // gets the difference
} kwi_serializer;

// What a run of bytes holds, which decides how its NaNs are made alike for the hash.
typedef enum kwi_content { KWI_OPAQUE_BYTES, KWI_ALL_FLOATS, KWI_SOME_FLOATS } kwi_content;

void kwi_serialize_content(kwi_serializer *to, const char *what, const uint8_t *bytes, size_t size,
                           kwi_content kind);

// Takes in `size` bytes, at most a block, that the caller has put at the end of `out` itself.
void kwi_serializer_advance(kwi_serializer *to, size_t size, kwi_content kind);

// The part of kwi_serialize_bytes that is not inline.
void kwi_serialize_bytes_slowly(kwi_serializer *to, const char *what, const void *bytes,
                                size_t size);

// `what` names the bytes within the place.
KWI_INLINE void kwi_serialize_bytes(kwi_serializer *to, const char *what, const void *bytes,
                                    size_t size) {
    const size_t at = to->size;
    if (at + size >= to->plain_end) {
        kwi_serialize_bytes_slowly(to, what, bytes, size);
        return;
    }
    memcpy(to->out + at, bytes, size);
    to->size = at + size;
}

void kwi_serialize_floats(kwi_serializer *to, const char *what, const void *floats, size_t size);

// A game's struct, any aligned word of which may be a float.
void kwi_serialize_state(kwi_serializer *to, const char *what, const void *bytes, size_t size);

void kwi_serialize_stored_members(kwi_serializer *to, const kwi_stored_member *members,
                                  uint8_t *stored, size_t size);

KWI_INLINE void kwi_serialize_members(kwi_serializer *to, const kwi_stored_member *members,
                                      size_t count, const void *owner) {
    const size_t at = to->size;
    if (at + KWI_MEMBERS_MAX_SIZE < to->plain_end) {
        to->size = at + kwi_members_store(members, count, owner, to->out + at);
        return;
    }
    uint8_t stored[KWI_MEMBERS_MAX_SIZE];
    kwi_serialize_stored_members(to, members, stored,
                                 kwi_members_store(members, count, owner, stored));
}

// Decoration is left out of the hash, and out of a snapshot of play alone.
static inline bool kwi_serializer_leaves_out(const kwi_serializer *to, const kwi_kind *kind) {
    return (to->mode == KWI_SERIALIZE_HASH || to->without_decoration) && kind->desc.looks;
}

KWI_INLINE void kwi_serialize_mark(kwi_serializer *to, uint8_t mark) {
    kwi_serialize_bytes(to, mark == KWI_LIST_ENTRY ? "whether it exists" : "how many there are",
                        &mark, sizeof mark);
}

// The hash of all that was written.
uint64_t kwi_serializer_finish(kwi_serializer *to);

// The sections, in the order in which they are stored

void kwi_serialize_level(kwi_serializer *to);
void kwi_serialize_tasks(kwi_serializer *to);
void kwi_serialize_scripts(kwi_serializer *to);
void kwi_serialize_swarm(kwi_serializer *to, const kwi_swarm *swarm, const char *name);
void kwi_serialize_fields(kwi_serializer *to);
void kwi_serialize_bulletml(kwi_serializer *to);
void kwi_serialize_contact_cache(kwi_serializer *to);
void kwi_serialize_zoom(kwi_serializer *to);

#endif
