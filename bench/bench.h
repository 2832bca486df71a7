// What every benchmark shares: a case, its result, and interleaved timing.
#ifndef KOWAZA_BENCH_H
#define KOWAZA_BENCH_H

#include <kowaza/error.h>

enum { BENCH_NOTE_SIZE = 160, BENCH_MAX_SIDES = 4, BENCH_MAX_ROUNDS = 255 };

typedef struct bench_result {
    const char *peer;           // the fastest, where there are several; NULL for none
    double ours_seconds;        // for one unit of the work, such as a frame
    double peer_seconds;        // likewise
    char note[BENCH_NOTE_SIZE]; // other figures, such as memory; may stay empty
} bench_result;

// A table of these ends with one that has no name.
typedef struct bench_case {
    const char *name;
    double target; // the least ratio of the peer's time to ours that we aim for; 0 for none
    // False when it cannot run, or when the two sides disagree. `quick` asks for a small size.
    bool (*run)(const void *parameters, bool quick, bench_result *result, kw_error *error);
    const void *parameters;
    bool on_request; // so long that it runs only when the prefix is its whole name
} bench_case;

typedef struct bench_side {
    void (*run)(void *context);     // timed
    void (*prepare)(void *context); // before each run, not timed; may be NULL
    void *context;
} bench_side;

// Runs the sides in turn, `rounds` times, and gives each one's median seconds.
void bench_measure(const bench_side *sides, size_t side_count, size_t rounds, double *medians);

// Sorts the samples.
double bench_median(double *samples, size_t count);

#endif
