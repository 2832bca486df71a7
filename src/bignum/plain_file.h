// A short cut for the usual long file: a sign, digits and a line end. The place of each digit in
// the number then follows from the size of the file, so threads can read it straight into the
// limbs.
#ifndef KOWAZA_BIGNUM_PLAIN_FILE_H
#define KOWAZA_BIGNUM_PLAIN_FILE_H

#include "bignum/big.h"

// False, with nothing changed, for any other file and on any failure: the scanner has the last
// word.
bool kwi_read_plain_file(kw_big *result, const char *path, uint64_t size, uint64_t max_digits);

#endif
