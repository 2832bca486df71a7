// The snapshot format, as its writer and reader share it. docs/formats/snapshot.md defines it.
#ifndef KOWAZA_WORLD_SNAPSHOT_SNAPSHOT_H
#define KOWAZA_WORLD_SNAPSHOT_SNAPSHOT_H

#include <kowaza/snapshot.h>

#include "world/contact/contacts.h"
#include "world/step/step.h"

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

uint64_t kwi_hash_blocks(const kw_world *world, const uint8_t *bytes, size_t size, uint64_t so_far);

// Reads the bytes after the header. Without `apply` it only checks them, and changes no state;
// with it, they must have passed that check. `needs_probe` says whether they hold a resume point
// that this world has not reached itself.
bool kwi_snapshot_parse(kw_world *world, const uint8_t *body, size_t size, bool apply,
                        bool *needs_probe, kw_error *error);

size_t kwi_snapshot_write(kw_world *world, void *bytes, size_t capacity, bool sealed);

// A snapshot that never leaves the library's hands needs no checksum, and no checks.
bool kwi_snapshot_append_own(kw_world *world, kw_buffer *out);
void kwi_snapshot_load_own(kw_world *world, const uint8_t *snapshot, size_t size);

// Fails, naming the first difference, unless the world's state is what `snapshot` holds.
bool kwi_snapshot_compare(kw_world *world, const kw_buffer *snapshot, kw_error *error);

#endif
