// Collects the digits of a number as they are read, highest first, without knowing how many follow.
#ifndef KOWAZA_BIGNUM_DIGIT_STORE_H
#define KOWAZA_BIGNUM_DIGIT_STORE_H

#include "bignum/big.h"

// Set `result`, and leave the rest zero.
typedef struct kwi_digit_store {
    kw_big *result;
    uint64_t digits; // not counting zeros in front
    uint32_t *limbs; // filled from the end, downwards
    size_t capacity;
    size_t count;
    uint32_t partial; // the digits that do not fill a limb yet
} kwi_digit_store;

// Optional. Makes room for that many digits in all.
bool kwi_digit_store_reserve(kwi_digit_store *store, uint64_t digits, kw_error *error);

bool kwi_digit_store_append(kwi_digit_store *store, const char *digits, size_t count,
                            kw_error *error);

// Makes the digits the value of the result.
bool kwi_digit_store_finish(kwi_digit_store *store, bool negative, kw_error *error);

// Call it last, whatever happened.
void kwi_digit_store_free(kwi_digit_store *store);

#endif
