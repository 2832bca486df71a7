// Decimal numbers, read and written exactly and in the same way under every locale.
#ifndef KOWAZA_XFILE_NUMBER_H
#define KOWAZA_XFILE_NUMBER_H

#include "base/bits.h"

#include <kowaza/buffer.h>

enum { KWI_X_EXACT_POWERS = 23 }; // of ten, in a double

extern const double kwi_x_powers_of_ten[KWI_X_EXACT_POWERS];

typedef struct kwi_x_number {
    double value;
    bool is_integer;    // written with neither a point nor an exponent
    bool overflows;     // finite as written, but too large for the precision that was asked for
    int32_t last_place; // the power of ten of the last digit
} kwi_x_number;

// Reads the number at `at`, rounded once to a float if `as_float`, and returns its end. NULL when
// there is none.
const uint8_t *kwi_x_parse_number(const uint8_t *at, const uint8_t *end, bool as_float,
                                  kwi_x_number *number);

// Appends few digits that read back as the same value, with a point and no exponent.
void kwi_x_format_real(kw_buffer *out, double value, bool as_float);

// A correctly rounded double rounds to the correct float, unless it lies midway between two.
static inline bool kwi_x_is_between_floats(double value) {
    const uint64_t midway = (uint64_t)1 << 28; // a double has 29 more bits
    return (kwi_load_u64(&value) & (2 * midway - 1)) == midway;
}

#endif
