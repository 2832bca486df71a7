// Several peers on one simulated network, and the local run that they must agree with.
#ifndef KOWAZA_TESTS_NET_TABLE_H
#define KOWAZA_TESTS_NET_TABLE_H

#include "peer.h"
#include "support/support.h"

enum { TABLE_SEED = 77 };

typedef struct table {
    network net;
    peer peers[MAX_NODES]; // the host first
    int32_t count;
    game_start start; // the host's
    uint64_t seed;
} table;

table *table_create(weather conditions, uint64_t network_seed);
void table_destroy(table *t);

peer *table_add(table *t, peer_desc desc);

// Adds as many such peers as their game has players, and plays until all have begun.
table *table_begin(weather conditions, uint64_t network_seed, peer_desc desc);

void table_run(table *t, double seconds);

// Plays until every peer has closed, which must not take minutes.
void table_finish(table *t);

// The same game on one machine, with the inputs that the players' scripts gave, up to `frames`.
// Its cues of one type go to `cues`, which may be NULL.
uint64_t table_local_hash(table *t, uint32_t frames, kw_cue_type type, kw_buffer *cues);

// Asserts that the peer's world, and the playback of its recording, have the local run's hash.
void table_check_peer(table *t, peer *self);

// That for each peer, which must also have ended in good order on that frame.
void table_check_all(table *t, uint32_t frames);

#define assert_news(self, text) assert_non_null(strstr((const char *)(self)->news.data, text))

#endif
