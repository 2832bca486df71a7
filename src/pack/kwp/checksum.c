#include "pack/kwp/checksum.h"

#include "base/bits.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// xxHash's state needs more alignment than an allocator gives.
struct kwi_checksum {
    uint8_t room[sizeof(XXH3_state_t) + _Alignof(XXH3_state_t)];
};

static XXH3_state_t *state_of(kwi_checksum *checksum) {
    return kwi_align_pointer(checksum->room, _Alignof(XXH3_state_t));
}

kwi_checksum *kwi_checksum_create(const kw_allocator *allocator) {
    kwi_checksum *checksum = KW_NEW(allocator, kwi_checksum, 1);
    if (checksum) {
        XXH3_64bits_reset(state_of(checksum));
    }
    return checksum;
}

void kwi_checksum_add(kwi_checksum *checksum, const void *bytes, size_t size) {
    if (size > 0) {
        XXH3_64bits_update(state_of(checksum), bytes, size);
    }
}

uint64_t kwi_checksum_take(kwi_checksum *checksum) {
    const uint64_t value = XXH3_64bits_digest(state_of(checksum));
    XXH3_64bits_reset(state_of(checksum));
    return value;
}
