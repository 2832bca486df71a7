// Numbered tasks, shared out among threads.
#ifndef KOWAZA_BIGNUM_PARALLEL_H
#define KOWAZA_BIGNUM_PARALLEL_H

#include <kowaza/api.h>

enum { KWI_MAX_WORKERS = 64 };

// The stretch of a progress bar that some work fills.
typedef struct kwi_job_progress {
    void (*report)(void *context, double fraction_done); // may be NULL
    void *context;
    double start;
    double span;
} kwi_job_progress;

typedef struct kwi_parallel_work {
    // `worker` is below `workers`, and no two tasks have the same one at once.
    bool (*run)(void *context, size_t task, size_t worker);
    void *context;
    size_t count;
    size_t workers;            // threads, the caller's included
    kwi_job_progress progress; // reported from the caller's thread
} kwi_parallel_work;

// Runs each task in the default floating-point mode. False, and soon, once a task has failed.
bool kwi_parallel_run(const kwi_parallel_work *tasks);

// How many threads to use on `size` units of work, if each needs `size_per_worker` to be worth
// starting. `threads` is the caller's limit, or 0 for none.
size_t kwi_workers_for(int32_t threads, size_t size, size_t size_per_worker);

#endif
