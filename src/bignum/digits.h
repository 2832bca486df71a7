// Between ASCII digits and limbs, many at a time.
#ifndef KOWAZA_BIGNUM_DIGITS_H
#define KOWAZA_BIGNUM_DIGITS_H

#include "bignum/limbs.h"

// How many of the first `size` bytes are digits, before any that is not.
size_t kwi_digits_span(const char *text, size_t size);

// Between `count` limbs and 8 `count` digits, which have the highest limb first.
void kwi_digits_pack(uint32_t *limbs, const char *text, size_t count);
void kwi_digits_unpack(char *text, const uint32_t *limbs, size_t count);

#endif
