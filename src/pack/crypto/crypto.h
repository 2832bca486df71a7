// What the pack module and saves share of libsodium.
#ifndef KOWAZA_PACK_CRYPTO_CRYPTO_H
#define KOWAZA_PACK_CRYPTO_CRYPTO_H

#include <kowaza/error.h>

// Call before any other use of libsodium. Safe to repeat, from any thread.
bool kwi_crypto_start(kw_error *error);

#endif
