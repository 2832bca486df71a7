// The world's benchmarks.
#ifndef KOWAZA_BENCH_WORLD_CASES_H
#define KOWAZA_BENCH_WORLD_CASES_H

#include "bench.h"

// The parameter of each is a `const int32_t`: how many bullets or tasks.
bool bench_swarm(const void *parameters, bool quick, bench_result *result, kw_error *error);
bool bench_swarm_floor(const void *parameters, bool quick, bench_result *result, kw_error *error);
bool bench_task_step(const void *parameters, bool quick, bench_result *result, kw_error *error);
bool bench_task_churn(const void *parameters, bool quick, bench_result *result, kw_error *error);
bool bench_snapshot(const void *parameters, bool quick, bench_result *result, kw_error *error);
bool bench_restore(const void *parameters, bool quick, bench_result *result, kw_error *error);
bool bench_rollback(const void *parameters, bool quick, bench_result *result, kw_error *error);

enum { QUICK_COUNT = 2000 };

static inline int32_t world_case_count(const void *parameters, bool quick) {
    return quick ? QUICK_COUNT : *(const int32_t *)parameters;
}

// `count` is a multiple of 8.
void floor_add_avx2(float *x, float *y, const float *vx, const float *vy, size_t count);

#endif
