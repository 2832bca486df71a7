// Steering a swarm, by the quickest way that its styles allow. All ways give the same bits.
#ifndef KOWAZA_WORLD_SWARM_STEERING_H
#define KOWAZA_WORLD_SWARM_STEERING_H

#include "world/swarm/swarm.h"

// What is left to do for each stretch of rows, before they are scanned.
typedef struct kwi_steering_plan {
    bool steers;
    bool alike; // all steer in the same way, and none is frozen
    bool moves; // not all of them simply add their velocity, so the scan cannot do that
    bool moved; // they have been moved already
    kwi_steer values;
} kwi_steering_plan;

// Plans the step. Large volleys that differ are steered and moved at once, one by one.
void kwi_steering_begin(const kw_world *world, kwi_swarm *swarm, kwi_steering_plan *plan);

// Does what the plan has left, for the rows of these words.
void kwi_steering_run(const kw_world *world, const kwi_swarm *swarm, const kwi_steering_plan *plan,
                      uint32_t first_word, uint32_t end_word);

// Call it when a volley has got another style.
void kwi_steering_restyle(kwi_swarm *swarm, uint32_t volley);

// Steering as release 1 did it.
void kwi_steer_by_rules_1(const kwi_swarm *swarm);

// That steering left a stopped bullet this much speed.
#define KWI_RESTING_SPEED_OF_RULES_1 0x1p-20F

#endif
