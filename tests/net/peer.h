// One machine in a match over the simulated network. It notes all that its match tells it.
#ifndef KOWAZA_TESTS_NET_PEER_H
#define KOWAZA_TESTS_NET_PEER_H

#include "game.h"
#include "network.h"

#include "net/match/match.h"

typedef kw_input input_script(int32_t player, uint32_t frame);

typedef struct peer_desc {
    game game;
    kw_world_desc identity;
    kw_match_desc options;
    input_script *script; // NULL means game_keys
    uint64_t frames;      // 0 means no limit
    float patience;
    double clock_error; // 0.01 runs 1% fast
} peer_desc;

typedef struct peer {
    peer_desc desc;
    kw_world *world;
    kw_tracker *tracker; // of the match's memory
    kwi_match *match;
    const kw_match_info *info;
    double next_frame_at, last_frame_at;

    kw_replay *recording; // of this round, made as an app makes one
    int32_t rounds;
    uint32_t last_round_length;
    kw_buffer signals, sounds; // of kw_cue, in this round
    kw_buffer news;            // lines
} peer;

// Node 0 hosts, and the others join. The peer must not move.
void peer_open(peer *self, network *net, int32_t node, const peer_desc *desc);
void peer_close(peer *self);

// Makes one frame, and plans the next.
void peer_update(peer *self, double now);

#endif
