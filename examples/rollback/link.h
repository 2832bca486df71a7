// One direction of a bad network, within the process. A real game would use UDP here.
#ifndef LINK_H
#define LINK_H

#include <kowaza/kowaza.h>

enum { PACKET_INPUTS = 32, LINK_MAX_DELAY = 30 };

// It repeats the inputs that the other side has not acknowledged, so a lost one needs no resending.
typedef struct packet {
    uint32_t wanted; // the first frame of the receiver's input that the sender lacks
    uint32_t first, count;
    kw_input inputs[PACKET_INPUTS];
} packet;

typedef struct net_link {
    int32_t delay; // frames, up to LINK_MAX_DELAY; a packet takes from half of it to all of it
    int32_t loss;  // per cent
    kw_random random;
    int32_t lost, reordered; // packets so far

    uint64_t newest_received;
    int32_t count;
    struct {
        packet contents;
        uint64_t sent, due;
    } in_flight[LINK_MAX_DELAY + 1];
} net_link;

// Call it once a frame at the most.
void link_send(net_link *link, uint64_t now, const packet *contents);

// False when nothing more has arrived.
bool link_receive(net_link *link, uint64_t now, packet *contents);

#endif
