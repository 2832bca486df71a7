// A table of members gives the stored layout of a struct. The struct may change, but the bytes
// that its table gives must not. Tables are `static const`, so that a loop over one compiles to
// straight copies.
#ifndef KOWAZA_WORLD_SNAPSHOT_MEMBERS_H
#define KOWAZA_WORLD_SNAPSHOT_MEMBERS_H

#include "world/core/state.h"

typedef enum kwi_member_type {
    KWI_MEMBER_BYTES,
    KWI_MEMBER_FLOATS,
    KWI_MEMBER_BITS, // an integer, of which only the bits of `mask` may be set
} kwi_member_type;

// How one member of a struct is stored. Members are stored in the order of their table.
typedef struct kwi_stored_member {
    const char *name;
    uint16_t offset;
    uint16_t size;
    kwi_member_type type;
    uint8_t mask;
    bool is_appearance; // only drawing reads it, so a patch may change it and keep old replays
} kwi_stored_member;

#define KWI_MEMBER(owner, name, path, type, mask, is_appearance)                                   \
    { name, offsetof(owner, path), sizeof(((owner *)0)->path), type, mask, is_appearance }
#define KWI_BYTES_MEMBER(owner, name, path)                                                        \
    KWI_MEMBER(owner, name, path, KWI_MEMBER_BYTES, 0, false)
#define KWI_FLOATS_MEMBER(owner, name, path)                                                       \
    KWI_MEMBER(owner, name, path, KWI_MEMBER_FLOATS, 0, false)
#define KWI_BITS_MEMBER(owner, name, path, mask)                                                   \
    KWI_MEMBER(owner, name, path, KWI_MEMBER_BITS, mask, false)
#define KWI_APPEARANCE_MEMBER(owner, name, path, type, mask)                                       \
    KWI_MEMBER(owner, name, path, type, mask, true)

_Static_assert(sizeof(kw_flip) == 4 && sizeof(kw_falloff) == 4 && sizeof(bool) == 1,
               "the sizes that the format gives them");
_Static_assert(sizeof(kw_input) == 16, "an input has no padding");

// A table and its length, as two arguments.
#define KWI_MEMBERS(table) table, KW_COUNT(table)

enum { KWI_MEMBERS_MAX_SIZE = sizeof(kwi_core) };

// Stores the members of `owner` at `out`, and returns their size.
KWI_INLINE size_t kwi_members_store(const kwi_stored_member *members, size_t count,
                                    const void *owner, uint8_t *out) {
    size_t size = 0;
    KWI_UNROLL
    for (size_t i = 0; i < count; i++) {
        const uint8_t *source = (const uint8_t *)owner + members[i].offset;
        if (members[i].type == KWI_MEMBER_BITS) {
            memset(out + size, 0, members[i].size);
            out[size] = source[0] & members[i].mask;
        } else {
            memcpy(out + size, source, members[i].size);
        }
        size += members[i].size;
    }
    return size;
}

#endif
