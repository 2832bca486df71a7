// What the tests of packs share. Each helper asserts that it worked.
#ifndef KOWAZA_TESTS_PACK_FIXTURE_H
#define KOWAZA_TESTS_PACK_FIXTURE_H

#include "support/support.h"

#include <kowaza/pack.h>

#include <string.h>

enum { CHUNK = 1 << 16 };

typedef enum protection { UNPROTECTED, ENCRYPTED, DISGUISED, PROTECTIONS } protection;

// The bytes 0 to 31.
extern const kw_key test_key;

// Both create the folders on the way.
void put_bytes(const char *path, const void *bytes, size_t size);
void put_text(const char *path, const char *text);

kw_buffer load(const char *path);
bool exists(const char *path);

// Repeatable bytes. Noise does not compress; prose does.
kw_buffer make_noise(size_t size);
kw_buffer make_prose(size_t size);

kw_pack_desc describe_pack(const char *folder, const char *output, protection level);
void make_pack(const char *folder, const char *output, protection level);

// With `test_key`. The last expects a failure.
void mount_more(kw_vfs *vfs, const char *path);
kw_vfs *mount_path(const char *path);
kw_error refusal_of(const kw_mount_desc *desc);

// Mounts and verifies bytes, with `test_key`. The code is KW_OK when all is well.
kw_error verdict_on(const void *bytes, size_t size);

// The listed names, each followed by a '|'.
void assert_names(kw_vfs *vfs, const char *folder, const char *expected);

void assert_holds(kw_vfs *vfs, const char *name, const void *bytes, size_t size);
void assert_holds_text(kw_vfs *vfs, const char *name, const char *text);

// Why a file cannot be read.
kw_error failure_of(kw_vfs *vfs, const char *name);

// Checks reads of random places and lengths.
void assert_seeks(kw_vfs *vfs, const char *name, const kw_buffer *expected, int reads);

bool contains(const kw_buffer *bytes, const void *part, size_t size);

// Takes the error by value, so that it can come straight from a call.
#define assert_failed(result, code, text)                                                          \
    do {                                                                                           \
        const kw_error failure = (result);                                                         \
        assert_error(&failure, code, text);                                                        \
    } while (0)

#endif
