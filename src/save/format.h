// The two forms of a save, as bytes. docs/formats/save.md describes them.
#ifndef KOWAZA_SAVE_FORMAT_H
#define KOWAZA_SAVE_FORMAT_H

#include <kowaza/save.h>

enum {
    KWI_SAVE_VERSION = 1,
    // A readable save doubles if it is all line ends and they become CR LF.
    KWI_SAVE_MAX_FILE_SIZE = 2 * KW_SAVE_MAX_SIZE + 256,
};

typedef struct kwi_save_bytes {
    const uint8_t *data; // never NULL
    size_t size;
} kwi_save_bytes;

// Both append to `out`, and append nothing on failure. Errors give the cause without the path.
// Decoding fails only with KW_ERROR_DAMAGED, KW_ERROR_VERSION or KW_ERROR_MEMORY.
// Call kwi_crypto_start first.
bool kwi_save_encode(kwi_save_bytes payload, const kw_key *key, bool readable, kw_buffer *out,
                     kw_error *error);
bool kwi_save_decode(kwi_save_bytes file, const kw_key *key, kw_buffer *out, kw_error *error);

// Each form takes a key of its own, and may leave bytes in `out` when it fails.
bool kwi_sealed_matches(kwi_save_bytes file);
bool kwi_sealed_encode(kwi_save_bytes payload, const kw_key *key, kw_buffer *out, kw_error *error);
bool kwi_sealed_decode(kwi_save_bytes file, const kw_key *key, kw_buffer *out, kw_error *error);
bool kwi_readable_encode(kwi_save_bytes payload, const kw_key *key, kw_buffer *out,
                         kw_error *error);
bool kwi_readable_decode(kwi_save_bytes file, const kw_key *key, kw_buffer *out, kw_error *error);

// These fill `error` and return false.
bool kwi_save_damaged(const char *detail, kw_error *error);
bool kwi_save_too_new(uint32_t version, kw_error *error);
bool kwi_save_out_of_memory(kw_error *error);

#endif
