#ifndef KOWAZA_TESTS_RULES_RECORDED_H
#define KOWAZA_TESTS_RULES_RECORDED_H

// The rules up to which samples exist. scripts/record-samples.sh raises it.
enum { NEWEST_RECORDED_RULES = 2 };

#endif
