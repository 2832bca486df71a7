// The snapshot format, as its writer and reader share it. docs/formats/snapshot.md defines it.
#ifndef KOWAZA_WORLD_SNAPSHOT_H
#define KOWAZA_WORLD_SNAPSHOT_H

#include <kowaza/snapshot.h>

#include "world/world.h"

#define KWI_SNAPSHOT_MAGIC "KWSN"

enum { KWI_SNAPSHOT_VERSION = 1 };

// Offsets in the header. The checksum covers all that follows it.
enum {
    KWI_SNAPSHOT_VERSION_AT = 4,
    KWI_SNAPSHOT_SIZE_AT = 8,
    KWI_SNAPSHOT_CHECKSUM_AT = 16,
    KWI_SNAPSHOT_HEADER_SIZE = 24,
};

// Bytes are hashed a block at a time, each seeded with the hash so far, while still in the cache.
enum { KWI_HASH_BLOCK = 16384, KWI_SNAPSHOT_SCRATCH_SIZE = 2 * KWI_HASH_BLOCK + KWI_PACK_OVERRUN };

// Each entry of a list comes after a 1, and a 0 ends it.
enum { KWI_LIST_END, KWI_LIST_ENTRY };

typedef enum kwi_member_type {
    KWI_MEMBER_BYTES,
    KWI_MEMBER_FLOATS,
    KWI_MEMBER_BITS, // an integer, of which only the bits of `mask` may be set
} kwi_member_type;

// How one member of a struct is stored. Members are stored in the order of their table.
typedef struct kwi_member {
    const char *name; // NULL ends a table
    uint16_t offset;
    uint16_t size;
    kwi_member_type type;
    uint8_t mask;
} kwi_member;

extern const kwi_member kwi_task_members[];   // of a kwi_record
extern const kwi_member kwi_volley_members[]; // of a kwi_volley
extern const kwi_member kwi_field_members[];  // of a kwi_field
extern const kwi_member kwi_core_members[];   // of the kwi_core

// Most members are one or two words, which need no call to memcpy.
static inline void kwi_member_copy(void *target, const void *source, size_t size) {
    if (size == sizeof(uint32_t)) {
        memcpy(target, source, sizeof(uint32_t));
    } else if (size == sizeof(uint64_t)) {
        memcpy(target, source, sizeof(uint64_t));
    } else {
        memcpy(target, source, size);
    }
}

uint64_t kwi_hash_blocks(const kw_world *world, const uint8_t *bytes, size_t size, uint64_t so_far);

// Reads the bytes after the header. Without `apply` it only checks them, and changes no state;
// with it, they must have passed that check. `needs_probe` says whether they hold a resume point
// that this world has not reached itself.
bool kwi_snapshot_parse(kw_world *world, const uint8_t *body, size_t size, bool apply,
                        bool *needs_probe, kw_error *error);

// Loads a snapshot that this world wrote itself, and that has not left the library's hands.
void kwi_snapshot_load_own(kw_world *world, const uint8_t *snapshot, size_t size);

// Fails, naming the first difference, unless the world's state is what `snapshot` holds.
bool kwi_snapshot_compare(kw_world *world, const kw_buffer *snapshot, kw_error *error);

#endif
