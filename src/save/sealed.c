// A sealed save: a header, then the payload under XChaCha20-Poly1305.
#include "save/format.h"

#include "base/bits.h"

#include <sodium.h>

// Its NUL keeps any readable save from starting the same way.
static const uint8_t magic[] = {'K', 'W', 'S', 'A', 'V', 'E', 0x1A, 0};

enum {
    VERSION_AT = sizeof magic,
    NONCE_AT = VERSION_AT + sizeof(uint32_t),
    HEADER_SIZE = NONCE_AT + crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
    TAG_SIZE = crypto_aead_xchacha20poly1305_ietf_ABYTES,
};

bool kwi_sealed_matches(kwi_save_bytes file) {
    return file.size >= sizeof magic && memcmp(file.data, magic, sizeof magic) == 0;
}

bool kwi_sealed_encode(kwi_save_bytes payload, const kw_key *key, kw_buffer *out, kw_error *error) {
    uint8_t *file = kw_buffer_extend(out, HEADER_SIZE + payload.size + TAG_SIZE);
    if (!file) {
        return kwi_save_out_of_memory(error);
    }
    memcpy(file, magic, sizeof magic);
    kwi_store_u32(file + VERSION_AT, KWI_SAVE_VERSION);
    randombytes_buf(file + NONCE_AT, HEADER_SIZE - NONCE_AT);
    crypto_aead_xchacha20poly1305_ietf_encrypt(file + HEADER_SIZE, NULL, payload.data, payload.size,
                                               file, HEADER_SIZE, NULL, file + NONCE_AT,
                                               key->bytes);
    return true;
}

bool kwi_sealed_decode(kwi_save_bytes file, const kw_key *key, kw_buffer *out, kw_error *error) {
    if (file.size >= NONCE_AT && kwi_load_u32(file.data + VERSION_AT) > KWI_SAVE_VERSION) {
        return kwi_save_too_new(kwi_load_u32(file.data + VERSION_AT), error);
    }
    if (file.size < HEADER_SIZE + TAG_SIZE) {
        return kwi_save_damaged("it ends too early", error);
    }
    const size_t size = file.size - HEADER_SIZE - TAG_SIZE;
    if (size > KW_SAVE_MAX_SIZE) {
        return kwi_save_damaged("it is larger than any save", error);
    }
    uint8_t *payload = kw_buffer_extend(out, size);
    if (!payload) {
        return kwi_save_out_of_memory(error);
    }
    const int status = crypto_aead_xchacha20poly1305_ietf_decrypt(
        payload, NULL, NULL, file.data + HEADER_SIZE, size + TAG_SIZE, file.data, HEADER_SIZE,
        file.data + NONCE_AT, key->bytes);
    return status == 0 || kwi_save_damaged("its seal does not match", error);
}
