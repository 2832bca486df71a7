#include "save/format.h"

#include <sodium.h>

typedef enum subkey_id { SEALED_SUBKEY = 1, READABLE_SUBKEY = 2 } subkey_id;

// One key can then serve a game's packs and both forms of its saves.
static kw_key derive_subkey(const kw_key *key, subkey_id id) {
    kw_key subkey;
    crypto_kdf_derive_from_key(subkey.bytes, sizeof subkey.bytes, id, "kwz-save", key->bytes);
    return subkey;
}

bool kwi_save_damaged(const char *detail, kw_error *error) {
    return kw_error_set(error, KW_ERROR_DAMAGED, "edited, damaged or wrong key (%s)", detail);
}

bool kwi_save_too_new(uint32_t version, kw_error *error) {
    return kw_error_set(error, KW_ERROR_VERSION,
                        "written by a newer Kowaza, or damaged (format version %u, not %d)",
                        (unsigned)version, KWI_SAVE_VERSION);
}

bool kwi_save_out_of_memory(kw_error *error) {
    return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

bool kwi_save_encode(kwi_save_bytes payload, const kw_key *key, bool readable, kw_buffer *out,
                     kw_error *error) {
    if (payload.size > KW_SAVE_MAX_SIZE) {
        return kw_error_set(error, KW_ERROR_LIMIT, "%llu bytes is over a save's limit of %d",
                            (unsigned long long)payload.size, KW_SAVE_MAX_SIZE);
    }
    const size_t start = out->size;
    kw_key subkey = derive_subkey(key, readable ? READABLE_SUBKEY : SEALED_SUBKEY);
    const bool ok = readable ? kwi_readable_encode(payload, &subkey, out, error)
                             : kwi_sealed_encode(payload, &subkey, out, error);
    sodium_memzero(&subkey, sizeof subkey);
    if (!ok) {
        kw_buffer_truncate(out, start);
    }
    return ok;
}

bool kwi_save_decode(kwi_save_bytes file, const kw_key *key, kw_buffer *out, kw_error *error) {
    const size_t start = out->size;
    const bool sealed = kwi_sealed_matches(file);
    kw_key subkey = derive_subkey(key, sealed ? SEALED_SUBKEY : READABLE_SUBKEY);
    const bool ok = sealed ? kwi_sealed_decode(file, &subkey, out, error)
                           : kwi_readable_decode(file, &subkey, out, error);
    sodium_memzero(&subkey, sizeof subkey);
    if (!ok) {
        kw_buffer_truncate(out, start);
    }
    return ok;
}
