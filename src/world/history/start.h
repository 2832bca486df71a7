#ifndef KOWAZA_WORLD_HISTORY_START_H
#define KOWAZA_WORLD_HISTORY_START_H

#include "world/core/state.h"

// kw_world_start for a world that is sealed, under the given rules.
void kwi_world_start_under(kw_world *world, int32_t rules, uint64_t seed, const void *start_data);

#endif
