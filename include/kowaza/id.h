// Names for what lives in a world. They are plain data, fit for a game's state.
// Zero is null, a stale id is safe, and no id is given out twice in one run.
#ifndef KOWAZA_ID_H
#define KOWAZA_ID_H

#include <kowaza/api.h>

KW_BEGIN_DECLS

typedef struct kw_world kw_world;

// A task or a bullet. Two halves, so that it needs no padding beside 32-bit members.
typedef struct kw_id {
    uint32_t low, high;
} kw_id;

// The bullets of one kw_emit.
typedef struct kw_volley_id {
    kw_id first; // its first bullet; null when nothing was emitted
} kw_volley_id;

typedef struct kw_field_id {
    uint32_t serial;
} kw_field_id;

static inline bool kw_id_is_null(kw_id id) {
    return id.low == 0 && id.high == 0;
}

static inline bool kw_id_equals(kw_id a, kw_id b) {
    return a.low == b.low && a.high == b.high;
}

KW_END_DECLS

#endif
