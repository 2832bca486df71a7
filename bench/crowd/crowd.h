// The workload of the crowd cases: circles that bounce in a square.
#ifndef KOWAZA_BENCH_CROWD_H
#define KOWAZA_BENCH_CROWD_H

#include "bench.h"

#include <kowaza/broad.h>

typedef enum crowd_layout { CROWD_UNIFORM, CROWD_MIXED, CROWD_CLUSTERED, CROWD_STILL } crowd_layout;

typedef struct crowd {
    uint32_t count;
    float side;
    float *x, *y, *radius, *vx, *vy;
} crowd;

// Stops the program when out of memory.
void *crowd_allocate(void *block, size_t count, size_t size);

crowd crowd_create(crowd_layout layout, uint32_t count);
void crowd_destroy(crowd *circles);
void crowd_move(crowd *circles);

// Does not depend on the order of the list.
uint64_t crowd_hash_pairs(kw_pair_list list);

bool shots_run(const void *parameters, bool quick, bench_result *result, kw_error *error);

#endif
