#include "pack/kwp/seal.h"

#include "pack/crypto/arcfour.h"
#include "pack/crypto/crypto.h"

#include <kowaza/vfs.h>

#include <sodium.h>

enum { SUBKEY_CHECK = 1, SUBKEY_CIPHER = 2, SUBKEY_NONCE = 3, SUBKEY_DISGUISE = 4 };
enum { NONCE_SIZE = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES };

_Static_assert(NONCE_SIZE + crypto_aead_xchacha20poly1305_ietf_ABYTES == KWI_CIPHER_CHECK_SIZE,
               "a check is a nonce and a tag");

// A binding as associated data: the number, then the owner with its NUL.
typedef struct label {
    uint8_t bytes[sizeof(uint64_t) + KW_NAME_SIZE];
    size_t size;
} label;

static void derive(uint8_t *subkey, size_t size, uint64_t number, const kw_key *key) {
    crypto_kdf_derive_from_key(subkey, size, number, "kwpack01", key->bytes);
}

bool kwi_sealer_init(kwi_sealer *sealer, kwi_protection protection, const kw_key *key,
                     kw_error *error) {
    *sealer = (kwi_sealer){.protection = protection, .hash = kwi_hash_choose()};
    if (protection == KWI_UNPROTECTED) {
        return true;
    }
    if (!kwi_crypto_start(error)) {
        return false;
    }
    derive(sealer->key_check, sizeof sealer->key_check, SUBKEY_CHECK, key);
    derive(sealer->cipher_key.bytes, KW_KEY_SIZE, SUBKEY_CIPHER, key);
    derive(sealer->nonce_key.bytes, KW_KEY_SIZE, SUBKEY_NONCE, key);
    derive(sealer->disguise_key.bytes, KW_KEY_SIZE, SUBKEY_DISGUISE, key);
    return true;
}

void kwi_sealer_wipe(kwi_sealer *sealer) {
    sodium_memzero(sealer, sizeof *sealer);
}

static void write_label(kwi_seal_binding binding, label *out) {
    const size_t owner_size = strlen(binding.owner) + 1;
    kwi_store_u64(out->bytes, binding.number);
    memcpy(out->bytes + sizeof binding.number, binding.owner, owner_size);
    out->size = sizeof binding.number + owner_size;
}

static bool uses_cipher(const kwi_sealer *sealer, kwi_seal_binding binding) {
    const bool is_index = binding.owner[0] == '/';
    return (is_index ? kwi_index_check_size(sealer) : kwi_chunk_check_size(sealer)) ==
           KWI_CIPHER_CHECK_SIZE;
}

// Its own inverse. Each file has its own stream, so that equal signatures do not look equal.
static void toggle_disguise(const kwi_sealer *sealer, kwi_seal_binding binding, uint8_t *bytes,
                            size_t size) {
    if (sealer->protection != KWI_DISGUISED || binding.number != 0) {
        return;
    }
    uint8_t file_key[KW_KEY_SIZE];
    crypto_generichash(file_key, sizeof file_key, (const uint8_t *)binding.owner,
                       strlen(binding.owner), sealer->disguise_key.bytes, KW_KEY_SIZE);
    kwi_arcfour(file_key, sizeof file_key, bytes,
                size < KWI_DISGUISED_BYTES ? size : KWI_DISGUISED_BYTES);
}

// The label is hashed as well as the bytes: one nonce under two labels would let tags be forged.
static void derive_nonce(const kwi_sealer *sealer, const label *bound, const uint8_t *bytes,
                         size_t size, uint8_t nonce[NONCE_SIZE]) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, sealer->nonce_key.bytes, KW_KEY_SIZE, NONCE_SIZE);
    crypto_generichash_update(&state, bound->bytes, bound->size);
    crypto_generichash_update(&state, bytes, size);
    crypto_generichash_final(&state, nonce, NONCE_SIZE);
}

void kwi_seal(const kwi_sealer *sealer, kwi_seal_binding binding, uint8_t *bytes,
              kwi_block *block) {
    memset(block->check, 0, sizeof block->check);
    if (!uses_cipher(sealer, binding)) {
        toggle_disguise(sealer, binding, bytes, block->size);
        kwi_store_u64(block->check, sealer->hash(bytes, block->size, 0));
        return;
    }
    label bound;
    write_label(binding, &bound);
    uint8_t *nonce = block->check;
    uint8_t *tag = block->check + NONCE_SIZE;
    derive_nonce(sealer, &bound, bytes, block->size, nonce);
    crypto_aead_xchacha20poly1305_ietf_encrypt_detached(bytes, tag, NULL, bytes, block->size,
                                                        bound.bytes, bound.size, NULL, nonce,
                                                        sealer->cipher_key.bytes);
}

bool kwi_unseal(const kwi_sealer *sealer, kwi_seal_binding binding, uint8_t *bytes,
                const kwi_block *block) {
    if (!uses_cipher(sealer, binding)) {
        if (kwi_load_u64(block->check) != sealer->hash(bytes, block->size, 0)) {
            return false;
        }
        toggle_disguise(sealer, binding, bytes, block->size);
        return true;
    }
    label bound;
    write_label(binding, &bound);
    const uint8_t *nonce = block->check;
    const uint8_t *tag = block->check + NONCE_SIZE;
    return crypto_aead_xchacha20poly1305_ietf_decrypt_detached(bytes, NULL, bytes, block->size, tag,
                                                               bound.bytes, bound.size, nonce,
                                                               sealer->cipher_key.bytes) == 0;
}
