#include "mul.h"

enum { THOUSAND = 1000, MILLION = 1000000, BILLION = 1000000000 };
enum { MANY_ROUNDS = 31, SOME_ROUNDS = 7, FEW_ROUNDS = 3 };

#define WORKLOAD(a, b, ...)                                                                        \
    &(const mul_workload) {                                                                        \
        .digits = {a, b}, __VA_ARGS__                                                              \
    }
#define KERNEL(a, b, count) .run = mul_run_kernel, WORKLOAD(a, b, .threads = 1, .rounds = (count))
#define TEXT(size, ...) .run = mul_run_text, WORKLOAD(size, size, .rounds = FEW_ROUNDS, __VA_ARGS__)

const bench_case mul_cases[] = {
    {.name = "mul/100-kernel", KERNEL(100, 100, MANY_ROUNDS)},
    {.name = "mul/1k-kernel", KERNEL(THOUSAND, THOUSAND, MANY_ROUNDS)},
    {.name = "mul/10k-kernel", KERNEL(10 * THOUSAND, 10 * THOUSAND, MANY_ROUNDS)},
    {.name = "mul/100k-kernel", KERNEL(100 * THOUSAND, 100 * THOUSAND, MANY_ROUNDS)},
    {.name = "mul/1m-kernel", .target = 3, KERNEL(MILLION, MILLION, MANY_ROUNDS)},
    {.name = "mul/10m-kernel", KERNEL(10 * MILLION, 10 * MILLION, SOME_ROUNDS)},
    {.name = "mul/10m-by-10-kernel", KERNEL(10 * MILLION, 10, SOME_ROUNDS)},
    {.name = "mul/10m-by-1k-kernel", KERNEL(10 * MILLION, THOUSAND, SOME_ROUNDS)},
    {.name = "mul/10m-by-100k-kernel", KERNEL(10 * MILLION, 100 * THOUSAND, SOME_ROUNDS)},
    {.name = "mul/100m-kernel", .target = 4.5, KERNEL(100 * MILLION, 100 * MILLION, FEW_ROUNDS)},
    {.name = "mul/100m-text", .target = 12, TEXT(100 * MILLION, .threads = 1)},
    {.name = "mul/100m-two-threads",
     .target = 20,
     TEXT(100 * MILLION, .threads = 2, .most_megabytes = 700)},
    {.name = "mul/1g-kernel",
     .on_request = true,
     .run = mul_run_kernel,
     WORKLOAD(BILLION, BILLION, .threads = 1, .rounds = FEW_ROUNDS, .alone = true)},
    {.name = "mul/1g-two-threads", .on_request = true, TEXT(BILLION, .threads = 2, .alone = true)},
    {0},
};
