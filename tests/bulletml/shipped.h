// The BulletML patterns of the seven games that Debian packages.
#ifndef KOWAZA_TESTS_BULLETML_SHIPPED_H
#define KOWAZA_TESTS_BULLETML_SHIPPED_H

#include <kowaza/error.h>

enum { SHIPPED_COUNT = 348, SHIPPED_PATH_SIZE = 256 };

typedef struct shipped_patterns {
    char paths[SHIPPED_COUNT][SHIPPED_PATH_SIZE]; // sorted
    size_t count;
} shipped_patterns;

// Fails, naming the packages, unless it finds them all.
bool shipped_find(shipped_patterns *found, kw_error *error);

#endif
