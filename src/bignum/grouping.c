#include "bignum/grouping.h"

enum { THOUSANDS = 3, MIN_SPACED_WIDTH = 3 };

static const char not_thousands[] =
    "commas must group the digits in threes; for a decimal point, write '.'";
static const char uneven[] = "spaces must cut the digits into equal groups of three or more; "
                             "this may be several numbers, or a counter";

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b == 0 ? a : common_divisor(b, a % b);
}

static bool fits_width(kwi_group group, uint64_t width) {
    return width == 0 || group.digits <= width * (group.line_ends + 1);
}

static bool add_spaced_group(kwi_grouping *grouping, kwi_group group) {
    if (group.digits != grouping->period) {
        grouping->period = common_divisor(group.digits, grouping->period);
    }
    if (grouping->width == 0 && group.line_ends == 0) {
        grouping->width = group.digits;
    }
    return grouping->period >= MIN_SPACED_WIDTH && grouping->period >= grouping->width &&
           fits_width(group, grouping->width) && fits_width(grouping->first, grouping->width);
}

const char *kwi_grouping_separate(kwi_grouping *grouping, kwi_separator separator) {
    const kwi_group group = grouping->open;
    grouping->open = (kwi_group){0};
    if (grouping->separator == KWI_SEPARATOR_NONE) {
        grouping->separator = separator;
        grouping->first = group;
        // Nobody writes thousands as 0,125.
        const bool leads_thousands = group.digits <= THOUSANDS && !group.starts_with_zero;
        return separator == KWI_SEPARATOR_COMMA && !leads_thousands ? not_thousands : NULL;
    }
    if (separator != grouping->separator) {
        return "the digits are grouped in two different ways; for a decimal point, write '.'";
    }
    if (separator == KWI_SEPARATOR_COMMA) {
        return group.digits == THOUSANDS ? NULL : not_thousands;
    }
    return separator == KWI_SEPARATOR_SPACE && !add_spaced_group(grouping, group) ? uneven : NULL;
}

// When no line has a group between two spaces, one of the outer groups has to be a whole one.
static bool could_set_width(const kwi_grouping *grouping, kwi_group group) {
    return group.digits >= MIN_SPACED_WIDTH && grouping->period % group.digits == 0;
}

const char *kwi_grouping_end(const kwi_grouping *grouping) {
    const kwi_group last = grouping->open;
    if (grouping->separator == KWI_SEPARATOR_COMMA) {
        return last.digits == THOUSANDS ? NULL : not_thousands;
    }
    if (grouping->separator != KWI_SEPARATOR_SPACE) {
        return NULL;
    }
    const bool is_even = grouping->width != 0 ? fits_width(last, grouping->width)
                                              : could_set_width(grouping, grouping->first) ||
                                                    could_set_width(grouping, last);
    return is_even ? NULL : uneven;
}
