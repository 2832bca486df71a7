// A run follows numbered rules, so that play can be corrected while old replays keep playing.
// Each behaviour that later rules changed has one named test here, and docs/rules.md lists them.
// No other file compares the number of the rules.
#ifndef KOWAZA_WORLD_CORE_RULES_H
#define KOWAZA_WORLD_CORE_RULES_H

#include "world/core/state.h"

enum { KWI_RULES_1 = 1, KWI_RULES_2 = 2, KWI_NEWEST_RULES = KWI_RULES_2 };

// Definitions, input and history

// Swarms

// Contacts and queries

// Motion

#endif
