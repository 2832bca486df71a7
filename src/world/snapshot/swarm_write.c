// Serializing a swarm.
#include "world/snapshot/serializer.h"
#include "world/snapshot/swarm_members.h"

enum { PIECE_WORDS = KWI_HASH_BLOCK / sizeof(uint32_t) / KWI_WORD_BITS };

static void compare_column(kwi_serializer *to, const kwi_swarm *swarm, int32_t column) {
    static const char *const names[KWI_COLUMN_COUNT] = {"x", "y", "vx", "vy", "its flags"};
    const uint32_t *values = kwi_swarm_column(swarm, column);
    to->place.owner = "bullet";
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const kwi_volley *volley = &swarm->volleys[i];
        for (uint32_t row = volley->begin; row < volley->end; row++) {
            if (kwi_bitset_has(swarm->alive, row)) {
                to->place.serial = kwi_bullet_serial(kwi_swarm_id(swarm, volley, row)) + 1;
                kwi_serialize_bytes(to, names[column], values + row, sizeof *values);
            }
        }
    }
}

// The values of a swarm's living bullets.
static void put_column(kwi_serializer *to, const kwi_swarm *swarm, int32_t column) {
    if (to->mode == KWI_SERIALIZE_COUNT) {
        to->size += swarm->alive_count * sizeof(uint32_t);
        return;
    }
    if (to->mode == KWI_SERIALIZE_COMPARE) {
        compare_column(to, swarm, column);
        return;
    }
    const kwi_swarm_kernels *kernels = to->world->kernels;
    const uint32_t *values = kwi_swarm_column(swarm, column);
    const kwi_content kind = values == swarm->columns.tags ? KWI_OPAQUE_BYTES : KWI_ALL_FLOATS;
    const uint32_t words = kwi_bitset_words(swarm->rows);
    for (uint32_t word = 0; word < words && !to->failed; word += PIECE_WORDS) {
        // Near the end of the caller's buffer, a pack could write past it.
        const bool direct = to->capacity - to->size >= KWI_HASH_BLOCK + KWI_PACK_OVERRUN;
        uint8_t *target = direct ? to->out + to->size : to->world->snapshot_scratch;
        const uint32_t count = kernels->pack(
            target, values + (size_t)word * KWI_WORD_BITS, swarm->alive + word,
            words - word < PIECE_WORDS ? words - word : PIECE_WORDS, &kernels->pack_table);
        if (direct) {
            kwi_serializer_advance(to, count * sizeof *values, kind);
        } else {
            kwi_serialize_content(to, "a column", target, count * sizeof *values, kind);
        }
    }
}

void kwi_serialize_swarm(kwi_serializer *to, const kwi_swarm *swarm, const char *name) {
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const kwi_volley *volley = &swarm->volleys[i];
        const uint32_t alive = to->world->kernels->count(swarm->alive, volley->begin, volley->end);
        if (alive == 0) {
            continue;
        }
        to->place = (kwi_state_place){"the volley from bullet", name,
                                      kwi_bullet_serial(volley->volley.id.first) + 1};
        kwi_serialize_mark(to, KWI_LIST_ENTRY);
        kwi_serialize_members(to, KWI_MEMBERS(kwi_volley_members), volley);
        kwi_serialize_bytes(to, "how many are alive", &alive, sizeof alive);
    }
    to->place = (kwi_state_place){.owner = "the volleys", .kind = name};
    kwi_serialize_mark(to, KWI_LIST_END);
    kwi_serialize_bytes(to, "how many bullets were emitted", &swarm->serial, sizeof swarm->serial);
    for (int32_t column = 0; column < KWI_COLUMN_COUNT; column++) {
        put_column(to, swarm, column);
    }
}
