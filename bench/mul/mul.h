// Multiplication of two random numbers: in memory beside GMP, and file to file beside libmpdec.
#ifndef KOWAZA_BENCH_MUL_H
#define KOWAZA_BENCH_MUL_H

#include "bench.h"

#include <kowaza/buffer.h>

typedef struct mul_workload {
    size_t digits[2];
    int32_t threads;
    size_t rounds;
    bool alone;            // the peer would take minutes
    double most_megabytes; // fails above this; 0 for no limit
} mul_workload;

// `parameters` is a mul_workload.
bool mul_run_kernel(const void *parameters, bool quick, bench_result *result, kw_error *error);
bool mul_run_text(const void *parameters, bool quick, bench_result *result, kw_error *error);

// The workload itself, or a small one of the same kind.
mul_workload mul_workload_for(const void *parameters, bool quick);

// Replaces the contents of `text` with the digits of factor 0 or 1.
bool mul_make_factor(const mul_workload *workload, size_t index, kw_buffer *text, kw_error *error);

// A wrong product would have to be off by a multiple of both primes to keep its residues.
enum { MUL_CHECK_COUNT = 2 };
extern const uint32_t mul_check_primes[MUL_CHECK_COUNT];

typedef struct mul_residues {
    uint64_t of[MUL_CHECK_COUNT];
} mul_residues;

// Of the digits on the first line of `text`.
mul_residues mul_residues_of(const kw_buffer *text);

bool mul_check_residues(const mul_residues factors[2], mul_residues product, kw_error *error);

#endif
