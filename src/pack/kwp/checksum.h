// XXH3 of a whole file, taken in pieces.
#ifndef KOWAZA_PACK_KWP_CHECKSUM_H
#define KOWAZA_PACK_KWP_CHECKSUM_H

#include <kowaza/allocator.h>

typedef struct kwi_checksum kwi_checksum;

// NULL when out of memory. End it with kw_free.
kwi_checksum *kwi_checksum_create(const kw_allocator *allocator);

void kwi_checksum_add(kwi_checksum *checksum, const void *bytes, size_t size);

// Gives the checksum of what was added, and starts again.
uint64_t kwi_checksum_take(kwi_checksum *checksum);

#endif
