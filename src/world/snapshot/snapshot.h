// The snapshot format, as its writer and reader share it. docs/formats/snapshot.md defines it.
#ifndef KOWAZA_WORLD_SNAPSHOT_SNAPSHOT_H
#define KOWAZA_WORLD_SNAPSHOT_SNAPSHOT_H

#include <kowaza/snapshot.h>

#include "world/contact/contacts.h"
#include "world/step/step.h"

#define KWI_SNAPSHOT_MAGIC "KWSN"

// The versions of the snapshot and replay formats. A run under rules 1 is still stored in format 1,
// which release 1 can open.
enum { KWI_FORMAT_1 = 1, KWI_FORMAT_2 = 2, KWI_NEWEST_FORMAT = KWI_FORMAT_2 };

static inline uint32_t kwi_format_of(const kw_world *world) {
    return kwi_files_name_their_rules(world) ? KWI_FORMAT_2 : KWI_FORMAT_1;
}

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

// The bytes of `world->missed` that are stored: those of the players who are in the game.
static inline size_t kwi_missed_buttons_size(const kw_world *world) {
    return kwi_clocks_keep_presses(world) ? (size_t)world->desc.players * sizeof *world->missed : 0;
}

// kw_world_hash, but with the music, tints and so on. It tells whether a world has been changed.
KW_API uint64_t kwi_world_hash_with_appearance(kw_world *world);

uint64_t kwi_hash_blocks(const kw_world *world, const uint8_t *bytes, size_t size, uint64_t so_far);

// What a snapshot is for, which decides what it holds and how far a reader trusts it.
typedef enum kwi_snapshot_use {
    KWI_SNAPSHOT_PUBLIC, // the game's to keep or send; the fingerprint must match
    KWI_SNAPSHOT_OWN,    // never leaves the library, so it has no checksum and is not checked
    // These two start a replay, which has checked the definitions in its own way.
    KWI_SNAPSHOT_IN_REPLAY,
    KWI_SNAPSHOT_OF_PLAY, // holds no decoration, so it fits a game whose decoration has changed
} kwi_snapshot_use;

// Reads a snapshot whose header is sound. Without `apply` it only checks, and changes nothing. With
// `apply` the world must be empty, and the snapshot must have passed the check or be its own.
bool kwi_snapshot_parse(kw_world *world, const uint8_t *snapshot, size_t size, kwi_snapshot_use use,
                        bool apply, kw_error *error);

// kw_snapshot_restore and kw_snapshot_write, for any use.
bool kwi_snapshot_restore(kw_world *world, const void *bytes, size_t size, kwi_snapshot_use use,
                          kw_error *error);
size_t kwi_snapshot_write(kw_world *world, void *bytes, size_t capacity, kwi_snapshot_use use);

bool kwi_snapshot_append_play(kw_world *world, kw_buffer *out);

// For KWI_SNAPSHOT_OWN.
KW_API bool kwi_snapshot_append_own(kw_world *world, kw_buffer *out);
KW_API void kwi_snapshot_load_own(kw_world *world, const uint8_t *snapshot, size_t size);

// Fails, naming the first difference, unless the world's state is what `snapshot` holds.
bool kwi_snapshot_compare(kw_world *world, const kw_buffer *snapshot, kw_error *error);

#endif
