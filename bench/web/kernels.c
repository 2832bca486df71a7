// The storm in WebAssembly, with the vector kernels and with plain C. kowaza-bench's peers do not
// build for the web, so this stands alone; tests/determinism builds it.
#include "../world/storm.h"

#include <kowaza/snapshot.h>
#include <kowaza/system.h>

#include <stdio.h>
#include <stdlib.h>

enum { BULLETS = 100000, FRAMES = 128, ROUNDS = 15, MILLISECONDS = 1000 };

static double time_step(kw_world *world) {
    const double start = kw_time_now();
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        kw_world_step(world, NULL);
    }
    return (kw_time_now() - start) / FRAMES;
}

static int compare_times(const void *a, const void *b) {
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median(double times[ROUNDS]) {
    qsort(times, ROUNDS, sizeof *times, compare_times);
    return times[ROUNDS / 2];
}

int main(void) {
    kw_error error;
    kw_world *vectors = storm_create(BULLETS, 1, NULL, &error);
    setenv("KOWAZA_SIMD", "off", 1); // a world chooses its kernels when it is created
    kw_world *plain = vectors ? storm_create(BULLETS, 1, NULL, &error) : NULL;
    if (!plain) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    double vector_times[ROUNDS];
    double plain_times[ROUNDS];
    for (int32_t round = 0; round < ROUNDS; round++) {
        vector_times[round] = time_step(vectors);
        plain_times[round] = time_step(plain);
    }
    const bool agree = kw_world_hash(vectors) == kw_world_hash(plain);
    const double fast = median(vector_times) * MILLISECONDS;
    const double slow = median(plain_times) * MILLISECONDS;
    printf("%.3f ms with vectors, %.3f ms in plain C: %.1f times as fast; the hashes %s\n", fast,
           slow, slow / fast, agree ? "agree" : "DIFFER");
    kw_world_destroy(vectors);
    kw_world_destroy(plain);
    return agree ? 0 : 1;
}
