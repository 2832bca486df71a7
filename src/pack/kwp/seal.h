// Protects a block for storage, and checks and restores it after reading. Both work in place.
#ifndef KOWAZA_PACK_KWP_SEAL_H
#define KOWAZA_PACK_KWP_SEAL_H

#include "base/hash.h"
#include "pack/kwp/format.h"

#include <kowaza/key.h>
#include <kowaza/system.h>

typedef struct kwi_sealer {
    kwi_protection protection;
    kwi_hash_function *hash;
    uint8_t key_check[KWI_KEY_CHECK_SIZE]; // zeros without protection
    kw_key cipher_key;
    kw_key nonce_key;
    kw_key disguise_key;
} kwi_sealer;

// What a block is bound to. The index's owners start with '/', which no file's key does.
typedef struct kwi_seal_binding {
    const char *owner;
    uint64_t number;
} kwi_seal_binding;

static inline kwi_seal_binding kwi_bind_root(const kwi_sealer *sealer) {
    return (kwi_seal_binding){"/root", sealer->protection};
}

static inline kwi_seal_binding kwi_bind_page(uint64_t page) {
    return (kwi_seal_binding){"/page", page};
}

static inline size_t kwi_index_check_size(const kwi_sealer *sealer) {
    return sealer->protection == KWI_UNPROTECTED ? KWI_HASH_CHECK_SIZE : KWI_CIPHER_CHECK_SIZE;
}

static inline size_t kwi_chunk_check_size(const kwi_sealer *sealer) {
    return sealer->protection == KWI_ENCRYPTED ? KWI_CIPHER_CHECK_SIZE : KWI_HASH_CHECK_SIZE;
}

// `key` is ignored without protection.
bool kwi_sealer_init(kwi_sealer *sealer, kwi_protection protection, const kw_key *key,
                     kw_error *error);
void kwi_sealer_wipe(kwi_sealer *sealer);

// Seals `block->size` bytes, and fills `block->check`.
void kwi_seal(const kwi_sealer *sealer, kwi_seal_binding binding, uint8_t *bytes, kwi_block *block);

// False when the bytes are not those that were sealed.
bool kwi_unseal(const kwi_sealer *sealer, kwi_seal_binding binding, uint8_t *bytes,
                const kwi_block *block);

#endif
