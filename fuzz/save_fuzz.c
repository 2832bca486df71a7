// Reads any bytes as a save, then saves them as a payload in both forms and reads that back.
#include "pack/crypto/crypto.h"
#include "save/format.h"

#include <string.h>

static const kw_key key = {{1}};

static void check_round_trip(kwi_save_bytes payload, bool readable) {
    kw_buffer file = {0};
    kw_buffer back = {0};
    const bool written = kwi_save_encode(payload, &key, readable, &file, NULL);
    KW_ASSERT(written || readable, "a sealed save takes any payload");
    if (written) {
        const bool opened =
            kwi_save_decode((kwi_save_bytes){file.data, file.size}, &key, &back, NULL);
        KW_ASSERT(opened && back.size == payload.size, "what was written must open");
        KW_ASSERT(back.size == 0 || memcmp(back.data, payload.data, back.size) == 0,
                  "the payload must come back exactly");
    }
    kw_buffer_free(&file);
    kw_buffer_free(&back);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    KW_ASSERT(kwi_crypto_start(NULL), "libsodium did not start");
    const kwi_save_bytes input = {data, size};
    kw_buffer payload = {0};
    // The fuzzer never sees a file that was made with this key.
    const kw_key unknown_key = {{2}};
    KW_ASSERT(!kwi_save_decode(input, &unknown_key, &payload, NULL), "a forged save was accepted");
    KW_ASSERT(payload.size == 0, "a failed read left bytes behind");
    kw_buffer_free(&payload);
    check_round_trip(input, false);
    check_round_trip(input, true);
    return 0;
}
