// A cursor over bytes that nobody vouches for.
#ifndef KOWAZA_WORLD_SNAPSHOT_READER_H
#define KOWAZA_WORLD_SNAPSHOT_READER_H

#include <kowaza/error.h>

#include <string.h>

typedef struct kwi_reader {
    const uint8_t *next;
    size_t left;
    kw_error *error;
} kwi_reader;

// Always false.
static inline bool kwi_reader_refuse(const kwi_reader *reader, const char *cause) {
    kw_error_set(reader->error, KW_ERROR_DAMAGED, "%s", cause);
    return false;
}

// The next `size` bytes, or NULL.
static inline const uint8_t *kwi_reader_take(kwi_reader *reader, size_t size) {
    if (size > reader->left) {
        kwi_reader_refuse(reader, "it holds less than its counts say");
        return NULL;
    }
    const uint8_t *taken = reader->next;
    reader->next += size;
    reader->left -= size;
    return taken;
}

static inline bool kwi_reader_copy(kwi_reader *reader, void *value, size_t size) {
    const uint8_t *taken = kwi_reader_take(reader, size);
    if (taken) {
        memcpy(value, taken, size);
    }
    return taken != NULL;
}

#endif
