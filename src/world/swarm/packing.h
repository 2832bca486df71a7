// How much room a swarm needs for the dead rows and empty volleys that wait to be packed away.
#ifndef KOWAZA_WORLD_SWARM_PACKING_H
#define KOWAZA_WORLD_SWARM_PACKING_H

#include "world/swarm/swarm.h"

typedef struct kwi_swarm_room {
    uint32_t words; // of rows
    uint32_t volleys;
    bool has_values;
} kwi_swarm_room;

kwi_swarm_room kwi_swarm_room_for(const kw_kind_desc *desc);

#endif
