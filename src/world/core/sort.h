// Sorting inside a step, where qsort will not do: it may allocate.
#ifndef KOWAZA_WORLD_CORE_SORT_H
#define KOWAZA_WORLD_CORE_SORT_H

#include <kowaza/api.h>

typedef bool kwi_precedes(const void *context, uint32_t a, uint32_t b);

// Not stable: `precedes` must tell any two items apart.
void kwi_sort(uint32_t *items, uint32_t count, kwi_precedes *precedes, const void *context);

#endif
