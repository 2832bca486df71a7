// A cursor over bytes that nobody vouches for.
#ifndef KOWAZA_WORLD_SNAPSHOT_READER_H
#define KOWAZA_WORLD_SNAPSHOT_READER_H

#include "world/core/rules.h"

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

// Reads the rules that a file of format 2 names.
static inline bool kwi_reader_rules(kwi_reader *reader, int32_t *rules) {
    uint32_t stored = 0;
    if (!kwi_reader_copy(reader, &stored, sizeof stored)) {
        return false;
    }
    if (stored > KWI_NEWEST_RULES) {
        return kw_error_set(reader->error, KW_ERROR_VERSION,
                            "it was made under rules %u, and this Kowaza knows rules up to %d",
                            (unsigned)stored, KWI_NEWEST_RULES);
    }
    *rules = (int32_t)stored;
    return stored >= KWI_RULES_2 || kwi_reader_refuse(reader, "its rules do not fit its format");
}

#endif
