// Chipmunk's spatial indexes, used directly, with no physics space around them.
#ifndef KOWAZA_BENCH_CHIPMUNK_PEER_H
#define KOWAZA_BENCH_CHIPMUNK_PEER_H

#include "crowd.h"

typedef struct chipmunk_peer chipmunk_peer;

typedef struct chipmunk_settings {
    float cell_size;         // of a cpSpaceHash; 0 asks for a cpBBTree
    uint32_t cells_per_body; // in the hash's table
    float frames_ahead;      // how much movement the tree's boxes allow for
} chipmunk_settings;

chipmunk_peer *chipmunk_create(const crowd *circles, chipmunk_settings settings);
void chipmunk_destroy(chipmunk_peer *peer);

// Copies the circles into the peer's own objects.
void chipmunk_load(chipmunk_peer *peer, const crowd *circles);

// Updates the index, and lists the pairs with their lower index first.
kw_pair_list chipmunk_find_pairs(chipmunk_peer *peer);

#endif
