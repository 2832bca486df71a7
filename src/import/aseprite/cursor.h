// Reads little-endian fields one after another. Past the end every field is 0, so a reader takes
// all of a record and then looks at `ran_out` once.
#ifndef KOWAZA_IMPORT_ASEPRITE_CURSOR_H
#define KOWAZA_IMPORT_ASEPRITE_CURSOR_H

#include "base/bits.h"

typedef struct ase_cursor {
    const uint8_t *at;
    size_t left;
    bool ran_out;
} ase_cursor;

// The next `size` bytes, as a cursor of their own. It is empty when there are not that many.
static inline ase_cursor ase_take(ase_cursor *in, size_t size) {
    if (size > in->left) {
        in->left = 0;
        in->ran_out = true;
        return *in;
    }
    const ase_cursor part = {.at = in->at, .left = size};
    in->at += size;
    in->left -= size;
    return part;
}

static inline uint8_t ase_byte(ase_cursor *in) {
    const ase_cursor field = ase_take(in, sizeof(uint8_t));
    return field.left ? *field.at : 0;
}

static inline uint16_t ase_word(ase_cursor *in) {
    const ase_cursor field = ase_take(in, sizeof(uint16_t));
    return field.left ? kwi_load_u16(field.at) : 0;
}

static inline uint32_t ase_dword(ase_cursor *in) {
    const ase_cursor field = ase_take(in, sizeof(uint32_t));
    return field.left ? kwi_load_u32(field.at) : 0;
}

static inline ase_cursor ase_string(ase_cursor *in) {
    return ase_take(in, ase_word(in));
}

#endif
