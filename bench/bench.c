#include "bench.h"

#include <kowaza/system.h>

#include <stdlib.h>

static int compare_seconds(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double bench_median(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, compare_seconds);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

void bench_measure(const bench_side *sides, size_t side_count, size_t rounds, double *medians) {
    KW_ASSERT(side_count <= BENCH_MAX_SIDES, "too many sides");
    KW_ASSERT(rounds > 0 && rounds <= BENCH_MAX_ROUNDS, "a bad number of rounds");
    double samples[BENCH_MAX_SIDES][BENCH_MAX_ROUNDS];
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < side_count; i++) {
            if (sides[i].prepare) {
                sides[i].prepare(sides[i].context);
            }
            const double start = kw_time_now();
            sides[i].run(sides[i].context);
            samples[i][round] = kw_time_now() - start;
        }
    }
    for (size_t i = 0; i < side_count; i++) {
        medians[i] = bench_median(samples[i], rounds);
    }
}
