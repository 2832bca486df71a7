#include "cases.h"

static const int32_t ten_thousand = 10000;
static const int32_t hundred_thousand = 100000;
static const int32_t million = 1000000;

const bench_case world_cases[] = {
    {.name = "swarm/100k", .target = 5, .run = bench_swarm, .parameters = &hundred_thousand},
    {.name = "swarm/1m", .target = 4.5, .run = bench_swarm, .parameters = &million},
    {.name = "swarm/100k-floor",
     .target = 0.5,
     .run = bench_swarm_floor,
     .parameters = &hundred_thousand},
    {.name = "task/step-100k",
     .target = 3,
     .run = bench_task_step,
     .parameters = &hundred_thousand},
    {.name = "task/churn", .target = 3, .run = bench_task_churn, .parameters = &hundred_thousand},
    {.name = "snapshot/100k",
     .target = 0.35,
     .run = bench_snapshot,
     .parameters = &hundred_thousand},
    {.name = "restore/100k", .run = bench_restore, .parameters = &hundred_thousand},
    {.name = "rollback/8-frames-10k", .run = bench_rollback, .parameters = &ten_thousand},
    {0},
};
