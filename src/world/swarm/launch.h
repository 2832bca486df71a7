// Where the bullets of an emit start, and how they fly: rings, fans and jitter.
#ifndef KOWAZA_WORLD_SWARM_LAUNCH_H
#define KOWAZA_WORLD_SWARM_LAUNCH_H

#include "base/series.h"
#include "world/swarm/swarm.h"

#include <math.h>

// The angle of the first direction, and from one to the next.
typedef struct kwi_directions {
    float first, step;
} kwi_directions;

static inline kwi_directions kwi_spread_directions(const kw_emit_desc *desc) {
    const int32_t count = desc->count > 0 ? desc->count : 1;
    if (desc->ring) {
        return (kwi_directions){desc->angle, KW_TAU / (float)count};
    }
    if (count == 1) {
        return (kwi_directions){desc->angle, 0};
    }
    return (kwi_directions){desc->angle - desc->spread / 2, desc->spread / (float)(count - 1)};
}

// Whether an angle may be beyond the range that the `launch` kernel takes.
static inline bool kwi_has_wide_angles(const kw_emit_desc *desc) {
    const float widest = fabsf(desc->angle) + fabsf(desc->spread) + fabsf(desc->angle_jitter);
    return !(widest < KWI_LARGEST_DIRECT_ANGLE / 2);
}

// Fills in `total` rows after the last of a kind's swarm. Their places in their volley start at
// `first_index`.
void kwi_launch_rows(kw_world *world, const kwi_kind *kind, const kw_emit_desc *desc,
                     uint32_t total, uint32_t first_index);

#endif
