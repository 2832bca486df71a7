#include "world/sink.h"

// Bits of a float. Processors differ in the sign of the NaN that they make.
#define QUIET_NAN 0x7FC00000U
#define SIGN_BIT 0x80000000U
#define INFINITE 0x7F800000U

typedef enum content { OPAQUE_BYTES, ALL_FLOATS, SOME_FLOATS } content;

enum { PIECE_WORDS = KWI_HASH_BLOCK / sizeof(uint32_t) / KWI_WORD_BITS };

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
static void unify_nans(uint8_t *bytes, size_t size, content kind) {
    if (kind == OPAQUE_BYTES) {
        return;
    }
    for (size_t at = 0; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t)) {
        const uint32_t word = kwi_load_u32(bytes + at);
        const bool is_nan =
            kind == ALL_FLOATS ? (word & ~SIGN_BIT) > INFINITE : word == (QUIET_NAN | SIGN_BIT);
        kwi_store_u32(bytes + at, is_nan ? QUIET_NAN : word);
    }
}

// Takes in the `size` bytes, at most a block, that were just put at the end of `out`.
static void advance(kwi_sink *sink, size_t size, content kind) {
    if (sink->mode == KWI_SINK_HASH) {
        unify_nans(sink->out + sink->size, size, kind);
    }
    sink->size += size;
    if (sink->unsealed || sink->size - sink->hashed < KWI_HASH_BLOCK) {
        return;
    }
    sink->hash = kwi_hash_blocks(sink->world, sink->out + sink->hashed, KWI_HASH_BLOCK, sink->hash);
    if (sink->mode == KWI_SINK_HASH) {
        sink->size -= KWI_HASH_BLOCK;
        memcpy(sink->out, sink->out + KWI_HASH_BLOCK, sink->size);
    } else {
        sink->hashed += KWI_HASH_BLOCK;
    }
}

static void report_difference(kwi_sink *sink, const char *what, size_t byte) {
    const kwi_place *place = &sink->place;
    kw_error_set(sink->error, KW_ERROR_MISMATCH, "byte %zu of %s", byte, what);
    if (place->serial != 0) {
        kw_error_prefix(sink->error, "%s %llu", place->owner, (unsigned long long)place->serial);
    } else {
        kw_error_prefix(sink->error, "%s", place->owner);
    }
    if (place->kind) {
        kw_error_prefix(sink->error, "kind '%s'", place->kind);
    }
    sink->failed = true;
}

// The first byte that is not as expected, or `size`.
static size_t first_difference(const kwi_sink *sink, const uint8_t *bytes, size_t size) {
    const size_t available = sink->capacity - sink->size;
    if (size <= available && memcmp(bytes, sink->expected + sink->size, size) == 0) {
        return size;
    }
    size_t at = 0;
    while (at < available && bytes[at] == sink->expected[sink->size + at]) {
        at++;
    }
    return at;
}

static void find_plain_end(kwi_sink *sink) {
    if (sink->mode == KWI_SINK_WRITE) {
        const size_t block_end = sink->unsealed ? SIZE_MAX : sink->hashed + KWI_HASH_BLOCK;
        sink->plain_end = block_end < sink->capacity ? block_end : sink->capacity;
    }
}

static void put(kwi_sink *sink, const char *what, const uint8_t *bytes, size_t size, content kind) {
    if (sink->failed || size == 0) {
        return;
    }
    if (sink->mode == KWI_SINK_COUNT) {
        sink->size += size;
    } else if (sink->mode == KWI_SINK_COMPARE) {
        const size_t same = first_difference(sink, bytes, size);
        if (same < size) {
            report_difference(sink, what, same);
        }
        sink->size += same;
    } else if (sink->mode == KWI_SINK_WRITE && size > sink->capacity - sink->size) {
        sink->failed = true;
    } else {
        for (size_t done = 0; done < size; done += KWI_HASH_BLOCK) {
            const size_t piece = size - done < KWI_HASH_BLOCK ? size - done : KWI_HASH_BLOCK;
            memcpy(sink->out + sink->size, bytes + done, piece);
            advance(sink, piece, kind);
        }
        find_plain_end(sink);
    }
}

void kwi_sink_bytes_slowly(kwi_sink *sink, const char *what, const void *bytes, size_t size) {
    put(sink, what, bytes, size, OPAQUE_BYTES);
}

void kwi_sink_floats(kwi_sink *sink, const char *what, const void *floats, size_t size) {
    put(sink, what, floats, size, ALL_FLOATS);
}

void kwi_sink_state(kwi_sink *sink, const char *what, const void *bytes, size_t size) {
    put(sink, what, bytes, size, SOME_FLOATS);
}

void kwi_sink_stored_members(kwi_sink *sink, const kwi_member *members, uint8_t *stored,
                             size_t size) {
    size_t at = 0;
    for (const kwi_member *member = members; at < size && sink->mode >= KWI_SINK_HASH; member++) {
        if (sink->mode == KWI_SINK_COMPARE) {
            kwi_sink_bytes(sink, member->name, stored + at, member->size);
        } else if (member->type == KWI_MEMBER_FLOATS) {
            unify_nans(stored + at, member->size, ALL_FLOATS);
        }
        at += member->size;
    }
    if (sink->mode != KWI_SINK_COMPARE) {
        kwi_sink_bytes(sink, "its members", stored, size);
    }
}

static void compare_column(kwi_sink *sink, const kwi_swarm *swarm, int32_t column) {
    static const char *const names[KWI_COLUMN_COUNT] = {"x", "y", "vx", "vy", "its flags"};
    const uint32_t *values = kwi_swarm_column(swarm, column);
    sink->place.owner = "bullet";
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const kwi_volley *volley = &swarm->volleys[i];
        for (uint32_t row = volley->begin; row < volley->end; row++) {
            if (kwi_bitset_has(swarm->alive, row)) {
                sink->place.serial = kwi_bullet_serial(kwi_swarm_id(swarm, volley, row)) + 1;
                kwi_sink_bytes(sink, names[column], values + row, sizeof *values);
            }
        }
    }
}

void kwi_sink_column(kwi_sink *sink, const kwi_swarm *swarm, int32_t column) {
    if (sink->mode == KWI_SINK_COUNT) {
        sink->size += swarm->alive_count * sizeof(uint32_t);
        return;
    }
    if (sink->mode == KWI_SINK_COMPARE) {
        compare_column(sink, swarm, column);
        return;
    }
    const kwi_swarm_kernels *kernels = &sink->world->kernels;
    const uint32_t *values = kwi_swarm_column(swarm, column);
    const content kind = values == swarm->columns.tags ? OPAQUE_BYTES : ALL_FLOATS;
    const uint32_t words = kwi_bitset_words(swarm->rows);
    for (uint32_t word = 0; word < words && !sink->failed; word += PIECE_WORDS) {
        // Near the end of the caller's buffer, a pack could write past it.
        const bool direct = sink->capacity - sink->size >= KWI_HASH_BLOCK + KWI_PACK_OVERRUN;
        uint8_t *target = direct ? sink->out + sink->size : sink->world->snapshot_scratch;
        const uint32_t count = kernels->pack(
            target, values + (size_t)word * KWI_WORD_BITS, swarm->alive + word,
            words - word < PIECE_WORDS ? words - word : PIECE_WORDS, &kernels->pack_table);
        if (direct) {
            advance(sink, count * sizeof *values, kind);
        } else {
            put(sink, "a column", target, count * sizeof *values, kind);
        }
    }
}

uint64_t kwi_sink_finish(kwi_sink *sink) {
    return kwi_hash_blocks(sink->world, sink->out + sink->hashed, sink->size - sink->hashed,
                           sink->hash);
}
