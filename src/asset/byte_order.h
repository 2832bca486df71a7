// Numbers in files that may store them with either end first.
#ifndef KOWAZA_ASSET_BYTE_ORDER_H
#define KOWAZA_ASSET_BYTE_ORDER_H

#include <kowaza/api.h>

#include <limits.h>

typedef enum kwi_byte_order { KWI_LITTLE_ENDIAN, KWI_BIG_ENDIAN } kwi_byte_order;

// Reads an unsigned number of `size` bytes, from 1 to 8.
static inline uint64_t kwi_load_ordered(const uint8_t *bytes, size_t size, kwi_byte_order order) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << CHAR_BIT | bytes[order == KWI_BIG_ENDIAN ? i : size - 1 - i];
    }
    return value;
}

#endif
