// The Arcfour stream cipher. It is broken as a cipher, and serves only to disguise.
#ifndef KOWAZA_PACK_CRYPTO_ARCFOUR_H
#define KOWAZA_PACK_CRYPTO_ARCFOUR_H

#include <kowaza/api.h>

// XORs `bytes` with the start of the stream of a key of 1 to 256 bytes.
KW_API void kwi_arcfour(const uint8_t *key, size_t key_size, uint8_t *bytes, size_t size);

#endif
