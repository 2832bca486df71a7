#include "net/play/inputs.h"

void kwi_inputs_append(kwi_inputs *inputs, int32_t player, kw_input input) {
    inputs->ring[player][inputs->known[player]++ % KWI_INPUT_RING_SIZE] = input;
}

kw_input kwi_inputs_guess(const kwi_inputs *inputs, int32_t player, uint32_t frame) {
    const uint32_t known = inputs->known[player];
    if (known == 0) {
        return (kw_input){0};
    }
    return inputs->ring[player][kwi_earlier(frame, known - 1) % KWI_INPUT_RING_SIZE];
}

uint32_t kwi_inputs_complete(const kwi_inputs *inputs, int32_t players) {
    uint32_t complete = inputs->known[0];
    for (int32_t player = 1; player < players; player++) {
        complete = kwi_earlier(complete, inputs->known[player]);
    }
    return complete;
}
