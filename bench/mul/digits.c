// The factors, and a check of their product that needs no other library.
#include "mul.h"

#include <kowaza/random.h>

enum { QUICK_DIGITS = 200000 };

const uint32_t mul_check_primes[MUL_CHECK_COUNT] = {4294967291, 4294967279};

mul_workload mul_workload_for(const void *parameters, bool quick) {
    mul_workload workload = *(const mul_workload *)parameters;
    for (size_t i = 0; quick && i < KW_COUNT(workload.digits); i++) {
        workload.digits[i] = workload.digits[i] < QUICK_DIGITS ? workload.digits[i] : QUICK_DIGITS;
        workload.rounds = 1;
    }
    return workload;
}

bool mul_make_factor(const mul_workload *workload, size_t index, kw_buffer *text, kw_error *error) {
    kw_buffer_clear(text);
    char *digits = kw_buffer_extend(text, workload->digits[index]);
    if (!digits) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    kw_random random = {index + 1};
    digits[0] = (char)kw_random_int(&random, '1', '9');
    for (size_t i = 1; i < text->size; i++) {
        digits[i] = (char)('0' + kw_random_bits(&random) % 10);
    }
    return true;
}

mul_residues mul_residues_of(const kw_buffer *text) {
    enum { DIGITS_AT_ONCE = 8 };
    mul_residues residues = {{0}};
    for (size_t i = 0; i < text->size && text->data[i] != '\n'; i++) {
        for (size_t k = 0; k < MUL_CHECK_COUNT; k++) {
            residues.of[k] = residues.of[k] * 10 + (uint64_t)(text->data[i] - '0');
            if (i % DIGITS_AT_ONCE == 0) {
                residues.of[k] %= mul_check_primes[k];
            }
        }
    }
    for (size_t k = 0; k < MUL_CHECK_COUNT; k++) {
        residues.of[k] %= mul_check_primes[k];
    }
    return residues;
}

bool mul_check_residues(const mul_residues factors[2], mul_residues product, kw_error *error) {
    for (size_t k = 0; k < MUL_CHECK_COUNT; k++) {
        if (factors[0].of[k] * factors[1].of[k] % mul_check_primes[k] != product.of[k]) {
            return kw_error_set(error, KW_ERROR_MISMATCH, "the product is wrong modulo %u",
                                (unsigned)mul_check_primes[k]);
        }
    }
    return true;
}
