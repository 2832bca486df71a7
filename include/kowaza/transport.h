// How a match's packets travel. Kowaza brings UDP; fill this in to use Steam, WebRTC or a relay.
//
// A transport only carries whole packets. It may lose, repeat and reorder them, so use the
// unreliable mode of whatever lies beneath. No call may block.
#ifndef KOWAZA_TRANSPORT_H
#define KOWAZA_TRANSPORT_H

#include <kowaza/api.h>

KW_BEGIN_DECLS

enum { KW_MAX_PACKET_SIZE = 1200 }; // bytes

// The host tells its guests apart by `peer`: any number that stays the same for one guest, such as
// a Steam ID. A guest talks to the host alone, so there `peer` means nothing.
typedef struct kw_transport {
    void *context;
    void (*send)(void *context, uint64_t peer, const void *bytes, size_t size);
    // Gives the next packet that has arrived and returns its size, or 0 when there is none. Skip
    // any that is longer than KW_MAX_PACKET_SIZE.
    size_t (*receive)(void *context, uint64_t *peer, uint8_t bytes[KW_MAX_PACKET_SIZE]);
    void (*flush)(void *context); // after each frame's packets; may be NULL
    void (*close)(void *context); // once, as the last call; may be NULL
} kw_transport;

KW_END_DECLS

#endif
