// The hash that the scene has on its last frame, under each set of rules.
#ifndef KOWAZA_TESTS_TIME_GOLDEN_H
#define KOWAZA_TESTS_TIME_GOLDEN_H

#include <kowaza/world.h>

// Once a release has played by a set of rules, its hash must never change.
#define GOLDEN_HASH_OF_RULES_1 UINT64_C(0xBB137028C85CA660)

#define GOLDEN_HASH_OF_RULES_2 UINT64_C(0x6610C705BDE423FB)

static const uint64_t golden_hashes[KW_NEWEST_RULES + 1] = {
    [1] = GOLDEN_HASH_OF_RULES_1, [2] = GOLDEN_HASH_OF_RULES_2};

#endif
