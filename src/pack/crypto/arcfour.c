#include "pack/crypto/arcfour.h"

enum { STATE_SIZE = 256 };

static void swap(uint8_t *a, uint8_t *b) {
    const uint8_t held = *a;
    *a = *b;
    *b = held;
}

void kwi_arcfour(const uint8_t *key, size_t key_size, uint8_t *bytes, size_t size) {
    uint8_t state[STATE_SIZE];
    for (size_t i = 0; i < STATE_SIZE; i++) {
        state[i] = (uint8_t)i;
    }
    uint8_t j = 0;
    for (size_t i = 0; i < STATE_SIZE; i++) {
        j = (uint8_t)(j + state[i] + key[i % key_size]);
        swap(&state[i], &state[j]);
    }
    j = 0;
    for (size_t done = 0; done < size; done++) {
        const uint8_t i = (uint8_t)(done + 1);
        j = (uint8_t)(j + state[i]);
        swap(&state[i], &state[j]);
        bytes[done] ^= state[(uint8_t)(state[i] + state[j])];
    }
}
