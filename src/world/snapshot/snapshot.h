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
uint64_t kwi_world_hash_with_appearance(kw_world *world);

uint64_t kwi_hash_blocks(const kw_world *world, const uint8_t *bytes, size_t size, uint64_t so_far);

typedef enum kwi_parse_mode {
    KWI_PARSE_CHECK,        // changes nothing
    KWI_PARSE_LOAD_FOREIGN, // loads bytes from outside, which have passed the check
    KWI_PARSE_LOAD_OWN,     // loads bytes that this world wrote, and that never left the library
} kwi_parse_mode;

// Reads a snapshot whose header is sound. A world that is to load it must be empty.
bool kwi_snapshot_parse(kw_world *world, const uint8_t *snapshot, size_t size, kwi_parse_mode mode,
                        kw_error *error);

size_t kwi_snapshot_write(kw_world *world, void *bytes, size_t capacity, bool sealed);

// A snapshot that never leaves the library's hands needs no checksum, and no checks.
bool kwi_snapshot_append_own(kw_world *world, kw_buffer *out);
void kwi_snapshot_load_own(kw_world *world, const uint8_t *snapshot, size_t size);

// Fails, naming the first difference, unless the world's state is what `snapshot` holds.
bool kwi_snapshot_compare(kw_world *world, const kw_buffer *snapshot, kw_error *error);

#endif
