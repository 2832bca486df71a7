// Bad data returns an error; a programming mistake asserts.
//
// A function that can fail returns false, NULL or a null handle, and takes a `kw_error *` last.
// That pointer may be NULL, and is written only on failure.
#ifndef KOWAZA_ERROR_H
#define KOWAZA_ERROR_H

#include <kowaza/api.h>

KW_BEGIN_DECLS

typedef enum kw_error_code {
    KW_OK,
    KW_ERROR_MEMORY,      // the allocator refused
    KW_ERROR_IO,          // the system refused a read or a write
    KW_ERROR_BUSY,        // another program holds the file; trying again may work
    KW_ERROR_NOT_FOUND,   // no such file or name
    KW_ERROR_EXISTS,      // something already has that name
    KW_ERROR_INVALID,     // a name, value or text that breaks the rules
    KW_ERROR_FORMAT,      // not that kind of file at all
    KW_ERROR_DAMAGED,     // the right kind of file, with wrong contents
    KW_ERROR_TRUNCATED,   // the data ends too early
    KW_ERROR_VERSION,     // written by a newer Kowaza
    KW_ERROR_KEY,         // a missing or wrong key
    KW_ERROR_MISMATCH,    // sound data that belongs to another game, version or run
    KW_ERROR_LIMIT,       // past a stated limit
    KW_ERROR_UNSUPPORTED, // recognised, but not something that Kowaza handles
    KW_ERROR_DEVICE,      // the display, renderer or audio device failed
} kw_error_code;

enum { KW_ERROR_MESSAGE_SIZE = 512 };

typedef struct kw_error {
    kw_error_code code;
    char message[KW_ERROR_MESSAGE_SIZE]; // one line of UTF-8: the file, the place and the cause
} kw_error;

// Fills `error`, if there is one. Always returns false: `return kw_error_set(...)`.
// A message that is too long loses its middle, so that the cause at its end survives. Control
// characters, and bytes that are not UTF-8, become '?'.
KW_API bool kw_error_set(kw_error *error, kw_error_code code, const char *format, ...)
    KW_PRINTF(3, 4);

// Puts "<text>: " before the message that `error` already holds. Always returns false.
KW_API bool kw_error_prefix(kw_error *error, const char *format, ...) KW_PRINTF(2, 3);

// Prints the place and the message to standard error, and aborts. Use KW_ASSERT.
KW_NORETURN KW_API void kw_assert_failed(const char *file, int line, const char *message);

// Stops the program on a programming mistake, in release builds too.
#define KW_ASSERT(condition, message)                                                              \
    ((condition) ? (void)0 : kw_assert_failed(__FILE__, __LINE__, message))

KW_END_DECLS

#endif
