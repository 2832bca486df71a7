// Where one kind's bullets are kept.
//
// Rows are in order of serial, so each volley is one range of them. A dead bullet only loses its
// bit in `alive`, and the rows are packed when an eighth of them are dead. Nothing that a game
// can see may depend on where those gaps are, since a restore closes them.
#ifndef KOWAZA_WORLD_SWARM_SWARM_H
#define KOWAZA_WORLD_SWARM_SWARM_H

#include "world/core/ids.h"
#include "world/kind/kind.h"
#include "world/swarm/kernels.h"

enum { KWI_COLUMN_COUNT = 5 };

_Static_assert(KWI_MAX_SWARM <= 1 << KWI_TAG_INDEX_BITS, "a tag holds any place in a volley");

// A bullet that has been braked to a stop keeps this much speed, and with it its heading.
#define KWI_RESTING_SPEED 0x1p-20F

typedef struct kwi_volley {
    uint32_t begin, end; // rows
    kw_volley volley;
    uint32_t emitted; // serials that it took
    uint64_t stamp;   // of the world's `volleys_started`; 0 after a restore
} kwi_volley;

typedef struct kwi_swarm {
    int32_t kind;
    void *memory;
    kwi_swarm_columns columns;
    uint64_t *alive;
    uint32_t rows;
    uint32_t alive_count;
    uint32_t claimed; // of the capacity: the living, and those that died in this step
    kwi_volley *volleys;
    uint32_t volley_count;    // with empty ones, which stay until the rows are packed
    uint32_t volleys_claimed; // of the capacity, as `claimed` is
    uint64_t serial;          // the next to give
    bool may_have_frozen;     // picks the slower kernels, which give the same result
    bool backwards;           // each scan starts where the last ended, which is still in the cache
    kwi_listed_word *listed;  // by the last scan, in ascending order
    uint32_t listed_count;
} kwi_swarm;

typedef struct kwi_bullet {
    kwi_swarm *swarm;
    kwi_volley *volley;
    uint32_t row;
} kwi_bullet;

static inline kw_vec2 kwi_swarm_pos(const kwi_swarm *swarm, uint32_t row) {
    return kw_vec(swarm->columns.x[row], swarm->columns.y[row]);
}

static inline kw_vec2 kwi_swarm_vel(const kwi_swarm *swarm, uint32_t row) {
    return kw_vec(swarm->columns.vx[row], swarm->columns.vy[row]);
}

static inline bool kwi_swarm_is_frozen(const kwi_swarm *swarm, uint32_t row) {
    return (swarm->columns.tags[row] & KWI_TAG_FROZEN) != 0;
}

static inline kw_id kwi_swarm_id(const kwi_swarm *swarm, const kwi_volley *volley, uint32_t row) {
    const uint32_t index = swarm->columns.tags[row] & KWI_TAG_INDEX;
    return kwi_id_from_bits(kwi_id_bits(volley->volley.id.first) + index);
}

// x, y, vx, vy, tags.
void *kwi_swarm_column(const kwi_swarm *swarm, int32_t index);

// NULL when out of memory.
kwi_swarm *kwi_swarm_create(const kw_allocator *allocator, int32_t kind, const kw_kind_desc *desc);
void kwi_swarm_destroy(const kw_allocator *allocator, kwi_swarm *swarm);
void kwi_swarm_empty(kwi_swarm *swarm);

// Takes on the rows and volleys that were loaded into an empty swarm.
void kwi_swarm_adopt(kwi_swarm *swarm, uint32_t rows, uint32_t volleys, uint64_t serial);

void kwi_swarm_kill_rows(kwi_swarm *swarm, uint32_t begin, uint32_t end);
void kwi_swarm_settle(kwi_swarm *swarm, const kwi_swarm_kernels *kernels);
kwi_volley *kwi_swarm_volley_of_row(const kwi_swarm *swarm, uint32_t row);

// The volley that gave out a bullet's serial, if it is still kept. It does not look for the row.
bool kwi_volley_find(const kw_world *world, kw_id id, kwi_bullet *found);

// False unless the bullet is alive.
bool kwi_bullet_find(const kw_world *world, kw_id id, kwi_bullet *found);

kw_bullets kwi_swarm_run(const kwi_bullet *first, uint32_t count);

// Adds what `desc` emits to `*volley`, which is the swarm's newest, or NULL to start one.
void kwi_emit_into(kw_world *world, kwi_kind *kind, const kw_emit_desc *desc, kwi_volley **volley);

// Steers, moves and culls a swarm, and lists its bullets that are inside `interest`.
void kwi_swarm_step(kw_world *world, kwi_swarm *swarm, kwi_box interest);

#endif
