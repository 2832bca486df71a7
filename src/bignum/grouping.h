// Checks that separators cut one side of a decimal point into groups, and not into other numbers.
#ifndef KOWAZA_BIGNUM_GROUPING_H
#define KOWAZA_BIGNUM_GROUPING_H

#include <kowaza/api.h>

typedef enum kwi_separator {
    KWI_SEPARATOR_NONE,
    KWI_SEPARATOR_SPACE,
    KWI_SEPARATOR_UNDERSCORE,
    KWI_SEPARATOR_COMMA,
} kwi_separator;

// A line end may or may not stand for a space, so a wrapped group may be several.
typedef struct kwi_group {
    uint64_t digits;
    uint64_t line_ends;
    bool starts_with_zero;
} kwi_group;

// The zero value starts a part.
typedef struct kwi_grouping {
    kwi_separator separator;
    kwi_group first;
    kwi_group open;  // the caller counts into this one
    uint64_t width;  // between two spaces on one line; 0 until that has been seen
    uint64_t period; // the greatest common divisor of the distances between spaces
} kwi_grouping;

// Each closes the open group. It returns what is wrong with the groups so far, or NULL.
const char *kwi_grouping_separate(kwi_grouping *grouping, kwi_separator separator);
const char *kwi_grouping_end(const kwi_grouping *grouping);

#endif
