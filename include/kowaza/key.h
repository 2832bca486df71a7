// The secret that protects packs and saves. A key that ships inside a game only deters: whoever
// has the program can dig it out.
#ifndef KOWAZA_KEY_H
#define KOWAZA_KEY_H

#include <kowaza/error.h>

KW_BEGIN_DECLS

enum {
    KW_KEY_SIZE = 32,
    KW_KEY_TEXT_SIZE = 2 * KW_KEY_SIZE + 1, // hexadecimal digits, and a NUL
};

typedef struct kw_key {
    uint8_t bytes[KW_KEY_SIZE];
} kw_key;

// Makes a key from the system's random source. On failure, here and below, `key` stays as it is.
KW_API bool kw_key_generate(kw_key *key, kw_error *error);

// Reads 64 hexadecimal digits of either case. White space and a byte-order mark are ignored.
// Anything else is KW_ERROR_KEY.
KW_API bool kw_key_parse(const char *text, kw_key *key, kw_error *error);

// Writes 64 lower-case hexadecimal digits.
KW_API void kw_key_format(const kw_key *key, char text[KW_KEY_TEXT_SIZE]);

// Reads a file that holds a key as text, in UTF-8 or UTF-16, as `kowaza keygen` writes it.
KW_API bool kw_key_load(const char *path, kw_key *key, kw_error *error);

KW_END_DECLS

#endif
