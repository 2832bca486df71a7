// A look at each datagram before ENet reads it.
#ifndef KOWAZA_NET_UDP_SCREEN_H
#define KOWAZA_NET_UDP_SCREEN_H

#include <kowaza/api.h>

// Whether it holds only what a match's peer sends: unsequenced packets, and the commands that keep
// up a connection. ENet would set memory aside for any other kind of packet, until those before it
// or the rest of its fragments came; a stranger could claim 128 KiB with every 24 bytes.
bool kwi_udp_is_acceptable(const uint8_t *datagram, size_t size);

#endif
