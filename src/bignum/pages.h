// Gets the memory of a large block from the system ahead of use, in the cheapest way.
#ifndef KOWAZA_BIGNUM_PAGES_H
#define KOWAZA_BIGNUM_PAGES_H

#include <kowaza/api.h>

// Spoils the contents of the block. Does nothing to one of less than a few megabytes.
void kwi_pages_prepare(void *block, size_t size, size_t workers);

#endif
