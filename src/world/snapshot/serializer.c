#include "world/snapshot/serializer.h"

// Bits of a float. Processors differ in the sign of the NaN that they make.
#define QUIET_NAN 0x7FC00000U
#define SIGN_BIT 0x80000000U
#define INFINITE 0x7F800000U

uint64_t kwi_hash_blocks(const kw_world *world, const uint8_t *bytes, size_t size,
                         uint64_t so_far) {
    for (size_t done = 0; done < size; done += KWI_HASH_BLOCK) {
        const size_t rest = size - done;
        so_far = world->hash(bytes + done, rest < KWI_HASH_BLOCK ? rest : KWI_HASH_BLOCK, so_far);
    }
    return so_far;
}

// In a game's struct, only the NaN that arithmetic makes is known for one: other patterns may be
// integers.
static void unify_nans(uint8_t *bytes, size_t size, kwi_content kind) {
    if (kind == KWI_OPAQUE_BYTES) {
        return;
    }
    for (size_t at = 0; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t)) {
        const uint32_t word = kwi_load_u32(bytes + at);
        const bool is_nan =
            kind == KWI_ALL_FLOATS ? (word & ~SIGN_BIT) > INFINITE : word == (QUIET_NAN | SIGN_BIT);
        kwi_store_u32(bytes + at, is_nan ? QUIET_NAN : word);
    }
}

void kwi_serializer_advance(kwi_serializer *to, size_t size, kwi_content kind) {
    if (to->mode == KWI_SERIALIZE_HASH) {
        unify_nans(to->out + to->size, size, kind);
    }
    to->size += size;
    if (to->unsealed || to->size - to->hashed < KWI_HASH_BLOCK) {
        return;
    }
    to->hash = kwi_hash_blocks(to->world, to->out + to->hashed, KWI_HASH_BLOCK, to->hash);
    if (to->mode == KWI_SERIALIZE_HASH) {
        to->size -= KWI_HASH_BLOCK;
        memcpy(to->out, to->out + KWI_HASH_BLOCK, to->size);
    } else {
        to->hashed += KWI_HASH_BLOCK;
    }
}

static void report_difference(kwi_serializer *to, const char *what, size_t byte) {
    const kwi_state_place *place = &to->place;
    kw_error_set(to->error, KW_ERROR_MISMATCH, "byte %zu of %s", byte, what);
    if (place->serial != 0) {
        kw_error_prefix(to->error, "%s %llu", place->owner, (unsigned long long)place->serial);
    } else {
        kw_error_prefix(to->error, "%s", place->owner);
    }
    if (place->kind) {
        kw_error_prefix(to->error, "kind '%s'", place->kind);
    }
    to->failed = true;
}

// The first byte that is not as expected, or `size`.
static size_t first_difference(const kwi_serializer *to, const uint8_t *bytes, size_t size) {
    const size_t available = to->capacity - to->size;
    if (size <= available && memcmp(bytes, to->expected + to->size, size) == 0) {
        return size;
    }
    size_t at = 0;
    while (at < available && bytes[at] == to->expected[to->size + at]) {
        at++;
    }
    return at;
}

static void find_plain_end(kwi_serializer *to) {
    if (to->mode == KWI_SERIALIZE_WRITE) {
        const size_t block_end = to->unsealed ? SIZE_MAX : to->hashed + KWI_HASH_BLOCK;
        to->plain_end = block_end < to->capacity ? block_end : to->capacity;
    }
}

void kwi_serialize_content(kwi_serializer *to, const char *what, const uint8_t *bytes, size_t size,
                           kwi_content kind) {
    if (to->failed || size == 0) {
        return;
    }
    if (to->mode == KWI_SERIALIZE_COUNT) {
        to->size += size;
    } else if (to->mode == KWI_SERIALIZE_COMPARE) {
        const size_t same = first_difference(to, bytes, size);
        if (same < size) {
            report_difference(to, what, same);
        }
        to->size += same;
    } else if (to->mode == KWI_SERIALIZE_WRITE && size > to->capacity - to->size) {
        to->failed = true;
    } else {
        for (size_t done = 0; done < size; done += KWI_HASH_BLOCK) {
            const size_t piece = size - done < KWI_HASH_BLOCK ? size - done : KWI_HASH_BLOCK;
            memcpy(to->out + to->size, bytes + done, piece);
            kwi_serializer_advance(to, piece, kind);
        }
        find_plain_end(to);
    }
}

void kwi_serialize_bytes_slowly(kwi_serializer *to, const char *what, const void *bytes,
                                size_t size) {
    kwi_serialize_content(to, what, bytes, size, KWI_OPAQUE_BYTES);
}

void kwi_serialize_floats(kwi_serializer *to, const char *what, const void *floats, size_t size) {
    kwi_serialize_content(to, what, floats, size, KWI_ALL_FLOATS);
}

void kwi_serialize_state(kwi_serializer *to, const char *what, const void *bytes, size_t size) {
    kwi_serialize_content(to, what, bytes, size, KWI_SOME_FLOATS);
}

void kwi_serialize_stored_members(kwi_serializer *to, const kwi_stored_member *members,
                                  uint8_t *stored, size_t size) {
    size_t at = 0;
    for (const kwi_stored_member *member = members; at < size && to->mode >= KWI_SERIALIZE_HASH;
         member++) {
        if (to->mode == KWI_SERIALIZE_COMPARE) {
            kwi_serialize_bytes(to, member->name, stored + at, member->size);
        } else if (member->is_appearance && to->without_appearance) {
            memset(stored + at, 0, member->size);
        } else if (member->type == KWI_MEMBER_FLOATS) {
            unify_nans(stored + at, member->size, KWI_ALL_FLOATS);
        }
        at += member->size;
    }
    if (to->mode != KWI_SERIALIZE_COMPARE) {
        kwi_serialize_bytes(to, "its members", stored, size);
    }
}

uint64_t kwi_serializer_finish(kwi_serializer *to) {
    return kwi_hash_blocks(to->world, to->out + to->hashed, to->size - to->hashed, to->hash);
}
