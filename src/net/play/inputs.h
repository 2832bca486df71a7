// The latest inputs of each player, in fixed memory. A player's inputs have no gaps.
#ifndef KOWAZA_NET_PLAY_INPUTS_H
#define KOWAZA_NET_PLAY_INPUTS_H

#include <kowaza/input.h>

enum { KWI_INPUT_RING_SIZE = 512 };

typedef struct kwi_inputs {
    uint32_t known[KW_MAX_PLAYERS]; // the first frame whose input is missing
    kw_input ring[KW_MAX_PLAYERS][KWI_INPUT_RING_SIZE];
} kwi_inputs;

static inline uint32_t kwi_earlier(uint32_t frame, uint32_t other) {
    return frame < other ? frame : other;
}

// It takes the place of the one KWI_INPUT_RING_SIZE frames before.
void kwi_inputs_append(kwi_inputs *inputs, int32_t player, kw_input input);

// The player's input if it is known, and otherwise a guess: the last one that is.
kw_input kwi_inputs_guess(const kwi_inputs *inputs, int32_t player, uint32_t frame);

// The first frame that lacks the input of any of the players.
uint32_t kwi_inputs_complete(const kwi_inputs *inputs, int32_t players);

#endif
